//! Writes results as an aligned table, TSV, CSV, JSON Lines or Parquet.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;
use tabwriter::TabWriter;

use super::Cell;
use super::parquet::ParquetWriter;

crate::named_enum! {
    /// How results are written.
    pub enum OutputFormat("output format") {
        /// Aligned columns, for people.
        Table = "table",
        /// Tab-separated, with a header, one line to a row and no quoting.
        Tsv = "tsv",
        /// Comma-separated, with a header.
        Csv = "csv",
        /// One JSON object to a line.
        Jsonl = "jsonl",
        /// Apache Parquet.
        Parquet = "parquet",
    }
}

impl OutputFormat {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<OutputFormat> {
        match path.extension()?.to_str()? {
            "json" | "ndjson" => Some(OutputFormat::Jsonl),
            extension => extension.parse().ok(),
        }
    }
}

/// Writes rows as they come, except that an aligned table waits for its last.
pub struct TableWriter<W: Write + Send> {
    columns: Vec<String>,
    sink: Sink<W>,
}

enum Sink<W: Write + Send> {
    Table(TabWriter<W>),
    Tsv(W),
    Csv(Box<csv::Writer<W>>),
    Jsonl(W),
    Parquet(Box<ParquetWriter<W>>),
}

impl<W: Write + Send> TableWriter<W> {
    /// Starts a table, and writes its header if the format has one.
    pub fn new(output: W, format: OutputFormat, columns: &[&str]) -> io::Result<Self> {
        let names: Vec<String> = columns.iter().map(|&name| name.to_owned()).collect();
        let sink = match format {
            OutputFormat::Table => Sink::Table(TabWriter::new(output)),
            OutputFormat::Tsv => Sink::Tsv(output),
            OutputFormat::Csv => Sink::Csv(Box::new(csv::Writer::from_writer(output))),
            OutputFormat::Jsonl => Sink::Jsonl(output),
            OutputFormat::Parquet => {
                Sink::Parquet(Box::new(ParquetWriter::new(output, names.clone())))
            }
        };
        let mut writer = TableWriter { columns: names, sink };
        if !matches!(format, OutputFormat::Jsonl | OutputFormat::Parquet) {
            writer.row(columns.iter().map(|&name| name.into()))?;
        }
        Ok(writer)
    }

    /// Writes one cell for each column.
    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        let cells = cells.into_iter();
        match &mut self.sink {
            Sink::Table(output) => write_aligned(output, cells.collect()),
            Sink::Parquet(output) => output.row(cells),
            Sink::Tsv(output) => write_line(output, cells.map(Cell::for_spreadsheets)),
            Sink::Csv(output) => {
                let written =
                    output.write_record(cells.map(|cell| cell.for_spreadsheets().into_owned()));
                written.map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    kind => io::Error::other(format!("{kind:?}")),
                })
            }
            Sink::Jsonl(output) => {
                let object = self.columns.iter().cloned().zip(cells.map(Cell::into_json));
                writeln!(output, "{}", Value::Object(object.collect()))
            }
        }
    }

    /// Writes out whatever is still held.
    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::Table(mut output) => output.flush(),
            Sink::Csv(mut output) => output.flush(),
            Sink::Parquet(output) => output.finish(),
            Sink::Tsv(mut output) | Sink::Jsonl(mut output) => output.flush(),
        }
    }
}

/// Writes a row over as many lines as its longest list has items.
fn write_aligned(output: &mut impl Write, cells: Vec<Cell>) -> io::Result<()> {
    let height =
        cells.iter().map(|cell| if let Cell::List(items) = cell { items.len() } else { 1 }).max();
    (0..height.unwrap_or(1).max(1)).try_for_each(|line| {
        let texts = cells.iter().map(|cell| match cell {
            Cell::List(items) => items.get(line).map_or("", String::as_str).into(),
            _ if line > 0 => "".into(),
            cell => cell.clone().for_people(),
        });
        write_line(output, texts)
    })
}

/// Writes a tab-separated line. Control characters would split it, or drive a terminal, so they
/// are spelled out: `\n`, `\u{1b}`.
fn write_line<'a>(
    output: &mut impl Write,
    cells: impl Iterator<Item = Cow<'a, str>>,
) -> io::Result<()> {
    for (column, cell) in cells.enumerate() {
        if column > 0 {
            output.write_all(b"\t")?;
        }
        if !cell.contains(char::is_control) {
            output.write_all(cell.as_bytes())?;
            continue;
        }
        for letter in cell.chars() {
            match letter.is_control() {
                true => write!(output, "{}", letter.escape_default())?,
                false => write!(output, "{letter}")?,
            }
        }
    }
    output.write_all(b"\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::cell::unguard;

    fn written(format: OutputFormat, text: &str) -> String {
        let mut output = Vec::new();
        let mut table = TableWriter::new(&mut output, format, &["name", "score", "other"]).unwrap();
        table.row([text.into(), Cell::from(-0.25), Cell::Empty]).unwrap();
        table.finish().unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn text_stays_text_in_every_format() {
        let text = "=1+\"a\"\t\n\x1b";
        assert_eq!(
            written(OutputFormat::Tsv, text),
            "name\tscore\tother\n'=1+\"a\"\\t\\n\\u{1b}\t-0.25\t\n"
        );
        assert_eq!(
            written(OutputFormat::Csv, text),
            "name,score,other\n\"'=1+\"\"a\"\"\t\n\x1b\",-0.25,\n"
        );
        let expected = r#"{"name":"=1+\"a\"\t\n\u001b","score":-0.25,"other":null}"#;
        assert_eq!(written(OutputFormat::Jsonl, text).trim_end(), expected);
        assert!(!written(OutputFormat::Table, text).contains(['\t', '\x1b']));
    }

    #[test]
    fn a_guarded_field_reads_back_as_it_was() {
        for text in ["=cmd()", "'=cmd()", "@home", "'tis", "-5", "-"] {
            assert_eq!(unguard(&Cell::from(text).for_spreadsheets()), text);
        }
    }
}
