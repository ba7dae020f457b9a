//! Numbers strings in the order that they are first seen.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::packed::Strings;

#[derive(Default)]
pub(super) struct Interner {
    pub strings: Strings,
    numbers: HashTable<u32>,
    hasher: RandomState,
}

impl Interner {
    #[inline]
    pub fn number(&mut self, string: &str) -> u32 {
        let Interner { strings, numbers, hasher } = self;
        let bytes = |&number: &u32| strings.bytes(number as usize);
        let hash = hasher.hash_one(string.as_bytes());
        match numbers.entry(
            hash,
            |known| bytes(known) == string.as_bytes(),
            |known| hasher.hash_one(bytes(known)),
        ) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                let number = strings.len() as u32;
                place.insert(number);
                strings.push(string);
                number
            }
        }
    }
}
