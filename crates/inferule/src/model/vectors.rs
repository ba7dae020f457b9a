//! Word vectors, stored at unit length in 16-bit fixed point, so that a cosine is an exact integer
//! dot product.

use std::borrow::Cow;

use inferule_english::Argument;
use inferule_english::morphology::singular;
use multiversion::multiversion;

use super::{Model, WordId, sections};
use crate::Result;
use crate::simd::prefetch;
use crate::storage::Array;

/// The values in one cache line.
const LINE: usize = 32;
const ONE: f32 = i16::MAX as f32;

/// The stored length of a vector: padded with zeros to whole cache lines.
pub(crate) fn stride(dimensions: usize) -> usize {
    dimensions.next_multiple_of(LINE)
}

/// Writes `vector` at unit length. A zero vector stays zero, which means no vector.
pub(crate) fn quantise(vector: &[f32], stored: &mut [i16]) {
    let length = vector.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    if length > 0.0 {
        let scale = f64::from(ONE) / length;
        stored
            .iter_mut()
            .zip(vector)
            .for_each(|(stored, &value)| *stored = (f64::from(value) * scale).round() as i16);
    }
}

pub(crate) fn dequantise(stored: &[i16]) -> impl Iterator<Item = f32> {
    stored.iter().map(|&value| f32::from(value) / ONE)
}

pub(crate) fn is_zero(vector: &[i16]) -> bool {
    vector.iter().all(|&value| value == 0)
}

/// A phrase's own pretrained vector, or else the mean of its words'.
pub(crate) fn compose<'v>(
    phrase: &str,
    find: impl Fn(&str) -> Result<Option<&'v [i16]>>,
) -> Result<Option<Cow<'v, [i16]>>> {
    if let Some(vector) = find(phrase)? {
        return Ok(Some(vector.into()));
    }
    let mut sum: Vec<f32> = Vec::new();
    for word in phrase.split([' ', '-']) {
        if let Some(vector) = find(word)? {
            sum.resize(vector.len(), 0.0);
            sum.iter_mut().zip(vector).for_each(|(sum, &value)| *sum += f32::from(value));
        }
    }
    let mut mean = vec![0; sum.len()];
    quantise(&sum, &mut mean);
    Ok((!is_zero(&mean)).then_some(mean.into()))
}

#[derive(Clone, Copy)]
pub(crate) struct Vectors<'m> {
    values: Array<'m, i16>,
    stride: usize,
}

impl<'m> Vectors<'m> {
    #[inline(always)]
    pub fn of(&self, word: WordId) -> Result<&'m [i16]> {
        self.at(word.index())
    }

    #[inline(always)]
    fn at(&self, index: usize) -> Result<&'m [i16]> {
        self.values.slice(index * self.stride..(index + 1) * self.stride)
    }

    /// Each word's cosine to `target`, clamped to 0..1.
    pub fn similarities(&self, target: &[i16], words: &[WordId]) -> Result<Vec<f32>> {
        similarities(self, target, words)
    }
}

#[multiversion(targets = "simd")]
fn similarities(vectors: &Vectors<'_>, target: &[i16], words: &[WordId]) -> Result<Vec<f32>> {
    let end = words.iter().map(|word| word.index() + 1).max().unwrap_or(0);
    let values = vectors.values.slice(0..end * vectors.stride)?;
    let (lines, target) = (values.as_chunks::<LINE>().0, target.as_chunks::<LINE>().0);
    let mut found = vec![0.0; words.len()];
    for (at, found) in found.iter_mut().enumerate() {
        if let Some(ahead) = words.get(at + 6) {
            (0..target.len()).for_each(|line| prefetch(lines, ahead.index() * target.len() + line));
        }
        let mut sums = [0i32; LINE / 2];
        for (line, target) in lines[words[at].index() * target.len()..].iter().zip(target) {
            for (at, sum) in sums.iter_mut().enumerate() {
                let product = |at: usize| i32::from(line[at]) * i32::from(target[at]);
                *sum = sum.wrapping_add(product(2 * at).wrapping_add(product(2 * at + 1)));
            }
        }
        *found = (sums.into_iter().fold(0, i32::wrapping_add) as f32 * (1.0 / (ONE * ONE)))
            .clamp(0.0, 1.0);
    }
    Ok(found)
}

impl Model {
    pub(crate) fn vectors(&self) -> Result<Vectors<'_>> {
        let stride = stride(self.summary.dimensions as usize);
        Ok(Vectors { values: self.file.array(&sections::WORD_VECTORS)?, stride })
    }

    /// The vector of an argument, under the most exact spelling that has one.
    pub(crate) fn vector(&self, argument: &Argument) -> Result<Option<Cow<'_, [i16]>>> {
        let vectors = self.vectors()?;
        let pretrained_words = self.file.strings(&sections::PRETRAINED_WORDS)?;
        let pretrained =
            Vectors { values: self.file.array(&sections::PRETRAINED_VECTORS)?, ..vectors };
        let find_pretrained =
            |text: &str| pretrained_words.find(text)?.map(|at| pretrained.at(at)).transpose();

        for spelling in argument.spellings() {
            let in_graph =
                self.likeliest_word(spelling)?.map(|word| vectors.of(word)).transpose()?;
            if let Some(vector) = in_graph.filter(|vector| !is_zero(vector)) {
                return Ok(Some(vector.into()));
            }
            if let Some(vector) = find_pretrained(spelling)? {
                return Ok(Some(vector.into()));
            }
        }
        compose(&argument.name, find_pretrained)
    }

    /// The graph's word for an argument, under the most exact spelling that it has.
    pub(crate) fn word_for(&self, argument: &Argument) -> Result<Option<WordId>> {
        argument
            .spellings()
            .into_iter()
            .find_map(|spelling| self.likeliest_word(spelling).transpose())
            .transpose()
    }

    /// `Parents` may be a name, but not where the corpus has `parent` many times more.
    fn likeliest_word(&self, spelling: &str) -> Result<Option<WordId>> {
        const NAME_ODDS: u32 = 10;
        let facts = self.file.array(&sections::WORD_FACTS)?;
        let noun = Some(singular(spelling)).filter(|&noun| noun != spelling);
        Ok(
            match (
                self.find_word(spelling)?,
                noun.map(|noun| self.find_word(noun)).transpose()?.flatten(),
            ) {
                (Some(name), Some(noun))
                    if facts.get(noun.index())? / NAME_ODDS > facts.get(name.index())? =>
                {
                    Some(noun)
                }
                (Some(name), _) => Some(name),
                (None, noun) => noun,
            },
        )
    }
}
