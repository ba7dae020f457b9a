//! Distributional similarity of two predicates p and q.
//!
//! In each slot, over the features S that both have, with PMI weights v:
//!
//! ```text
//! Lin  = Σ_S (v_p + v_q) / (Σ v_p + Σ v_q)      DIRT (Lin & Pantel 2001)
//! BInc = √(Lin · Σ_S v_p / Σ v_p)               Szpektor & Dagan 2008
//! ```
//!
//! The two slots combine by their geometric mean. DIRT-CS is Lin with each weight multiplied by
//! max(0, cos)⁴ between the feature's word and the context's word in that slot.

use rayon::prelude::*;

use super::{Question, Scorer};
use crate::model::vectors::Vectors;
use crate::model::{Graph, Slot};
use crate::sorted::shared_positions;
use crate::{Model, Progress, Result};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Lin,
    BalancedInclusion,
}

/// One slot's weights, each for the premise and then the hypothesis.
#[derive(Clone, Copy, Default)]
struct Overlap {
    shared: [f32; 2],
    total: [f32; 2],
}

impl Measure {
    fn of(self, slots: [Overlap; 2]) -> f64 {
        let [x, y] = slots.map(|overlap| {
            let (shared, total) = (overlap.shared.map(f64::from), overlap.total.map(f64::from));
            if shared[0] == 0.0 {
                return 0.0;
            }
            let lin = (shared[0] + shared[1]) / (total[0] + total[1]);
            match self {
                Measure::Lin => lin,
                Measure::BalancedInclusion => (lin * shared[0] / total[0]).sqrt(),
            }
        });
        (x * y).sqrt().min(1.0)
    }
}

pub(super) struct Similarity<'m> {
    graph: Graph<'m>,
    vectors: Vectors<'m>,
    measure: Measure,
}

impl<'m> Similarity<'m> {
    pub fn new(model: &'m Model, measure: Measure) -> Result<Self> {
        Ok(Similarity { graph: model.graph()?, vectors: model.vectors()?, measure })
    }

    fn overlap(&self, question: &Question, slot: Slot) -> Result<Overlap> {
        let nodes = [question.premise, question.hypothesis];
        let edges = [self.graph.features(nodes[0], slot)?, self.graph.features(nodes[1], slot)?];
        let shared = shared_positions(edges, |edge| edge.word);
        let mut overlap = Overlap::default();
        for side in 0..2 {
            let (edges, positions) = (edges[side], shared.iter().map(|at| at[side]));
            let emphasis = question.context.emphasis(
                &self.vectors,
                slot,
                edges.iter().map(|edge| edge.word),
            )?;
            let weight = |at: usize| {
                f64::from(edges[at].weight * emphasis.as_ref().map_or(1.0, |factors| factors[at]))
            };
            overlap.shared[side] = positions.map(weight).sum::<f64>() as f32;
            overlap.total[side] = match emphasis {
                Some(_) => (0..edges.len()).map(weight).sum::<f64>() as f32,
                None => self.graph.slot_weight(nodes[side], slot)?,
            };
        }
        Ok(overlap)
    }
}

impl Scorer for Similarity<'_> {
    fn score(&self, questions: &[Question], progress: &dyn Progress) -> Result<Vec<f64>> {
        let score = |question| {
            progress.advance(1);
            Ok(self
                .measure
                .of([self.overlap(question, Slot::X)?, self.overlap(question, Slot::Y)?]))
        };
        questions.par_iter().map(score).collect()
    }

    fn range(&self) -> [f64; 2] {
        [0.0, 1.0]
    }

    fn threshold(&self, in_context: bool) -> f64 {
        match (self.measure, in_context) {
            (Measure::Lin, false) => 0.08,
            (Measure::Lin, true) => 0.18,
            (Measure::BalancedInclusion, _) => 0.085,
        }
    }
}
