//! Solves sixteen walks at once, by conjugate gradients.
//!
//! With edge weights W, degrees D and onward probabilities C, the expected visits x between two
//! restarts satisfy (I − W D⁻¹ C) x = e_s. For y = D⁻¹ C x that is (D C⁻¹ − W) y = e_s, which is
//! symmetric and positive definite. Features touch only predicates, so they are eliminated:
//!
//! ```text
//! (D_p / (1 − λ) − W_pp − Σ_f (c_f / d_f) w_f w_fᵀ) y = e_s
//! ```
//!
//! Then x_p = d_p y_p / (1 − λ) and x_f = w_f · y, and the steady state is x normalised.

use multiversion::multiversion;

use super::{FLOOR, WalkOptions, divergence_term};
use crate::methods::{Context, Question};
use crate::model::vectors::Vectors;
use crate::model::{Graph, Node, PredicateEdge, Slot, WordId};
use crate::simd::{LANES, Lanes};
use crate::{Model, Result};

/// A walk is solved when no predicate's residual exceeds this share of its visits, times λ. The
/// test is node by node because a divergence takes logarithms of the smallest probabilities.
const TOLERANCE: f32 = 0.01;

/// Far more than any λ in range needs.
const MAX_PASSES: usize = 2000;

/// A predicate's two nodes, or a word's two features.
type Twins = [Lanes; 2];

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
    word_edges: Vec<&'m [PredicateEdge]>,
    /// d_p / (1 − λ) for each node. One without edges has 1, and so keeps what it starts with.
    diagonal: Vec<f32>,
    /// Each semantic edge, from both its ends.
    semantic_edges: Vec<(Node, Node)>,
}

