//! Keeps the few best of many nodes, by their rough scores.

use multiversion::multiversion;

use crate::model::Node;
use crate::simd::LANES;

pub(crate) struct Best {
    count: usize,
    kept: Vec<(f32, Node)>,
    /// What a score must exceed to be kept. A tie is kept, and goes to the commoner predicate.
    pub(super) least: f32,
}

impl Best {
    pub(super) fn new(count: usize) -> Best {
        Best { count: count.max(1), kept: Vec::new(), least: 0.0 }
    }

    #[inline]
    pub(super) fn offer(&mut self, node: Node, score: f32) {
        if score > self.least {
            self.kept.push((score, node));
            if self.kept.len() / 2 >= self.count {
                let (_, &mut (last, _), _) =
                    self.kept.select_nth_unstable_by_key(self.count - 1, rank);
                self.least = last.next_down();
                self.kept.truncate(self.count);
            }
        }
    }

    /// Offers the nodes from index `first` on, all but `own`.
    pub(super) fn offer_all(&mut self, first: usize, scores: &[f32], own: Node) {
        for (block, first) in scores.chunks(BLOCK).zip((first..).step_by(BLOCK)) {
            exceeding(block, &[self.least; BLOCK], |at| {
                if first + at != own.index() {
                    self.offer(Node((first + at) as u32), block[at]);
                }
            });
        }
    }

    /// The nodes and their similarities, the most similar first.
    pub fn into_sorted(mut self) -> Vec<(Node, f64)> {
        self.kept.sort_unstable_by_key(rank);
        let similarity =
            |(score, node): (f32, Node)| (node, f64::from(score).sqrt().sqrt().min(1.0));
        self.kept.into_iter().take(self.count).map(similarity).collect()
    }
}

const BLOCK: usize = 256;

/// Positive numbers are in the order of their bits.
fn rank(&(score, node): &(f32, Node)) -> u64 {
    u64::from(!score.to_bits()) << 32 | u64::from(node.0)
}

/// Gives `visit` each position whose score exceeds its limit. Few do, so they are tested in groups.
#[multiversion(targets = "simd")]
pub(super) fn exceeding<Visit: FnMut(usize)>(scores: &[f32], limits: &[f32], mut visit: Visit) {
    let (groups, rest) = scores.as_chunks::<LANES>();
    for (group, (scores, limits)) in groups.iter().zip(limits.as_chunks::<LANES>().0).enumerate() {
        if scores.iter().zip(limits).fold(false, |any, (score, limit)| any | (score > limit)) {
            (0..LANES)
                .filter(|&at| scores[at] > limits[at])
                .for_each(|at| visit(group * LANES + at));
        }
    }
    (scores.len() - rest.len()..scores.len()).filter(|&at| scores[at] > limits[at]).for_each(visit);
}
