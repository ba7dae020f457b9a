//! Facts from a table with a column each for the subject, the predicate and the object.

use super::columns::{Layout, parse_count};
use super::delimited::{Fields, NOT_UTF8, Record, Records, usual_width};
use super::{Batch, BrokenLines, FactReader, InputFormat, ReadOptions};
use crate::phrases::check_phrase;
use crate::{Error, Result, Triple};

/// After this many broken lines, a file that is mostly broken is not read to its end.
const PATIENCE: u64 = 100_000;

pub(super) struct TripleReader {
    records: Records,
    layout: Layout,
    /// The header's subject, predicate and object, to know it again where files were joined.
    header: Option<[String; 3]>,
    read: u64,
    broken: BrokenLines,
    /// The first line that is not UTF-8, and how many are not.
    undecoded: Option<(u64, u64)>,
}

impl TripleReader {
    pub fn new(mut records: Records, options: &ReadOptions) -> Result<TripleReader> {
        let rows = records.preview();
        let refuse = |cause| Error::at_line(&records.path, 1, cause);
        if let Some(format) = other_format(&rows) {
            return Err(refuse(format!(
                "this looks like {format}, which is not read; save the facts as TSV or CSV"
            )));
        }
        let layout = match Layout::of(&rows, options) {
            // An empty file, such as one shard of many, has no facts and no fault.
            Err(_) if rows.is_empty() => {
                Layout { triple: [0, 1, 2], count: None, width: 3, header: None }
            }
            layout => layout.map_err(refuse)?,
        };
        let is_declared = options.format.or(InputFormat::of(&records.path)).is_some();
        if layout.header.is_none() && !is_declared && records.delimiter != b'\t' && is_prose(&rows)
        {
            let cause =
                "this looks like prose, not triples; if it is a table, say --input-format csv";
            return Err(refuse(cause.to_owned()));
        }

        let header = layout.header.map(|at| {
            layout.triple.map(|column| rows[at].get(column).cloned().unwrap_or_default())
        });
        records.skip(layout.header.map_or(0, |at| at + 1))?;
        Ok(TripleReader {
            records,
            layout,
            header,
            read: 0,
            broken: BrokenLines::default(),
            undecoded: None,
        })
    }

    /// A row's fact and count, nothing for a comment or a repeated header, or what is wrong with it.
    #[inline]
    fn parse<'r>(&self, fields: Fields<'r>) -> Result<Option<([&'r str; 3], u32)>, String> {
        let triple = self.layout.triple.map(|column| fields.get(column));
        // A comment, or the rule under a Markdown table's header.
        if fields.get(0).starts_with("# ")
            || triple.iter().all(|phrase| phrase.trim_matches(':').starts_with("---"))
        {
            return Ok(None);
        }
        if fields.len() > self.layout.width {
            return Err(format!("the line has {} fields, more than the other lines", fields.len()));
        }
        if self.header.as_ref().is_some_and(|header| *header == triple) {
            return Ok(None);
        }
        for (role, phrase) in Triple::ROLES.into_iter().zip(triple) {
            check_phrase(role, phrase)?;
            if matches!(phrase, "NULL" | "NaN" | "N/A" | "#N/A" | "<NA>" | "\\N") {
                return Err(format!("the {role} is missing ({phrase})"));
            }
        }
        let count = match self.layout.count.map_or("", |column| fields.get(column)) {
            "" => 1,
            cell => parse_count(cell).ok_or_else(|| {
                format!("the field `{cell:.40}` is not a count (a positive whole number)")
            })?,
        };
        Ok(Some((triple, count)))
    }

    fn check_losses(&self) -> Result<()> {
        match self.undecoded {
            // More than the odd damaged line: the file is in another encoding.
            Some((line, count)) if 1000 * count > self.read => {
                Err(Error::at_line(&self.records.path, line, NOT_UTF8))
            }
            _ => self.broken.check(&self.records.path, self.read),
        }
    }
}

impl FactReader for TripleReader {
    fn next_batch(&mut self) -> Result<Option<Batch>> {
        let (mut batch, mut record) = (Batch::default(), Record::default());
        while batch.len() < Batch::FULL && self.records.read(&mut record)? {
            let line = u32::try_from(record.line).map_err(|_| {
                Error::at_line(
                    &self.records.path,
                    record.line,
                    "the file has too many lines; split it",
                )
            })?;
            let parsed = record.fields().map(|fields| self.parse(fields)).unwrap_or_else(|| {
                self.undecoded.get_or_insert((record.line, 0)).1 += 1;
                Err(NOT_UTF8.to_owned())
            });
            match parsed {
                Ok(None) => {}
                Ok(Some((triple, count))) => {
                    batch.push(triple, count, line);
                    self.read += 1;
                }
                Err(cause) => {
                    self.broken.add(record.line, cause);
                    if self.broken.count > PATIENCE.max(self.read) {
                        self.check_losses()?;
                    }
                }
            }
        }
        if batch.len() == 0 { self.check_losses().map(|()| None) } else { Ok(Some(batch)) }
    }

    fn broken_lines(&self) -> &BrokenLines {
        &self.broken
    }
}

/// What the rows are, if their commas belong to another notation.
fn other_format(rows: &[Vec<String>]) -> Option<&'static str> {
    let enclosed = |open, close| {
        let is_enclosed =
            |row: &&Vec<String>| row[0].starts_with(open) && row[row.len() - 1].ends_with(close);
        2 * rows.iter().filter(is_enclosed).count() > rows.len()
    };
    let starts_json = rows.first().is_some_and(|row| {
        matches!(row[0].as_str(), "[" | "{")
            || row[0].starts_with("[{")
            || row[0].starts_with("[[\"")
    });
    if starts_json || enclosed('{', '}') || enclosed('[', ']') {
        Some("JSON")
    } else {
        enclosed('(', ')').then_some("a list of tuples")
    }
}

/// Sentences vary in their commas and end in full stops, as rows do not.
fn is_prose(rows: &[Vec<String>]) -> bool {
    let (_, regular) = usual_width(rows, 3);
    let ends_sentence =
        |row: &&Vec<String>| row.last().is_some_and(|cell| cell.ends_with(['.', '!', '?']));
    10 * regular < 9 * rows.len() || 2 * rows.iter().filter(ends_sentence).count() > rows.len()
}
