//! An argument's whole name, its head, and what it adds to the predicate.

use crate::closed_class::{self, is_pointer, is_possessive, is_preposition, is_quantifier};
use crate::lexicon::PartOfSpeech::{Adjective, Adverb, Noun, Verb};
use crate::lexicon::{Word, frequency};
use crate::morphology::{self, singular};
use crate::{Spelling, tokens};

/// What an argument says about the predicate rather than about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Modifier {
    /// The preposition that it starts with: `into the sea`.
    pub preposition: Option<String>,
    /// Whether it denies the fact: `no tails`.
    pub negated: bool,
}

impl Modifier {
    /// What a subject and an object add between them.
    pub fn of_both(x: &Modifier, y: &Modifier) -> Modifier {
        Modifier { preposition: y.preposition.clone(), negated: x.negated ^ y.negated }
    }
}

/// A subject or an object in normal form.
///
/// ```
/// use inferule_english::{Argument, Spelling};
///
/// let argument = Argument::new("The side effects of aspirin", Spelling::Ordinary);
/// assert_eq!(argument.name, "side effects of aspirin");
/// assert_eq!(argument.head, "effect");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Argument {
    /// All of it, in lower case and without its article. This decides what is the same fact.
    pub name: String,
    /// A name in full, or a common noun phrase's head lemma. This serves statistics only.
    pub head: String,
    /// What belongs to the predicate instead.
    pub modifier: Modifier,
    pub(crate) kind: Kind,
}

/// What the way that an argument is written tells of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Pronoun,
    /// `the Bank of America`, `AIDS`, an IRI
    Name,
    /// `Jobs`, which may be a name or start a sentence.
    Capitalised,
    /// `job`
    Bare,
    /// `a job`
    Determined,
}

/// A word in lower case, and whether it was written as a name is.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    capitalised: bool,
}

impl Argument {
    /// Normalises a noun phrase or a name, as a subject: `over half` stays whole.
    pub fn new(phrase: &str, spelling: Spelling) -> Argument {
        Argument::parse(phrase, spelling, false)
    }

    /// Normalises an object, whose preposition moves to the predicate.
    pub fn object(phrase: &str, spelling: Spelling) -> Argument {
        Argument::parse(phrase, spelling, true)
    }

    fn parse(phrase: &str, spelling: Spelling, is_object: bool) -> Argument {
        let written = tokens::plain(phrase);
        let lower = written.to_lowercase();
        // A phrase all in capitals tells as little about names as one with none.
        let is_shouted = written.contains([' ', '_']) && !written.contains(char::is_lowercase);
        let tokens: Vec<Token> = tokens::words(&lower)
            .zip(tokens::words(&written))
            .map(|(text, written)| Token { text, capitalised: text != written && !is_shouted })
            .collect();

        let (preposition, rest) =
            if is_object { split_preposition(&tokens) } else { (None, &tokens[..]) };
        // `NO synthase` has a formula in it.
        let (negated, rest) = if written.starts_with("NO ") && !is_shouted {
            (false, rest)
        } else {
            split_negation(rest)
        };
        let (determined, rest) = match rest {
            [first, rest @ ..] if is_pointer(first.text) && !rest.is_empty() => (true, rest),
            _ => (negated, rest),
        };
        let (name, head, negated) = match (join(rest), rest) {
            (name, _) if let Some(indefinite) = negative_pronoun(&name, negated) => {
                (indefinite.to_owned(), indefinite.to_owned(), true)
            }
            (name, []) => (name, String::new(), negated),
            (name, [only]) if only.capitalised && name == "us" => (name.clone(), name, negated),
            (name, _) => (name, head(rest, determined, spelling), negated),
        };
        let is_acronym =
            written.len() > 1 && !written.contains(|letter: char| !letter.is_uppercase());
        let kind = match rest {
            [only] if closed_class::pronoun(only.text).is_some() && !is_acronym => Kind::Pronoun,
            _ if is_acronym || head.contains(' ') => Kind::Name,
            [_, .., last] if last.capitalised => Kind::Name,
            _ if determined => Kind::Determined,
            [only] if only.capitalised => Kind::Capitalised,
            _ => Kind::Bare,
        };
        let modifier = Modifier { preposition, negated };
        match tokens::iri(phrase.trim()) {
            // Two IRIs may end alike, so only the statistics use the end.
            Some(iri) => {
                let head = if head.contains(char::is_alphabetic) { head } else { iri.to_owned() };
                Argument {
                    name: iri.to_owned(),
                    head,
                    modifier: Modifier::default(),
                    kind: Kind::Name,
                }
            }
            None => Argument { name, head, modifier, kind },
        }
    }

    /// The spellings under which a corpus may know it, the most exact first.
    pub fn spellings(&self) -> Vec<&str> {
        let last = self.head.rsplit(' ').next().unwrap_or(&self.head);
        let mut spellings =
            vec![&self.name, &self.head, singular(&self.head), last, singular(last)];
        spellings.dedup();
        spellings
    }

    /// Whether it is a personal pronoun, which names nothing by itself.
    pub fn is_pronoun(&self) -> bool {
        self.kind == Kind::Pronoun
    }
}

fn join(tokens: &[Token]) -> String {
    let mut text = String::with_capacity(tokens.iter().map(|token| token.text.len() + 1).sum());
    for token in tokens {
        text.push_str(token.text);
        text.push(' ');
    }
    text.pop();
    text
}

