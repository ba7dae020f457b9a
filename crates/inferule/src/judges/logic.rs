//! What grammar, WordNet and the corpus rule out, whatever a learned score says.

use inferule_english::{Commitment, Tense};

use super::Estimate;
use super::fast::Comparison;
use super::sense::sense_factors;
use crate::{Model, Result};

/// Factors on the probability of each direction, and a floor under that of a contradiction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    factors: [f32; 2],
    contradicts: f32,
}

/// A factor that leaves a rule short of `entails`, but above most false ones. People often accept
/// `causes` from `may cause`, and labelled data shows it.
pub(super) const DOUBTFUL: f32 = 0.48;
const EXCLUDED: f32 = 0.05;

impl Limits {
    pub fn of(model: &Model, comparison: &Comparison) -> Result<Limits> {
        let [premise, hypothesis] = comparison.readings;
        let is_same_event = !comparison.swapped && premise.is_same_event(hypothesis);
        let commitments = [premise.commitment, hypothesis.commitment];
        let is_denial = is_same_event
            && commitments.contains(&Commitment::Asserted)
            && commitments.contains(&Commitment::Denied);
        let is_opposite = !comparison.swapped
            && commitments == [Commitment::Asserted; 2]
            && premise.is_opposite(hypothesis);
        if is_denial || is_opposite {
            return Ok(Limits { factors: [EXCLUDED; 2], contradicts: 0.9 });
        }

        let factor = |from: usize| {
            let (known, claimed) = (comparison.readings[from], comparison.readings[1 - from]);
            match (comparison.tenses[from], comparison.tenses[1 - from]) {
                _ if known.commitment != Commitment::Asserted
                    && claimed.commitment == Commitment::Asserted
                    && known.leads_to(claimed) =>
                {
                    let is_modal =
                        known.commitment == Commitment::Open && known.predicate.modal().is_some();
                    if is_modal { DOUBTFUL } else { EXCLUDED }
                }
                _ if known.is_homograph_of(claimed) || claimed.is_homograph_of(known) => EXCLUDED,
                _ if comparison.swapped
                    && known.predicate == claimed.predicate
                    && known.is_state()
                    && known.predicate.preposition() == Some("of") =>
                {
                    EXCLUDED
                }
                _ if claimed.is_obscure_beside(known) => DOUBTFUL,
                _ if comparison.swapped && known.is_rewording_of(claimed) => DOUBTFUL,
                (Tense::Future, Tense::Past) if is_same_event => DOUBTFUL,
                (Tense::Past, Tense::Present)
                    if known.is_state() && known.predicate == claimed.predicate =>
                {
                    DOUBTFUL
                }
                _ => 1.0,
            }
        };
        let senses = sense_factors(model, comparison)?;
        Ok(Limits { factors: [0, 1].map(|from| senses[from].min(factor(from))), contradicts: 0.0 })
    }

    pub fn apply(self, estimate: Estimate) -> Estimate {
        Estimate {
            implies: [0, 1].map(|direction| estimate.implies[direction] * self.factors[direction]),
            contradicts: estimate.contradicts.max(self.contradicts),
        }
    }

    pub fn factors(self) -> [f32; 2] {
        self.factors
    }
}
