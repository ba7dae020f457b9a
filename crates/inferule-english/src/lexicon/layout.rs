//! The records of `data/wordnet.bin`, shared by its reader and its generator.
//!
//! The file is a run of little-endian tables, each after its length in bytes, in the order of
//! `Tables`. A record gives where its lists start; the next record's start ends them, so the word
//! and synset tables close with a sentinel.

use bytemuck::{Pod, Zeroable};

/// Marks an unused slot of the hash table.
pub const EMPTY_SLOT: u32 = u32::MAX;

/// A link keeps its kind above this many bits of target synset.
pub const LINK_KIND_SHIFT: u32 = 24;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct WordRecord {
    pub text: u32,
    pub senses: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SenseRecord {
    pub synset: u32,
    /// How often WordNet's tagged texts use the word in this sense.
    pub count: u16,
    pub part_of_speech: u8,
    /// 1 if the sense is written with a capital: `Paris`.
    pub proper: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SynsetRecord {
    pub members: u32,
    pub links: u32,
}

/// An irregular form and its lemma, as word numbers. Sorted by form.
#[derive(Clone, Copy, Pod, Zeroable, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C)]
pub struct ExceptionRecord {
    pub form: u32,
    pub lemma: u32,
}

/// The slots at which a word may be, in the order to try them. `slots` is a power of two.
pub fn probes(word: &str, slots: usize) -> impl Iterator<Item = usize> {
    let first = xxhash_rust::xxh3::xxh3_64(word.as_bytes()) as usize;
    (0..slots).map(move |step| first.wrapping_add(step) & (slots - 1))
}
