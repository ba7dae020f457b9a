//! A linear model over two predicates' very words, which holds what the verifier's labels taught of
//! them: that `ceo` leads to `work for`, or that `marry` is symmetric. Its terms are hashed.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Comparison;
use super::weights::{BUCKETS, DIMENSIONS, WEIGHTS, mean_vector};
use super::wording::own_words;

/// The terms for one direction.
pub(crate) struct Terms {
    /// Each has the value 1.
    pub sparse: Vec<u32>,
    /// The vectors of the premise's own words and of the hypothesis's, and their product.
    pub dense: [[f32; DIMENSIONS]; 3],
}

fn hash(text: &str) -> u64 {
    xxh3_64_with_seed(text.as_bytes(), 0)
}

impl Terms {
    pub fn both_ways(comparison: &Comparison) -> [Terms; 2] {
        let readings = comparison.readings;
        let own = [own_words(readings[0], readings[1]), own_words(readings[1], readings[0])];
        let vectors = own.each_ref().map(|words| {
            mean_vector(words.iter().copied())
                .map_or([0.0; DIMENSIONS], |vector| vector.map(|value| f32::from(value) / 127.0))
        });
        let own =
            own.map(|words| Vec::from_iter(words.iter().map(|meaning| hash(&meaning.word.lemma))));
        let whole = readings.map(|reading| hash(reading.predicate.as_str()));
        let last = readings.map(|reading| hash(&reading.last_word().word.lemma));
        let frame = readings.map(|reading| {
            let grammar = u64::from(reading.is_passive) + 2 * u64::from(reading.is_state());
            hash(reading.predicate.preposition().unwrap_or_default()).wrapping_add(grammar)
        });
        let mood = readings.map(|reading| {
            hash(reading.predicate.modal().unwrap_or_default())
                .wrapping_add(reading.commitment as u64)
        });
        let (swapped, same_event) = (u64::from(comparison.swapped), u64::from(last[0] == last[1]));

        [(0, 1), (1, 0)].map(|(p, q)| {
            let mut sparse = Vec::with_capacity(32);
            let mut term = |kind: u64, parts: &[u64]| {
                sparse.push(
                    (xxh3_64_with_seed(bytemuck::cast_slice(parts), kind) % BUCKETS as u64) as u32,
                )
            };
            term(0, &[swapped, same_event, own[p].len().min(2) as u64, own[q].len().min(2) as u64]);
            term(1, &[whole[p], swapped, same_event]);
            term(2, &[whole[q], swapped, same_event]);
            term(3, &[frame[p], frame[q], swapped]);
            term(4, &[frame[p], frame[q], swapped, same_event]);
            term(5, &[mood[p], mood[q], same_event]);
            term(6, &[last[p], frame[p], frame[q], swapped]);
            term(7, &[last[q], frame[p], frame[q], swapped]);
            term(8, &[last[p].min(last[q]), last[p].max(last[q]), swapped]);
            term(9, &[whole[p].min(whole[q]), whole[p].max(whole[q]), swapped]);
            for kind in &readings[p].last_word().kinds {
                term(15, &[kind.number().into(), frame[p], whole[q], swapped]);
            }
            for &word in &own[p] {
                term(10, &[word]);
                term(11, &[word, u64::from(own[q].is_empty())]);
                own[q].iter().take(3).for_each(|&other| term(12, &[word, other, swapped]));
            }
            for &word in &own[q] {
                term(13, &[word]);
                term(14, &[word, u64::from(own[p].is_empty())]);
            }
            Terms {
                sparse,
                dense: [
                    vectors[p],
                    vectors[q],
                    std::array::from_fn(|at| 4.0 * vectors[p][at] * vectors[q][at]),
                ],
            }
        })
    }

    /// Of entailment, and of contradiction.
    pub fn log_odds(&self) -> [f32; 2] {
        let mut sums = [0.0; 2];
        let mut add = |index: usize, value: f32| {
            let weights = WEIGHTS.lexical(index);
            sums = [sums[0] + value * weights[0], sums[1] + value * weights[1]];
        };
        self.sparse.iter().for_each(|&index| add(index as usize, 1.0));
        self.dense
            .as_flattened()
            .iter()
            .enumerate()
            .for_each(|(at, &value)| add(BUCKETS + at, value));
        sums
    }
}
