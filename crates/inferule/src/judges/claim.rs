//! A pair of facts, and what their arguments and tenses alone settle.

use inferule_english::{Argument, Fact, Modifier, Tense, sentence};
use rayon::prelude::*;

use super::logic::DOUBTFUL;
use crate::formats::Pair;
use crate::{Model, Result, Triple};

pub(crate) struct Claim<'p> {
    pub pair: &'p Pair,
    /// In the voice that they were written in.
    pub premise: Fact,
    pub hypothesis: Fact,
    /// Whether the hypothesis has the premise's subject as its object.
    pub swapped: bool,
    /// Whether the hypothesis is about what the premise is about, and the other way round.
    pub arguments_follow: [bool; 2],
    /// The predicates are one, either way round and in tenses that agree.
    pub is_restatement: bool,
}

impl<'p> Claim<'p> {
    pub fn new(model: &Model, pair: &'p Pair) -> Result<Claim<'p>> {
        let (premise, hypothesis) = (read(model, &pair.premise)?, read(model, &pair.hypothesis)?);
        let follow = |swapped| {
            [follows(&premise, &hypothesis, swapped), follows(&hypothesis, &premise, swapped)]
        };
        let (straight, crossed) = (follow(false), follow(true));
        let swapped = crossed > straight;

        let [before, after] = [&premise, &hypothesis].map(|fact| fact.predicate.converse());
        let is_same_way =
            swapped == (before.is_some() != after.is_some()) || premise.predicate.is_symmetric();
        let is_same_predicate = before.as_ref().unwrap_or(&premise.predicate)
            == after.as_ref().unwrap_or(&hypothesis.predicate);
        let is_same_time = premise.tense == hypothesis.tense
            || [premise.tense, hypothesis.tense].contains(&Tense::Unmarked);
        Ok(Claim {
            is_restatement: is_same_predicate && is_same_way && is_same_time,
            arguments_follow: if swapped { crossed } else { straight },
            pair,
            premise,
            hypothesis,
            swapped,
        })
    }

    pub fn all(model: &Model, pairs: &'p [Pair]) -> Result<Vec<Claim<'p>>> {
        pairs.par_iter().map(|pair| Claim::new(model, pair)).collect()
    }

    /// The two facts as a verifier reads them, around its two blind spots. It takes exchanged arguments
    /// for a contradiction, so a symmetric predicate's are put in the other fact's order. And it does
    /// not turn an implication round under negation, so two denials become their contrapositive.
    pub fn sentences(&self) -> [String; 2] {
        let facts = [&self.premise, &self.hypothesis];
        let mut parts = [self.pair.premise.parts(), self.pair.hypothesis.parts()];
        let is_plain = |fact: &Fact| {
            fact.x.modifier == Modifier::default() && fact.y.modifier == Modifier::default()
        };
        let is_turnable = |fact: &Fact| fact.predicate.is_symmetric() && is_plain(fact);
        if let Some(side) = facts.into_iter().rposition(is_turnable).filter(|_| self.swapped) {
            parts[side].reverse();
        }
        if facts.iter().all(|fact| fact.predicate.is_negated() && is_plain(fact)) {
            return [1, 0].map(|side| {
                sentence(
                    parts[side][0],
                    &facts[side].predicate.affirmed().wording(),
                    parts[side][2],
                )
            });
        }
        parts.map(|[subject, predicate, object]| sentence(subject, predicate, object))
    }

    /// For each direction, a factor on its probability. `is used in` falls short of `is widely used
    /// in`, though the two have one normal form.
    pub fn factors(&self) -> [f32; 2] {
        let intensities = [self.premise.is_intensified, self.hypothesis.is_intensified];
        [0, 1].map(|from| {
            match (self.arguments_follow[from], intensities[1 - from] && !intensities[from]) {
                (false, _) => 0.0,
                (true, true) => DOUBTFUL,
                (true, false) => 1.0,
            }
        })
    }

    /// Whether it takes a method to judge it.
    pub fn is_open(&self) -> bool {
        !self.is_restatement && self.arguments_follow != [false; 2]
    }
}

fn read(model: &Model, triple: &Triple) -> Result<Fact> {
    let mut fact = triple.normalise();
    model.apply_alias(&mut fact.x)?;
    model.apply_alias(&mut fact.y)?;
    Ok(fact)
}

fn follows(known: &Fact, claimed: &Fact, swapped: bool) -> bool {
    // `has no red cars` says nothing of cars in general, so a denial covers only narrower things.
    let covers = |a: &Argument, b: &Argument| {
        if known.predicate.denies_object() { b.is_covered_by(a) } else { a.is_covered_by(b) }
    };
    let (x, y) = if swapped { (&claimed.y, &claimed.x) } else { (&claimed.x, &claimed.y) };
    covers(&known.x, x) && covers(&known.y, y) && !known.x.is_narrower_kind_than(x)
}
