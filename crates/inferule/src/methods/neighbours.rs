//! The predicates most similar to a given one, found exactly through the words that it takes.

use std::mem::take;

use multiversion::multiversion;
use rayon::prelude::*;

use super::best::{Best, exceeding};
use super::{Context, Measure};
use crate::model::{Graph, Node, PredicateEdge, Slot};
use crate::{Model, Progress, Result};

/// Which side of the rule the given predicate is on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Given {
    Premise,
    Hypothesis,
}

impl Given {
    /// The premise and the hypothesis.
    #[inline(always)]
    pub fn in_order<T>(self, given: T, found: T) -> [T; 2] {
        if self == Given::Premise { [given, found] } else { [found, given] }
    }
}

/// A search in one context. Threads share it, each with its own [`Sums`].
pub(crate) struct Search<'m> {
    graph: Graph<'m>,
    measure: Measure,
    given: Given,
    /// For each slot, the context's factor on each word's weight.
    emphasis: [Option<Vec<f32>>; 2],
    /// For each slot, each node's total weight.
    totals: [Vec<f32>; 2],
    /// A factor on each node's similarity, raised to the power that [`take_scores`] works in.
    trust: Vec<f32>,
}

/// For each slot and node, the weight on the words that it shares with the given predicate. Zero
/// between uses.
pub(crate) struct Sums {
    /// Both predicates' together.
    both: [Vec<f32>; 2],
    /// The premise's alone, which only balanced inclusion needs.
    premise: [Vec<f32>; 2],
}

impl<'m> Search<'m> {
    /// With `few_facts`, a similarity is multiplied by n / (n + `few_facts`) for a predicate of n facts.
    pub fn new(
        model: &'m Model,
        measure: Measure,
        given: Given,
        context: &Context,
        few_facts: f32,
    ) -> Result<Self> {
        let graph = model.graph()?;
        let in_slot = |slot| -> Result<_> {
            let Some(factors) = context.emphasis(&model.vectors()?, slot, graph.words())? else {
                return Ok((
                    None,
                    graph
                        .nodes()
                        .map(|node| graph.slot_weight(node, slot))
                        .collect::<Result<_>>()?,
                ));
            };
            let mut totals = vec![0.0; graph.node_count()];
            for (word, &factor) in graph.words().zip(&factors).filter(|&(_, &factor)| factor > 0.0)
            {
                add(graph.predicates(word)?, slot, 0.0, factor, &mut totals);
            }
            Ok((Some(factors), totals))
        };
        let (x, y) = rayon::join(|| in_slot(Slot::X), || in_slot(Slot::Y));
        let (x, y) = (x?, y?);
        let trust = |&facts: &u32| [(facts as f32 / (facts as f32 + few_facts)).powi(4); 2];
        let trust = model.predicate_facts()?.iter().flat_map(trust).collect();
        Ok(Search { graph, measure, given, emphasis: [x.0, y.0], totals: [x.1, y.1], trust })
    }

    pub fn sums(&self) -> Sums {
        let zeros = |length| [0, 1].map(|_| vec![0.0; length]);
        let nodes = self.graph.node_count();
        Sums {
            both: zeros(nodes),
            premise: zeros(if self.measure == Measure::Lin { 0 } else { nodes }),
        }
    }

    /// Up to `count` other nodes and their similarities, the most similar first. Each shares a word
    /// with `node` in both slots.
    pub fn nearest(&self, node: Node, count: usize, sums: &mut Sums) -> Result<Vec<(Node, f64)>> {
        let mut best = Best::new(count);
        self.compare(node, self.graph.node_count(), sums, |first, scores| {
            best.offer_all(first, scores, node)
        })?;
        Ok(best.into_sorted())
    }

