//! `fast`: boosted trees over what the corpus, WordNet, word vectors and grammar say of two
//! predicates. `fit/refit.py` fits its weights.

mod corpus;
mod features;
mod lexical;
mod meaning;
mod reading;
mod trees;
mod weights;
mod wording;

use foldhash::{HashMap, HashSet};
use inferule_english::{Predicate, Tense};
use rayon::prelude::*;

pub(crate) use corpus::Setting;
pub(crate) use features::Features;
pub(crate) use lexical::Terms;
pub(crate) use reading::Reading;
pub(crate) use weights::WEIGHTS;

use super::logic::Limits;
use super::{Claim, Estimate};
use crate::model::{Node, PredicateId};
use crate::{Error, Model, Result};

pub(crate) struct Fast<'m> {
    model: &'m Model,
    /// Whether most of the corpus's commonest predicates are English.
    pub is_english: bool,
}

/// Two predicates in the active voice, said of the same two things.
pub(crate) struct Comparison<'a> {
    pub readings: [&'a Reading<'a>; 2],
    pub tenses: [Tense; 2],
    /// Whether the second has the first's subject as its object.
    pub swapped: bool,
    /// The two things, if they are given.
    pub setting: Option<&'a Setting<'a>>,
    /// Whether the first predicate's subject stands in the setting's slot Y.
    pub setting_swapped: bool,
}

/// The trees' log-odds, and what logic allows of them.
#[derive(Clone, Copy)]
pub(crate) struct Opinion {
    pub implies: [f32; 2],
    contradicts: f32,
    pub limits: Limits,
}

impl Opinion {
    pub fn estimate(&self) -> Estimate {
        self.limits.apply(Estimate {
            implies: self.implies.map(sigmoid),
            contradicts: sigmoid(self.contradicts),
        })
    }
}

pub(crate) fn sigmoid(log_odds: f32) -> f32 {
    (1.0 + (-log_odds).exp()).recip()
}

impl<'m> Fast<'m> {
    pub fn new(model: &'m Model) -> Result<Self> {
        let commonest = model.summary().predicates.min(100) as u32;
        let mut english = 0;
        for predicate in (0..commonest).map(PredicateId) {
            english += u32::from(model.form(predicate)?.is_english());
        }
        Ok(Fast { model, is_english: 2 * english >= commonest })
    }

    /// Fails for a foreign predicate of a foreign corpus, of which a verifier would be wrongly sure.
    pub fn require_english(&self, predicate: &Predicate) -> Result<()> {
        if self.is_english || predicate.is_english() {
            return Ok(());
        }
        Err(Error::Invalid("the verifier reads only English, and these facts are not in English; use --method rwr-cs or dirt".to_owned()))
    }

    pub fn read(&self, predicate: &Predicate) -> Result<Reading<'m>> {
        Reading::new(self.model, predicate)
    }

    /// All but the features that the lexical model adds.
    pub fn describe(&self, comparison: &Comparison) -> Result<Features> {
        let mut features = Features::default();
        wording::describe(comparison, &mut features);
        corpus::describe(self.model, comparison, &mut features)?;
        Ok(features)
    }

    /// All the features.
    pub fn features(&self, comparison: &Comparison) -> Result<Features> {
        let mut features = self.describe(comparison)?;
        let [ahead, back] = Terms::both_ways(comparison).map(|terms| terms.log_odds());
        features.sided("lexical entailment", [ahead[0], back[0]]);
        features.sided("lexical contradiction", [ahead[1], back[1]]);
        Ok(features)
    }

    pub fn weigh(&self, comparison: &Comparison) -> Result<Opinion> {
        let features = self.features(comparison)?;
        let rows = [features.row(0), features.row(1)];
        Ok(Opinion {
            implies: rows.each_ref().map(|row| WEIGHTS.entailment.predict(row)),
            contradicts: WEIGHTS.contradiction.predict(&rows[0]),
            limits: Limits::of(self.model, comparison)?,
        })
    }

    /// The forward probability of [`weigh`](Self::weigh), at under half the cost.
    pub fn probability(&self, comparison: &Comparison) -> Result<f32> {
        let row = self.features(comparison)?.row(0);
        Ok(Limits::of(self.model, comparison)?.limit(0, sigmoid(WEIGHTS.entailment.predict(&row))))
    }

    pub fn weigh_claims(&self, claims: &[&Claim]) -> Result<Vec<Opinion>> {
        self.compare_claims(claims, true, |comparison| self.weigh(comparison))
    }

    /// Gives `visit` each claim's comparison, reading each distinct predicate once.
    pub fn compare_claims<T: Send>(
        &self,
        claims: &[&Claim],
        in_context: bool,
        visit: impl Fn(&Comparison) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let predicates: HashSet<&Predicate> = claims
            .iter()
            .flat_map(|claim| [&claim.premise.predicate, &claim.hypothesis.predicate])
            .collect();
        let readings: HashMap<&Predicate, Reading> = predicates
            .into_par_iter()
            .map(|predicate| Ok((predicate, self.read(predicate)?)))
            .collect::<Result<_>>()?;
        let compare = |claim: &&Claim| {
            let Claim { premise, hypothesis, .. } = claim;
            let setting = in_context
                .then(|| Setting::new(self.model, [Some(&premise.x), Some(&premise.y)]))
                .transpose()?;
            let readings = [&readings[&premise.predicate], &readings[&hypothesis.predicate]];
            let comparison = Comparison::new(readings, [false, claim.swapped], setting.as_ref());
            visit(&Comparison { tenses: [premise.tense, hypothesis.tense], ..comparison })
        };
        claims.par_iter().map(compare).collect()
    }
}

impl<'a> Comparison<'a> {
    /// `swapped` says of each predicate, in the voice that it was written in, whether its subject
    /// stands in slot Y. Two denials become their contrapositive.
    pub fn new(
        mut readings: [&'a Reading<'a>; 2],
        mut swapped: [bool; 2],
        setting: Option<&'a Setting<'a>>,
    ) -> Self {
        if let [Some(first), Some(second)] = readings.map(|reading| reading.affirmed.as_deref()) {
            readings = [second, first];
            swapped.reverse();
        }
        let [mut first, mut second] =
            [0, 1].map(|side| swapped[side] != readings[side].is_converse);
        match readings.map(|reading| reading.is_symmetric) {
            [_, true] => second = first,
            [true, _] => first = second,
            _ => {}
        }
        Comparison {
            readings,
            tenses: [Tense::Unmarked; 2],
            swapped: first != second,
            setting,
            setting_swapped: first,
        }
    }

    /// Each predicate's node, or its stand-in's, with the setting's slots.
    pub fn nodes(&self) -> [Option<Node>; 2] {
        let turned = [self.setting_swapped, self.setting_swapped != self.swapped];
        [0, 1].map(|side| self.readings[side].node.map(|(node, _)| node.swapped_if(turned[side])))
    }
}
