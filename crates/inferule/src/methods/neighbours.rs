//! The predicates most similar to a given one, found exactly through the words that it takes.

use std::ops::Range;

use multiversion::multiversion;

use super::similarity::Overlap;
use super::{Context, Measure};
use crate::model::{Graph, Node, PredicateEdge, Slot};
use crate::simd::LANES;
use crate::{Model, Result};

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
    /// A factor on each node's similarity, raised to the power that [`rough_scores`] works in.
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
        for slot in Slot::BOTH {
            for own in self.graph.features(node, slot)? {
                let factor = self.emphasis[slot as usize]
                    .as_ref()
                    .map_or(1.0, |factors| factors[own.word.index()]);
                let (edges, own) = (self.graph.predicates(own.word)?, own.weight * factor);
                add(edges, slot, own, factor, &mut sums.both[slot as usize]);
                match (self.measure, self.given) {
                    (Measure::Lin, _) => {}
                    (_, Given::Premise) => {
                        add(edges, slot, own, 0.0, &mut sums.premise[slot as usize])
                    }
                    (_, Given::Hypothesis) => {
                        add(edges, slot, 0.0, factor, &mut sums.premise[slot as usize])
                    }
                }
            }
        }
        let own_totals = self.totals.each_ref().map(|totals| totals[node.index()]);
        let similarity = |other: Node| {
            let overlap = |slot: usize| {
                let both = sums.both[slot][other.index()];
                let of_premise = sums.premise[slot].get(other.index()).copied().unwrap_or(both);
                let total = self.given.in_order(own_totals[slot], self.totals[slot][other.index()]);
                Overlap { shared: [of_premise, both - of_premise], total }
            };
            (
                other,
                self.measure.of([overlap(0), overlap(1)])
                    * f64::from(self.trust[other.index()].sqrt().sqrt()),
            )
        };
        let best = best_nodes(self, sums, own_totals, count.saturating_add(1));
        let mut nearest: Vec<_> =
            best.into_iter().filter(|&other| other != node).map(similarity).collect();
        nearest.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        nearest.truncate(count);
        sums.both.iter_mut().chain(&mut sums.premise).for_each(|sums| sums.fill(0.0));
        Ok(nearest)
    }
}

/// Adds `constant` and `factor` times its edge's weight to each node that has a word in `slot`.
#[inline]
fn add(edges: &[PredicateEdge], slot: Slot, constant: f32, factor: f32, sums: &mut [f32]) {
    for edge in edges {
        sums[edge.node.facing(slot).index()] += constant + factor * edge.weight;
    }
}

/// The `count` nodes of the greatest positive similarity, in no order.
#[multiversion(targets = "simd")]
fn best_nodes(search: &Search<'_>, sums: &Sums, own_totals: [f32; 2], count: usize) -> Vec<Node> {
    let (mut kept, mut least): (Vec<(f32, Node)>, f32) = (Vec::new(), 0.0);
    let cut = |kept: &mut Vec<(f32, Node)>| {
        let (_, last, _) =
            kept.select_nth_unstable_by(count - 1, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let least = last.0;
        kept.truncate(count);
        least
    };
    let mut scores = [0.0; 1024];
    for first in (0..search.trust.len()).step_by(scores.len()) {
        let nodes = first..search.trust.len().min(first + scores.len());
        scores.fill(0.0);
        rough_scores(search, sums, own_totals, nodes.clone(), &mut scores[..nodes.len()]);
        for (group, first) in scores.as_chunks::<LANES>().0.iter().zip(nodes.step_by(LANES)) {
            if group.iter().fold(false, |any, &score| any | (score > least)) {
                let numbered = group.iter().copied().zip((first as u32..).map(Node));
                kept.extend(numbered.filter(|&(score, _)| score > least));
                if kept.len() / 2 >= count {
                    least = cut(&mut kept);
                }
            }
        }
    }
    if kept.len() > count {
        cut(&mut kept);
    }
    kept.into_iter().map(|(_, node)| node).collect()
}

/// Writes the similarities of some nodes to the fourth power, which needs no root. Where nothing is
/// shared it is zero or not a number.
#[inline(always)]
fn rough_scores(
    search: &Search,
    sums: &Sums,
    own_totals: [f32; 2],
    nodes: Range<usize>,
    scores: &mut [f32],
) {
    scores.copy_from_slice(&search.trust[nodes.clone()]);
    for (slot, own_total) in own_totals.into_iter().enumerate() {
        let (both, totals) = (&sums.both[slot][nodes.clone()], &search.totals[slot][nodes.clone()]);
        let rows = scores.iter_mut().zip(both).zip(totals);
        if search.measure == Measure::Lin {
            for ((score, both), total) in rows {
                *score *= (both / (own_total + total)).powi(2);
            }
        } else {
            for (((score, both), &total), of_premise) in
                rows.zip(&sums.premise[slot][nodes.clone()])
            {
                *score *= both * of_premise
                    / ((own_total + total) * search.given.in_order(own_total, total)[0]);
            }
        }
    }
}
