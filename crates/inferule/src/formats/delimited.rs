//! Splits TSV and CSV into records.
//!
//! Corpora of triples are rarely quoted and often hold a stray `"`, on which a CSV library would
//! swallow the lines that follow. Here a quote counts only where it properly encloses a field.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::input::{self, Encoding, Stream};
use crate::{Error, Result};

/// In order of preference.
pub(super) const ANY_DELIMITER: &[u8] = b"\t,;|";

/// The longest record, in bytes.
const MAX_RECORD_BYTES: usize = 1 << 20;
const PREVIEW_RECORDS: usize = 200;

/// One row's fields, unquoted.
#[derive(Default)]
pub(super) struct Record {
    /// The line that it starts on, from 1.
    pub line: u64,
    bytes: Vec<u8>,
    fields: Vec<Range<usize>>,
}

/// The fields of a record that is valid text.
#[derive(Clone, Copy)]
pub(super) struct Fields<'r> {
    text: &'r str,
    fields: &'r [Range<usize>],
}

impl Record {
    pub fn fields(&self) -> Option<Fields<'_>> {
        Some(Fields { text: str::from_utf8(&self.bytes).ok()?, fields: &self.fields })
    }

    /// Its fields, with anything that is not text replaced.
    pub fn lossy_fields(&self) -> Vec<String> {
        let field = |range: &Range<usize>| {
            String::from_utf8_lossy(&self.bytes[range.clone()]).trim().to_owned()
        };
        self.fields.iter().map(field).collect()
    }
}

impl<'r> Fields<'r> {
    /// The number of fields, up to the last that is not empty.
    pub fn len(self) -> usize {
        self.fields.len()
    }

    /// A field without the space around it. One past the end is empty.
    #[inline]
    pub fn get(self, column: usize) -> &'r str {
        let field = self.fields.get(column).map_or("", |range| self.text[range.clone()].trim());
        super::cell::unguard(field)
    }
}

pub(super) const NOT_UTF8: &str =
    "the text is not UTF-8; name its encoding, as in --encoding windows-1252";

/// The records of a file, less the blank ones.
pub(super) struct Records {
    pub path: PathBuf,
    pub delimiter: u8,
    stream: Option<Stream>,
    buffer: Vec<u8>,
    position: usize,
    line: u64,
}

impl Records {
    /// Opens a file with whichever of `delimiters` most often gives it one width of `min_width` or more.
    pub fn open(
        path: &Path,
        encoding: Option<Encoding>,
        delimiters: &[u8],
        min_width: usize,
    ) -> Result<Records> {
        let stream = Some(input::open_text(path, encoding)?);
        let mut records = Records {
            path: path.to_owned(),
            delimiter: delimiters[0],
            stream,
            buffer: Vec::new(),
            position: 0,
            line: 1,
        };
        records.refill()?;
        let start = &records.buffer[..records.buffer.len().min(1024)];
        if start.iter().filter(|&&byte| byte == 0).count() > start.len() / 100 {
            let cause =
                "this is not text, or it is UTF-16 with no byte-order mark (--encoding utf-16le)";
            return Err(Error::in_file(path, cause));
        }

        let mut best = (0, delimiters[0]);
        for &delimiter in delimiters {
            records.delimiter = delimiter;
            let (width, mut rows) = usual_width(&records.preview(), min_width);
            // Text is full of commas but seldom holds a tab, so a tab is stronger evidence.
            rows *= if delimiter == b'\t' { 2 } else { 1 };
            if width >= min_width && rows > best.0 {
                best = (rows, delimiter);
            }
        }
        records.delimiter = best.1;
        Ok(records)
    }

    /// The next records' fields, which stay unread.
    pub fn preview(&self) -> Vec<Vec<String>> {
        let (mut rest, mut record) = (&self.buffer[self.position..], Record::default());
        let mut rows = Vec::new();
        while !rest.is_empty() && rows.len() < PREVIEW_RECORDS {
            rest = &rest[split(rest, self.delimiter, &mut record).bytes..];
            rows.extend((!record.fields.is_empty()).then(|| record.lossy_fields()));
        }
        rows
    }

    /// Reads the next record into `record`, and says whether there was one.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            if self.stream.is_some() && self.buffer.len() - self.position <= MAX_RECORD_BYTES {
                self.refill()?;
            }
            if self.position == self.buffer.len() {
                return Ok(false);
            }
            let taken = split(&self.buffer[self.position..], self.delimiter, record);
            if taken.bytes > MAX_RECORD_BYTES {
                return Err(Error::at_line(
                    &self.path,
                    self.line,
                    "the line is longer than the limit of 1 MiB",
                ));
            }
            record.line = self.line;
            self.position += taken.bytes;
            self.line += taken.lines;
            if !record.fields.is_empty() {
                return Ok(true);
            }
        }
    }

    /// Passes over a title and a header.
    pub fn skip(&mut self, records: usize) -> Result<()> {
        (0..records).try_for_each(|_| self.read(&mut Record::default()).map(drop))
    }

    /// Makes the buffer hold more than any one record, or all that is left.
    fn refill(&mut self) -> Result<()> {
        let Some(stream) = &mut self.stream else { return Ok(()) };
        self.buffer.drain(..self.position);
        self.position = 0;
        let wanted = 4 * MAX_RECORD_BYTES;
        let read = stream
            .take(wanted as u64)
            .read_to_end(&mut self.buffer)
            .map_err(Error::io(&self.path))?;
        if read < wanted {
            self.stream = None;
        }
        Ok(())
    }
}

