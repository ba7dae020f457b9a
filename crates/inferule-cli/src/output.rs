//! Where results go, and in what format.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use inferule::formats::{Cell, OutputFile, OutputFormat, TableWriter, refuse_to_overwrite};
use inferule::tasks::explain::Evidence;
use inferule::{Error, Result};

use crate::terminal::Terminal;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write the results to a file, instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// table, tsv, csv, jsonl or parquet; for mine also entgraph [default: the extension's with -o,
    /// table on a terminal, else tsv]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table(OutputFormat),
    EntGraph,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        if name.eq_ignore_ascii_case("entgraph") {
            Ok(Format::EntGraph)
        } else {
            name.parse().map(Format::Table)
        }
    }
}

/// An open destination for one result.
pub struct Output {
    file: Option<(PathBuf, OutputFile)>,
    format: Format,
}

impl OutputArgs {
    /// Opens the destination of a table before the work, so that a bad path costs nothing.
    pub fn open<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Output> {
        if self.format == Some(Format::EntGraph) {
            return Err(Error::Invalid("only `mine` writes entGraph's format".to_owned()));
        }
        self.open_as(self.format, inputs)
    }

    /// The same for mined rules, which a file named as entGraph names them takes in its format.
    pub fn open_for_rules<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Output> {
        let is_entgraph =
            self.output.as_ref().is_some_and(|path| path.to_string_lossy().ends_with("_sim.txt"));
        self.open_as(self.format.or(is_entgraph.then_some(Format::EntGraph)), inputs)
    }

    fn open_as<'a>(
        &self,
        format: Option<Format>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Output> {
        let Some(path) = self.output.clone().filter(|path| path != Path::new("-")) else {
            let default =
                if io::stdout().is_terminal() { OutputFormat::Table } else { OutputFormat::Tsv };
            return Ok(Output { file: None, format: format.unwrap_or(Format::Table(default)) });
        };
        refuse_to_overwrite(&path, inputs)?;
        let format =
            format.unwrap_or(Format::Table(OutputFormat::of(&path).unwrap_or(OutputFormat::Tsv)));
        let file = OutputFile::create(&path)?;
        Ok(Output { file: Some((path, file)), format })
    }
}

impl Output {
    pub fn format(&self) -> Format {
        self.format
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// Gives `write` the stream and its name. A file appears only if that succeeds.
    pub fn stream<T>(
        self,
        write: impl FnOnce(&mut (dyn Write + Send), &Path) -> Result<T>,
    ) -> Result<T> {
        match self.file {
            None => write(&mut BufWriter::new(io::stdout()), Path::new("standard output")),
            Some((path, mut file)) => {
                write(&mut file, &path).and_then(|result| file.commit().map(|()| result))
            }
        }
    }

    pub fn write<'a, Row: IntoIterator<Item = Cell<'a>>>(
        self,
        terminal: &Terminal,
        columns: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<()> {
        terminal.clear();
        let format =
            if let Format::Table(format) = self.format { format } else { OutputFormat::Tsv };
        self.stream(|stream, name| {
            let mut table = TableWriter::new(stream, format, columns).map_err(Error::io(name))?;
            rows.into_iter()
                .try_for_each(|row| table.row(row))
                .and_then(|()| table.finish())
                .map_err(Error::io(name))
        })
    }
}

pub fn evidence_cell(evidence: Vec<Evidence>) -> Cell<'static> {
    Cell::List(evidence.iter().map(Evidence::to_string).collect())
}
