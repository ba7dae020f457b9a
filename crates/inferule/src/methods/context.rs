//! The arguments that a rule is asked about, and how much other words resemble them.

use std::borrow::Cow;

use inferule_english::Argument;
use rayon::prelude::*;

use crate::model::vectors::Vectors;
use crate::model::{Slot, WordId};
use crate::{Model, Result};

#[derive(Default)]
pub(crate) struct Context<'m>([Filler<'m>; 2]);

#[derive(Default)]
pub(crate) enum Filler<'m> {
    /// No argument was given.
    #[default]
    Free,
    /// The argument has no vector.
    Unknown,
    Known(Cow<'m, [i16]>),
    /// Its cosine to every word.
    Tabulated(Vec<f32>),
}

impl<'m> Context<'m> {
    pub fn new(model: &'m Model, [x, y]: [Option<&Argument>; 2]) -> Result<Context<'m>> {
        let filler = |argument: Option<&Argument>| -> Result<Filler<'m>> {
            let Some(argument) = argument else { return Ok(Filler::Free) };
            Ok(model.vector(argument)?.map_or(Filler::Unknown, Filler::Known))
        };
        Ok(Context([filler(x)?, filler(y)?]))
    }

    /// Works out every cosine now, for a context that many questions will share.
    pub fn tabulated(mut self, model: &Model) -> Result<Context<'m>> {
        let (vectors, words) = (model.vectors()?, Vec::from_iter(model.graph()?.words()));
        self.0.par_iter_mut().try_for_each(|filler| {
            if let Filler::Known(vector) = filler {
                *filler = Filler::Tabulated(vectors.similarities(vector, &words)?);
            }
            Ok(())
        })?;
        Ok(self)
    }

    #[cfg(test)]
    pub fn of_vectors(vectors: [&'m [i16]; 2]) -> Context<'m> {
        Context(vectors.map(|vector| Filler::Known(vector.into())))
    }

    /// Whether either slot has a vector to tell one sense from another by.
    pub fn selects_sense(&self) -> bool {
        Slot::BOTH.into_iter().any(|slot| self.has_vector(slot))
    }

    pub fn has_vector(&self, slot: Slot) -> bool {
        matches!(self.0[slot as usize], Filler::Known(_) | Filler::Tabulated(_))
    }

    pub fn lacks_vector(&self, slot: Slot) -> bool {
        matches!(self.0[slot as usize], Filler::Unknown)
    }

    /// For the walks, each word's cosine to the slot's argument, from 0 to 1. An argument with no
    /// vector resembles nothing, which favours no sense and keeps scores on their usual scale.
    pub fn relevance(&self, vectors: &Vectors, slot: Slot, words: &[WordId]) -> Result<Vec<f32>> {
        match &self.0[slot as usize] {
            Filler::Free => Ok(vec![1.0; words.len()]),
            Filler::Unknown => Ok(vec![0.0; words.len()]),
            Filler::Known(vector) => vectors.similarities(vector, words),
            Filler::Tabulated(cosines) => {
                Ok(words.iter().map(|word| cosines[word.index()]).collect())
            }
        }
    }

    /// For DIRT-CS, the factor on each word's weight: its cosine to the fourth power. Without a
    /// vector for the slot, there is none.
    pub fn emphasis(
        &self,
        vectors: &Vectors,
        slot: Slot,
        words: impl Iterator<Item = WordId>,
    ) -> Result<Option<Vec<f32>>> {
        if !self.has_vector(slot) {
            return Ok(None);
        }
        let cosines = self.relevance(vectors, slot, &Vec::from_iter(words))?;
        Ok(Some(cosines.into_iter().map(|cosine| cosine.powi(4)).collect()))
    }
}
