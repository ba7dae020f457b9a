//! The start of a predicate: its auxiliaries, negation and main verb.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use crate::Spelling;
use crate::closed_class::{self, is_be, is_do, is_get, is_have, is_negation, is_preposition};
use crate::lexicon::PartOfSpeech::{Adjective, Adverb, Noun, Verb};
use crate::lexicon::{Word, frequency};
use crate::morphology::{self, Form, participle_lemma};

#[derive(Default)]
pub(super) struct VerbGroup<'a> {
    pub modal: Option<&'static str>,
    pub negated: bool,
    /// An adverb before the verb that changes its meaning: `almost`.
    pub adverb: Option<&'a str>,
    /// The main verb's lemma, which is `be` in a passive. A bare noun (`spouse`) has none.
    pub verb: Option<Cow<'a, str>>,
    /// A passive's participle.
    pub participle: Option<&'a str>,
    /// The words not yet read.
    pub rest: &'a [&'a str],
}

/// What the auxiliaries so far say of the next verb.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Anything,
    Base,
    Participle,
}

impl<'a> VerbGroup<'a> {
    pub fn parse(words: &'a [&'a str], spelling: Spelling) -> VerbGroup<'a> {
        let mut group = VerbGroup { rest: words, ..VerbGroup::default() };
        let mut expected = Expected::Anything;
        group.take_negation();
        while let [word, ..] = *group.rest {
            let before = group.rest;
            group.rest = &before[1..];
            let next = group.rest.first().copied();
            let modal = closed_class::modal(word).filter(|_| group.modal.is_none());

            if next.is_some() && (modal.is_some() || matches!(word, "will" | "shall")) {
                group.modal = group.modal.or(modal);
                group.take_negation();
                expected = Expected::Base;
            } else if is_do(word) {
                let negated = group.take_negation();
                if !group.rest.first().is_some_and(|next| supports_do(next, negated)) {
                    return group.with_verb("do");
                }
                expected = Expected::Base;
            } else if is_have(word) {
                group.take_negation();
                if let [adverb, next, ..] = *group.rest
                    && is_adverb_before_verb(adverb, Some(next))
                    && makes_perfect(&group.rest[1..])
                {
                    (group.adverb, group.rest) = (Some(adverb), &group.rest[1..]);
                }
                if !makes_perfect(group.rest) {
                    return group.with_verb("have");
                }
                expected = Expected::Participle;
            } else if is_be(word) {
                group.take_negation();
                if !group.rest.first().is_some_and(|next| matches!(*next, "being" | "been")) {
                    return group.after_be(word == "be" && expected == Expected::Anything);
                }
            } else if is_get(word) && next.is_some_and(is_inflected_participle) {
                return group.after_be(false);
            } else if word == "to" && next.is_some_and(|next| frequency(next, Verb) > 0) {
                expected = Expected::Base;
            } else if spelling == Spelling::Lemmatised && frequency(word, Verb) > 0 {
                return group.with_verb(word);
            } else if group.adverb.is_none() && is_adverb_before_verb(word, next) {
                group.adverb = Some(word);
            } else {
                return group.with_inflected(before, expected);
            }
        }
        group
    }

    /// Reads `not`, `never` or `no longer`, and says whether one was there.
    fn take_negation(&mut self) -> bool {
        let (negated, rest) = match self.rest {
            ["not", "only", rest @ ..] => (false, rest),
            ["no", "longer", rest @ ..] => (true, rest),
            [word, rest @ ..] if is_negation(word) => (true, rest),
            rest => (false, rest),
        };
        self.negated ^= negated;
        self.rest = rest;
        negated
    }

    fn with_verb(self, verb: impl Into<Cow<'a, str>>) -> Self {
        VerbGroup { verb: Some(verb.into()), ..self }
    }

    /// `be` and then all of `words`, for a name that leaves it out: `PART_OF`.
    fn with_implied_be(self, words: &'a [&'a str]) -> Self {
        VerbGroup { rest: words, ..self }.with_verb("be")
    }

    /// Tells a progressive, a passive and a copula apart. `cited` is for a `be` that stands
    /// uninflected at the start, as in a list of predicates, where `be building in` has a noun.
    fn after_be(self, cited: bool) -> Self {
        let [word, rest @ ..] = self.rest else { return self.with_verb("be") };
        if participle_lemma(word).is_some() {
            return VerbGroup { participle: Some(word), rest, ..self }.with_verb("be");
        }
        if word.ends_with("ing")
            && let Some((lemma, Form::Gerund)) = morphology::verb(word)
        {
            let describes = closed_class::is_describing_gerund(word)
                || (cited && frequency(word, Noun) > 0)
                || rest.first().is_some_and(|&next| next == "of" || describes_noun(word, next));
            if !describes {
                return VerbGroup { rest, ..self }.with_verb(lemma);
            }
        }
        self.with_verb("be")
    }

    /// `words` start with the main verb, or with what would follow `be`.
    fn with_inflected(self, words: &'a [&'a str], expected: Expected) -> Self {
        let word = words[0];
        if expected == Expected::Base && frequency(word, Verb) > 0 || is_transitive_lay(words) {
            return self.with_verb(word);
        }
        if expected == Expected::Participle
            && let Some(lemma) = participle_lemma(word)
        {
            return self.with_verb(lemma);
        }
        let verb = morphology::verb(word);
        if is_bare_passive(words, verb.as_ref()) {
            return self.with_implied_be(words).after_be(false);
        }
        match verb {
            _ if is_bare_complement(words, verb.as_ref()) => self.with_implied_be(words),
            Some((lemma, _)) => self.with_verb(lemma),
            None => VerbGroup { rest: words, ..self },
        }
    }
}

