//! The facts, features and links behind a score.

use std::fmt;

use foldhash::HashMap;
use inferule_neural::Logits;

use super::rules::Rule;
use crate::formats::Pair;
use crate::judges::fast::{Comparison, Reading, sigmoid};
use crate::judges::verified::entailment_log_odds;
use crate::judges::{Claim, Judge, Kind, Learned};
use crate::model::{Citation, Example, Node, Slot};
use crate::sorted::shared_positions;
use crate::{Model, Pattern, Result};

const FACTS_SEEN: usize = 5000;
const FACTS_SHOWN: usize = 3;
const WORDS_SHOWN: usize = 6;

/// One reason for a score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Evidence {
    /// The graph lacks a predicate, and another stood in for it.
    StandIn { unknown: String, known: String },
    /// The corpus says both predicates of the same two things.
    SharedFact([Citation; 2]),
    /// A fact of one predicate, where the two share none.
    Fact(Citation),
    /// The words that both take in slot X or Y, the weightiest first.
    SharedFeatures { slot: char, words: Vec<String> },
    /// An edge of the graph, or a link in WordNet.
    Link(String),
    /// What `fast` saw: for the premise and the hypothesis, or for both.
    Feature { name: &'static str, values: Vec<f32> },
    /// The verifier's probabilities that the first sentence implies the second, and the reverse.
    Verified { sentences: [String; 2], implies: [f32; 2] },
}

/// The features of `fast` that mean most to a reader.
const SHOWN_FEATURES: [&str; 6] = [
    "dirt",
    "inclusion",
    "shared argument pairs",
    "fit to the context",
    "cosine",
    "lexical entailment",
];

/// Why a pair has its score.
pub fn explain_pair(judge: &Judge, pair: &Pair) -> Result<Vec<Evidence>> {
    let claim = Claim::new(judge.model, pair)?;
    let sides = [(&claim.premise, false), (&claim.hypothesis, claim.swapped)]
        .map(|(fact, swapped)| Pattern { wording: fact.predicate.wording(), swapped });
    explain(judge, [&sides[0], &sides[1]], Some(&claim), std::slice::from_ref(&claim))
}

/// Why a rule has its score.
pub fn explain_rule(judge: &Judge, rule: &Rule) -> Result<Vec<Evidence>> {
    let sides = [&rule.premise, &rule.hypothesis];
    let pair = |arguments| {
        Ok(Pair {
            premise: sides[0].timeless().about(arguments)?,
            hypothesis: sides[1].timeless().about(arguments)?,
        })
    };
    let trials: Vec<Pair> =
        rule.trials.iter().map(|trial| pair(&trial.arguments)).collect::<Result<_>>()?;
    let claims: Vec<Claim> =
        trials.iter().map(|pair| Claim::new(judge.model, pair)).collect::<Result<_>>()?;
    explain(judge, sides, None, &claims)
}

fn explain(
    judge: &Judge,
    sides: [&Pattern; 2],
    claim: Option<&Claim>,
    trials: &[Claim],
) -> Result<Vec<Evidence>> {
    let (model, predicates) = (judge.model, sides.map(Pattern::predicate));
    let Kind::Learned(learned) = &judge.kind else {
        let node = |side: usize| {
            Result::<_>::Ok(
                model
                    .find_node(&predicates[side])?
                    .map(|node| node.swapped_if(sides[side].swapped)),
            )
        };
        return from_corpus(model, [node(0)?, node(1)?]);
    };
    let readings = [learned.fast.read(&predicates[0])?, learned.fast.read(&predicates[1])?];
    let nodes = [0, 1].map(|side| {
        readings[side]
            .node
            .map(|(node, _)| node.swapped_if(sides[side].swapped != readings[side].is_converse))
    });

    let mut evidence = Vec::new();
    for (reading, (node, _)) in readings
        .iter()
        .filter_map(|reading| Some((reading, reading.node.filter(|&(_, steps)| steps > 0)?)))
    {
        evidence.push(Evidence::StandIn {
            unknown: reading.predicate.to_string(),
            known: model.pattern(node)?.wording,
        });
    }
    evidence.extend(from_corpus(model, nodes)?);
    evidence.extend(readings[0].links_to(&readings[1]).into_iter().map(Evidence::Link));
    evidence.extend(from_judges(learned, [&readings[0], &readings[1]], sides, claim, trials)?);
    Ok(evidence)
}

