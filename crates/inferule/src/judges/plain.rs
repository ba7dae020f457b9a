//! A corpus method as a judge: its score, and a verdict by its threshold.

use inferule_english::Tense;
use rayon::prelude::*;

use super::{Claim, Judgement, Verdict};
use crate::methods::{Context, Question, Scorer};
use crate::model::{Node, Slot};
use crate::{Model, Progress, Result};

pub(super) fn judge(
    model: &Model,
    scorer: &dyn Scorer,
    in_context: bool,
    claims: &[Claim],
    progress: &dyn Progress,
) -> Result<Vec<Judgement>> {
    let rules: Vec<_> =
        claims.par_iter().map(|claim| rule(model, claim, in_context)).collect::<Result<_>>()?;
    let questions: Vec<Question> = rules
        .iter()
        .flatten()
        .map(|&([premise, hypothesis], ref context)| Question { premise, hypothesis, context })
        .collect();
    progress.start("Scoring", Some(questions.len() as u64));
    let mut scores = scorer.score(&questions, progress)?.into_iter();

    let [least, greatest] = scorer.range();
    let verdict = |holds| if holds { Verdict::Entails } else { Verdict::Unrelated };
    let judgement = |(claim, rule): (&Claim, &Option<(_, Context)>)| {
        let (score, verdict) = match rule {
            Some(_) => {
                let score = scores.next();
                (score, verdict(is_possible(claim) && score >= Some(scorer.threshold(in_context))))
            }
            None if !claim.arguments_follow[0] => (Some(least), Verdict::Unrelated),
            None if claim.is_restatement => (Some(greatest), verdict(is_possible(claim))),
            None => (None, Verdict::Unknown),
        };
        let lacks_vector = Slot::BOTH
            .map(|slot| rule.as_ref().is_some_and(|(_, context)| context.lacks_vector(slot)));
        Judgement { score, verdict, lacks_vector }
    };
    Ok(claims.iter().zip(&rules).map(judgement).collect())
}

/// The nodes to score and their context, unless the claim is settled or the graph lacks one.
fn rule<'m>(
    model: &'m Model,
    claim: &Claim,
    in_context: bool,
) -> Result<Option<([Node; 2], Context<'m>)>> {
    if claim.is_restatement || !claim.arguments_follow[0] {
        return Ok(None);
    }
    let (Some(from), Some(to)) =
        (model.find_node(&claim.premise.predicate)?, model.find_node(&claim.hypothesis.predicate)?)
    else {
        return Ok(None);
    };
    let context = Context::new(
        model,
        [&claim.premise.x, &claim.premise.y].map(|argument| in_context.then_some(argument)),
    )?;
    Ok(Some(([from, to.swapped_if(claim.swapped)], context)))
}

/// Arguments cannot tell a fact from its denial, from its mere possibility, or from another time.
fn is_possible(claim: &Claim) -> bool {
    let Claim { premise, hypothesis, .. } = claim;
    let is_other_time = match (premise.tense, hypothesis.tense) {
        (Tense::Future, Tense::Past | Tense::Present) => true,
        (Tense::Past, Tense::Present) => premise.predicate == hypothesis.predicate,
        _ => false,
    };
    premise.predicate.commitment() == hypothesis.predicate.commitment()
        && !is_other_time
        && claim.factors()[0] == 1.0
}
