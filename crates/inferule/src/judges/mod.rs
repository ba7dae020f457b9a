//! From two facts to a verdict, under any method.
//!
//! A corpus method knows only the graph's nodes. `fast` also reads the wording, and `verified` has a
//! cross-encoder read the facts as sentences. What follows from the arguments and the grammar alone
//! is settled first, in `claim`.

mod claim;
pub(crate) mod fast;
mod logic;
mod plain;
mod proposals;
mod sense;
#[doc(hidden)]
pub mod training;
pub(crate) mod verified;

pub(crate) use claim::Claim;
pub use verified::DEFAULT_VERIFIER;

use crate::methods::{Method, Scorer, WalkOptions};
use crate::{Model, Progress, Result};
use fast::Fast;
use verified::Verified;

crate::named_enum! {
    /// What a premise says of a hypothesis.
    pub enum Verdict("verdict") {
        /// Each implies the other.
        Equivalent = "equivalent",
        /// The hypothesis follows. From a corpus method, that says nothing of the other direction.
        Entails = "entails",
        /// Only the premise follows from the hypothesis.
        Reverse = "reverse",
        /// They cannot both hold.
        Contradicts = "contradicts",
        /// None of those.
        Unrelated = "unrelated",
        /// A corpus method knows nothing of one of the predicates.
        Unknown = "unknown",
    }
}

/// The result for one pair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// Higher for a likelier implication: a probability from `fast` and `verified`. It is absent where
    /// the method knows nothing.
    pub score: Option<f64>,
    /// What the score comes to.
    pub verdict: Verdict,
    /// Whether the method wanted a vector for the premise's subject, and for its object, and had none.
    pub lacks_vector: [bool; 2],
}

/// The probabilities behind a verdict of `fast` or `verified`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Estimate {
    /// That the premise implies the hypothesis, and that the hypothesis implies the premise.
    pub implies: [f32; 2],
    pub contradicts: f32,
}

impl Estimate {
    /// Moved by `share` of the way to another.
    pub fn toward(self, other: Estimate, share: f32) -> Estimate {
        let between = |from: f32, to: f32| from + (to - from) * share;
        Estimate {
            implies: [0, 1].map(|at| between(self.implies[at], other.implies[at])),
            contradicts: between(self.contradicts, other.contradicts),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match self.implies.map(|probability| probability >= 0.5) {
            [true, true] => Verdict::Equivalent,
            [true, false] => Verdict::Entails,
            [false, true] => Verdict::Reverse,
            [false, false] if self.contradicts >= 0.5 => Verdict::Contradicts,
            [false, false] => Verdict::Unrelated,
        }
    }
}

/// A method and its parameters.
#[derive(Clone, Debug, Default)]
pub struct Scoring {
    /// The method.
    pub method: Method,
    /// The parameters of the walks.
    pub walk: WalkOptions,
    /// For `verified`: a hub name or a folder, instead of [`DEFAULT_VERIFIER`].
    pub verifier: Option<String>,
}

impl Scoring {
    /// A method with its default parameters.
    pub fn new(method: Method) -> Scoring {
        Scoring { method, ..Scoring::default() }
    }
}

/// A method made ready on a model. Threads can share it, and it serves any number of tasks.
pub struct Judge<'m> {
    pub(crate) model: &'m Model,
    pub(crate) scoring: Scoring,
    pub(crate) kind: Kind<'m>,
}

pub(crate) enum Kind<'m> {
    Plain(Box<dyn Scorer + 'm>),
    Learned(Box<Learned<'m>>),
}

/// `fast`, and for `verified` what then checks it.
pub(crate) struct Learned<'m> {
    pub fast: Fast<'m>,
    pub verified: Option<Verified>,
}

impl<'m> Judge<'m> {
    /// Prepares a method. For `verified` that loads the verifier, and the first time downloads it.
    pub fn new(model: &'m Model, scoring: &Scoring, progress: &dyn Progress) -> Result<Judge<'m>> {
        let kind = match scoring.method.scorer(model, scoring.walk)? {
            Some(scorer) => Kind::Plain(scorer),
            None => {
                let name = scoring.verifier.as_deref().unwrap_or(DEFAULT_VERIFIER);
                let verified =
                    (scoring.method == Method::Verified).then(|| Verified::load(name, progress));
                Kind::Learned(Box::new(Learned {
                    fast: Fast::new(model)?,
                    verified: verified.transpose()?,
                }))
            }
        };
        Ok(Judge { model, scoring: scoring.clone(), kind })
    }

    /// Its method.
    pub fn method(&self) -> Method {
        self.scoring.method
    }

    /// Whether it would read the wording of a corpus that is not in English.
    pub fn misreads_corpus(&self) -> bool {
        matches!(&self.kind, Kind::Learned(learned) if !learned.fast.is_english)
    }

    pub(crate) fn judge(
        &self,
        claims: &[Claim],
        progress: &dyn Progress,
    ) -> Result<Vec<Judgement>> {
        match &self.kind {
            Kind::Plain(scorer) => plain::judge(
                self.model,
                scorer.as_ref(),
                self.method().uses_context(),
                claims,
                progress,
            ),
            Kind::Learned(learned) => {
                let judgement = |estimate: Estimate| Judgement {
                    score: Some(estimate.implies[0].into()),
                    verdict: estimate.verdict(),
                    lacks_vector: [false; 2],
                };
                Ok(learned.estimates(claims, progress)?.into_iter().map(judgement).collect())
            }
        }
    }
}

impl Learned<'_> {
    pub fn estimates(&self, claims: &[Claim], progress: &dyn Progress) -> Result<Vec<Estimate>> {
        let open: Vec<&Claim> = claims.iter().filter(|claim| claim.is_open()).collect();
        let opinions = self.fast.weigh_claims(&open)?;
        let estimates = match &self.verified {
            None => opinions.iter().map(fast::Opinion::estimate).collect(),
            Some(verified) => {
                for claim in &open {
                    self.fast.require_english(&claim.premise.predicate)?;
                }
                progress.start("Verifying", Some(2 * open.len() as u64));
                verified.estimates(&open, &opinions, progress)?
            }
        };

        let mut estimates = estimates.into_iter();
        let estimate = |claim: &Claim| {
            let settled = Estimate { implies: [1.0; 2], contradicts: 0.0 };
            let mut estimate =
                if claim.is_open() { estimates.next().unwrap_or_default() } else { settled };
            for (probability, factor) in estimate.implies.iter_mut().zip(claim.factors()) {
                *probability *= factor;
            }
            estimate
        };
        Ok(claims.iter().map(estimate).collect())
    }
}
