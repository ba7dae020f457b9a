//! The normal form of a predicate: `[modal] [not] [adverb] verb [rest]`, in lemmas.
//!
//! Case, tense, auxiliaries, determiners and neutral adverbs go. Negation, modals, voice, particles
//! and verbs such as `try to` stay. A passive keeps its participle: `be bought by`.

mod converse;
mod parts;
mod sites;
mod tense;
mod verb_group;

use std::fmt;

use crate::closed_class::{self, is_neutral_adverb, is_pointer, is_possessive, is_preposition};
use crate::lexicon::PartOfSpeech::{Adjective, Noun};
use crate::lexicon::frequency;
use crate::morphology::{self, Form};
use crate::{Modifier, Spelling, tokens};

pub use parts::{Commitment, ContentWord};
pub use sites::Site;
pub use tense::Tense;
use verb_group::VerbGroup;

/// A predicate in normal form.
///
/// ```
/// use inferule_english::{Predicate, Spelling};
///
/// let normal = |name| Predicate::new(name, Spelling::Ordinary).to_string();
/// assert_eq!(normal("WORKS_AT"), "work at");
/// assert_eq!(normal("hasn't been acquired by"), "not be acquired by");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Predicate(String);

impl Predicate {
    /// Normalises a relation's name or phrase.
    pub fn new(phrase: &str, spelling: Spelling) -> Predicate {
        Predicate::modified(phrase, &Modifier::default(), spelling)
    }

    /// Normalises a phrase together with what its arguments add to it.
    pub fn modified(phrase: &str, modifier: &Modifier, spelling: Spelling) -> Predicate {
        let text = tokens::predicate_text(phrase);
        let mut words = tokens::predicate_words(&text);
        words.extend(modifier.preposition.iter().flat_map(|preposition| preposition.split(' ')));
        if !words.iter().all(|word| is_neutral_adverb(word)) {
            words.retain(|word| !is_neutral_adverb(word));
        }

        let group = VerbGroup::parse(&words, spelling);
        let denies = |&at: &usize| {
            group.rest[at] == "no"
                && !matches!(group.rest.get(at + 1), Some(&("more" | "less" | "fewer")))
        };
        let denial = (0..group.rest.len()).find(denies);

        let mut normal = Predicate(String::with_capacity(text.len() + 8));
        normal.extend(group.modal);
        normal.extend((group.negated ^ modifier.negated ^ denial.is_some()).then_some("not"));
        normal.extend(group.adverb);
        normal.extend(group.verb.as_deref());
        normal.extend(group.participle);
        for (at, &word) in group.rest.iter().enumerate() {
            if denial == Some(at) || is_determiner(word, group.rest.get(at + 1).copied()) {
                continue;
            }
            let previous = at.checked_sub(1).map(|at| group.rest[at]);
            match spelling {
                Spelling::Lemmatised => normal.push(word),
                Spelling::Ordinary => normal.push_lemma(word, previous, &group),
            }
        }
        if normal.0.is_empty() {
            normal.extend(words);
        }
        normal
    }

    /// Takes text that [`as_str`](Self::as_str) gave.
    pub fn from_normal_form(normal: impl Into<String>) -> Predicate {
        Predicate(normal.into())
    }

    /// The normal form.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// A phrase that reads as this predicate: the normal form, except that `found` would be taken
    /// for the past of `find`, and so is `founds`.
    pub fn wording(&self) -> String {
        let finds_it = |phrase: &String| Predicate::new(phrase, Spelling::Ordinary) == *self;
        let (verb, rest) = self.0.split_at(self.0.find(' ').unwrap_or(self.0.len()));
        let inflected = (!finds_it(&self.0)).then(|| morphology::third_person(verb) + rest);
        inflected.filter(finds_it).unwrap_or_else(|| self.0.clone())
    }

    /// Its modal, such as `may`.
    pub fn modal(&self) -> Option<&str> {
        self.prefix().split(' ').next().and_then(closed_class::modal)
    }

    /// Whether it denies its verb.
    pub fn is_negated(&self) -> bool {
        self.prefix().ends_with("not ")
    }

    /// The predicate that states the same fact with its arguments swapped, if this is a passive
    /// with an agent: `take over` for `be taken over by`.
    pub fn active(&self) -> Option<Predicate> {
        let prefix = self.prefix();
        let middle = self.0[prefix.len()..].strip_prefix("be ")?.strip_suffix(" by")?;
        let (participle, particles) = middle.split_at(middle.find(' ').unwrap_or(middle.len()));
        if !particles.split_whitespace().all(closed_class::completes_verb) {
            return None;
        }
        Some(Predicate([prefix, &morphology::participle_lemma(participle)?, particles].concat()))
    }

    /// The modal and `not`, each with the space after it.
    fn prefix(&self) -> &str {
        let rest = match self.0.split_once(' ') {
            Some((first, rest)) if closed_class::modal(first).is_some() => rest,
            _ => &self.0,
        };
        let rest = rest.strip_prefix("not ").unwrap_or(rest);
        &self.0[..self.0.len() - rest.len()]
    }

    fn push(&mut self, word: &str) {
        if !self.0.is_empty() {
            self.0.push(' ');
        }
        self.0.push_str(word);
    }

    fn extend<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        words.into_iter().for_each(|word| self.push(word));
    }

    /// Adds a word from after the verb, where plurals and gerunds are all that is inflected.
    fn push_lemma(&mut self, word: &str, previous: Option<&str>, group: &VerbGroup) {
        if is_preposition(word) || closed_class::pronoun(word).is_some() {
            return self.push(word);
        }
        if word.ends_with("ing")
            && let Some((lemma, Form::Gerund)) = morphology::verb(word)
        {
            let can_be_nominal = frequency(word, Noun) + frequency(word, Adjective) > 0;
            let is_nominal = match (previous, group.verb.as_deref()) {
                (Some(previous), _) if closed_class::is_article(previous) => true,
                (Some(previous), _) => can_be_nominal && !closed_class::completes_verb(previous),
                (None, Some("be" | "have")) => group.participle.is_none(),
                (None, verb) => can_be_nominal && !verb.is_some_and(closed_class::takes_gerund),
            };
            return self.push(if is_nominal { word } else { &lemma });
        }
        self.push(morphology::singular(word));
    }
}

/// `her` and `that` determine a noun in `put her faith in`, but not in `invite her to`.
fn is_determiner(word: &str, next: Option<&str>) -> bool {
    let before_noun = next.is_some_and(|next| !is_preposition(next));
    closed_class::is_article(word) || (before_noun && (is_pointer(word) || is_possessive(word)))
}

impl From<Predicate> for String {
    fn from(predicate: Predicate) -> String {
        predicate.0
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
