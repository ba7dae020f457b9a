//! What a predicate is made of: its content words, and how far it commits to them.

use super::Predicate;
use crate::closed_class::{self, completes_verb, is_preposition};
use crate::lexicon::PartOfSpeech::{self, Adjective, Adverb, Noun, Verb};
use crate::lexicon::{Link, Sense, Synset, Word, frequency};
use crate::morphology::participle_lemma;

/// Whether a predicate says that its last verb's event happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Commitment {
    /// `buy`, `manage to buy`
    Asserted,
    /// `may buy`, `try to buy`
    Open,
    /// `not buy`, `fail to buy`
    Denied,
}

/// A word of a predicate that carries meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct ContentWord {
    pub lemma: String,
    pub class: PartOfSpeech,
    /// The particle or preposition after it, which may make it a phrasal verb.
    pub particle: Option<String>,
}

impl Predicate {
    /// Its words after any modal and `not`.
    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.0[self.prefix().len()..].split(' ')
    }

    /// Whether it starts with `be` and a participle.
    pub fn is_passive(&self) -> bool {
        let mut words = self.words();
        words.next() == Some("be")
            && words.find(|word| !is_adverb(word)).and_then(participle_lemma).is_some()
    }

    /// Whether WordNet has a verb of it, as it would of few phrases of another language.
    pub fn is_english(&self) -> bool {
        self.words().take(2).any(|word| frequency(word, Verb) > 0)
    }

    /// The preposition that it ends in.
    pub fn preposition(&self) -> Option<&str> {
        self.words().next_back().filter(|word| completes_verb(word))
    }

    /// Its verbs, nouns, adjectives and adverbs, in order. `be` counts only where there is no other.
    pub fn content(&self) -> Vec<ContentWord> {
        let words: Vec<&str> = self.words().collect();
        let mut content = Vec::new();
        for (at, &word) in words.iter().enumerate() {
            if (at > 0 && completes_verb(word))
                || closed_class::pronoun(word).is_some()
                || matches!(word, "be" | "not" | "and")
            {
                continue;
            }
            let before = words[..at].iter().rev().find(|word| !is_adverb(word)).copied();
            let passive = participle_lemma(word).filter(|_| before == Some("be"));
            let takes_verb =
                before.is_none_or(|before| before == "to" || closed_class::takes_bare_verb(before));
            let class = match passive {
                Some(_) => Verb,
                None if takes_verb && frequency(word, Verb) > 0 && !is_adverb(word) => Verb,
                None => [Verb, Adverb, Adjective, Noun]
                    .into_iter()
                    .max_by_key(|&class| {
                        frequency(word, class).min(if class == Verb { 1 } else { u32::MAX })
                    })
                    .unwrap_or(Noun),
            };
            let particle =
                words.get(at + 1).filter(|next| completes_verb(next)).map(|&next| next.to_owned());
            content.push(ContentWord {
                lemma: passive.map_or_else(|| word.to_owned(), Into::into),
                class,
                particle,
            });
        }
        if content.is_empty() {
            content.push(ContentWord { lemma: words[0].to_owned(), class: Verb, particle: None });
        }
        content
    }

    /// What it says of the event in its last verb.
    pub fn commitment(&self) -> Commitment {
        let (mut denied, mut open) =
            (self.is_negated(), matches!(self.modal(), Some("may" | "would" | "should")));
        if let Some((governor, _)) = self.split_governor() {
            for word in governor.split(' ') {
                let lemma = participle_lemma(word).unwrap_or(word.into());
                denied ^= closed_class::denies_complement(&lemma);
                open |= closed_class::suspends_complement(&lemma);
            }
        }
        let words: Vec<&str> = self.words().collect();
        open |= words
            .windows(2)
            .skip(1)
            .any(|pair| closed_class::is_privative(pair[0]) && !completes_verb(pair[1]));
        match self.words().next() {
            Some("almost" | "nearly") => Commitment::Denied,
            Some("allegedly" | "reportedly" | "possibly" | "probably" | "perhaps") => {
                Commitment::Open
            }
            _ if denied => Commitment::Denied,
            _ if open => Commitment::Open,
            _ => Commitment::Asserted,
        }
    }

    /// Whether what it says of a thing it says of every kind of that thing, and not the other way round:
    /// `not have`, `lack`.
    pub fn denies_object(&self) -> bool {
        (self.commitment() == Commitment::Denied) != self.words().any(closed_class::denies_object)
    }

    /// The same without its `not`.
    pub fn affirmed(&self) -> Predicate {
        let modal = self.prefix().strip_suffix("not ").unwrap_or(self.prefix());
        Predicate([modal, &self.0[self.prefix().len()..]].concat())
    }

    /// Simpler predicates that may stand in for it in a corpus, the closest first.
    ///
    /// ```
    /// use inferule_english::{Predicate, Spelling};
    ///
    /// let predicate = Predicate::new("may be an integral part of", Spelling::Ordinary);
    /// assert_eq!(predicate.simplifications()[1].as_str(), "be part of");
    /// ```
    pub fn simplifications(&self) -> Vec<Predicate> {
        let plain: Vec<&str> = self.words().collect();
        // Of each run of adjectives and nouns, only the last is kept.
        let is_nominal =
            |word: &str| !completes_verb(word) && word != "be" && participle_lemma(word).is_none();
        let is_kept = |&(at, &word): &(usize, &&str)| {
            let is_modifier = at > 0
                && plain[at - 1] != "to"
                && is_nominal(word)
                && plain.get(at + 1).is_some_and(|next| is_nominal(next));
            !(is_modifier || closed_class::is_pronoun(word) || (is_adverb(word) && plain.len() > 1))
        };
        let heads = Predicate(
            plain
                .iter()
                .enumerate()
                .filter(is_kept)
                .map(|(_, &word)| word)
                .collect::<Vec<_>>()
                .join(" "),
        );

        let mut found = vec![Predicate(plain.join(" ")), heads.clone()];
        let inner =
            heads.split_governor().map_or(heads.clone(), |(_, inner)| Predicate(inner.to_owned()));
        let words: Vec<&str> = inner.words().collect();
        let verb_length = if words[0] == "be" { 2.min(words.len()) } else { 1 };
        found.push(inner.clone());
        if let [rest @ .., measure, "of"] = &words[..]
            && closed_class::is_measure(measure)
        {
            found.push(Predicate(rest.join(" ")));
        }
        if let [_, .., last] = words[verb_length..]
            && is_preposition(last)
            && last != "of"
        {
            found.push(Predicate(format!("{} {last}", words[..verb_length].join(" "))));
        }
        found.extend(
            (verb_length..words.len()).rev().map(|length| Predicate(words[..length].join(" "))),
        );
        found.dedup();
        found.retain(|simpler| simpler != self && !simpler.0.is_empty());
        found
    }

    /// The predicate with its first verb exchanged for each synonym, and then each hypernym, of that
    /// verb's two commonest senses.
    pub fn with_other_verbs(&self) -> Vec<Predicate> {
        let text = &self.0[self.prefix().len()..];
        let (verb, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let senses = || {
            Word::find(verb)
                .filter(|_| verb != "be")
                .into_iter()
                .flat_map(|word| word.senses(Verb).take(2))
                .map(Sense::synset)
        };
        let synsets = senses().chain(senses().flat_map(|synset| synset.linked(Link::Hypernym)));
        let others = synsets.flat_map(Synset::words).map(Word::text).filter(|&other| other != verb);
        others.map(|other| Predicate(format!("{other}{rest}"))).collect()
    }

    /// `try to` and `buy`, for `try to buy`.
    fn split_governor(&self) -> Option<(&str, &str)> {
        let text = &self.0[self.prefix().len()..];
        let starts_with_verb = |rest: &str| {
            let first = rest.split(' ').next().unwrap_or(rest);
            frequency(first, Verb) > 0
                && (frequency(first, Verb) >= frequency(first, Noun) / 4 || !rest.contains(' '))
        };
        let by_to = text.rsplit_once(" to ");
        let by_verb = text.split_once(' ').filter(|(verb, _)| closed_class::takes_bare_verb(verb));
        by_to.or(by_verb).filter(|(_, rest)| starts_with_verb(rest))
    }
}

fn is_adverb(word: &str) -> bool {
    let count = frequency(word, Adverb);
    !completes_verb(word)
        && [Noun, Verb, Adjective].iter().all(|&class| count > frequency(word, class))
}