    /// [`nearest`](Self::nearest) for every predicate, if the measure is symmetric. Each pair is then
    /// compared once, by the rarer of the two, which halves the work.
    pub fn nearest_of_all(
        &self,
        count: usize,
        progress: &dyn Progress,
    ) -> Result<Option<Vec<Best>>> {
        const BATCH: usize = 512;
        if self.measure != Measure::Lin || self.emphasis.iter().any(Option::is_some) {
            return Ok(None);
        }
        let (mut all, mut least): (Vec<Best>, _) = (Vec::new(), vec![0.0; self.graph.node_count()]);
        for batch in Vec::from_iter(self.graph.nodes().step_by(2)).chunks(BATCH) {
            let with_commoner = |sums: &mut Sums, &node: &Node| {
                let (mut best, mut offers) = (Best::new(count), Vec::new());
                self.compare(node, node.index() + 2, sums, |first, scores| {
                    best.offer_all(first, scores, node);
                    exceeding(scores, &least[first..], |at| {
                        offers.push((Node((first + at) as u32), scores[at]))
                    });
                })?;
                Ok((best, offers))
            };
            let found: Vec<_> = batch
                .par_iter()
                .with_min_len(32)
                .map_init(|| self.sums(), with_commoner)
                .collect::<Result<_>>()?;
            for (&node, (best, offers)) in batch.iter().zip(found) {
                least[node.index()..][..2].fill(best.least);
                all.push(best);
                for (other, score) in
                    offers.into_iter().filter(|(other, _)| other.predicate() != node.predicate())
                {
                    let best = &mut all[other.predicate().index()];
                    best.offer(node.swapped_if(other.is_swapped()), score);
                    least[other.predicate().node().index()..][..2].fill(best.least);
                }
            }
            progress.advance(batch.len() as u64);
        }
        Ok(Some(all))
    }

    /// Gives `visit` the rough scores of the nodes before `end`, a block at a time after its first index.
    fn compare(
        &self,
        node: Node,
        end: usize,
        sums: &mut Sums,
        mut visit: impl FnMut(usize, &[f32]),
    ) -> Result<()> {
        for slot in Slot::BOTH {
            for own in self.graph.features(node, slot)? {
                let factor = self.emphasis[slot as usize]
                    .as_ref()
                    .map_or(1.0, |factors| factors[own.word.index()]);
                let (edges, own) = (self.graph.predicates(own.word)?, own.weight * factor);
                add(edges, slot, own, factor, &mut sums.both[slot as usize][..end]);
                match (self.measure, self.given) {
                    (Measure::Lin, _) => {}
                    (_, Given::Premise) => {
                        add(edges, slot, own, 0.0, &mut sums.premise[slot as usize][..end])
                    }
                    (_, Given::Hypothesis) => {
                        add(edges, slot, 0.0, factor, &mut sums.premise[slot as usize][..end])
                    }
                }
            }
        }
        let mut scores = [0.0; 1024];
        // Predicates resemble those of like frequency, so from `end` down the best come early.
        for first in (0..end).step_by(scores.len()).rev() {
            let length = scores.len().min(end - first);
            take_scores(self, node, first, sums, &mut scores[..length]);
            visit(first, &scores[..length]);
        }
        Ok(())
    }
}

/// Adds `constant` and `factor` times its edge's weight to each node that has a word in `slot`,
/// as far as `sums` reaches.
#[inline]
fn add(edges: &[PredicateEdge], slot: Slot, constant: f32, factor: f32, sums: &mut [f32]) {
    for edge in edges {
        let Some(sum) = sums.get_mut(edge.node.facing(slot).index()) else { break };
        *sum += constant + factor * edge.weight;
    }
}

/// Writes the rough scores of the nodes from `first` on, and clears their sums. A rough score is a
/// similarity to the fourth power, which needs no root. With nothing shared it is zero or not a number.
#[multiversion(targets = "simd")]
fn take_scores(search: &Search<'_>, node: Node, first: usize, sums: &mut Sums, scores: &mut [f32]) {
    let count = scores.len();
    let [own_x, own_y] = search.totals.each_ref().map(|totals| totals[node.index()]);
    let [total_x, total_y] = search.totals.each_ref().map(|totals| &totals[first..][..count]);
    let [both_x, both_y] = sums.both.each_mut().map(|sums| &mut sums[first..][..count]);
    let trust = &search.trust[first..][..count];
    for at in 0..count {
        scores[at] = take(&mut both_x[at]) * take(&mut both_y[at])
            / ((own_x + total_x[at]) * (own_y + total_y[at]));
    }
    if search.measure == Measure::Lin {
        return scores
            .iter_mut()
            .zip(trust)
            .for_each(|(score, trust)| *score = score.powi(2) * trust);
    }
    let [premise_x, premise_y] = sums.premise.each_mut().map(|sums| &mut sums[first..][..count]);
    for at in 0..count {
        let [of_premise, _] = search.given.in_order(own_x * own_y, total_x[at] * total_y[at]);
        scores[at] *= trust[at] * take(&mut premise_x[at]) * take(&mut premise_y[at]) / of_premise;
    }
}
