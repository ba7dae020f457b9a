//! Which columns of a table hold the subject, predicate, object and count.

use std::str::FromStr;

use super::ReadOptions;
use super::delimited::usual_width;
use crate::{Error, Result};

/// A header may stand below this many lines of title.
pub(super) const MAX_TITLE_ROWS: usize = 10;

/// The usual names of each role, the least ambiguous first, as [`header_name`] spells them.
const NAMES: [&str; 4] = [
    "subject subj subjectlabel head headentity sourceentity sourcenode arg1 argument1 entity1 node1 \
     source src from startid start s h x",
    "predicate relation relationship relationtype relationshiptype predicatelabel propertylabel \
     pred rel verb property edge type label p r",
    "object obj objectlabel tail tailentity targetentity targetnode arg2 argument2 entity2 node2 \
     target dst to endid end o t y",
    "count frequency freq occurrences n",
];

/// Names for the middle of three columns that no fact has as its predicate. `typer` is Cypher's `type(r)`.
const MIDDLE_NAMES: &str = "predicate relation relationship attribute interaction typer prädikat";

const REMEDY: &str = "say which hold the subject, predicate and object with --columns, \
    by name (--columns source,description,target) or by number (--columns 1,2,3)";

/// The columns of the subject, predicate, object and perhaps count, by name or by number from 1.
/// It parses from `source,type,target` or `2,3,4,1`.
#[derive(Clone, Debug)]
pub struct Columns(Vec<String>);

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Columns> {
        let columns: Vec<String> = text.split(',').map(header_name).collect();
        let is_valid = |(at, column): (usize, &String)| {
            !matches!(column.as_str(), "" | "0") && !columns[..at].contains(column)
        };
        if !matches!(columns.len(), 3 | 4) || !columns.iter().enumerate().all(is_valid) {
            let cause = "give different columns for the subject, predicate, object and perhaps count, by name or by number from 1";
            return Err(Error::Invalid(cause.to_owned()));
        }
        Ok(Columns(columns))
    }
}

/// Where a table's facts are.
#[derive(Debug, PartialEq)]
pub(super) struct Layout {
    pub triple: [usize; 3],
    pub count: Option<usize>,
    /// The most fields that a row may have.
    pub width: usize,
    /// The header's place among the rows, if there is one.
    pub header: Option<usize>,
}

impl Layout {
    /// Settles the layout from a table's first rows, or says why they do not settle it.
    pub fn of(rows: &[Vec<String>], options: &ReadOptions) -> Result<Layout, String> {
        let has_header = options.header || rows.first().is_some_and(|row| is_numbered(row));
        let mut layout = Layout::by_names(rows, options.columns.as_ref())?;
        layout.header = layout.header.or(has_header.then_some(0));
        Ok(layout)
    }

    fn by_names(rows: &[Vec<String>], columns: Option<&Columns>) -> Result<Layout, String> {
        let headers: Vec<Vec<String>> =
            rows.iter().take(MAX_TITLE_ROWS).map(|row| header_names(row)).collect();
        // Only a title may stand above a header: a row as wide as it is a fact.
        let is_first_of_its_width =
            |&at: &usize| headers[..at].iter().all(|above| above.len() < headers[at].len());
        let mut candidates = (0..headers.len()).filter(is_first_of_its_width);
        let with_header = |at: usize, triple, count| Layout {
            triple,
            count,
            width: rows[at].len(),
            header: Some(at),
        };

        if let Some(Columns(columns)) = columns {
            let numbers: Option<Vec<usize>> =
                columns.iter().map(|column| column.parse::<usize>().ok()?.checked_sub(1)).collect();
            if let Some(at) = numbers {
                let header =
                    candidates.find(|&at| roles(&headers[at]).iter().flatten().count() >= 2);
                return Ok(Layout {
                    triple: [at[0], at[1], at[2]],
                    count: at.get(3).copied(),
                    width: usize::MAX,
                    header,
                });
            }
            let named = candidates.find_map(|row| {
                let at: Vec<usize> = columns
                    .iter()
                    .map(|name| position(&headers[row], name))
                    .collect::<Option<_>>()?;
                Some(with_header(row, [at[0], at[1], at[2]], at.get(3).copied()))
            });
            return named
                .ok_or_else(|| format!("no header has the columns {}", columns.join(", ")));
        }

        for at in candidates {
            let names = &headers[at];
            let listed = || rows[at].join(", ");
            // Gephi's `Type` says only whether an edge has a direction.
            let is_direction = |column: usize| {
                headers
                    .get(at + 1)
                    .and_then(|row| row.get(column))
                    .is_some_and(|cell| matches!(cell.as_str(), "directed" | "undirected"))
            };
            let meant = |(column, name): (usize, &String)| {
                if name == "type" && names.len() > 3 && is_direction(column) {
                    String::new()
                } else {
                    name.clone()
                }
            };
            match roles(&Vec::from_iter(names.iter().enumerate().map(meant))) {
                [Some(x), Some(predicate), Some(y), count] => {
                    return Ok(with_header(at, [x, predicate, y], count));
                }
                _ if names.len() == 3 && MIDDLE_NAMES.split(' ').any(|name| name == names[1]) => {
                    return Ok(with_header(at, [0, 1, 2], None));
                }
                [Some(x), None, Some(y), _] if names[x].len() > 1 && names[y].len() > 1 => {
                    return Err(format!(
                        "the header ({}) has no relation column; {REMEDY}",
                        listed()
                    ));
                }
                _ => {}
            }
        }
        Layout::without_header(rows)
    }

