//! Where results go, and in what format.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use inferule::formats::{Cell, OutputFile, OutputFormat, TableWriter, refuse_to_overwrite};
use inferule::{Error, Result};

use crate::terminal::Terminal;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Write the results to a file, instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// table, tsv, csv or jsonl [default: the extension's with -o, table on a terminal, else tsv]
    #[arg(long)]
    format: Option<OutputFormat>,
}

/// An open destination for one table.
pub struct Output {
    file: Option<(PathBuf, OutputFile)>,
    format: OutputFormat,
}

impl OutputArgs {
    /// Opens the destination before the work, so that a bad path costs nothing.
    pub fn open<'a>(self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Output> {
        let Some(path) = self.output.filter(|path| path != Path::new("-")) else {
            let default =
                if io::stdout().is_terminal() { OutputFormat::Table } else { OutputFormat::Tsv };
            return Ok(Output { file: None, format: self.format.unwrap_or(default) });
        };
        refuse_to_overwrite(&path, inputs)?;
        let format = self.format.or(OutputFormat::of(&path)).unwrap_or(OutputFormat::Tsv);
        let file = OutputFile::create(&path)?;
        Ok(Output { file: Some((path, file)), format })
    }
}

impl Output {
    pub fn write<'a, Row: IntoIterator<Item = Cell<'a>>>(
        self,
        terminal: &Terminal,
        columns: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) -> Result<()> {
        terminal.clear();
        let write = |output: &mut dyn Write| {
            let mut table = TableWriter::new(output, self.format, columns)?;
            rows.into_iter().try_for_each(|row| table.row(row))?;
            table.finish()
        };
        match self.file {
            None => write(&mut BufWriter::new(io::stdout().lock()))
                .map_err(Error::io(Path::new("standard output"))),
            Some((path, mut file)) => {
                write(&mut file).map_err(Error::io(&path))?;
                file.commit()
            }
        }
    }
}
