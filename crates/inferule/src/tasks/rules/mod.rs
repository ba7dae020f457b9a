//! What a predicate implies, or what implies it. The corpus proposes, and the method ranks.

mod finder;
mod trials;

use serde::{Deserialize, Serialize};

pub(super) use finder::{Finder, Subject};

use super::{Arguments, Note};
use crate::judges::{Judge, Verdict};
use crate::methods::neighbours::Given;
use crate::{Pattern, Progress, Result};

/// What to look for.
#[derive(Clone, Debug)]
pub struct RulesOptions {
    /// The context, if any.
    pub arguments: Arguments,
    /// Find premises for the predicate, instead of hypotheses.
    pub implied_by: bool,
    /// The most rules to return.
    pub top: usize,
    /// How many of the corpus's candidates the method ranks: at least `top`. By default 200 for `fast`
    /// and `verified`, and otherwise 50.
    pub candidates: Option<usize>,
    /// The least score to return. By default 0.5 for `fast` and `verified`, and otherwise any.
    pub min_score: Option<f64>,
}

impl Default for RulesOptions {
    fn default() -> Self {
        RulesOptions {
            arguments: Arguments::default(),
            implied_by: false,
            top: 10,
            candidates: None,
            min_score: None,
        }
    }
}

impl RulesOptions {
    fn given(&self) -> Given {
        if self.implied_by { Given::Hypothesis } else { Given::Premise }
    }
}

/// A rule, with each side between its slots: `X acquire Y`, `Y be bought by X`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rule {
    /// What is known.
    pub premise: Pattern,
    /// What follows.
    pub hypothesis: Pattern,
    /// Higher for a likelier rule.
    pub score: f64,
    /// From `fast` and `verified`.
    pub verdict: Option<Verdict>,
    /// From `verified`: the facts that it was tried on. The score is their mean.
    pub trials: Vec<Trial>,
}

/// How a rule fared for one X and Y.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// What stood in the slots.
    pub arguments: [String; 2],
    /// The probability that the rule holds for them.
    pub score: f64,
}

impl Trial {
    /// Whether the rule more likely holds than not.
    pub fn holds(&self) -> bool {
        self.score >= 0.5
    }
}

/// The rules found, best first. If there are none, a note says why.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Rules {
    pub rules: Vec<Rule>,
    pub notes: Vec<Note>,
}

/// Finds the rules that have `pattern` on one side.
pub fn rules(
    judge: &Judge,
    pattern: &Pattern,
    options: &RulesOptions,
    progress: &dyn Progress,
) -> Result<Rules> {
    let mut notes = Vec::new();
    let finder = Finder::new(judge, options, &mut notes)?;
    let Some(subject) = finder.subject(pattern, &mut notes)? else {
        return Ok(Rules { rules: Vec::new(), notes });
    };
    progress.start("Ranking rules", None);
    let mut rules = finder.find(&subject, &mut finder.sums())?;

    let (least, best) = (finder.min_score(), rules.first().cloned());
    rules.retain(|rule| rule.score >= least);
    match best {
        None => notes.push(Note::NoNeighbours(pattern.to_string())),
        Some(best) if rules.is_empty() => {
            notes.push(Note::BelowThreshold { least, best: Box::new(best) })
        }
        Some(_) => {}
    }
    Ok(Rules { rules, notes })
}
