//! The fitted weights in `data/`, which `fit/refit.py` writes, read in place.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::meaning::Meaning;
use super::trees::Forest;

pub(super) const DIMENSIONS: usize = 96;
/// The lexical model's hashed terms.
pub(super) const BUCKETS: usize = 1 << 18;

/// A word's unit vector, times 127.
pub(super) type Vector = [i8; DIMENSIONS];

pub(crate) struct Weights {
    vectors: HashMap<&'static str, &'static Vector>,
    /// For each term of the lexical model: 32 times its weight for entailment, and for contradiction.
    lexical: &'static [[i8; 2]],
    pub entailment: Forest,
    pub contradiction: Forest,
    /// For the terms of `verified`.
    pub verified: &'static [f32],
}

macro_rules! table {
    ($file:literal) => {{
        #[repr(C, align(4))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!("../../../data/", $file)));
        bytemuck::cast_slice(&FILE.0)
    }};
}

pub(crate) static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights {
    vectors: include_str!("../../../data/words.txt")
        .lines()
        .zip::<&[Vector]>(table!("vectors.bin"))
        .collect(),
    lexical: table!("lexical.bin"),
    entailment: Forest(table!("entailment.bin")),
    contradiction: Forest(table!("contradiction.bin")),
    verified: table!("verified.bin"),
});

impl Weights {
    pub(super) fn vector(&self, word: &str) -> Option<&'static Vector> {
        self.vectors.get(word).copied()
    }

    #[inline]
    pub(super) fn lexical(&self, term: usize) -> [f32; 2] {
        self.lexical[term].map(|weight| f32::from(weight) / 32.0)
    }
}

pub(super) fn cosine(a: &Vector, b: &Vector) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32
        / (127.0 * 127.0)
}

/// The unit vector along the sum of some words', if any has one.
pub(super) fn mean_vector<'a>(words: impl Iterator<Item = &'a Meaning>) -> Option<Vector> {
    let mut vectors = words.filter_map(|word| word.vector).peekable();
    let first = vectors.next()?;
    if vectors.peek().is_none() {
        return Some(*first);
    }
    let mut sum = first.map(i32::from);
    vectors.for_each(|vector| {
        sum.iter_mut().zip(vector).for_each(|(sum, &value)| *sum += i32::from(value))
    });
    let scale = 127.0 / (sum.iter().map(|value| value * value).sum::<i32>().max(1) as f32).sqrt();
    Some(sum.map(|value| (value as f32 * scale) as i8))
}
