//! Solves sixteen walks at once, by conjugate gradients from a start that relaxation gives.

use multiversion::multiversion;

use super::system::{self, System, Twins};
use super::{FLOOR, WalkOptions, divergence_term};
use crate::methods::{Context, Question};
use crate::model::vectors::Vectors;
use crate::model::{Graph, Node, Slot, WordId};
use crate::simd::{LANES, Lanes};
use crate::{Model, Result};

/// The sum of all residuals is held to this share of the tolerance at any one node.
const TOTAL_TOLERANCE: f32 = 0.03;

/// Far more than any λ in range needs.
const MAX_PASSES: usize = 2000;

/// Where a walk starts, and in what context.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub source: Node,
    pub context: &'a Context<'a>,
}

/// Steady states, one in each lane.
pub(crate) struct SteadyStates {
    pub nodes: Vec<Lanes>,
    pub features: Vec<Twins>,
}

pub(crate) struct ExactSolver<'m> {
    graph: Graph<'m>,
    vectors: Vectors<'m>,
    options: WalkOptions,
    system: System<'m>,
    tolerance: f32,
}

impl<'m> ExactSolver<'m> {
    pub fn new(model: &'m Model, options: WalkOptions) -> Result<Self> {
        let graph = model.graph()?;
        // The larger the graph, the more its residuals cancel, and the more a pass costs.
        let tolerance =
            (graph.edge_count() as f32 / 5e7).clamp(1e-4, 0.1) * options.lambda.min(0.1);
        Ok(ExactSolver {
            tolerance,
            graph,
            vectors: model.vectors()?,
            options,
            system: System::new(&graph, &options)?,
        })
    }

    /// KL(premise ‖ hypothesis) for up to eight questions.
    pub fn divergences(&self, questions: &[Question]) -> Result<Vec<f64>> {
        let walks: Vec<Walk> = questions
            .iter()
            .flat_map(|question| {
                [question.premise, question.hypothesis]
                    .map(|source| Walk { source, context: question.context })
            })
            .collect();
        let states = self.solve(&walks)?;
        let (of_nodes, of_features) = (
            pairwise_divergence(&states.nodes),
            pairwise_divergence(states.features.as_flattened()),
        );
        Ok((0..questions.len()).map(|at| of_nodes[2 * at] + of_features[2 * at]).collect())
    }

    /// The steady states of up to sixteen walks.
    pub fn solve(&self, walks: &[Walk]) -> Result<SteadyStates> {
        let conductance = self.conductance(walks)?;
        let nodes = conjugate_gradients(&self.system, &conductance, walks, self.tolerance);
        let mut states = SteadyStates { nodes, features: conductance };
        system::feature_visits(&self.system, &states.nodes, &mut states.features);
        normalise(&mut states, &self.system.diagonal);
        Ok(states)
    }

    /// c_f / d_f for each feature.
    fn conductance(&self, walks: &[Walk]) -> Result<Vec<Twins>> {
        /// The words whose vectors stay in the cache while every context is compared with them.
        const BLOCK: usize = 128;
        let mut conductance = Vec::with_capacity(self.graph.word_count());
        let words: Vec<WordId> = self.graph.words().collect();
        for (words, degrees) in words.chunks(BLOCK).zip(self.graph.word_weights()?.chunks(BLOCK)) {
            let mut block = [Twins::default(); BLOCK];
            let mut lane = 0;
            for same in walks.chunk_by(|a, b| std::ptr::eq(a.context, b.context)) {
                for slot in Slot::BOTH {
                    let relevance = same[0].context.relevance(&self.vectors, slot, words)?;
                    for lane in lane..lane + same.len() {
                        block.iter_mut().zip(&relevance).for_each(|(twins, &relevance)| {
                            twins[slot as usize].0[lane] = relevance
                        });
                    }
                }
                lane += same.len();
            }
            conductance.extend(block.iter().zip(degrees).map(|(twins, &degree)| {
                let per_weight = if degree > 0.0 { degree.recip() } else { 0.0 };
                twins.map(|relevance| {
                    Lanes(relevance.0.map(|relevance| self.options.onward(relevance))) * per_weight
                })
            }));
        }
        Ok(conductance)
    }
}

