//! What a predicate implies, or what implies it. The corpus proposes, and the method ranks.

use super::candidates::candidates;
use super::{Arguments, Note};
use crate::methods::neighbours::Given;
use crate::methods::{Question, Scoring};
use crate::model::Node;
use crate::{Model, Pattern, Result};

/// What to look for.
#[derive(Clone, Debug)]
pub struct RulesOptions {
    /// How to rank.
    pub scoring: Scoring,
    /// The context, if any.
    pub arguments: Arguments,
    /// Find premises for the predicate, instead of hypotheses.
    pub implied_by: bool,
    /// The most rules to return.
    pub top: usize,
    /// How many candidates the method ranks. It is at least `top`.
    pub candidates: usize,
}

impl Default for RulesOptions {
    fn default() -> Self {
        RulesOptions {
            scoring: Scoring::default(),
            arguments: Arguments::default(),
            implied_by: false,
            top: 10,
            candidates: 50,
        }
    }
}

/// A rule, with each side between its slots: `X acquire Y`, `Y be bought by X`.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Rule {
    pub premise: String,
    pub hypothesis: String,
    pub score: f64,
}

/// The rules found, best first. If there are none, a note says why.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Rules {
    pub rules: Vec<Rule>,
    pub notes: Vec<Note>,
}

/// Finds the rules that have `pattern` on one side.
pub fn rules(model: &Model, pattern: &Pattern, options: &RulesOptions) -> Result<Rules> {
    let scorer = options.scoring.scorer(model)?;
    let mut notes = Vec::new();
    let context = options.arguments.context(model, options.scoring.method, &mut notes)?;
    let node = match model.find_pattern(pattern)? {
        Ok(node) => node,
        Err(unknown) => {
            return Ok(Rules { rules: Vec::new(), notes: vec![Note::UnknownPredicate(unknown)] });
        }
    };

    let given = if options.implied_by { Given::Hypothesis } else { Given::Premise };
    let wanted = options.candidates.max(options.top);
    let candidates = candidates(model, node, given, options.scoring.method, &context, wanted)?;
    if candidates.is_empty() {
        notes.push(Note::NoNeighbours(pattern.to_string()));
    }
    let question = |&other: &Node| {
        let [premise, hypothesis] = in_order(options, node, other);
        Question { premise, hypothesis, context: &context }
    };
    let scores = scorer.score(&Vec::from_iter(candidates.iter().map(question)), &())?;
    let mut ranked: Vec<(Node, f64)> = candidates.into_iter().zip(scores).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));

    let rule = |(other, score)| {
        let [premise, hypothesis] =
            in_order(options, pattern.to_string(), model.pattern(other)?.to_string());
        Ok(Rule { premise, hypothesis, score })
    };
    Ok(Rules {
        rules: ranked.into_iter().take(options.top).map(rule).collect::<Result<_>>()?,
        notes,
    })
}

/// The premise and the hypothesis.
fn in_order<T>(options: &RulesOptions, given: T, found: T) -> [T; 2] {
    if options.implied_by { [found, given] } else { [given, found] }
}
