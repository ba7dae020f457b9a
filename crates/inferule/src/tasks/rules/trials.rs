//! Tries rules on real facts, for the verifier, which can only judge sentences.
//!
//! Each shortlisted rule is first tried on the premise's fact that best suits its hypothesis. Those
//! that do best are then tried on another such fact, and on typical facts of different kinds, which
//! shows where they hold.

use super::{RulesOptions, Subject, Trial};
use crate::formats::Pair;
use crate::judges::{Claim, Estimate, Judge, Learned};
use crate::methods::Context;
use crate::model::{Example, Node, Slot};
use crate::{Model, Pattern, Result};

/// How many rules get a first trial, and how many get the rest, for each rule that is wanted.
const SHORTLIST: usize = 8;
const FINALISTS: usize = 2;
const FEWEST_WANTED: usize = 10;
const TYPICAL_FACTS: usize = 3;
/// How many of a premise's facts are looked through, when it is one of many and when it is the only one.
const FACTS_SEEN: [usize; 2] = [200, 2000];

pub(super) struct Candidate {
    pub node: Node,
    /// The mean over its trials.
    pub estimate: Estimate,
    pub trials: Vec<Trial>,
}

pub(super) struct Trials<'a> {
    pub judge: &'a Judge<'a>,
    pub learned: &'a Learned<'a>,
    pub options: &'a RulesOptions,
    pub subject: &'a Subject,
    pub context: &'a Context<'a>,
}

impl Trials<'_> {
    /// The best of `nodes`, which come in `fast`'s order.
    pub fn rank(&self, nodes: impl Iterator<Item = Node>) -> Result<Vec<Candidate>> {
        let (model, wanted) = (self.judge.model, self.options.top.max(FEWEST_WANTED));
        let given = [&self.options.arguments.x, &self.options.arguments.y];
        let own_facts = Facts::of(model, self.subject.node, self.context, FACTS_SEEN[1])?;
        let plan = |node: Node| -> Result<(Candidate, Vec<[String; 2]>)> {
            let mut facts = match self.options.implied_by {
                true => Facts::of(model, node, self.context, FACTS_SEEN[0])?
                    .for_hypothesis(model, self.subject.node)?,
                false => own_facts.for_hypothesis(model, node)?,
            };
            for (slot, given) in given.into_iter().enumerate() {
                given.iter().for_each(|given| {
                    facts.iter_mut().for_each(|fact| fact[slot].clone_from(given))
                });
            }
            let distinct = (0..facts.len())
                .filter(|&at| !facts[..at].contains(&facts[at]))
                .map(|at| facts[at].clone());
            Ok((
                Candidate { node, estimate: Estimate::default(), trials: Vec::new() },
                distinct.collect(),
            ))
        };
        let mut plans: Vec<_> =
            nodes.take(SHORTLIST.saturating_mul(wanted)).map(plan).collect::<Result<_>>()?;

        self.run(&mut plans, 1)?;
        plans.truncate(FINALISTS.saturating_mul(wanted));
        self.run(&mut plans, usize::MAX)?;
        Ok(plans.into_iter().take(self.options.top).map(|(candidate, _)| candidate).collect())
    }

    /// Tries each candidate on up to `count` of the facts left for it, and sorts them.
    fn run(&self, plans: &mut [(Candidate, Vec<[String; 2]>)], count: usize) -> Result<()> {
        let model = self.judge.model;
        let (mut tried, mut pairs) = (Vec::new(), Vec::new());
        for (at, (candidate, facts)) in plans.iter_mut().enumerate() {
            // A rule has no tense, whatever its sides were written in.
            let sides = self
                .options
                .given()
                .in_order(&self.subject.pattern, &model.pattern(candidate.node)?)
                .map(Pattern::timeless);
            for arguments in facts.drain(..count.min(facts.len())) {
                pairs.push(Pair {
                    premise: sides[0].about(&arguments)?,
                    hypothesis: sides[1].about(&arguments)?,
                });
                tried.push((at, arguments));
            }
        }
        let claims = Claim::all(model, &pairs)?;
        for ((at, arguments), estimate) in
            tried.into_iter().zip(self.learned.estimates(&claims, &())?)
        {
            let candidate = &mut plans[at].0;
            candidate.trials.push(Trial { arguments, score: estimate.implies[0].into() });
            candidate.estimate =
                candidate.estimate.toward(estimate, (candidate.trials.len() as f32).recip());
        }
        plans.sort_by(|(a, _), (b, _)| b.estimate.implies[0].total_cmp(&a.estimate.implies[0]));
        Ok(())
    }
}

