//! What every reader of facts produces.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::packed::Strings;
use crate::{Error, Result};

/// A source of facts, read a batch at a time.
pub(crate) trait FactReader: Send {
    /// The next facts, or `None` at the end.
    fn next_batch(&mut self) -> Result<Option<Batch>>;

    /// The lines passed over so far.
    fn broken_lines(&self) -> &BrokenLines;
}

/// Facts as written, with their counts and lines.
#[derive(Default)]
pub(crate) struct Batch {
    /// A subject, a predicate and an object for each fact.
    pub phrases: Strings,
    pub counts: Vec<u32>,
    pub lines: Vec<u32>,
}

impl Batch {
    /// Enough facts to be worth handing to a thread, and few enough to stay in its cache.
    pub const FULL: usize = 16_384;

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn push(&mut self, triple: [&str; 3], count: u32, line: u32) {
        triple.into_iter().for_each(|phrase| self.phrases.push(phrase));
        self.counts.push(count);
        self.lines.push(line);
    }
}

/// The lines of one file that held no readable fact.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BrokenLines {
    /// How many there were.
    pub count: u64,
    /// The first few, each with its cause.
    pub first: Vec<(u64, String)>,
}

impl BrokenLines {
    const SHOWN: usize = 5;

    pub(super) fn add(&mut self, line: u64, cause: String) {
        self.count += 1;
        if self.first.len() < BrokenLines::SHOWN {
            self.first.push((line, cause));
        }
    }

    /// Refuses a file in which they are more than a few beside the `read` good ones.
    pub(super) fn check(&self, path: &Path, read: u64) -> Result<()> {
        let lines = self.count + read;
        match self.first.first() {
            Some((line, cause))
                if 2 * self.count >= lines || (self.count > 20 && 10 * self.count > lines) =>
            {
                let summary =
                    format!("{} of {lines} lines are unreadable, too many to skip", self.count);
                Err(Error::at_line(path, *line, format!("{cause} ({summary})")))
            }
            _ => Ok(()),
        }
    }
}