fn from_corpus(model: &Model, nodes: [Option<Node>; 2]) -> Result<Vec<Evidence>> {
    let examples =
        |node: Option<Node>| node.map_or(Ok(Vec::new()), |node| model.examples(node, FACTS_SEEN));
    let examples = [examples(nodes[0])?, examples(nodes[1])?];
    let key = |example: &Example| example.phrases.each_ref().map(|phrase| phrase.to_lowercase());
    let named = |side: usize| examples[side].iter().filter(|example| !example.has_pronoun);
    let mut of_hypothesis: HashMap<_, &Example> =
        named(1).map(|example| (key(example), example)).collect();
    let shared = named(0).filter_map(|example| {
        Some([example.statement, of_hypothesis.remove(&key(example))?.statement])
    });
    let cited = model.cite(shared.take(FACTS_SHOWN).flatten())?;
    let mut evidence =
        Vec::from_iter(cited.as_chunks::<2>().0.iter().cloned().map(Evidence::SharedFact));
    if evidence.is_empty() {
        let one_each = (0..2).filter_map(|side| named(side).next().or(examples[side].first()));
        evidence.extend(
            model.cite(one_each.map(|example| example.statement))?.into_iter().map(Evidence::Fact),
        );
    }

    let (graph, [Some(premise), Some(hypothesis)]) = (model.graph()?, nodes) else {
        return Ok(evidence);
    };
    let word_facts = model.word_facts()?;
    for (slot, name) in Slot::BOTH.into_iter().zip(['X', 'Y']) {
        let edges = [graph.features(premise, slot)?, graph.features(hypothesis, slot)?];
        let mut shared = shared_positions(edges, |edge| edge.word);
        let weight = |&[a, b]: &[usize; 2]| {
            edges[0][a].weight.min(edges[1][b].weight)
                * (word_facts[edges[0][a].word.index()] as f32).ln_1p().powi(2)
        };
        shared.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let words: Vec<String> = shared
            .iter()
            .take(WORDS_SHOWN)
            .map(|&[a, _]| model.word(edges[0][a].word).map(str::to_owned))
            .collect::<Result<_>>()?;
        evidence
            .extend((!words.is_empty()).then_some(Evidence::SharedFeatures { slot: name, words }));
    }
    if graph.related(premise)?.any(|other| other == hypothesis) {
        evidence.push(Evidence::Link("a semantic edge joins the two".to_owned()));
    }
    Ok(evidence)
}

fn from_judges(
    learned: &Learned,
    readings: [&Reading; 2],
    sides: [&Pattern; 2],
    claim: Option<&Claim>,
    trials: &[Claim],
) -> Result<Vec<Evidence>> {
    let features = match claim {
        Some(claim) => learned
            .fast
            .compare_claims(&[claim], true, |comparison| learned.fast.features(comparison))?
            .remove(0),
        None => learned.fast.features(&Comparison::new(
            readings,
            sides.map(|side| side.swapped),
            None,
        ))?,
    };
    let all = features
        .shared
        .into_iter()
        .map(|(name, value)| (name, vec![value]))
        .chain(features.sided.into_iter().map(|(name, values)| (name, values.to_vec())));
    let shown = all.filter(|(name, values)| {
        SHOWN_FEATURES.contains(name) && values.iter().all(|value| value.is_finite())
    });
    let mut evidence =
        Vec::from_iter(shown.map(|(name, values)| Evidence::Feature { name, values }));
    if let Some(verified) = &learned.verified {
        let probability = |logits: Logits| sigmoid(entailment_log_odds(logits));
        let read = trials.iter().zip(verified.read(&Vec::from_iter(trials), &())?);
        evidence.extend(read.map(|(trial, logits)| Evidence::Verified {
            sentences: trial.sentences(),
            implies: logits.map(probability),
        }));
    }
    Ok(evidence)
}

impl fmt::Display for Evidence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Evidence::StandIn { unknown, known } => {
                write!(formatter, "unknown: `{known}` stands in for `{unknown}`")
            }
            Evidence::SharedFact([premise, hypothesis]) => {
                write!(formatter, "facts: {premise} and {hypothesis}")
            }
            Evidence::Fact(fact) => write!(formatter, "fact: {fact}"),
            Evidence::SharedFeatures { slot, words } => {
                write!(formatter, "shared {slot}: {}", words.join(", "))
            }
            Evidence::Link(link) => write!(formatter, "link: {link}"),
            Evidence::Feature { name, values } => {
                let values: Vec<String> =
                    values.iter().map(|value| format!("{value:.2}")).collect();
                write!(formatter, "feature: {name} {}", values.join(", reverse "))
            }
            Evidence::Verified { sentences: [premise, hypothesis], implies: [ahead, back] } => {
                write!(
                    formatter,
                    "verifier: \"{premise}\" ⇒ \"{hypothesis}\" {ahead:.2}, reverse {back:.2}"
                )
            }
        }
    }
}
