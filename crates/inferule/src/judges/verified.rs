//! `verified`: a cross-encoder reads the two facts as sentences, in both orders, and its log-odds are
//! combined with `fast`'s by a logistic regression. The reverse order corrects the cross-encoder's
//! chief fault, which is to accept a rule whose converse holds.

use inferule_neural::{Download, Logits, Verifier, fetch};

use super::fast::{Opinion, WEIGHTS, sigmoid};
use super::{Claim, Estimate};
use crate::{Error, Progress, Result};

/// DeBERTa-v3-base, trained on MultiNLI, FEVER and ANLI: 380 MB.
pub const DEFAULT_VERIFIER: &str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli";

/// Verifiers differ most in how sure they get, so beyond this they count alike.
const MAX_LOG_ODDS: f32 = 7.0;

pub(crate) struct Verified(Verifier);

struct Downloading<'a>(&'a dyn Progress);

impl Download for Downloading<'_> {
    fn start(&mut self, file: &str, bytes: Option<u64>) {
        self.0.start(&format!("Downloading the verifier's {file}"), bytes);
    }

    fn advance(&mut self, bytes: u64) {
        self.0.advance(bytes);
    }
}

impl Verified {
    pub fn load(name: &str, progress: &dyn Progress) -> Result<Verified> {
        let files = fetch(name, &mut Downloading(progress)).map_err(Error::Verifier)?;
        progress.start("Loading the verifier", None);
        Verifier::load(&files).map(Verified).map_err(Error::Verifier)
    }

    /// The verifier's logits for each pair, forwards and backwards. Progress advances by two for each.
    pub fn read(&self, claims: &[&Claim], progress: &dyn Progress) -> Result<Vec<[Logits; 2]>> {
        let sentences = claims.iter().map(|claim| claim.sentences());
        let both_ways: Vec<[String; 2]> =
            sentences.flat_map(|[a, b]| [[a.clone(), b.clone()], [b, a]]).collect();
        let logits = self
            .0
            .judge(&both_ways, &|done| progress.advance(done as u64))
            .map_err(Error::Verifier)?;
        Ok(logits.as_chunks().0.to_vec())
    }

    pub fn estimates(
        &self,
        claims: &[&Claim],
        opinions: &[Opinion],
        progress: &dyn Progress,
    ) -> Result<Vec<Estimate>> {
        Ok(self
            .read(claims, progress)?
            .into_iter()
            .zip(opinions)
            .map(|(logits, opinion)| combine(logits, opinion))
            .collect())
    }
}

pub(crate) fn entailment_log_odds(logits: Logits) -> f32 {
    log_odds(logits.entailment, [logits.neutral, logits.contradiction])
}

fn contradiction_log_odds(logits: Logits) -> f32 {
    log_odds(logits.contradiction, [logits.entailment, logits.neutral])
}

/// The log-odds of one label against the two others.
fn log_odds(label: f32, [a, b]: [f32; 2]) -> f32 {
    label - a.max(b) - (-(a - b).abs()).exp().ln_1p()
}

/// What the regression weighs, for the direction that comes first. `fit/refit.py` has its twin.
fn terms([forward, backward]: [Logits; 2], [fast, fast_backward]: [f32; 2]) -> [f32; 8] {
    let limited = |value: f32| value.clamp(-MAX_LOG_ODDS, MAX_LOG_ODDS);
    let [entails, reverse] = [forward, backward].map(entailment_log_odds).map(limited);
    let [contradicts, fast, fast_backward] =
        [contradiction_log_odds(forward), fast, fast_backward].map(limited);
    let sure = |odds: f32| (odds - 3.0).max(0.0);
    [1.0, entails, reverse, sure(entails), sure(reverse), contradicts, fast, fast_backward]
}

fn combine([forward, backward]: [Logits; 2], opinion: &Opinion) -> Estimate {
    let [ahead, back] = opinion.implies;
    let probability = |terms: [f32; 8]| {
        sigmoid(terms.iter().zip(WEIGHTS.verified).map(|(term, weight)| term * weight).sum())
    };
    opinion.limits.apply(Estimate {
        implies: [
            terms([forward, backward], [ahead, back]),
            terms([backward, forward], [back, ahead]),
        ]
        .map(probability),
        // A verifier calls much contradictory that is merely different, but less often both ways.
        contradicts: sigmoid(contradiction_log_odds(forward).min(contradiction_log_odds(backward))),
    })
}
