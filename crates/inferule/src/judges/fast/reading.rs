//! All that `fast` needs of one predicate, worked out once however many pairs it is in.

use std::iter;

use inferule_english::{Commitment, Predicate, morphology};

use super::meaning::{Meaning, Path};
use super::wording::own_words;
use crate::model::{ArgumentPair, Node};
use crate::{Model, Result};

/// Another verb counts as further off than any simplification.
const OTHER_VERB_STEPS: usize = 10;
/// A predicate is short. More words than this would only cost time.
const MAX_WORDS: usize = 8;

pub(crate) struct Reading<'m> {
    /// What stands for it, which may be its converse: the active of a passive with an agent.
    pub predicate: Predicate,
    pub is_converse: bool,
    pub is_symmetric: bool,
    /// Whether it is a passive even so: `be born in`.
    pub(super) is_passive: bool,
    pub commitment: Commitment,
    /// Its content words. There is at least one.
    pub(super) words: Vec<Meaning>,
    /// Its node, or its nearest simplification's, and how many simplifications away that is.
    pub node: Option<(Node, usize)>,
    pub(super) argument_pairs: &'m [ArgumentPair],
    /// If it is negated, the reading of what it denies.
    pub(super) affirmed: Option<Box<Reading<'m>>>,
}

impl<'m> Reading<'m> {
    pub fn new(model: &'m Model, written: &Predicate) -> Result<Reading<'m>> {
        let converse = written.converse();
        let (is_converse, predicate) =
            (converse.is_some(), converse.unwrap_or_else(|| written.clone()));
        let (mut node, mut argument_pairs) =
            (model.find_node(&predicate)?.map(|node| (node, 0)), model.argument_pairs(&predicate)?);
        if node.is_none() && is_converse {
            node = model.find_node(written)?.map(|node| (node.swapped(), 0));
        }
        if node.is_none() {
            for (simpler, steps) in
                predicate.simplifications().into_iter().zip(1..).chain(
                    predicate.with_other_verbs().into_iter().zip(iter::repeat(OTHER_VERB_STEPS)),
                )
            {
                if let Some(found) = model.find_node(&simpler)? {
                    (node, argument_pairs) =
                        (Some((found, steps)), model.argument_pairs(&simpler)?);
                    break;
                }
            }
        }
        let affirmed = written
            .is_negated()
            .then(|| written.affirmed())
            .filter(|affirmed| !affirmed.is_negated());
        Ok(Reading {
            affirmed: affirmed
                .map(|affirmed| Reading::new(model, &affirmed).map(Box::new))
                .transpose()?,
            is_passive: predicate.is_passive(),
            is_symmetric: predicate.is_symmetric(),
            commitment: predicate.commitment(),
            words: predicate.content().into_iter().take(MAX_WORDS).map(Meaning::new).collect(),
            predicate,
            is_converse,
            node,
            argument_pairs,
        })
    }

    /// The word that names its event or state: `buy` in `try to buy`.
    pub(super) fn last_word(&self) -> &Meaning {
        &self.words[self.words.len() - 1]
    }

    /// Whether it is the other with only a preposition lost: `act`, of `act as`.
    pub fn only_shortens(&self, other: &Reading) -> bool {
        let has_same_words = self
            .words
            .iter()
            .map(|word| &word.word.lemma)
            .eq(other.words.iter().map(|word| &word.word.lemma));
        let lacks_preposition = self.predicate.preposition().is_none();
        has_same_words
            && lacks_preposition
            && (other.predicate.preposition().is_some() || self.is_passive)
            && self.commitment == other.commitment
    }

    /// Whether it names a kind of person: `be president of`.
    pub fn is_role(&self) -> bool {
        self.is_state() && self.last_word().is_a("person")
    }

    /// Whether it names a job that its subject holds at its object: `be manager of`.
    pub fn is_job(&self) -> bool {
        let is_held = self.is_state()
            && self.commitment == Commitment::Asserted
            && matches!(self.predicate.preposition(), Some("of" | "at"));
        is_held && ["administrator", "employee"].iter().any(|kind| self.last_word().is_a(kind))
    }

    /// Whether it is one verb that the graph has.
    pub fn is_plain_verb(&self) -> bool {
        self.predicate.words().count() == 1 && matches!(self.node, Some((_, 0)))
    }

    /// Whether it is `be` and a noun or an adjective.
    pub fn is_state(&self) -> bool {
        !self.is_passive && self.predicate.words().next() == Some("be")
    }

    /// Whether the two end in the same words, or in close synonyms.
    pub fn is_same_event(&self, other: &Reading) -> bool {
        let (own, others) = (self.last_word(), other.last_word());
        self.is_parallel(other)
            && (own.word.lemma == others.word.lemma
                || own.paths_to(others)[Path::Synonym as usize] > 0.5)
    }

    /// Whether the other's event is one that this one's would bring with it, in some sense.
    pub fn leads_to(&self, other: &Reading) -> bool {
        self.kinship(other) > 0.1
    }

    /// The same, in their commonest senses.
    pub fn is_close_to(&self, other: &Reading) -> bool {
        self.kinship(other) > 0.6
    }

    /// How strongly one's last word is the other's, its synonym or a kind of it: from 0 to 1.
    fn kinship(&self, other: &Reading) -> f32 {
        let (own, others) = (self.last_word(), other.last_word());
        let strengths = [own.paths_to(others), others.paths_to(own)]
            .map(|paths| paths[Path::Synonym as usize].max(paths[Path::Hypernym as usize]));
        strengths[0].max(strengths[1]).max(f32::from(own.word.lemma == others.word.lemma))
    }

    /// Whether it has a word that the other lacks, and that neither WordNet nor the corpus knows.
    pub fn is_obscure_beside(&self, other: &Reading) -> bool {
        let is_unknown = |word: &&Meaning| word.polysemy == 0.0 && word.vector.is_none();
        !matches!(self.node, Some((_, 0))) && own_words(self, other).iter().any(is_unknown)
    }

    /// Whether its verb is spelled as a form of the other's is: `found`, and the past of `find`.
    pub fn is_homograph_of(&self, other: &Reading) -> bool {
        let (own, others) = (&self.last_word().word.lemma, &other.last_word().word.lemma);
        own != others && morphology::verb(own).is_some_and(|(lemma, _)| lemma == **others)
    }

    /// Whether the two are built alike around kindred words, and so take their arguments in one order.
    pub fn is_rewording_of(&self, other: &Reading) -> bool {
        let shape =
            |reading: &Reading| (reading.is_passive, reading.is_state(), reading.words.len());
        self.predicate != other.predicate
            && shape(self) == shape(other)
            && self.is_parallel(other)
            && self.kinship(other) > 0.3
    }

    /// Whether it names a kind of what the other names: `be mother of`, of `be parent of`.
    pub fn is_kind_of(&self, other: &Reading) -> bool {
        let paths = self.last_word().paths_to(other.last_word());
        let are_nouns =
            [self, other].iter().all(|reading| reading.is_state() && reading.words.len() == 1);
        are_nouns && paths[Path::Hypernym as usize] > 0.5 && paths[Path::Synonym as usize] == 0.0
    }

    /// Whether the two differ only in a pair of antonyms, in their common senses.
    pub fn is_opposite(&self, other: &Reading) -> bool {
        let mut differing =
            self.words.iter().zip(&other.words).filter(|(a, b)| a.word.lemma != b.word.lemma);
        let is_antonym = |(a, b): (&Meaning, &Meaning)| a.paths_to(b)[Path::Antonym as usize] > 0.5;
        self.is_parallel(other)
            && self.words.len() == other.words.len()
            && differing.next().is_some_and(is_antonym)
            && differing.next().is_none()
    }

    fn is_parallel(&self, other: &Reading) -> bool {
        self.predicate.preposition() == other.predicate.preposition()
    }

    /// The strong WordNet links from its words to the other's, in words.
    pub fn links_to(&self, other: &Reading) -> Vec<String> {
        const NAMES: [&str; 6] = [
            "is a synonym of",
            "is a kind of",
            "entails",
            "is the opposite of",
            "is derived with",
            "is similar to",
        ];
        let mut links = Vec::new();
        for (a, b) in self
            .words
            .iter()
            .flat_map(|a| other.words.iter().map(move |b| (a, b)))
            .filter(|(a, b)| a.word.lemma != b.word.lemma)
        {
            let strong = NAMES.iter().zip(a.paths_to(b)).filter(|&(_, strength)| strength > 0.1);
            links.extend(
                strong.map(|(name, _)| format!("`{}` {name} `{}`", a.word.lemma, b.word.lemma)),
            );
        }
        links
    }
}
