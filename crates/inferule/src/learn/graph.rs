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
        let keys = sorted_keys(occurrences, normalised, vocabulary);
        let counts = || {
            keys.chunk_by(u64::eq).map(|run| Count {
                node: Node((run[0] >> 32) as u32),
                word: WordId(run[0] as u32),
                facts: run.len() as u32,
            })
        };

        let slot = |count: &Count| usize::from(count.node.is_swapped());
        let (mut of_node, mut of_feature, mut of_slot) =
            (vec![0u32; nodes], vec![[0u32; 2]; words], [0u64; 2]);
        let mut pairs = 0;
        for count in counts() {
            of_node[count.node.index()] += count.facts;
            of_feature[count.word.index()][slot(&count)] += count.facts;
            of_slot[slot(&count)] += u64::from(count.facts);
            pairs += 1;
        }
        let mut items = Vec::with_capacity(pairs);
        let kept = counts().filter_map(|count| {
            let observed = u64::from(count.facts) * of_slot[slot(&count)];
            let expected = u64::from(of_node[count.node.index()])
                * u64::from(of_feature[count.word.index()][slot(&count)]);
            (observed > expected).then(|| {
                items.push(FeatureEdge {
                    word: count.word,
                    weight: (observed as f64 / expected as f64).ln() as f32,
                });
                count.node.index()
            })
        });
        let by_node = Lists { offsets: packed::offsets(nodes, kept), items };
        drop(keys);

        let turned = |(node, edges): (u32, &[FeatureEdge])| {
            Vec::from_iter(edges.iter().map(|edge| {
                (edge.word.index(), PredicateEdge { node: Node(node), weight: edge.weight })
            }))
        };
        let by_word = Lists::grouped(words, || (0..).zip(by_node.iter()).flat_map(turned));
        Edges { dropped: (pairs - by_node.items.len()) as u64, by_node, by_word }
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

/// A node and a word in one number, for each slot of each fact that passes the cut-offs.
fn sorted_keys(
    occurrences: Vec<Vec<Occurrence>>,
    normalised: &Normalised,
    vocabulary: &Vocabulary,
) -> Vec<u64> {
    const DROPPED: u64 = u64::MAX;
    let keys = packed::map_parts(occurrences, |fact| {
        let predicate =
            vocabulary.predicates.rank(normalised.predicates.readings[fact.reading as usize].form);
        Slot::BOTH.map(|slot| match (predicate, vocabulary.words.rank(fact.heads[slot as usize])) {
            (Some(predicate), Some(word)) => {
                u64::from(PredicateId(predicate).node().facing(slot).0) << 32 | u64::from(word)
            }
            _ => DROPPED,
        })
    });
    let mut keys = keys.into_flattened();
    keys.retain(|&key| key != DROPPED);
    keys.par_sort_unstable();
    keys
}