/// The commonest width of `min_width` or more (the least, on a tie), and how many rows have it.
pub(super) fn usual_width(rows: &[Vec<String>], min_width: usize) -> (usize, usize) {
    let mut widths: Vec<usize> =
        rows.iter().map(Vec::len).filter(|&width| width >= min_width).collect();
    widths.sort_unstable();
    let runs = widths.chunk_by(usize::eq).map(|run| (run[0], run.len()));
    runs.rev().max_by_key(|&(_, rows)| rows).unwrap_or((0, 0))
}

struct Taken {
    bytes: usize,
    lines: u64,
}

/// Splits off the first record of `text`.
#[inline]
fn split(text: &[u8], delimiter: u8, record: &mut Record) -> Taken {
    record.bytes.clear();
    record.fields.clear();
    let (mut position, mut lines) = (0, 1);
    loop {
        let (rest, start) = (&text[position..], record.bytes.len());
        if let Some((inside, length)) = quoted_field(rest, delimiter) {
            lines += memchr::memchr_iter(b'\n', inside).count() as u64;
            let mut after_quote = false;
            record.bytes.extend(inside.iter().filter(|&&byte| {
                after_quote = byte == b'"' && !after_quote;
                !after_quote
            }));
            position += length;
        } else {
            let length = memchr::memchr3(delimiter, b'\n', b'\r', rest).unwrap_or(rest.len());
            record.bytes.extend_from_slice(&rest[..length]);
            position += length;
        }
        record.fields.push(start..record.bytes.len());
        // Keeps the pieces of a character cut by a delimiter from passing as whole.
        record.bytes.push(b' ');
        match &text[position..] {
            [] => break,
            [next, ..] if *next == delimiter => position += 1,
            end => {
                position += if end.starts_with(b"\r\n") { 2 } else { 1 };
                break;
            }
        }
    }
    while record
        .fields
        .pop_if(|field| record.bytes[field.clone()].trim_ascii().is_empty())
        .is_some()
    {}
    Taken { bytes: position, lines }
}

/// What stands between the quotes of the field that starts `text`, and the field's length.
#[inline]
fn quoted_field(text: &[u8], delimiter: u8) -> Option<(&[u8], usize)> {
    let spaces = |text: &[u8]| text.iter().take_while(|&&byte| byte == b' ').count();
    let opening = spaces(text);
    let body = text[opening..].strip_prefix(b"\"")?;
    let body = &body[..body.len().min(MAX_RECORD_BYTES)];
    let mut closing = memchr::memchr(b'"', body)?;
    while body.get(closing + 1) == Some(&b'"') {
        closing += 2 + memchr::memchr(b'"', &body[closing + 2..])?;
    }
    let (inside, after) = (&body[..closing], &body[closing + 1..]);
    let padding = spaces(after);
    let ends_field =
        after.get(padding).is_none_or(|&next| [delimiter, b'\n', b'\r'].contains(&next));
    (ends_field && !(delimiter == b'\t' && joins_columns(inside)))
        .then_some((inside, opening + closing + 2 + padding))
}

/// Two stray quotes in a TSV enclose whole rows or a fact's three columns, as no one field does.
fn joins_columns(inside: &[u8]) -> bool {
    let tabs = memchr::memchr_iter(b'\t', inside).count();
    tabs >= 2 || (tabs == 1 && inside.contains(&b'\n'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn rows(text: &str, delimiter: u8) -> Vec<Vec<String>> {
        let buffer = text.as_bytes().to_vec();
        Records { path: PathBuf::new(), delimiter, stream: None, buffer, position: 0, line: 1 }
            .preview()
    }

    #[test]
    fn a_stray_quote_is_text() {
        let text = "\"Weird\tis\ta song\nit\tmeasures\t12\"\n\"a\" b\tis\t\"c\n";
        let expected =
            [["\"Weird", "is", "a song"], ["it", "measures", "12\""], ["\"a\" b", "is", "\"c"]];
        assert_eq!(rows(text, b'\t'), expected);
    }

    #[test]
    fn any_line_ending_and_padding_will_do() {
        assert_eq!(
            rows("a, \"b, c\" ,d,,\r\n,,\r\n\ne,f\rg", b','),
            [vec!["a", "b, c", "d"], vec!["e", "f"], vec!["g"]]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn what_a_csv_library_writes_is_read_back(
            written in prop::collection::vec(prop::collection::vec("[a\",é]([a\",;\n é]{0,5}[a\",])?", 3), 1..6),
            delimiter in prop::sample::select(ANY_DELIMITER),
        ) {
            let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
            written.iter().for_each(|row| writer.write_record(row).unwrap());
            let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            prop_assert_eq!(rows(&text, delimiter), written);
        }
    }
}
