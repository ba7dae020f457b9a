//! Tables of premises and hypotheses, perhaps labelled.

use std::path::{Path, PathBuf};

use super::Encoding;
use super::columns::{MAX_TITLE_ROWS, header_name, header_names, position};
use super::delimited::{ANY_DELIMITER, NOT_UTF8, Record, Records};
use crate::{Error, Result, Triple};

/// A fact, and one that it may imply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Pair {
    pub premise: Triple,
    pub hypothesis: Triple,
}

/// A file of pairs, with every cell kept.
#[derive(Debug)]
pub struct PairsFile {
    /// Where it was read from.
    pub path: PathBuf,
    /// The columns' names.
    pub header: Vec<String>,
    /// Each row's cells, as many as the header has.
    pub rows: Vec<Vec<String>>,
    /// Each row's pair.
    pub pairs: Vec<Pair>,
    lines: Vec<u64>,
}

impl PairsFile {
    /// The columns that a file must have, in any order. Without a header they come first, in this
    /// order, and then the label.
    pub const COLUMNS: [&str; 6] =
        ["premise_x", "premise", "premise_y", "hypothesis_x", "hypothesis", "hypothesis_y"];

    /// Reads all of a file. Results are matched to its rows, so no broken row is skipped.
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<PairsFile> {
        let mut records = Records::open(path, encoding, ANY_DELIMITER, PairsFile::COLUMNS.len())?;
        let (header, columns) = read_header(&mut records)?;
        let mut file = PairsFile {
            path: path.to_owned(),
            header,
            rows: Vec::new(),
            pairs: Vec::new(),
            lines: Vec::new(),
        };
        let mut record = Record::default();
        while records.read(&mut record)? {
            let refuse = |cause: String| Error::at_line(path, record.line, cause);
            let fields = record.fields().ok_or_else(|| refuse(NOT_UTF8.to_owned()))?;
            if fields.len() > file.header.len() {
                return Err(refuse(format!(
                    "the line has {} fields, but the table has {} columns",
                    fields.len(),
                    file.header.len()
                )));
            }
            let row: Vec<String> =
                (0..file.header.len()).map(|column| fields.get(column).to_owned()).collect();
            if row == file.header {
                continue;
            }
            let triple = |side: &str, first: usize| {
                Triple::new([0, 1, 2].map(|part| fields.get(columns[first + part])))
                    .map_err(|error| refuse(format!("in the {side}, {error}")))
            };
            file.pairs.push(Pair {
                premise: triple("premise", 0)?,
                hypothesis: triple("hypothesis", 3)?,
            });
            file.rows.push(row);
            file.lines.push(record.line);
        }
        Ok(file)
    }

    /// Whether each row's premise implies its hypothesis, from the column `label`.
    pub fn labels(&self) -> Result<Vec<bool>> {
        let column = position(&header_names(&self.header), "label")
            .ok_or_else(|| Error::in_file(&self.path, "there is no `label` column"))?;
        let label = |(row, &line): (&Vec<String>, &u64)| {
            let cell = row[column].to_lowercase();
            match (cell.as_str(), cell.parse()) {
                ("true" | "yes" | "y", _) | (_, Ok(1.0)) => Ok(true),
                ("false" | "no" | "n", _) | (_, Ok(0.0)) => Ok(false),
                _ => Err(Error::at_line(
                    &self.path,
                    line,
                    format!("the label `{cell:.40}` is neither 1 nor 0"),
                )),
            }
        };
        self.rows.iter().zip(&self.lines).map(label).collect()
    }
}

impl FromIterator<Pair> for PairsFile {
    /// A table of just the pairs' own columns.
    fn from_iter<Pairs: IntoIterator<Item = Pair>>(pairs: Pairs) -> PairsFile {
        let pairs = Vec::from_iter(pairs);
        let cells = |pair: &Pair| {
            [pair.premise.parts(), pair.hypothesis.parts()]
                .concat()
                .into_iter()
                .map(str::to_owned)
                .collect()
        };
        PairsFile {
            path: PathBuf::new(),
            header: PairsFile::COLUMNS.map(str::to_owned).to_vec(),
            rows: pairs.iter().map(cells).collect(),
            lines: (1..=pairs.len() as u64).collect(),
            pairs,
        }
    }
}

/// The columns' names, and where [`PairsFile::COLUMNS`] are among them.
fn read_header(records: &mut Records) -> Result<(Vec<String>, Vec<usize>)> {
    let rows = records.preview();
    for (at, row) in rows.iter().enumerate().take(MAX_TITLE_ROWS) {
        let names = header_names(row);
        let found = PairsFile::COLUMNS.map(|column| position(&names, &header_name(column)));
        if let Some(columns) = found.iter().copied().collect() {
            records.skip(at + 1)?;
            return Ok((row.clone(), columns));
        }
        if found.iter().flatten().count() >= 2 {
            let missing = PairsFile::COLUMNS.iter().zip(found).filter(|(_, found)| found.is_none());
            let missing: Vec<&str> = missing.map(|(&column, _)| column).collect();
            return Err(Error::in_file(
                &records.path,
                format!("the header lacks {}", missing.join(", ")),
            ));
        }
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let names = PairsFile::COLUMNS.iter().chain(&["label", "class"]);
    if !(PairsFile::COLUMNS.len()..=names.clone().count()).contains(&width) {
        let cause = format!("expected the columns {}", PairsFile::COLUMNS.join(", "));
        return Err(Error::at_line(&records.path, 1, cause));
    }
    Ok((
        names.take(width).map(|&name| name.to_owned()).collect(),
        (0..PairsFile::COLUMNS.len()).collect(),
    ))
}