impl<'m> ExactSolver<'m> {
    pub fn new(model: &'m Model, options: WalkOptions) -> Result<Self> {
        let graph = model.graph()?;
        let (mut diagonal, mut semantic_edges) = (Vec::new(), Vec::new());
        for node in graph.nodes() {
            let degree = graph.degree(node, options.alpha)?;
            diagonal.push(if degree > 0.0 { degree / (1.0 - options.lambda) } else { 1.0 });
            semantic_edges.extend(graph.related(node)?.map(|other| (node, other)));
        }
        Ok(ExactSolver {
            graph,
            vectors: model.vectors()?,
            options,
            word_edges: graph.all_predicates()?,
            diagonal,
            semantic_edges,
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
        let solution = conjugate_gradients(self, &conductance, walks);
        Ok(steady_states(self, solution, conductance))
    }

    /// c_f / d_f for each feature.
    fn conductance(&self, walks: &[Walk]) -> Result<Vec<Twins>> {
        let mut conductance = vec![Twins::default(); self.graph.word_count()];
        let (words, degrees): (Vec<WordId>, _) =
            (self.graph.words().collect(), self.graph.word_weights()?);
        for (block, words) in conductance.chunks_mut(256).zip(words.chunks(256)) {
            for slot in Slot::BOTH {
                let mut relevance = Vec::new();
                for (lane, walk) in walks.iter().enumerate() {
                    if lane == 0 || !std::ptr::eq(walk.context, walks[lane - 1].context) {
                        relevance = walk.context.relevance(&self.vectors, slot, words)?;
                    }
                    for ((twins, word), &relevance) in block.iter_mut().zip(words).zip(&relevance) {
                        let degree = degrees[word.index()];
                        twins[slot as usize].0[lane] = if degree > 0.0 {
                            self.options.onward(relevance) / degree
                        } else {
                            0.0
                        };
                    }
                }
            }
        }
        Ok(conductance)
    }
}

/// w_f · y for a word's two features.
#[inline(always)]
fn gather(edges: &[PredicateEdge], values: &[Twins]) -> Twins {
    let [mut x, mut y] = Twins::default();
    for edge in edges {
        let (twins, side) = (&values[edge.node.predicate().index()], edge.node.index() % 2);
        x += twins[side] * edge.weight;
        y += twins[1 - side] * edge.weight;
    }
    [x, y]
}

/// The system's matrix times `values`: one pass over the edges.
#[multiversion(targets = "simd")]
fn apply(solver: &ExactSolver<'_>, conductance: &[Twins], values: &[Lanes], product: &mut [Lanes]) {
    for ((product, &value), &diagonal) in product.iter_mut().zip(values).zip(&solver.diagonal) {
        *product = value * diagonal;
    }
    for &(node, other) in &solver.semantic_edges {
        product[node.index()] -= values[other.index()] * solver.options.alpha;
    }
    let (values, product) = (values.as_chunks().0, product.as_chunks_mut::<2>().0);
    for (edges, conductance) in solver.word_edges.iter().zip(conductance) {
        let [x, y] = gather(edges, values);
        let (x, y) = (x * conductance[0], y * conductance[1]);
        for edge in *edges {
            let (twins, side) =
                (&mut product[edge.node.predicate().index()], edge.node.index() % 2);
            twins[side] -= x * edge.weight;
            twins[1 - side] -= y * edge.weight;
        }
    }
}

#[multiversion(targets = "simd")]
fn conjugate_gradients(
    solver: &ExactSolver<'_>,
    conductance: &[Twins],
    walks: &[Walk<'_>],
) -> Vec<Lanes> {
    let tolerance = TOLERANCE * solver.options.lambda;
    let zeros = || vec![Lanes::default(); solver.diagonal.len()];
    let (mut solution, mut residual, mut direction, mut product) =
        (zeros(), zeros(), zeros(), zeros());
    let (mut norm, mut running) = (Lanes::default(), Lanes::default());
    for (lane, walk) in walks.iter().enumerate() {
        let source = walk.source.index();
        residual[source].0[lane] = 1.0;
        direction[source].0[lane] = 1.0 / solver.diagonal[source];
        norm.0[lane] = 1.0 / solver.diagonal[source];
        running.0[lane] = 1.0;
    }
    let ratio = |a: Lanes, b: Lanes| a.zip(b, |a, b| if b > 0.0 { a / b } else { 0.0 });

    for _ in 0..MAX_PASSES {
        apply(solver, conductance, &direction, &mut product);
        let mut curvature = Lanes::default();
        for (&direction, &product) in direction.iter().zip(&product) {
            curvature += direction * product;
        }
        let step = ratio(norm, curvature) * running;
        let (mut next_norm, mut worst) = (Lanes::default(), Lanes::default());
        for node in 0..solution.len() {
            solution[node] += step * direction[node];
            residual[node] -= step * product[node];
            next_norm += residual[node] * residual[node] * (1.0 / solver.diagonal[node]);
            let relative = residual[node]
                .zip(solution[node] * solver.diagonal[node], |r, x| r.abs() / x.max(FLOOR));
            worst = worst.zip(relative, f32::max);
        }
        // A walk that is done stays as it is, so that its batch never changes its result.
        running =
            running.zip(worst, |running, worst| if worst > tolerance { running } else { 0.0 });
        if running == Lanes::default() {
            break;
        }
        let carry = ratio(next_norm, norm);
        norm = next_norm;
        for ((direction, &residual), &diagonal) in
            direction.iter_mut().zip(&residual).zip(&solver.diagonal)
        {
            *direction = (residual * (1.0 / diagonal) + *direction * carry) * running;
        }
    }
    solution
}

/// Turns a solution into probabilities, in its own memory and that of `features`.
#[multiversion(targets = "simd")]
fn steady_states(
    solver: &ExactSolver<'_>,
    mut nodes: Vec<Lanes>,
    mut features: Vec<Twins>,
) -> SteadyStates {
    for (feature, edges) in features.iter_mut().zip(&solver.word_edges) {
        *feature = gather(edges, nodes.as_chunks().0);
    }
    for (node, &diagonal) in nodes.iter_mut().zip(&solver.diagonal) {
        *node = *node * diagonal;
    }
    let mut total = [0f64; LANES];
    for visits in nodes.iter().chain(features.as_flattened()) {
        for (total, &visits) in total.iter_mut().zip(&visits.0) {
            *total += f64::from(visits);
        }
    }
    let scale = Lanes(total.map(|total| if total > 0.0 { total.recip() as f32 } else { 0.0 }));
    for visits in nodes.iter_mut().chain(features.as_flattened_mut()) {
        *visits = visits.zip(scale, |visits, scale| (visits * scale).max(0.0));
    }
    SteadyStates { nodes, features }
}

/// For each lane, its divergence from the other lane of its pair.
#[multiversion(targets = "simd")]
fn pairwise_divergence(probabilities: &[Lanes]) -> [f64; LANES] {
    let mut sums = [0.0; LANES];
    for own in probabilities {
        let other = Lanes(std::array::from_fn(|lane| own.0[lane ^ 1]));
        for (sum, term) in sums.iter_mut().zip(own.zip(other, divergence_term).0) {
            *sum += f64::from(term);
        }
    }
    sums
}
