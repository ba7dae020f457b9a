//! Writes results as an aligned table, TSV, CSV or JSON Lines.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use serde_json::Value;
use tabwriter::TabWriter;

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

/// One value of a row.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Count(u64),
    Number(f64),
    /// Nothing is known: an empty field, or `null`.
    Empty,
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Cell::Text(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Cell::Text(text.into())
    }
}

impl From<u64> for Cell<'_> {
    fn from(count: u64) -> Self {
        Cell::Count(count)
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        // Adding zero turns -0 into 0.
        Cell::Number(number + 0.0)
    }
}

impl<'a, T: Into<Cell<'a>>> From<Option<T>> for Cell<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Cell::Empty, T::into)
    }
}

/// Writes rows as they come, except that an aligned table waits for its last.
pub struct TableWriter<W: Write> {
    columns: Vec<String>,
    sink: Sink<W>,
}

enum Sink<W: Write> {
    Table(TabWriter<W>),
    Tsv(W),
    Csv(Box<csv::Writer<W>>),
    Jsonl(W),
}

impl<W: Write> TableWriter<W> {
    /// Starts a table, and writes its header if the format has one.
    pub fn new(output: W, format: OutputFormat, columns: &[&str]) -> io::Result<Self> {
        let sink = match format {
            OutputFormat::Table => Sink::Table(TabWriter::new(output)),
            OutputFormat::Tsv => Sink::Tsv(output),
            OutputFormat::Csv => Sink::Csv(Box::new(csv::Writer::from_writer(output))),
            OutputFormat::Jsonl => Sink::Jsonl(output),
        };
        let mut writer =
            TableWriter { columns: columns.iter().map(|&name| name.to_owned()).collect(), sink };
        if format != OutputFormat::Jsonl {
            writer.row(columns.iter().map(|&name| name.into()))?;
        }
        Ok(writer)
    }

    /// Writes one cell for each column.
    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> io::Result<()> {
        let cells = cells.into_iter();
        match &mut self.sink {
            Sink::Table(output) => write_line(output, cells.map(Cell::for_people)),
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
            Sink::Tsv(mut output) | Sink::Jsonl(mut output) => output.flush(),
        }
    }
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

impl<'a> Cell<'a> {
    fn for_people(self) -> Cow<'a, str> {
        match self {
            Cell::Text(text) => text,
            Cell::Count(count) => count.to_string().into(),
            Cell::Number(number) if number != 0.0 && number.abs() < 0.001 => {
                format!("{number:.2e}").into()
            }
            Cell::Number(number) => format!("{number:.4}").into(),
            Cell::Empty => "".into(),
        }
    }

    fn for_spreadsheets(self) -> Cow<'a, str> {
        match self {
            Cell::Text(text) if is_formula(&text) => format!("'{text}").into(),
            Cell::Number(number) => (number as f32).to_string().into(),
            other => other.for_people(),
        }
    }

    fn into_json(self) -> Value {
        match self {
            Cell::Text(text) => text.into(),
            Cell::Count(count) => count.into(),
            number @ Cell::Number(_) => number.for_spreadsheets().parse::<f64>().ok().into(),
            Cell::Empty => Value::Null,
        }
    }
}

/// Whether a spreadsheet would run the text, once any guarding apostrophes were gone.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    text.len() > 1 && text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err()
}

/// Undoes the apostrophe that keeps a spreadsheet from running a field.
#[inline]
pub(super) fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}

#[cfg(test)]
mod tests {
    use super::*;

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
