//! The stored facts, each in every wording that the corpus gave it.

use std::fmt;
use std::path::PathBuf;

use bytemuck::{Pod, Zeroable};
use inferule_english::{Fact, Modifier, Predicate, Spelling, noun_phrase};

use super::{Model, Node, WordId, sections};
use crate::{Result, Triple};

/// One wording of one fact. The phrases are indexes into the tables of wordings.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Statement {
    pub subject: u32,
    pub predicate: u32,
    pub object: u32,
    pub count: u32,
    /// The line that first had it, counted through all the source files.
    pub position: u32,
}

/// Two named things: 30 bits of a hash that ignores their order, and a bit for each order in which
/// a predicate is said of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ArgumentPair(u32);

impl ArgumentPair {
    pub fn new([x, y]: [u32; 2]) -> ArgumentPair {
        let hash = xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[x.min(y), x.max(y)])) as u32;
        ArgumentPair(hash << 2 | if x < y { 1 } else { 2 })
    }

    #[inline]
    pub fn unordered(self) -> u32 {
        self.0 >> 2
    }

    /// Takes in the orders of another, if it is of the same two things.
    pub fn absorb(&mut self, other: ArgumentPair) -> bool {
        let is_same = self.unordered() == other.unordered();
        self.0 |= if is_same { other.0 } else { 0 };
        is_same
    }

    /// Whether the two have an order in common, and whether they have opposite ones.
    pub fn meets(self, other: ArgumentPair) -> (bool, bool) {
        (self.0 & other.0 & 3 != 0, self.0 & (other.0 << 1 & 2 | other.0 >> 1 & 1) != 0)
    }
}

/// A stored fact of some node, ready to be said with another predicate.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    /// What stands in slots X and Y, as noun phrases.
    pub phrases: [String; 2],
    /// Their heads, where the graph has them.
    pub words: [Option<WordId>; 2],
    pub has_pronoun: bool,
    pub statement: Statement,
}

/// A fact as the corpus has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Citation {
    pub fact: Triple,
    pub file: PathBuf,
    pub line: u32,
}

impl Model {
    /// The facts of a node, in either voice: all of them, or `limit` at even steps.
    pub(crate) fn examples(&self, node: Node, limit: usize) -> Result<Vec<Example>> {
        let form = self.form(node.predicate())?;
        let active = form.active();
        let is_reversed = node.is_swapped() != active.is_some();
        let number = self.file.strings(&sections::FORMS)?.find(active.unwrap_or(form).as_str())?;
        let statements = self.file.lists(&sections::STATEMENTS)?;
        let span = statements.span(number.ok_or_else(|| self.file.damaged())?)?;

        let example = |at| {
            let statement = statements.items().get(at)?;
            let [subject, predicate, object] = self.wording(&statement)?;
            let fact = Fact::new(subject, predicate, object, self.spelling());
            let mut sides = [(subject, fact.x), (object, fact.y)];
            if is_reversed != fact.predicate.active().is_some() {
                sides.reverse();
            }
            let mut words = [None; 2];
            for (word, (_, argument)) in words.iter_mut().zip(&mut sides) {
                self.apply_alias(argument)?;
                *word = self.find_word(&argument.head)?;
            }
            let has_pronoun = sides.iter().any(|(_, argument)| argument.is_pronoun());
            let phrases = sides.map(|(written, argument)| {
                // A preposition or a `no` has gone to the predicate.
                let text =
                    if argument.modifier == Modifier::default() { written } else { &argument.name };
                if self.spelling() == Spelling::Lemmatised {
                    noun_phrase(text)
                } else {
                    text.to_owned()
                }
            });
            Ok(Example { phrases, words, has_pronoun, statement })
        };
        span.clone().step_by(span.len().div_ceil(limit).max(1)).map(example).collect()
    }

    /// What an active predicate is said of. Pronouns are left out, since they name nothing.
    pub(crate) fn argument_pairs(&self, predicate: &Predicate) -> Result<&[ArgumentPair]> {
        let form = self.file.strings(&sections::FORMS)?.find(predicate.as_str())?;
        form.map_or(Ok(&[]), |form| self.file.lists(&sections::ARGUMENT_PAIRS)?.get(form))
    }

    /// Each statement as written, with its file and line.
    pub(crate) fn cite(
        &self,
        statements: impl Iterator<Item = Statement>,
    ) -> Result<Vec<Citation>> {
        let sources = self.sources()?;
        let cite = |statement: Statement| {
            let mut line = statement.position;
            for source in &sources {
                if line <= source.last_line {
                    return Ok(Citation {
                        fact: Triple::new(self.wording(&statement)?)?,
                        file: source.path.clone(),
                        line,
                    });
                }
                line -= source.last_line;
            }
            Err(self.file.damaged())
        };
        statements.map(cite).collect()
    }

    fn wording(&self, statement: &Statement) -> Result<[&str; 3]> {
        let (arguments, predicates) = (
            self.file.strings(&sections::ARGUMENT_WORDINGS)?,
            self.file.strings(&sections::PREDICATE_WORDINGS)?,
        );
        Ok([
            arguments.get(statement.subject as usize)?,
            predicates.get(statement.predicate as usize)?,
            arguments.get(statement.object as usize)?,
        ])
    }

    fn spelling(&self) -> Spelling {
        self.summary.settings.spelling()
    }
}

impl fmt::Display for Citation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({}:{})", self.fact, self.file.display(), self.line)
    }
}
