//! Whether one fact implies another.

use inferule_english::Fact;
use rayon::prelude::*;

use super::Note;
use crate::formats::Pair;
use crate::methods::{Context, Question, Scoring};
use crate::model::{Node, Slot};
use crate::{Model, Progress, Result, Triple};

crate::named_enum! {
    /// What a premise says of a hypothesis.
    pub enum Verdict("verdict") {
        /// The hypothesis follows.
        Entails = "entails",
        /// It does not.
        Unrelated = "unrelated",
        /// The method knows nothing of one of the predicates.
        Unknown = "unknown",
    }
}

/// The result for one pair.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Higher for a likelier implication, and absent where the method knows nothing.
    pub score: Option<f64>,
    /// What the score comes to.
    pub verdict: Verdict,
    /// The premise's arguments that the method wanted a vector for, and that have none.
    pub without_vector: Vec<String>,
}

/// What a pair comes down to, once its words are looked up.
enum Case<'m> {
    SameFact,
    /// The hypothesis is about something that the premise is not.
    OtherArguments,
    UnknownPredicate,
    Rule {
        nodes: [Node; 2],
        context: Context<'m>,
        is_possible: bool,
    },
}

/// Judges each pair.
pub fn check(
    model: &Model,
    pairs: &[Pair],
    scoring: &Scoring,
    progress: &dyn Progress,
) -> Result<Vec<Judgement>> {
    let scorer = scoring.scorer(model)?;
    let in_context = scoring.method.uses_context();
    let cases: Vec<Case> =
        pairs.par_iter().map(|pair| case(model, pair, in_context)).collect::<Result<_>>()?;
    let questions: Vec<Question> = cases
        .iter()
        .filter_map(|case| match case {
            &Case::Rule { nodes: [premise, hypothesis], ref context, .. } => {
                Some(Question { premise, hypothesis, context })
            }
            _ => None,
        })
        .collect();
    progress.start(&format!("Scoring with {}", scoring.method), Some(questions.len() as u64));
    let mut scores = scorer.score(&questions, progress)?.into_iter();

    let [least, greatest] = scorer.range();
    let judge = |(case, pair): (&Case, &Pair)| {
        let mut without_vector = Vec::new();
        let (score, verdict) = match case {
            Case::SameFact => (Some(greatest), Verdict::Entails),
            Case::OtherArguments => (Some(least), Verdict::Unrelated),
            Case::UnknownPredicate => (None, Verdict::Unknown),
            Case::Rule { context, is_possible, .. } => {
                let [x, _, y] = pair.premise.parts();
                let lacking = Slot::BOTH
                    .into_iter()
                    .zip([x, y])
                    .filter(|&(slot, _)| context.lacks_vector(slot));
                without_vector.extend(lacking.map(|(_, text)| text.to_owned()));
                let score = scores.next();
                let holds = *is_possible && score >= Some(scorer.threshold(in_context));
                (score, if holds { Verdict::Entails } else { Verdict::Unrelated })
            }
        };
        Judgement { score, verdict, without_vector }
    };
    Ok(cases.iter().zip(pairs).map(judge).collect())
}

/// What the user should know about one pair's judgement. This searches the whole vocabulary, so it
/// is for a pair that a person asked about, not for each of many.
pub fn notes(model: &Model, pair: &Pair, judgement: &Judgement) -> Result<Vec<Note>> {
    let mut notes: Vec<Note> =
        judgement.without_vector.iter().cloned().map(Note::NoVector).collect();
    for triple in [&pair.premise, &pair.hypothesis]
        .into_iter()
        .filter(|_| judgement.verdict == Verdict::Unknown)
    {
        let predicate = triple.normalise().predicate;
        if model.find_node(&predicate)?.is_none() {
            notes.push(Note::UnknownPredicate(model.explain_unknown(&predicate)?));
        }
    }
    Ok(notes)
}

fn case<'m>(model: &'m Model, pair: &Pair, in_context: bool) -> Result<Case<'m>> {
    let (premise, hypothesis) = (read(model, &pair.premise)?, read(model, &pair.hypothesis)?);
    let Some(swapped) = alignment(&premise, &hypothesis) else { return Ok(Case::OtherArguments) };
    let (active_premise, active_hypothesis) =
        (premise.clone().into_active(), hypothesis.clone().into_active());
    if active_premise.predicate == active_hypothesis.predicate
        && alignment(&active_premise, &active_hypothesis) == Some(false)
    {
        return Ok(Case::SameFact);
    }
    let (Some(from), Some(to)) =
        (model.find_node(&premise.predicate)?, model.find_node(&hypothesis.predicate)?)
    else {
        return Ok(Case::UnknownPredicate);
    };
    let (before, after) = (&premise.predicate, &hypothesis.predicate);
    Ok(Case::Rule {
        nodes: [from, to.swapped_if(swapped)],
        context: Context::new(
            model,
            [&premise.x, &premise.y].map(|argument| in_context.then_some(argument)),
        )?,
        // Arguments cannot tell a fact from its denial, or from its mere possibility.
        is_possible: before.is_negated() == after.is_negated()
            && (before.modal().is_none() || after.modal().is_some()),
    })
}

fn read(model: &Model, triple: &Triple) -> Result<Fact> {
    let mut fact = triple.normalise();
    model.apply_alias(&mut fact.x)?;
    model.apply_alias(&mut fact.y)?;
    Ok(fact)
}

/// Whether the hypothesis has the premise's arguments swapped, if it has them at all.
fn alignment(premise: &Fact, hypothesis: &Fact) -> Option<bool> {
    // `has no red cars` says nothing of cars in general, so a denial covers only narrower things.
    let follows = |known: &inferule_english::Argument, claimed: &inferule_english::Argument| {
        if premise.predicate.is_negated() {
            claimed.is_covered_by(known)
        } else {
            known.is_covered_by(claimed)
        }
    };
    let matches = |x, y| follows(&premise.x, x) && follows(&premise.y, y);
    if matches(&hypothesis.x, &hypothesis.y) {
        Some(false)
    } else {
        matches(&hypothesis.y, &hypothesis.x).then_some(true)
    }
}
