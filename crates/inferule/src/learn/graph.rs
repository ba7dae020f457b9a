//! The edges between predicates and features.
//!
//! Within a slot, v(p, f) = max(0, ln(c(p, f) · N / (c(p) · c(f)))), over distinct facts. The sums
//! c(p), c(f) and N leave out what the cut-offs dropped.

use rayon::prelude::*;

use super::facts::Occurrence;
use super::normalise::Normalised;
use super::vocabulary::Vocabulary;
use crate::model::{FeatureEdge, Node, PredicateEdge, PredicateId, Slot, WordId};
use crate::packed::{self, Lists};

pub(super) struct Edges {
    pub by_node: Lists<FeatureEdge>,
    pub by_word: Lists<PredicateEdge>,
    /// How many pairs met no more often than chance.
    pub dropped: u64,
}

/// How often a word fills a node's slot X.
struct Count {
    node: Node,
    word: WordId,
    facts: u32,
}

impl Edges {
    pub fn new(
        occurrences: Vec<Vec<Occurrence>>,
        normalised: &Normalised,
        vocabulary: &Vocabulary,
    ) -> Edges {
        let (nodes, words) = (2 * vocabulary.predicates.items.len(), vocabulary.words.items.len());
        let counts = count(occurrences, normalised, vocabulary);

        let slot = |count: &Count| usize::from(count.node.is_swapped());
        let (mut of_node, mut of_feature, mut of_slot) =
            (vec![0u32; nodes], vec![[0u32; 2]; words], [0u64; 2]);
        for count in &counts {
            of_node[count.node.index()] += count.facts;
            of_feature[count.word.index()][slot(count)] += count.facts;
            of_slot[slot(count)] += u64::from(count.facts);
        }
        let weigh = |count: &Count| {
            let observed = u64::from(count.facts) * of_slot[slot(count)];
            let expected = u64::from(of_node[count.node.index()])
                * u64::from(of_feature[count.word.index()][slot(count)]);
            (observed > expected).then(|| {
                (
                    count.node,
                    FeatureEdge {
                        word: count.word,
                        weight: (observed as f64 / expected as f64).ln() as f32,
                    },
                )
            })
        };
        let edges: Vec<(Node, FeatureEdge)> = counts.par_iter().filter_map(weigh).collect();

        let (by_node, by_word) = rayon::join(
            || Lists {
                offsets: packed::offsets(nodes, edges.iter().map(|(node, _)| node.index())),
                items: edges.iter().map(|&(_, edge)| edge).collect(),
            },
            || {
                Lists::grouped(words, || {
                    edges.iter().map(|&(node, edge)| {
                        (edge.word.index(), PredicateEdge { node, weight: edge.weight })
                    })
                })
            },
        );
        Edges { by_node, by_word, dropped: (counts.len() - edges.len()) as u64 }
    }

    pub fn node_weights(&self) -> Vec<f32> {
        self.by_node.iter().map(|edges| sum(edges.iter().map(|edge| edge.weight))).collect()
    }

    pub fn word_weights(&self) -> Vec<f32> {
        self.by_word.iter().map(|edges| sum(edges.iter().map(|edge| edge.weight))).collect()
    }
}

fn sum(weights: impl Iterator<Item = f32>) -> f32 {
    weights.fold(0.0, |sum, weight| sum + f64::from(weight)) as f32
}

/// Sorted by node, then word.
fn count(
    occurrences: Vec<Vec<Occurrence>>,
    normalised: &Normalised,
    vocabulary: &Vocabulary,
) -> Vec<Count> {
    let features = |fact: Occurrence| {
        let predicate =
            vocabulary.predicates.rank(normalised.predicates.readings[fact.reading as usize].form);
        Slot::BOTH.into_iter().filter_map(move |slot| {
            let node = PredicateId(predicate?).node().facing(slot);
            Some(
                u64::from(node.0) << 32
                    | u64::from(vocabulary.words.rank(fact.heads[slot as usize])?),
            )
        })
    };
    let mut keys: Vec<u64> =
        occurrences.into_par_iter().flatten_iter().flat_map_iter(features).collect();
    keys.par_sort_unstable();
    let count = |run: &[u64]| Count {
        node: Node((run[0] >> 32) as u32),
        word: WordId(run[0] as u32),
        facts: run.len() as u32,
    };
    keys.par_chunk_by(u64::eq).map(count).collect()
}
