//! Facts and predicates as people type them.

use std::fmt;
use std::str::FromStr;

use inferule_english::{Fact, Predicate, Spelling};

use crate::{Error, Result};

/// The longest subject, predicate or object, in bytes.
pub(crate) const MAX_PHRASE_BYTES: usize = 10_000;

/// Says what is wrong with the text of a subject, predicate or object, if anything.
pub(crate) fn check_phrase(role: &str, text: &str) -> Result<(), String> {
    match text.len() {
        0 => Err(format!("the {role} is empty")),
        1..=MAX_PHRASE_BYTES => Ok(()),
        length => Err(format!("the {role} has {length} bytes; the limit is {MAX_PHRASE_BYTES}")),
    }
}

/// A subject, a predicate and an object, as written. It parses from `a | p | b`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Triple([String; 3]);

impl Triple {
    /// The names of its three parts.
    pub const ROLES: [&str; 3] = ["subject", "predicate", "object"];

    /// Takes three phrases, none of them empty or past the length limit.
    pub fn new(parts: [&str; 3]) -> Result<Triple> {
        let parts = parts.map(str::trim);
        for (role, text) in Triple::ROLES.into_iter().zip(parts) {
            check_phrase(role, text).map_err(Error::Invalid)?;
        }
        Ok(Triple(parts.map(str::to_owned)))
    }

    /// The subject, the predicate and the object.
    pub fn parts(&self) -> [&str; 3] {
        self.0.each_ref().map(String::as_str)
    }

    /// Its normal form. Whatever the corpus was, a query is ordinary English.
    pub(crate) fn normalise(&self) -> Fact {
        let [subject, predicate, object] = self.parts();
        Fact::new(subject, predicate, object, Spelling::Ordinary)
    }
}

impl FromStr for Triple {
    type Err = Error;

    fn from_str(text: &str) -> Result<Triple> {
        let parts: Vec<&str> = text.split('|').collect();
        Triple::new(parts.try_into().map_err(|_| {
            Error::Invalid(
                "a fact has three parts, as in \"Google | acquired | YouTube\"".to_owned(),
            )
        })?)
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.join(" | "))
    }
}

/// A predicate between its slots: `X acquire Y`, or swapped, `Y be bought by X`.
/// Written without slots, it is not swapped.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Pattern {
    pub(crate) wording: String,
    pub(crate) swapped: bool,
}

impl Pattern {
    /// The fact that it makes of what stands in slots X and Y.
    pub(crate) fn about(&self, [x, y]: &[String; 2]) -> Result<Triple> {
        Triple::new(if self.swapped { [y, &self.wording, x] } else { [x, &self.wording, y] })
    }

    /// The same, in no tense.
    pub(crate) fn timeless(&self) -> Pattern {
        Pattern { wording: self.predicate().wording(), swapped: self.swapped }
    }

    pub(crate) fn predicate(&self) -> Predicate {
        Predicate::new(&self.wording, Spelling::Ordinary)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Pattern> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (wording, swapped) = match &words[..] {
            ["X" | "x", wording @ .., "Y" | "y"] => (wording, false),
            ["Y" | "y", wording @ .., "X" | "x"] => (wording, true),
            ["X" | "Y", ..] | [.., "X" | "Y"] => {
                let cause = "a predicate stands between X and Y, as in \"X acquire Y\"";
                return Err(Error::Invalid(cause.to_owned()));
            }
            wording => (wording, false),
        };
        let wording = wording.join(" ");
        check_phrase("predicate", &wording).map_err(Error::Invalid)?;
        Ok(Pattern { wording, swapped })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (first, second) = if self.swapped { ('Y', 'X') } else { ('X', 'Y') };
        write!(formatter, "{first} {} {second}", self.wording)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_has_both_slots_or_neither() {
        let shown = |text: &str| text.parse::<Pattern>().ok().map(|pattern| pattern.to_string());
        assert_eq!(shown(" take  over").unwrap(), "X take over Y");
        assert_eq!(shown("y belongs to x").unwrap(), "Y belongs to X");
        assert_eq!(["X acquire", "X acquire X", "X Y", ""].map(shown), [const { None }; 4]);
    }

    #[test]
    fn a_triple_has_three_parts_within_the_limit() {
        assert_eq!("a|p | b ".parse::<Triple>().unwrap().parts(), ["a", "p", "b"]);
        for text in ["a | p", "a | | b", "a | p | b | c", &format!("a|p|{}", "b ".repeat(6000))] {
            assert!(text.parse::<Triple>().is_err());
        }
    }
}
