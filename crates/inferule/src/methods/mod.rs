//! The corpus methods. Each scores how likely one predicate is to imply another.
//!
//! A new method is a module that implements `Scorer`, and a line in [`Method`] and in
//! `Method::scorer`.

pub(crate) mod best;
pub(crate) mod candidates;
mod context;
pub(crate) mod neighbours;
#[cfg(test)]
mod reference;
mod similarity;
pub(crate) mod walk;

pub(crate) use context::Context;
pub(crate) use similarity::Measure;
pub use walk::WalkOptions;

use crate::model::Node;
use crate::{Model, Progress, Result};
use similarity::Similarity;
use walk::Divergence;

crate::named_enum! {
    /// A way to score a rule. Under each, a likelier rule scores higher.
    #[derive(Default)]
    pub enum Method("method") {
        /// Lin's similarity of the arguments that two predicates take.
        Dirt = "dirt",
        /// Balanced inclusion: DIRT, weighed by how much of the premise the hypothesis covers.
        Binc = "binc",
        /// DIRT over the arguments that resemble the context.
        DirtCs = "dirt-cs",
        /// The divergence between two random walks on the predicate graph.
        RwrCi = "rwr-ci",
        /// The same, with walks that turn back from arguments unlike the context.
        RwrCs = "rwr-cs",
        /// A probability from the corpus, WordNet and the wording, with no download.
        Fast = "fast",
        /// That, checked by a neural verifier.
        #[default]
        Verified = "verified",
    }
}

impl Method {
    /// Whether the arguments change its scores.
    pub fn uses_context(self) -> bool {
        !matches!(self, Method::Dirt | Method::Binc | Method::RwrCi)
    }

    /// Whether it reads the wording too, and gives a probability.
    pub fn is_learned(self) -> bool {
        matches!(self, Method::Fast | Method::Verified)
    }

    pub(crate) fn is_walk(self) -> bool {
        matches!(self, Method::RwrCi | Method::RwrCs)
    }

    /// What scores the graph's nodes, if it is a corpus method.
    pub(crate) fn scorer<'m>(
        self,
        model: &'m Model,
        walk: WalkOptions,
    ) -> Result<Option<Box<dyn Scorer + 'm>>> {
        walk.check()?;
        Ok(Some(match self {
            Method::Dirt | Method::DirtCs => Box::new(Similarity::new(model, Measure::Lin)?),
            Method::Binc => Box::new(Similarity::new(model, Measure::BalancedInclusion)?),
            Method::RwrCi | Method::RwrCs => Box::new(Divergence::new(model, walk)?),
            Method::Fast | Method::Verified => return Ok(None),
        }))
    }
}

/// Does the premise imply the hypothesis, with the same X and Y? A method that ignores context is
/// asked with none.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub premise: Node,
    pub hypothesis: Node,
    pub context: &'a Context<'a>,
}

pub(crate) trait Scorer: Sync {
    /// One score for each question, which no other question in the batch affects.
    fn score(&self, questions: &[Question], progress: &dyn Progress) -> Result<Vec<f64>>;

    /// The least score and the greatest.
    fn range(&self) -> [f64; 2];

    /// The score from which a rule is taken to hold, with a context or without.
    fn threshold(&self, in_context: bool) -> f64;
}
