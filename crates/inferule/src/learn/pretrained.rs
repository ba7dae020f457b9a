//! Word vectors from a file. The model keeps them all, since a query's context may use any.

use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;

use super::distinct::distinct;
use crate::formats::word_vectors;
use crate::model::sections;
use crate::model::vectors::{compose, is_zero, quantise, stride};
use crate::packed::Strings;
use crate::{Model, Result};

#[derive(Default)]
pub(super) struct Pretrained {
    pub origin: String,
    pub dimensions: usize,
    /// In lower case, and sorted.
    pub words: Strings,
    pub vectors: Vec<i16>,
}

impl Pretrained {
    pub fn read(path: &Path) -> Result<Pretrained> {
        let (mut words, mut was_lower_case, mut vectors) =
            (Strings::default(), Vec::new(), Vec::new());
        let mut dimensions = 0;
        word_vectors::read(path, |word, vector| {
            dimensions = vector.len();
            let start = vectors.len();
            vectors.resize(start + stride(dimensions), 0);
            quantise(vector, &mut vectors[start..]);
            if is_zero(&vectors[start..]) {
                return vectors.truncate(start);
            }
            let lower = word.to_lowercase();
            was_lower_case.push(lower == word);
            words.push(&lower.replace('_', " "));
        })?;

        // Of `Apple` and `apple` take the second; of `Google` and `GOOGLE`, the first in the file.
        let (words, numbers) = distinct(&words);
        let mut chosen = vec![(true, usize::MAX); words.len()];
        for (row, number) in numbers.into_iter().enumerate() {
            chosen[number as usize] = chosen[number as usize].min((!was_lower_case[row], row));
        }
        let stride = stride(dimensions);
        let rows: Vec<&[i16]> =
            chosen.iter().map(|&(_, row)| &vectors[row * stride..][..stride]).collect();
        let origin = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Ok(Pretrained { origin, dimensions, words, vectors: rows.concat() })
    }

    pub fn of_model(model: &Model) -> Result<Option<Pretrained>> {
        let Some(origin) = model.summary().pretrained_vectors.clone() else { return Ok(None) };
        Ok(Some(Pretrained {
            origin,
            dimensions: model.summary().dimensions as usize,
            words: model.file().strings(&sections::PRETRAINED_WORDS)?.to_owned()?,
            vectors: model.file().array(&sections::PRETRAINED_VECTORS)?.all()?.to_vec(),
        }))
    }

    /// A vector for each of the graph's words: zeros where the file has nothing for it.
    pub fn vectors_for(&self, words: &Strings) -> Result<Vec<i16>> {
        let stride = stride(self.dimensions.max(1));
        let known: HashMap<&str, &[i16]> =
            self.words.iter().zip(self.vectors.chunks(stride)).collect();
        let mut vectors = vec![0; words.len() * stride];
        vectors.par_chunks_mut(stride).enumerate().try_for_each(|(word, stored)| {
            let vector = compose(words.get(word), |text| Ok(known.get(text).copied()))?;
            vector.inspect(|vector| stored.copy_from_slice(vector));
            Ok(())
        })?;
        Ok(vectors)
    }
}