    fn without_header(rows: &[Vec<String>]) -> Result<Layout, String> {
        let (width, _) = usual_width(rows, 3);
        let is_numeric = |column: usize| {
            let cells = || rows.iter().filter(|row| row.len() == width).map(|row| &row[column]);
            2 * cells().filter(|cell| parse_count(cell).is_some()).count() > cells().count()
        };
        match width {
            0 => {
                Err("no line has a subject, a predicate and an object, separated by tabs or commas"
                    .to_owned())
            }
            3 | 4 if is_numeric(1) && !is_numeric(0) => {
                Err(format!("the second column holds numbers, not relations; {REMEDY}"))
            }
            _ if width == 3 || (width == 4 && is_numeric(3) && !is_numeric(0)) => {
                Ok(Layout { triple: [0, 1, 2], count: Some(3), width: 4, header: None })
            }
            _ => Err(format!("there are {width} columns and no header that names them; {REMEDY}")),
        }
    }
}

/// A column's name without case, spaces or punctuation.
pub(super) fn header_name(cell: &str) -> String {
    cell.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn header_names(row: &[String]) -> Vec<String> {
    row.iter().map(|cell| header_name(cell)).collect()
}

pub(super) fn position(header: &[String], name: &str) -> Option<usize> {
    header.iter().position(|cell| cell == name)
}

/// Whether a row is the header that a program gives to unnamed columns: `0,1,2`, `Column1,Column2,Column3`.
fn is_numbered(row: &[String]) -> bool {
    let names = Vec::from_iter(header_names(row).into_iter().filter(|name| !name.is_empty()));
    let counts_from = |(stem, first): (&str, usize)| {
        names.iter().zip(first..).all(|(name, number)| *name == format!("{stem}{number}"))
    };
    names.len() >= 3
        && [("", 0), ("c", 0), ("column", 0), ("column", 1), ("col", 1), ("field", 1), ("v", 1)]
            .into_iter()
            .any(counts_from)
}

fn roles(header: &[String]) -> [Option<usize>; 4] {
    NAMES.map(|names| names.split(' ').find_map(|name| position(header, name)))
}

/// A positive whole number, as a spreadsheet may write it: `1200`, `1,200`, `1 200`, `1.2E3`.
pub(super) fn parse_count(cell: &str) -> Option<u32> {
    if cell.contains(['e', 'E']) {
        return parse_count(&cell.parse::<f64>().ok()?.to_string());
    }
    let is_zeros =
        |fraction: &str| fraction.len() < 3 && fraction.bytes().all(|digit| digit == b'0');
    let whole = cell
        .rsplit_once(['.', ','])
        .filter(|(_, fraction)| is_zeros(fraction))
        .map_or(cell, |(whole, _)| whole);
    let mut groups = whole.split([',', ' ', '\u{a0}', '\u{202f}', '\'']);
    let first: u32 = groups.next()?.parse().ok()?;
    let add_group = |count: u32, group: &str| {
        count.checked_mul(1000)?.checked_add(group.parse().ok().filter(|_| group.len() == 3)?)
    };
    groups.try_fold(first, add_group).filter(|&count| count > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_spreadsheets_write_them() {
        for cell in ["1200", "1,200", "1 200", "1200.0", "1,200.00", "1200,00", "1.2E+03"] {
            assert_eq!(parse_count(cell), Some(1200), "{cell}");
        }
        for cell in ["0", "-1", "1.5", "1.200", "12,34", "many", "99999999999"] {
            assert_eq!(parse_count(cell), None, "{cell}");
        }
    }
}
