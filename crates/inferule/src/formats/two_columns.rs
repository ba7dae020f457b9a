//! Short tables of pairs that a user writes: related predicates, and aliases.

use std::path::Path;

use super::Encoding;
use super::columns::{MAX_TITLE_ROWS, header_names};
use super::delimited::{ANY_DELIMITER, NOT_UTF8, Record, Records, usual_width};
use crate::phrases::check_phrase;
use crate::{Error, Result};

const HEADER_WORDS: &[&str] = &[
    "a",
    "b",
    "alias",
    "canonical",
    "entity",
    "first",
    "from",
    "hypothesis",
    "left",
    "name",
    "p",
    "predicate",
    "premise",
    "q",
    "related",
    "relation",
    "right",
    "second",
    "source",
    "synonym",
    "target",
    "to",
];

/// Every row's first two cells, each through `parse`. Any broken row is an error.
pub(crate) fn read_two_columns<T>(
    path: &Path,
    encoding: Option<Encoding>,
    parse: impl Fn(&str) -> Result<T>,
) -> Result<Vec<[T; 2]>> {
    let mut records = Records::open(path, encoding, ANY_DELIMITER, 2)?;
    let rows = records.preview();
    let is_header_word =
        |name: &String| HEADER_WORDS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit()));
    let first_pair = rows.iter().take(MAX_TITLE_ROWS).position(|row| row.len() > 1);
    if let Some(header) =
        first_pair.filter(|&at| header_names(&rows[at][..2]).iter().all(is_header_word))
    {
        records.skip(header + 1)?;
    }

    let width = usual_width(&rows, 2).0.max(2);
    let (mut pairs, mut record) = (Vec::new(), Record::default());
    while records.read(&mut record)? {
        let refuse = |cause: String| Error::at_line(path, record.line, cause);
        let fields = record.fields().ok_or_else(|| refuse(NOT_UTF8.to_owned()))?;
        if fields.get(0).starts_with('#') {
            continue;
        }
        // Further columns, such as a comment, are the user's own; a stray delimiter is not one.
        if !(2..=width).contains(&fields.len()) {
            return Err(refuse(format!("expected two columns, and found {}", fields.len())));
        }
        let cell = |column| {
            check_phrase("cell", fields.get(column)).map_err(refuse)?;
            parse(fields.get(column)).map_err(|error| refuse(error.to_string()))
        };
        pairs.push([cell(0)?, cell(1)?]);
    }
    Ok(pairs)
}