/// `does own` and `does not work for`, but not `does business with`.
fn supports_do(next: &str, negated: bool) -> bool {
    !is_preposition(next) && (negated || frequency(next, Verb) > frequency(next, Noun))
}

/// `has acquired`, but not `has limited access to` or `have set of`.
fn makes_perfect(rest: &[&str]) -> bool {
    match rest {
        ["been" | "be", ..] => true,
        [word, next, ..]
            if is_preposition(next)
                && !is_inflected_participle(word)
                && frequency(word, Noun) > 9 =>
        {
            false
        }
        [word, next, ..] if describes_noun(word, next) => false,
        [word, ..] => participle_lemma(word).is_some(),
        [] => false,
    }
}

/// Whether a verb form is more likely an adjective before a noun: `managing director`.
fn describes_noun(word: &str, next: &str) -> bool {
    let is_noun = !closed_class::completes_verb(next) && frequency(next, Noun) > 0;
    is_noun && (frequency(word, Adjective) > 3 || Word::find(&[word, next].join(" ")).is_some())
}

fn is_inflected_participle(word: &str) -> bool {
    participle_lemma(word).is_some_and(|lemma| lemma != word)
}

/// `lay eggs` and `lay off`, where `lay` is not the past of `lie`.
fn is_transitive_lay(words: &[&str]) -> bool {
    words[0] == "lay" && !words.get(1).is_some_and(|next| is_preposition(next))
}

/// `almost` in `almost bought`.
fn is_adverb_before_verb(word: &str, next: Option<&str>) -> bool {
    let is_verb = |next| !is_preposition(next) && morphology::verb(next).is_some();
    frequency(word, Adverb) > frequency(word, Verb)
        && !is_preposition(word)
        && next.is_some_and(is_verb)
}

/// `FOUNDED_BY`, `born_in` and `located in`, but not `died_in`.
fn is_bare_passive(words: &[&str], verb: Option<&(Cow<str>, Form)>) -> bool {
    static MOSTLY_PASSIVE: LazyLock<HashSet<(&str, &str)>> = LazyLock::new(|| {
        let phrases = include_str!("../../data/passive-phrases.txt").lines();
        phrases.filter_map(|phrase| phrase.split_once(' ')).collect()
    });
    let (Some((lemma, form)), [word, rest @ ..]) = (verb, words) else { return false };
    match (form, rest) {
        (Form::Participle, [_, ..]) => true,
        (_, [particles @ .., "by"]) => {
            particles.iter().all(|word| closed_class::completes_verb(word))
                && participle_lemma(word).is_some()
                && !closed_class::takes_by(lemma)
        }
        (Form::PastOrParticiple, [next, ..]) | (_, [next]) => {
            MOSTLY_PASSIVE.contains(&(*word, *next))
        }
        _ => false,
    }
}

/// `PART_OF`, `similar to` and `in`, but not `works at` or `consists of`.
fn is_bare_complement(words: &[&str], verb: Option<&(Cow<str>, Form)>) -> bool {
    let (first, last) = (words[0], words[words.len() - 1]);
    if !is_preposition(last) || (words.len() == 1 && verb.is_some()) {
        return false;
    }
    let is_noun = frequency(morphology::singular(first), Noun) > 0;
    match (verb, words) {
        (Some((lemma, _)), [_, "of", ..]) => is_noun && !closed_class::takes_of(lemma),
        (Some((_, Form::Base)), [_, "to"]) => frequency(first, Adjective) > frequency(first, Verb),
        (Some(_), _) => false,
        (None, _) => {
            let is_nominal =
                is_noun || frequency(first, Adjective) > 0 || closed_class::is_article(first);
            last == "of" || is_nominal || is_preposition(first)
        }
    }
}
