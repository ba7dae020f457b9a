//! The files that inferule reads and writes, one module for each kind.
//!
//! A new source of facts is a module that implements `FactReader`, and a line in
//! `InputFormat::open`.

mod cell;
mod columns;
mod delimited;
mod entgraph;
mod facts;
mod input;
mod journal;
mod matrix_market;
mod output;
mod pairs;
mod parquet;
mod table;
mod triples;
mod two_columns;
pub(crate) mod word_vectors;

use std::path::Path;

pub use cell::Cell;
pub use columns::Columns;
pub use entgraph::EntGraphWriter;
pub use facts::BrokenLines;
pub(crate) use facts::{Batch, FactReader};
pub use input::Encoding;
pub(crate) use input::files_under;
pub(crate) use journal::Journal;
pub(crate) use matrix_market::write_symmetric_matrix;
pub use output::{OutputFile, refuse_to_overwrite};
pub use pairs::{Pair, PairsFile};
pub use table::{OutputFormat, TableWriter};
pub(crate) use two_columns::read_two_columns;

use crate::Result;
use delimited::Records;
use triples::TripleReader;

/// How to read input, where the files alone do not settle it.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// By default, the extension or the first lines tell.
    pub format: Option<InputFormat>,
    /// By default UTF-8, unless a byte-order mark says otherwise.
    pub encoding: Option<Encoding>,
    /// By default the header's usual names, or else the first three or four columns.
    pub columns: Option<Columns>,
    /// The first row is a header, even if its names are not the usual ones.
    pub header: bool,
}

crate::named_enum! {
    /// A format that holds facts.
    pub enum InputFormat("input format") {
        /// Tab-separated triples.
        Tsv = "tsv",
        /// Triples separated by commas, semicolons or bars.
        Csv = "csv",
    }
}

impl InputFormat {
    /// The format that a file's name declares, under any compression.
    pub(crate) fn of(path: &Path) -> Option<InputFormat> {
        input::extension(path)?.parse().ok()
    }

    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Box<dyn FactReader>> {
        let delimiters: &[u8] = match options.format {
            Some(InputFormat::Tsv) => b"\t",
            Some(InputFormat::Csv) => b",;|",
            None => delimited::ANY_DELIMITER,
        };
        let records = Records::open(path, options.encoding, delimiters, 3)?;
        Ok(Box::new(TripleReader::new(records, options)?))
    }
}