/// Leaves titles (`On the Road`) and amounts (`over 100 people`) whole.
fn split_preposition<'a, 'b>(tokens: &'a [Token<'b>]) -> (Option<String>, &'a [Token<'b>]) {
    let length = match tokens {
        [first, ..] if first.capitalised => 0,
        [first, second, _, ..]
            if closed_class::is_compound_preposition(first.text, second.text) =>
        {
            2
        }
        [first, second, ..] if is_preposition(first.text) => {
            let approximates = matches!(first.text, "about" | "around" | "over" | "under");
            usize::from(!(approximates && is_number(second.text)))
        }
        _ => 0,
    };
    let (preposition, rest) = tokens.split_at(length);
    ((length > 0).then(|| join(preposition)), rest)
}

/// Leaves names (`No Doubt`), ranks (`no 10`) and bounds (`no more than`, `not all`) whole.
fn split_negation<'a, 'b>(tokens: &'a [Token<'b>]) -> (bool, &'a [Token<'b>]) {
    match tokens {
        [none, of, rest @ ..]
            if matches!(none.text, "none" | "neither") && of.text == "of" && !rest.is_empty() =>
        {
            (true, rest)
        }
        [no, next, ..] if matches!(no.text, "no" | "neither" | "not" | "never") => {
            let is_name = no.capitalised && next.capitalised;
            let is_bound = matches!(next.text, "more" | "less" | "fewer" | "only" | "just")
                || is_quantifier(next.text) && no.text == "not";
            if is_name || is_bound || is_number(next.text) {
                (false, tokens)
            } else {
                (true, &tokens[1..])
            }
        }
        _ => (false, tokens),
    }
}

/// What `nobody` is once its negation has moved to the predicate.
fn negative_pronoun(name: &str, after_no: bool) -> Option<&'static str> {
    match name {
        "nobody" | "no-one" => Some("anyone"),
        "one" if after_no => Some("anyone"),
        "nothing" => Some("anything"),
        _ => None,
    }
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches(['$', '€', '£']).starts_with(|letter: char| letter.is_ascii_digit())
}

fn head(tokens: &[Token], determined: bool, spelling: Spelling) -> String {
    let lemma = |word| if spelling == Spelling::Ordinary { singular(word) } else { word };
    match tokens {
        [only] if let Some(pronoun) = closed_class::pronoun(only.text) => {
            return pronoun.to_owned();
        }
        // `Jobs` may be a man, but `Children` are children.
        [only] if only.capitalised && !morphology::is_irregular_plural(only.text) => {
            return only.text.to_owned();
        }
        [only] => return lemma(only.text).to_owned(),
        [first, of, rest @ ..]
            if closed_class::is_partitive(first.text) && of.text == "of" && !rest.is_empty() =>
        {
            return head(rest, true, spelling);
        }
        [first, rest @ ..]
            if is_pointer(first.text) || is_possessive(first.text) || is_quantifier(first.text) =>
        {
            return head(rest, true, spelling);
        }
        _ => {}
    }

    let whole = join(tokens);
    let is_name_part = |token: &Token| token.capitalised || is_number(token.text);
    let joins_names = |token: &Token| {
        matches!(token.text, "of" | "and" | "the" | "for" | "&" | "de" | "von" | "van")
    };
    let is_title = tokens[0].capitalised
        && tokens.iter().all(|token| is_name_part(token) || joins_names(token));
    // Lemmatising takes the capitals from names, and leaves common noun phrases their determiners.
    let lost_capitals = spelling == Spelling::Lemmatised
        && !determined
        && !tokens.iter().any(|token| is_preposition(token.text));
    if is_title || lost_capitals || is_listed_name(&whole) {
        return whole;
    }

    let ends_phrase = |pair: &[Token]| {
        let next = pair[1].text;
        pair[0].text.ends_with(',')
            || next.starts_with('(')
            || is_preposition(next)
            || closed_class::is_relative(next)
    };
    let phrase =
        &tokens[..tokens.windows(2).position(ends_phrase).map_or(tokens.len(), |at| at + 1)];
    let last = phrase[phrase.len() - 1];
    let noun = last.text.trim_end_matches([',', '.']);
    if phrase.len() > 1 && (is_number(noun) || noun.len() == 1) {
        // `iPhone 4` and `vitamin A` name one thing each.
        join(&phrase[phrase.len() - 2..])
    } else if phrase.len() > 1 && last.capitalised {
        let start = phrase.iter().rposition(|token| !is_name_part(token)).map_or(0, |at| at + 1);
        join(&phrase[start..])
    } else if is_uncapitalised_name(phrase, determined) || noun.is_empty() {
        join(phrase)
    } else {
        lemma(noun).to_owned()
    }
}

pub(crate) fn is_listed_name(text: &str) -> bool {
    Word::find(text)
        .is_some_and(|word| word.senses(Noun).next().is_some_and(|sense| sense.is_proper()))
}

/// In text without capitals, `steve jobs` is a name because `steve` is no common word.
fn is_uncapitalised_name(phrase: &[Token], determined: bool) -> bool {
    let is_common = |token: &Token| {
        let word = token.text.trim_end_matches([',', '.']);
        let is_proper_adjective =
            || Word::find(word).is_some_and(|word| word.senses(Adjective).next().is_some());
        [Noun, Verb, Adverb].iter().any(|&class| frequency(word, class) > 0)
            || is_number(word)
            || word.contains(['-', '\''])
            || is_proper_adjective()
            || singular(word) != word
            || (word.ends_with("ed") || word.ends_with("ing")) && morphology::is_known(word)
    };
    !determined && !phrase.iter().any(|token| token.capitalised) && !phrase.iter().all(is_common)
}
