//! The corpus methods. Each scores how likely one predicate is to imply another.
//!
//! A new method is a module that implements `Scorer`, and a line in [`Method`] and in
//! `Scoring::scorer`.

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
        #[default]
        RwrCs = "rwr-cs",
    }
}

impl Method {
    /// Whether the arguments change its scores.
    pub fn uses_context(self) -> bool {
        matches!(self, Method::DirtCs | Method::RwrCs)
    }

    pub(crate) fn is_walk(self) -> bool {
        matches!(self, Method::RwrCi | Method::RwrCs)
    }
}

/// A method and its parameters.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scoring {
    /// The method.
    pub method: Method,
    /// The parameters of the walks.
    pub walk: WalkOptions,
}

impl Scoring {
    /// A method with its default parameters.
    pub fn new(method: Method) -> Scoring {
        Scoring { method, ..Scoring::default() }
    }

    pub(crate) fn scorer<'m>(&self, model: &'m Model) -> Result<Box<dyn Scorer + 'm>> {
        self.walk.check()?;
        Ok(match self.method {
            Method::Dirt | Method::DirtCs => Box::new(Similarity::new(model, Measure::Lin)?),
            Method::Binc => Box::new(Similarity::new(model, Measure::BalancedInclusion)?),
            Method::RwrCi | Method::RwrCs => Box::new(Divergence::new(model, self.walk)?),
        })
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