/// A premise's facts, the most characteristic first, and a few of them that differ in kind.
struct Facts {
    all: Vec<Example>,
    typical: Vec<usize>,
}

impl Facts {
    fn of(model: &Model, node: Node, context: &Context, limit: usize) -> Result<Facts> {
        let mut examples = model.examples(node, limit)?;
        let is_plain =
            |example: &Example| !example.has_pronoun && example.phrases[0] != example.phrases[1];
        if examples.iter().any(is_plain) {
            examples.retain(is_plain);
        }
        // A rare word has a high PMI by chance, and is often a fault of extraction.
        let (word_facts, vectors) = (model.word_facts()?, model.vectors()?);
        let mut scored = Vec::new();
        for example in examples {
            let weights = weights(model, node, &example)?;
            let [x, y] = [0, 1].map(|slot| {
                example.words[slot].map_or(0.0, |word| {
                    weights[slot] * (word_facts[word.index()] as f32).ln_1p().powi(2)
                })
            });
            let mut score = (1.0 + x) * (1.0 + y);
            // A given argument will replace the fact's own, so the two should be alike.
            for slot in Slot::BOTH.into_iter().filter(|&slot| context.has_vector(slot)) {
                let likeness =
                    context.relevance(&vectors, slot, example.words[slot as usize].as_slice())?;
                score *= (likeness.first().unwrap_or(&0.0) + 0.05).powi(8);
            }
            scored.push((score, example));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));

        // With a context, the facts that are most unlike it would only mislead.
        let least = scored
            .first()
            .filter(|_| context.selects_sense())
            .map_or(0.0, |&(best, _)| best / 1000.0);
        scored.retain(|&(score, _)| score >= least);

        let mut typical = Vec::new();
        while typical.len() < TYPICAL_FACTS.min(scored.len()) {
            let unused = (0..scored.len()).filter(|at| !typical.contains(at));
            let next =
                unused.rev().max_by(|&a, &b| scored[a].0.total_cmp(&scored[b].0)).unwrap_or(0);
            typical.push(next);
            for (slot, chosen) in scored[next].1.words.into_iter().enumerate() {
                for (score, example) in &mut scored {
                    if let (Some(chosen), Some(word)) = (chosen, example.words[slot]) {
                        *score *= 1.01 - vectors.similarities(vectors.of(chosen)?, &[word])?[0];
                    }
                }
            }
        }
        Ok(Facts { all: scored.into_iter().map(|(_, example)| example).collect(), typical })
    }

    /// The two facts whose arguments the hypothesis most takes, and then the typical ones.
    fn for_hypothesis(&self, model: &Model, hypothesis: Node) -> Result<Vec<[String; 2]>> {
        let mut fits = Vec::new();
        for (at, example) in self.all.iter().enumerate() {
            let [x, y] = weights(model, hypothesis, example)?;
            fits.push((
                ((0.3 + x) * (0.3 + y)) / (1.0 + at as f32 / self.all.len() as f32).powi(3),
                at,
            ));
        }
        fits.sort_by(|a, b| b.0.total_cmp(&a.0));
        let chosen = fits.into_iter().take(2).map(|(_, at)| at).chain(self.typical.iter().copied());
        Ok(chosen.map(|at| self.all[at].phrases.clone()).collect())
    }
}

/// A node's weights for an example's two words.
fn weights(model: &Model, node: Node, example: &Example) -> Result<[f32; 2]> {
    let graph = model.graph()?;
    let weight = |slot: Slot| {
        example.words[slot as usize].map_or(Ok(0.0), |word| graph.weight(node, slot, word))
    };
    Ok([weight(Slot::X)?, weight(Slot::Y)?])
}
