//! What WordNet and the embedded vectors know of one word of a predicate.

use std::iter;

use inferule_english::ContentWord;
use inferule_english::lexicon::{Link, PartOfSpeech, Sense, Synset, Word};

use super::weights::{Vector, WEIGHTS};

/// Later senses are so rare that they would only add false links.
const SENSES: usize = 8;
const HYPERNYM_STEPS: usize = 3;

/// How one word's sense leads to another's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Path {
    Synonym,
    Hypernym,
    Entailment,
    Antonym,
    Derivation,
    Similar,
    /// To a sister under one hypernym.
    Sister,
}

/// For each [`Path`], how strongly it leads from one word to the other: from 0 to 1.
pub(super) type Strengths = [f32; 7];

pub(crate) struct Meaning {
    pub word: ContentWord,
    pub(super) vector: Option<&'static Vector>,
    /// The logarithm of its frequency, and its number of senses.
    pub(super) frequency: f32,
    pub(super) polysemy: f32,
    /// What its commonest sense is a kind of, from the nearest up.
    pub(super) kinds: Vec<Synset>,
    /// Its senses and their hypernyms, each with the root of the sense's probability.
    senses: Vec<(Synset, f32)>,
    parents: Vec<(Synset, f32)>,
    /// Where its senses lead, sorted.
    reached: Vec<(Synset, Path, f32)>,
}

impl Meaning {
    pub fn new(word: ContentWord) -> Meaning {
        let alone = Word::find(&word.lemma);
        let phrasal = word
            .particle
            .as_ref()
            .and_then(|particle| Word::find(&format!("{} {particle}", word.lemma)));
        let mut senses = Vec::new();
        for entry in [phrasal, alone].into_iter().flatten() {
            let total: u32 = entry.senses(word.class).map(|sense| sense.count() + 1).sum();
            let weighted = entry
                .senses(word.class)
                .take(SENSES)
                .map(|sense| (sense.synset(), ((sense.count() + 1) as f32 / total as f32).sqrt()));
            senses.extend(weighted);
        }

        let step = |from: &[(Synset, f32)], link, factor: f32| -> Vec<(Synset, f32)> {
            from.iter()
                .flat_map(|&(synset, weight)| {
                    synset.linked(link).map(move |next| (next, weight * factor))
                })
                .collect()
        };
        let mut reached = Vec::new();
        let mut add = |path, found: &[(Synset, f32)]| {
            reached.extend(found.iter().map(|&(synset, weight)| (synset, path, weight)))
        };
        let (parents, similar) =
            (step(&senses, Link::Hypernym, 1.0), step(&senses, Link::Similar, 1.0));
        add(Path::Synonym, &senses);
        add(Path::Entailment, &step(&senses, Link::Entailment, 1.0));
        add(Path::Entailment, &step(&parents, Link::Entailment, 0.6));
        add(Path::Antonym, &step(&senses, Link::Antonym, 1.0));
        add(Path::Antonym, &step(&parents, Link::Antonym, 0.3));
        add(Path::Antonym, &step(&similar, Link::Antonym, 0.5));
        add(Path::Derivation, &step(&senses, Link::Derivation, 1.0));
        add(Path::Similar, &similar);
        add(Path::Sister, &parents);
        let mut above = parents.clone();
        for _ in 0..HYPERNYM_STEPS {
            add(Path::Hypernym, &above);
            above = step(&above, Link::Hypernym, 0.7);
        }
        reached.sort_unstable_by_key(|&(synset, ..)| synset);

        Meaning {
            vector: WEIGHTS.vector(&word.lemma),
            frequency: (alone.map_or(0, |entry| entry.frequency(word.class)) as f32).ln_1p(),
            polysemy: alone.map_or(0, |entry| entry.senses(word.class).count()) as f32,
            kinds: ancestors(&senses).take(4).collect(),
            word,
            senses,
            parents,
            reached,
        }
    }

    /// Whether its commonest sense is a kind of a noun's commonest sense.
    pub(super) fn is_a(&self, noun: &str) -> bool {
        let kind = Word::find(noun)
            .and_then(|word| word.senses(PartOfSpeech::Noun).next())
            .map(Sense::synset);
        ancestors(&self.senses).any(|synset| Some(synset) == kind)
    }

    pub(super) fn paths_to(&self, other: &Meaning) -> Strengths {
        let mut strengths = Strengths::default();
        for (targets, to_sister) in [(&other.senses, false), (&other.parents, true)] {
            for &(target, weight) in targets {
                let from = self.reached.partition_point(|&(synset, ..)| synset < target);
                for &(_, path, own) in
                    self.reached[from..].iter().take_while(|&&(synset, ..)| synset == target)
                {
                    if (path == Path::Sister) == to_sister {
                        strengths[path as usize] = strengths[path as usize].max(own * weight);
                    }
                }
            }
        }
        strengths
    }
}

/// What the first of `senses` is a kind of, from the nearest up. WordNet's verbs have a cycle, so
/// the walk is bounded.
fn ancestors(senses: &[(Synset, f32)]) -> impl Iterator<Item = Synset> + use<> {
    let first = senses.first().map(|&(synset, _)| synset);
    iter::successors(first, |synset| synset.linked(Link::Hypernym).next()).skip(1).take(20)
}