/// Solves the system for each walk's source, until no predicate's residual exceeds `tolerance` of its
/// visits. The test is node by node because a divergence takes logarithms of the smallest ones.
#[multiversion(targets = "simd")]
fn conjugate_gradients(
    system: &System<'_>,
    conductance: &[Twins],
    walks: &[Walk<'_>],
    tolerance: f32,
) -> Vec<Lanes> {
    let (diagonal, inverse) = (&system.diagonal, &system.inverse_diagonal);
    let zeros = || vec![Lanes::default(); diagonal.len()];
    let (mut solution, mut residual, mut direction, mut product) =
        (zeros(), zeros(), zeros(), zeros());
    for (lane, walk) in walks.iter().enumerate() {
        residual[walk.source.index()].0[lane] = 1.0;
        solution[walk.source.index()].0[lane] = inverse[walk.source.index()];
    }
    system::relax(system, conductance, &mut solution);
    system::multiply(system, conductance, &solution, &mut product);

    let exceeds = |value: f32, limit: f32| if value > limit { 1.0 } else { 0.0 };
    let ratio = |a: Lanes, b: Lanes| a.zip(b, |a, b| if b > 0.0 { a / b } else { 0.0 });
    let (mut step, mut norm, mut running) =
        (Lanes::splat(1.0), Lanes::default(), Lanes::splat(1.0));
    for _ in 0..MAX_PASSES {
        let [mut next_norm, mut excess, mut total] = [Lanes::default(); 3];
        for node in 0..diagonal.len() {
            solution[node] += step * direction[node];
            residual[node] -= step * product[node];
            next_norm += residual[node] * residual[node] * inverse[node];
            let allowed = (solution[node] * diagonal[node] + Lanes::splat(FLOOR)) * tolerance;
            let size = Lanes(residual[node].0.map(f32::abs));
            excess += size.zip(allowed, exceeds);
            total += size;
        }
        excess += total.zip(Lanes::splat(tolerance * TOTAL_TOLERANCE), exceeds);
        // A walk that is done stays as it is, so that its batch never changes its result.
        running = running.zip(excess, f32::min);
        if running == Lanes::default() {
            break;
        }
        let carry = ratio(next_norm, norm);
        norm = next_norm;
        for ((direction, &residual), &inverse) in direction.iter_mut().zip(&residual).zip(inverse) {
            *direction = (residual * inverse + *direction * carry) * running;
        }
        system::multiply(system, conductance, &direction, &mut product);
        let mut curvature = Lanes::default();
        for (&direction, &product) in direction.iter().zip(&product) {
            curvature += direction * product;
        }
        step = ratio(norm, curvature);
    }
    // A last Jacobi step needs no pass, and gains about as much as one.
    for ((solution, &residual), &inverse) in solution.iter_mut().zip(&residual).zip(inverse) {
        *solution += residual * inverse;
    }
    solution
}

/// Turns the system's solution and the features' visits into probabilities.
#[multiversion(targets = "simd")]
fn normalise(SteadyStates { nodes, features }: &mut SteadyStates, diagonal: &[f32]) {
    for (node, &diagonal) in nodes.iter_mut().zip(diagonal) {
        *node = *node * diagonal;
    }
    let (of_nodes, of_features) =
        (sum_lanes(nodes, |visits| visits), sum_lanes(features.as_flattened(), |visits| visits));
    let scale = Lanes(std::array::from_fn(|lane| {
        (of_nodes[lane] + of_features[lane]).max(FLOOR.into()).recip() as f32
    }));
    for part in [nodes, features.as_flattened_mut()] {
        for visits in part {
            *visits = *visits * scale;
        }
    }
}

/// For each lane, its divergence from the other lane of its pair.
#[multiversion(targets = "simd")]
fn pairwise_divergence(probabilities: &[Lanes]) -> [f64; LANES] {
    sum_lanes(
        probabilities,
        #[inline(always)]
        |own| own.zip(Lanes(std::array::from_fn(|lane| own.0[lane ^ 1])), divergence_term),
    )
}

/// Adds in double precision, since there are many small terms.
#[inline(always)]
fn sum_lanes(values: &[Lanes], term: impl Fn(Lanes) -> Lanes) -> [f64; LANES] {
    let mut sums = [0.0; LANES];
    for &value in values {
        for (sum, term) in sums.iter_mut().zip(term(value).0) {
            *sum += f64::from(term);
        }
    }
    sums
}
