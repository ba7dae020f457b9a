//! Random walks with restart on the predicate graph (Han & Sun 2016).
//!
//! A walker follows edges in proportion to their weight, and restarts at its source with
//! probability λ at a predicate and λ + β(1 − λ)(1 − CR) at a feature, where CR is the feature's
//! relevance to the context. Without a context CR is 1. A rule's score is −KL(r_p ‖ r_q) between
//! the two walks' steady states.

mod exact;
mod quick;
mod system;

use rayon::prelude::*;

pub(crate) use exact::{ExactSolver, Walk};
pub(super) use quick::QuickSolver;

use super::{Question, Scorer};
use crate::simd::LANES;
use crate::{Error, Model, Progress, Result};

/// The least probability that a divergence reckons with.
const FLOOR: f32 = 1e-12;

/// The quick solver counts on a walk spreading thin, as it does only on a large graph. Up to this
/// many edges the exact solver serves instead, at a few milliseconds a pair.
const SMALL_GRAPH_EDGES: usize = 200_000;

/// The walks' parameters. The defaults are the paper's, but for its β of 0.7.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkOptions {
    /// The probability of a restart at any node.
    pub lambda: f32,
    /// The weight of a semantic edge.
    pub alpha: f32,
    /// How strongly a feature unlike the context turns the walker back.
    pub beta: f32,
    /// The power of the cosine that is a feature's relevance. A higher one narrows the context.
    pub relevance_power: u8,
    /// Solve each walk in full, instead of estimating its divergence.
    pub exact: bool,
}

impl Default for WalkOptions {
    fn default() -> Self {
        WalkOptions { lambda: 0.1, alpha: 4.0, beta: 0.9, relevance_power: 1, exact: false }
    }
}

impl WalkOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let cause = match self {
            _ if !(0.001..1.0).contains(&self.lambda) => {
                "--lambda must be at least 0.001, and less than 1"
            }
            _ if !(0.0..=1e6).contains(&self.alpha) => "--alpha must be from 0 to 1000000",
            _ if !(0.0..=1.0).contains(&self.beta) => "--beta must be from 0 to 1",
            _ if !(1..=16).contains(&self.relevance_power) => {
                "--relevance-power must be from 1 to 16"
            }
            _ => return Ok(()),
        };
        Err(Error::Invalid(cause.to_owned()))
    }

    /// The probability of walking on from a feature, given its cosine. At a predicate that is 1.
    #[inline(always)]
    fn onward(&self, relevance: f32) -> f32 {
        let relevance = (1..self.relevance_power).fold(relevance, |power, _| power * relevance);
        (1.0 - self.lambda) * (1.0 - self.beta * (1.0 - relevance))
    }
}

/// One node's term of KL(p ‖ q).
#[inline(always)]
fn divergence_term(p: f32, q: f32) -> f32 {
    let p = p.max(FLOOR);
    p * crate::simd::ln(p / q.max(FLOOR))
}

/// Scores rules by their walks.
pub(super) struct Divergence<'m> {
    solver: Solver<'m>,
    edges: usize,
}

enum Solver<'m> {
    Exact(ExactSolver<'m>),
    Quick(QuickSolver<'m>),
}

impl<'m> Divergence<'m> {
    pub fn new(model: &'m Model, options: WalkOptions) -> Result<Self> {
        let edges = model.graph()?.edge_count();
        let solver = if options.exact || edges <= SMALL_GRAPH_EDGES {
            Solver::Exact(ExactSolver::new(model, options)?)
        } else {
            Solver::Quick(QuickSolver::new(model, options)?)
        };
        Ok(Divergence { solver, edges })
    }
}

impl Scorer for Divergence<'_> {
    fn score(&self, questions: &[Question], progress: &dyn Progress) -> Result<Vec<f64>> {
        let divergences: Vec<f64> = match &self.solver {
            Solver::Exact(solver) => {
                let solve = |batch| {
                    solver.divergences(batch).inspect(|done| progress.advance(done.len() as u64))
                };
                questions.par_chunks(LANES / 2).map(solve).collect::<Result<Vec<_>>>()?.concat()
            }
            Solver::Quick(solver) => {
                let solve = |scratch: &mut _, question| {
                    solver.divergence(question, scratch).inspect(|_| progress.advance(1))
                };
                questions
                    .par_iter()
                    .with_min_len(16)
                    .map_init(|| solver.scratch(), solve)
                    .collect::<Result<_>>()?
            }
        };
        Ok(divergences.into_iter().map(|divergence| -divergence.max(0.0)).collect())
    }

    fn range(&self) -> [f64; 2] {
        [f64::from(FLOOR).ln(), 0.0]
    }

    /// Two unrelated walks diverge by about the logarithm of the graph's size.
    fn threshold(&self, in_context: bool) -> f64 {
        -(if in_context { 0.34 } else { 0.06 }) * (self.edges.max(1) as f64).ln()
    }
}
