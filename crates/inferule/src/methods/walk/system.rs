//! The linear system of sixteen walks, and its product with a vector.
//!
//! With edge weights W, degrees D and onward probabilities C, the expected visits x between two
//! restarts satisfy (I − W D⁻¹ C) x = e_s. For y = D⁻¹ C x that is (D C⁻¹ − W) y = e_s, which is
//! symmetric and positive definite. Features touch only predicates, so they are eliminated:
//!
//! ```text
//! (D_p / (1 − λ) − W_pp − Σ_f (c_f / d_f) w_f w_fᵀ) y = e_s
//! ```
//!
//! Then x_p = d_p y_p / (1 − λ) and x_f = w_f · y.

use std::borrow::Cow;

use multiversion::multiversion;

use super::WalkOptions;
use crate::Result;
use crate::model::{Graph, Node, PredicateEdge};
use crate::packed::span;
use crate::simd::{Lanes, prefetch};

/// A pass is bound by cache misses, so it asks for each node this many edges before it is needed.
const LOOKAHEAD: usize = 16;

/// After this many sweeps, conjugate gradients gain more from a pass.
const FEATURE_SWEEPS: usize = 2;
/// Semantic edges are few and heavy, so they are swept this often before and after each of those.
const SEMANTIC_SWEEPS: usize = 2;

/// A predicate's two nodes, or a word's two features. One stored edge joins both.
pub(super) type Twins = [Lanes; 2];

pub(super) struct System<'m> {
    /// d_p / (1 − λ) for each node. One without edges has 1, and so keeps what it starts with.
    pub diagonal: Vec<f32>,
    pub inverse_diagonal: Vec<f32>,
    /// For each predicate, its semantic edges.
    semantic: Rows<'static>,
    /// For each word, its edges.
    features: Rows<'m>,
}

struct Rows<'m> {
    offsets: Cow<'m, [u64]>,
    edges: Cow<'m, [PredicateEdge]>,
}

impl<'m> System<'m> {
    pub fn new(graph: &Graph<'m>, options: &WalkOptions) -> Result<Self> {
        let (mut diagonal, mut offsets, mut edges) = (Vec::new(), vec![0], Vec::new());
        for node in graph.nodes() {
            let degree = graph.degree(node, options.alpha)?;
            diagonal.push(if degree > 0.0 { degree / (1.0 - options.lambda) } else { 1.0 });
            if !node.is_swapped() {
                edges.extend(
                    graph.related(node)?.map(|node| PredicateEdge { node, weight: options.alpha }),
                );
                offsets.push(edges.len() as u64);
            }
        }
        let semantic = Rows { offsets: offsets.into(), edges: edges.into() };
        let (offsets, edges) = graph.all_predicates()?;
        let inverse_diagonal = diagonal.iter().map(|value| value.recip()).collect();
        Ok(System {
            diagonal,
            inverse_diagonal,
            semantic,
            features: Rows { offsets: offsets.into(), edges: edges.into() },
        })
    }
}

impl Rows<'_> {
    /// A row's edges, each with the node that will be needed [`LOOKAHEAD`] edges later.
    #[inline(always)]
    fn edges(&self, row: usize) -> impl Iterator<Item = (PredicateEdge, Node)> {
        let span = span(&self.offsets, row);
        let ahead = self
            .edges
            .get(span.start + LOOKAHEAD..span.end + LOOKAHEAD)
            .unwrap_or(&self.edges[span.clone()]);
        self.edges[span].iter().zip(ahead).map(|(&edge, ahead)| (edge, ahead.node))
    }

    /// The weighted sum of a row's nodes, and of their twins.
    #[inline(always)]
    fn gather(&self, row: usize, values: &[Twins]) -> Twins {
        let [mut first, mut second] = Twins::default();
        for (edge, ahead) in self.edges(row) {
            prefetch(values, ahead.predicate().index());
            let (twins, side) = (&values[edge.node.predicate().index()], edge.node.index() % 2);
            first += twins[side] * edge.weight;
            second += twins[1 - side] * edge.weight;
        }
        [first, second]
    }

    /// Adds to a row's nodes and their twins, in proportion to `weight`.
    #[inline(always)]
    fn scatter(
        &self,
        row: usize,
        [first, second]: Twins,
        weight: impl Fn(PredicateEdge) -> f32,
        sums: &mut [Twins],
    ) {
        for (edge, ahead) in self.edges(row) {
            prefetch(sums, ahead.predicate().index());
            let (twins, side, weight) =
                (&mut sums[edge.node.predicate().index()], edge.node.index() % 2, weight(edge));
            twins[side] += first * weight;
            twins[1 - side] += second * weight;
        }
    }
}

/// Writes the matrix times `values`, given c_f / d_f for each feature.
#[multiversion(targets = "simd")]
pub(super) fn multiply(
    system: &System<'_>,
    conductance: &[Twins],
    values: &[Lanes],
    product: &mut [Lanes],
) {
    let (values, product) = (values.as_chunks::<2>().0, product.as_chunks_mut::<2>().0);
    for (predicate, product) in product.iter_mut().enumerate() {
        let (related, diagonal) =
            (system.semantic.gather(predicate, values), system.diagonal[2 * predicate]);
        *product = [
            values[predicate][0] * diagonal - related[0],
            values[predicate][1] * diagonal - related[1],
        ];
    }
    for (word, conductance) in conductance.iter().enumerate() {
        let [x, y] = system.features.gather(word, values);
        system.features.scatter(
            word,
            [x * conductance[0], y * conductance[1]],
            |edge| -edge.weight,
            product,
        );
    }
}

/// Carries `solution`, which holds only the sources' first visits, most of the way to the answer by
/// Gauss–Seidel sweeps. Each node passes on at once what has reached it, so a sweep goes as far as
/// two products. It loses the smallest increments to rounding, and so cannot finish the job.
#[multiversion(targets = "simd")]
pub(super) fn relax(system: &System<'_>, conductance: &[Twins], solution: &mut [Lanes]) {
    let solution = solution.as_chunks_mut::<2>().0;
    let (mut from_related, mut passed_on) =
        (vec![Twins::default(); solution.len()], vec![Twins::default(); conductance.len()]);
    for sweep in 0..=FEATURE_SWEEPS {
        for _ in 0..SEMANTIC_SWEEPS {
            for (predicate, before) in from_related.iter_mut().enumerate() {
                let now = system.semantic.gather(predicate, solution);
                for side in 0..2 {
                    solution[predicate][side] +=
                        (now[side] - before[side]) * system.inverse_diagonal[2 * predicate];
                }
                *before = now;
            }
        }
        if sweep == FEATURE_SWEEPS {
            break;
        }
        for (word, (before, conductance)) in passed_on.iter_mut().zip(conductance).enumerate() {
            let now = system.features.gather(word, solution);
            let leaving =
                [(now[0] - before[0]) * conductance[0], (now[1] - before[1]) * conductance[1]];
            system.features.scatter(
                word,
                leaving,
                |edge| edge.weight * system.inverse_diagonal[edge.node.index()],
                solution,
            );
            *before = now;
        }
    }
}

/// Writes w_f · `values` for each feature.
#[multiversion(targets = "simd")]
pub(super) fn feature_visits(system: &System<'_>, values: &[Lanes], visits: &mut [Twins]) {
    for (word, visits) in visits.iter_mut().enumerate() {
        *visits = system.features.gather(word, values.as_chunks().0);
    }
}
