//! What `fit/refit.py` needs from the library, through `examples/training.rs`.

use serde::Serialize;

use super::Claim;
use super::fast::{Fast, Terms};
use super::logic::Limits;
pub use super::proposals::propose;
use crate::formats::Pair;
use crate::{Model, Result};

/// All that the weights see of one pair. Each array of two is for one direction.
#[derive(Serialize)]
pub struct Description {
    /// The two predicates in the active voice, in order, by which folds are drawn.
    group: [String; 2],
    /// Whether the weights are asked at all.
    is_open: bool,
    /// What logic and the arguments leave of the probability.
    factors: [f32; 2],
    sparse: [Vec<u32>; 2],
    /// The trees' rows, less the lexical model's features.
    #[serde(skip)]
    pub rows: [Vec<f32>; 2],
    /// The lexical model's dense terms.
    #[serde(skip)]
    pub dense: [Vec<f32>; 2],
}

/// A pair as the verifier reads it.
pub fn sentences(model: &Model, pair: &Pair) -> Result<[String; 2]> {
    Ok(Claim::new(model, pair)?.sentences())
}

/// Describes pairs as `check` sees them, or without `in_context` as `mine` does.
pub fn describe(model: &Model, pairs: &[Pair], in_context: bool) -> Result<Vec<Description>> {
    let claims = Claim::all(model, pairs)?;
    let fast = Fast::new(model)?;
    let mut descriptions =
        fast.compare_claims(&Vec::from_iter(&claims), in_context, |comparison| {
            let (features, terms) = (fast.describe(comparison)?, Terms::both_ways(comparison));
            let mut group = comparison.readings.map(|reading| reading.predicate.to_string());
            group.sort();
            Ok(Description {
                group,
                is_open: true,
                factors: Limits::of(model, comparison)?.factors,
                rows: [features.row(0), features.row(1)],
                dense: terms.each_ref().map(|terms| terms.dense.as_flattened().to_vec()),
                sparse: terms.map(|terms| terms.sparse),
            })
        })?;
    for (description, claim) in descriptions.iter_mut().zip(&claims) {
        description.is_open = claim.is_open();
        let limits = if claim.is_open() { description.factors } else { [1.0; 2] };
        description.factors =
            [0, 1].map(|direction| limits[direction] * claim.factors()[direction]);
    }
    Ok(descriptions)
}
