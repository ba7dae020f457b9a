//! Pairs from a corpus for the verifier to label, from which `fast` learns.
//!
//! Most are what `rules` would consider. The rest are kinds that a corpus seldom proposes but people
//! ask about: opposites, generalisations, roles, swapped arguments, and attempts, denials and possibilities.

use inferule_english::lexicon::{Link, Word};
use inferule_english::{Predicate, Spelling};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::fast::Reading;
use crate::formats::Pair;
use crate::methods::neighbours::{Given, Search, Sums};
use crate::methods::{Context, Measure};
use crate::model::{Node, PredicateId};
use crate::{Model, Pattern, Result};

const PAIRS_FOR_A_PREMISE: usize = 5;

/// What can go before a predicate, and leave, open or deny it.
const OPERATORS: [&str; 16] = [
    "not",
    "not",
    "may",
    "can",
    "must",
    "will",
    "try to",
    "plan to",
    "want to",
    "fail to",
    "refuse to",
    "manage to",
    "begin to",
    "continue to",
    "be used to",
    "be expected to",
];

/// The general relations under which knowledge graphs file people's roles. Running text seldom has
/// them with the same arguments as a role.
const AFFILIATIONS: [&str; 8] = [
    "work for",
    "work at",
    "be employed by",
    "lead",
    "be member of",
    "belong to",
    "own",
    "live in",
];

/// Somewhat more than `count` pairs, the same for the same model and seed.
pub fn propose(model: &Model, count: usize, seed: u64) -> Result<Vec<Pair>> {
    let search = Search::new(model, Measure::Lin, Given::Premise, &Context::default(), 0.0)?;
    let of_premise = |sums: &mut Sums, at: usize| {
        let mut random = Pcg64Mcg::seed_from_u64(seed << 32 | at as u64);
        let node = frequent_node(model, 20_000, &mut random);
        pairs_for(model, node, &search.nearest(node, 150, sums)?, &mut random)
    };
    let premises = (0..count / PAIRS_FOR_A_PREMISE).into_par_iter();
    Ok(premises.map_init(|| search.sums(), of_premise).collect::<Result<Vec<_>>>()?.concat())
}

/// One of the first `among` predicates, likelier the more frequent it is.
fn frequent_node(model: &Model, among: u64, random: &mut Pcg64Mcg) -> Node {
    PredicateId(
        (random.random::<f64>().powi(3) * among.min(model.summary().predicates) as f64) as u32,
    )
    .node()
}

fn pairs_for(
    model: &Model,
    node: Node,
    nearest: &[(Node, f64)],
    random: &mut Pcg64Mcg,
) -> Result<Vec<Pair>> {
    let mut examples = model.examples(node, 40)?;
    examples.retain(|example| !example.has_pronoun && example.words.iter().all(Option::is_some));
    let (premise, related) = (model.pattern(node)?, Vec::from_iter(model.graph()?.related(node)?));
    let mut pairs = Vec::new();
    for _ in 0..PAIRS_FOR_A_PREMISE {
        let similar = nearest
            .get((random.random::<f64>().powi(3) * nearest.len() as f64) as usize)
            .map(|&(other, _)| other);
        let pattern = |other: Option<Node>| other.map(|other| model.pattern(other)).transpose();
        let hypothesis = match random.random_range(0..100) {
            0..52 => pattern(similar)?,
            52..66 => {
                pattern(related.get(random.random_range(0..related.len().clamp(1, 12))).copied())?
            }
            66..82 => substituted(&model.form(node.predicate())?, random)
                .map(|wording| Pattern { wording, swapped: false }),
            82..90 => pattern(Some(
                frequent_node(model, 2000, random).swapped_if(random.random_ratio(1, 4)),
            ))?,
            90..93 => pattern(Some(node.swapped()))?,
            93..96 => pattern(similar.map(Node::swapped))?,
            _ => {
                Some(Pattern { wording: under_operator(&premise.wording, random), swapped: false })
            }
        };
        let (Some(hypothesis), Some(example)) = (hypothesis, examples.choose(random)) else {
            continue;
        };
        let mut sides = [premise.clone(), hypothesis];
        for side in &mut sides {
            if random.random_ratio(1, 25) {
                side.wording = under_operator(&side.wording, random);
            }
        }
        if let [Ok(premise), Ok(hypothesis)] = sides.map(|side| side.about(&example.phrases)) {
            pairs.push(Pair { premise, hypothesis });
        }
    }

    // A generalisation is a commoner predicate, which similarity alone seldom ranks high.
    let commonest = (0..8)
        .filter_map(|_| nearest[..nearest.len().min(80)].choose(random))
        .map(|&(other, _)| other)
        .min();
    if let (Some(general), Some(example)) = (commonest, examples.choose(random)) {
        pairs.push(Pair {
            premise: premise.about(&example.phrases)?,
            hypothesis: model.pattern(general)?.about(&example.phrases)?,
        });
    }

    if Reading::new(model, &premise.predicate())?.is_role() {
        for relation in AFFILIATIONS {
            let (general, Some(example)) =
                (Pattern { wording: relation.to_owned(), swapped: false }, examples.choose(random))
            else {
                break;
            };
            pairs.push(Pair {
                premise: premise.about(&example.phrases)?,
                hypothesis: general.about(&example.phrases)?,
            });
        }
    }
    Ok(pairs)
}

fn under_operator(wording: &str, random: &mut Pcg64Mcg) -> String {
    format!(
        "{} {}",
        OPERATORS[random.random_range(0..OPERATORS.len())],
        Predicate::new(wording, Spelling::Ordinary)
    )
}

/// The predicate with one word exchanged for a WordNet neighbour.
fn substituted(predicate: &Predicate, random: &mut Pcg64Mcg) -> Option<String> {
    let content = predicate.content();
    let word =
        content.choose(random).filter(|word| predicate.words().any(|own| own == word.lemma))?;
    let mut by_link = Vec::new();
    for link in [Link::Antonym, Link::Antonym, Link::Hypernym, Link::Entailment, Link::Similar] {
        let senses = Word::find(&word.lemma)?.senses(word.class).take(3);
        let mut others = Vec::from_iter(
            senses.flat_map(|sense| sense.synset().linked(link)).flat_map(|synset| synset.words()),
        );
        others.retain(|other| other.frequency(word.class) > 1 && other.text() != word.lemma);
        by_link.extend(others.choose(random).copied());
    }
    let other = by_link.choose(random)?.text();
    let words =
        predicate.as_str().split(' ').map(|own| if own == word.lemma { other } else { own });
    Some(words.collect::<Vec<_>>().join(" "))
}
