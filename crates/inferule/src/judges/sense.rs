//! Whether a verb is ever said of things like the ones at hand.
//!
//! A verifier accepts "Google learns YouTube" from "Google acquires YouTube", since the verbs can be
//! synonyms, and `fast` learns the same from it. Only the corpus knows that nothing like YouTube is
//! ever learned. A verb's fit to a slot's argument is Σ v(f) · cos(f, argument)⁸ over its features.
//!
//! A poor fit says little in general: on the dev splits, two thirds of the pairs that fit poorly and
//! that the verifier accepts are true. Between two plain, well attested verbs it is under half, so
//! the check is kept to those.

use super::fast::Comparison;
use super::logic::DOUBTFUL;
use crate::model::{Node, Slot};
use crate::{Model, Result};

/// Only this many of a slot's commonest words are compared.
const MAX_WORDS: usize = 3000;
/// A fit below this counts as none, so that two poor fits are not compared.
const LEAST_FIT: f32 = 1e-4;
/// The least share of the corpus's facts that each verb must have.
const LEAST_SHARE: f32 = 2e-5;
/// How far, as a logarithm, the hypothesis's fit must fall short to count against it: with few facts
/// to go by, and with many.
const SHORTFALL: [(f32, f32); 2] = [(30.0, 8.0), (1000.0, 3.0)];

/// A factor on the probability of each direction: 1, or down to 0.2 for a hypothesis of another sense.
pub(super) fn sense_factors(model: &Model, comparison: &Comparison) -> Result<[f32; 2]> {
    let [Some(first), Some(second)] = comparison.nodes() else { return Ok([1.0; 2]) };
    let facts = [first, second].map(|node| node.predicate().index());
    let facts = model.predicate_facts()?[facts[0].max(facts[1])] as f32;
    if !comparison.readings.iter().all(|reading| reading.is_plain_verb())
        || facts < LEAST_SHARE * model.summary().facts as f32
    {
        return Ok([1.0; 2]);
    }

    let Some(setting) = comparison.setting else {
        // With no context, the sense is the corpus's own. Verbs that it never says of one thing are
        // alike only in their commonest senses.
        let is_apart =
            |slot| Result::<_>::Ok(model.graph()?.shared_words(first, second, slot)? == 0);
        let is_other_sense = !comparison.readings[0].is_close_to(comparison.readings[1])
            && is_apart(Slot::X)?
            && is_apart(Slot::Y)?;
        return Ok([if is_other_sense { DOUBTFUL } else { 1.0 }; 2]);
    };

    let mut shortfall = [0f32; 2];
    for slot in Slot::BOTH.into_iter().filter(|&slot| setting.context.has_vector(slot)) {
        // Both as a share of its weight and in all, or a very general verb would seem to fit nothing.
        let fit = |node: Node| -> Result<[f32; 2]> {
            let edges = model.graph()?.features(node, slot)?;
            let edges = &edges[..edges.len().min(MAX_WORDS)];
            let cosines = setting.context.relevance(
                &model.vectors()?,
                slot,
                &Vec::from_iter(edges.iter().map(|edge| edge.word)),
            )?;
            let (mut sum, mut total) = (0.0, f32::MIN_POSITIVE);
            for (edge, cosine) in edges.iter().zip(cosines) {
                sum += edge.weight * cosine.max(0.01).powi(8);
                total += edge.weight;
            }
            Ok([(sum / total + LEAST_FIT * LEAST_FIT).ln(), (sum + LEAST_FIT).ln()])
        };
        let (first, second) = (fit(first)?, fit(second)?);
        let losses = [first[0] - second[0], first[1] - second[1]];
        shortfall = [
            shortfall[0].max(losses[0].min(losses[1])),
            shortfall[1].max(-losses[0].max(losses[1])),
        ];
    }

    let [(few, when_few), (many, when_many)] = SHORTFALL;
    let limit = when_few
        + (when_many - when_few) * ((facts / few).ln() / (many / few).ln()).clamp(0.0, 1.0);
    // It passes one half at the limit.
    Ok(shortfall.map(|shortfall| {
        (limit / (2.0 * (5.0 * shortfall - 4.0 * limit).max(limit / 2.0))).max(0.2)
    }))
}
