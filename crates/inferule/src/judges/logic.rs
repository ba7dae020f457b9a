//! What grammar, WordNet and the corpus settle, whatever a learned score says.

use inferule_english::{Commitment, Tense};

use super::Estimate;
use super::fast::Comparison;
use super::sense::sense_factors;
use crate::{Model, Result};

/// A floor and then a factor for the probability of each direction, and bounds on that of a
/// contradiction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    floors: [f32; 2],
    pub factors: [f32; 2],
    contradicts: (f32, f32),
}

/// A factor that leaves a rule short of `entails`, but above most false ones.
pub(super) const DOUBTFUL: f32 = 0.48;
const EXCLUDED: f32 = 0.05;
const LIKELY: f32 = 0.75;

impl Limits {
    pub fn of(model: &Model, comparison: &Comparison) -> Result<Limits> {
        if contradict(comparison) {
            return Ok(Limits {
                floors: [0.0; 2],
                factors: [EXCLUDED; 2],
                contradicts: (0.9, 1.0),
            });
        }
        let senses = sense_factors(model, comparison)?;
        Ok(Limits {
            floors: [0, 1].map(|from| if holds_job(comparison, from) { LIKELY } else { 0.0 }),
            factors: [0, 1].map(|from| senses[from].min(factor(comparison, from))),
            // A verifier calls exchanged arguments a contradiction, but two firms can sue each other.
            contradicts: (0.0, if comparison.swapped { 0.0 } else { 1.0 }),
        })
    }

    pub fn limit(self, direction: usize, probability: f32) -> f32 {
        probability.max(self.floors[direction]) * self.factors[direction]
    }

    pub fn apply(self, estimate: Estimate) -> Estimate {
        Estimate {
            implies: [0, 1].map(|direction| self.limit(direction, estimate.implies[direction])),
            contradicts: estimate.contradicts.clamp(self.contradicts.0, self.contradicts.1),
        }
    }
}

/// Whether one denies the other, or is its antonym.
fn contradict(comparison: &Comparison) -> bool {
    use Commitment::{Asserted, Denied};
    let [first, second] = comparison.readings;
    match (first.commitment, second.commitment) {
        _ if comparison.swapped => false,
        (Asserted, Denied) | (Denied, Asserted) => first.is_same_event(second),
        (Asserted, Asserted) => first.is_opposite(second),
        _ => false,
    }
}

/// Whether one side names a job and the other says `work for`. WordNet has no link from its hundreds
/// of job titles to working, and running text seldom says both of one person.
fn holds_job(comparison: &Comparison, from: usize) -> bool {
    let (known, claimed) = (comparison.readings[from], comparison.readings[1 - from]);
    !comparison.swapped
        && matches!(claimed.predicate.as_str(), "work for" | "work at")
        && known.is_job()
}

/// The factor on the implication that has side `from` as its premise.
fn factor(comparison: &Comparison, from: usize) -> f32 {
    let (known, claimed) = (comparison.readings[from], comparison.readings[1 - from]);
    let (swapped, is_same) = (comparison.swapped, known.predicate == claimed.predicate);
    if known.commitment != Commitment::Asserted
        && claimed.commitment == Commitment::Asserted
        && known.leads_to(claimed)
    {
        // People often accept `causes` from `may cause`, but never `bought` from `tried to buy`.
        let is_possibility =
            known.commitment == Commitment::Open && known.predicate.modal().is_some();
        return if is_possibility { DOUBTFUL } else { EXCLUDED };
    }
    let reverses_a_role =
        swapped && is_same && known.is_state() && known.predicate.preposition() == Some("of");
    if reverses_a_role || known.is_homograph_of(claimed) || claimed.is_homograph_of(known) {
        return EXCLUDED;
    }
    let is_other_time = match (comparison.tenses[from], comparison.tenses[1 - from]) {
        (Tense::Future, Tense::Past) => !swapped && known.is_same_event(claimed),
        (Tense::Past, Tense::Present) => is_same && known.is_state(),
        _ => false,
    };
    let is_doubtful = is_other_time
        || claimed.is_obscure_beside(known)
        || claimed.is_kind_of(known)
        || (swapped && known.is_rewording_of(claimed));
    if is_doubtful { DOUBTFUL } else { 1.0 }
}
