//! Numbers strings in the order that they are first seen.
//!
//! Most of a corpus's phrases are rare, so a look-up is a cache miss, and comparing the text would
//! be two more. A string is therefore known by a 96-bit hash alone: among a billion strings, the odds
//! that any two share one are under 1 in 10¹¹. A batch is hashed first, so that each slot can be
//! fetched before it is needed.

use std::hash::{BuildHasher, RandomState};

use bytemuck::{Pod, Zeroable};

use crate::packed::Strings;
use crate::simd::prefetch;

const LOOKAHEAD: usize = 12;

/// A hash in the high 96 bits and a string's number in the low 32, or zero if unused.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Slot(u128);

impl Slot {
    fn hash(self) -> u128 {
        self.0 >> 32
    }
}

pub(super) struct Interner {
    pub strings: Strings,
    /// A power of two of them, never more than three quarters used.
    slots: Vec<Slot>,
    /// Random, so that no input can be made to collide.
    seed: u64,
}

impl Default for Interner {
    fn default() -> Self {
        Interner {
            strings: Strings::default(),
            slots: bytemuck::zeroed_vec(64),
            seed: RandomState::new().hash_one(()),
        }
    }
}

impl Interner {
    /// The number of each of `phrases` that `picked` lists.
    pub fn numbers(
        &mut self,
        phrases: &Strings,
        picked: impl Iterator<Item = usize> + Clone,
    ) -> Vec<u32> {
        let hash =
            |at| (xxhash_rust::xxh3::xxh3_128_with_seed(phrases.bytes(at), self.seed) >> 32).max(1);
        let hashes: Vec<u128> = picked.clone().map(hash).collect();
        self.reserve(hashes.len());

        let mut numbers = Vec::with_capacity(hashes.len());
        for (step, (at, &hash)) in picked.zip(&hashes).enumerate() {
            if let Some(&ahead) = hashes.get(step + LOOKAHEAD) {
                prefetch(&self.slots, ahead as usize & (self.slots.len() - 1));
            }
            let slot = find(&mut self.slots, hash);
            if slot.hash() == 0 {
                *slot = Slot(hash << 32 | u128::from(self.strings.len() as u32));
                self.strings.push(phrases.get(at));
            }
            numbers.push(slot.0 as u32);
        }
        numbers
    }

    fn reserve(&mut self, more: usize) {
        let needed = ((self.strings.len() + more) * 4 / 3 + 1).next_power_of_two();
        if needed > self.slots.len() {
            let old = std::mem::replace(&mut self.slots, bytemuck::zeroed_vec(needed));
            for slot in old.into_iter().filter(|slot| slot.hash() != 0) {
                *find(&mut self.slots, slot.hash()) = slot;
            }
        }
    }
}

/// The slot that holds a hash, or the unused one where it belongs.
#[inline]
fn find(slots: &mut [Slot], hash: u128) -> &mut Slot {
    let mask = slots.len() - 1;
    let mut at = hash as usize & mask;
    while slots[at].hash() != hash && slots[at].hash() != 0 {
        at = (at + 1) & mask;
    }
    &mut slots[at]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_keeps_its_number_as_the_table_grows() {
        let mut interner = Interner::default();
        for size in [10, 100, 5000] {
            let phrases: Strings = (0..2 * size).map(|at| (at % size).to_string()).collect();
            let expected: Vec<u32> = (0..2 * size).map(|at| at % size).collect();
            assert_eq!(interner.numbers(&phrases, 0..phrases.len()), expected);
        }
        assert_eq!(interner.strings.len(), 5000);
    }
}
