use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use inferule::formats::{EntGraphWriter, TableWriter};
use inferule::methods::Method;
use inferule::tasks::Arguments;
use inferule::tasks::mine::{MineOptions, mine};
use inferule::{Error, Result};

use super::rules::{RankingArgs, RuleColumns};
use crate::options::{ScoringArgs, SourceArgs, count};
use crate::output::{Format, OutputArgs};
use crate::terminal::{Terminal, counted};

#[derive(Args)]
pub struct Mine {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    ranking: RankingArgs,

    /// Stop after this many of the most frequent predicates
    #[arg(help_heading = "Query", long, value_name = "N", value_parser = count)]
    predicates: Option<usize>,

    #[command(flatten)]
    scoring: ScoringArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Mine {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let output = self.output.open_for_rules(self.source.files())?;
        let model = self.source.load(terminal)?;
        let judge = self.scoring.judge(&model, Method::Fast, terminal)?;
        let is_long = judge.method() == Method::Verified;
        let journal = output
            .path()
            .filter(|path| is_long && (path.is_file() || !path.exists()))
            .map(journal_path);
        let options = MineOptions {
            rules: self.ranking.options(Arguments::default(), false),
            predicates: self.predicates,
            journal,
        };

        let (columns, format, mut found) =
            (RuleColumns::of(judge.method(), false), output.format(), 0);
        let notes = output.stream(|stream, name| match format {
            Format::Table(format) => {
                let mut table =
                    TableWriter::new(stream, format, &columns.names()).map_err(Error::io(name))?;
                let notes = mine(&judge, &options, terminal, |_, rules| {
                    found += rules.len();
                    rules
                        .iter()
                        .try_for_each(|rule| table.row(columns.cells(rule)))
                        .map_err(Error::io(name))
                })?;
                terminal.clear();
                table.finish().map_err(Error::io(name)).map(|()| notes)
            }
            Format::EntGraph => {
                let mut graph =
                    EntGraphWriter::new(stream, options.count(&judge)).map_err(Error::io(name))?;
                let notes = mine(&judge, &options, terminal, |premise, rules| {
                    found += rules.len();
                    graph
                        .predicate(premise, rules.iter().map(|rule| (&rule.hypothesis, rule.score)))
                        .map_err(Error::io(name))
                })?;
                graph.finish().map_err(Error::io(name)).map(|()| notes)
            }
        })?;
        options
            .journal
            .iter()
            .try_for_each(|path| fs::remove_file(path).map_err(Error::io(path)))?;

        notes.iter().for_each(|note| terminal.note(note));
        let [rules, predicates] = [(found, "rule"), (options.count(&judge), "predicate")]
            .map(|(count, noun)| counted(count as u64, noun));
        terminal.say(format_args!("Mined {rules} for {predicates}"));
        if found == 0 {
            terminal.note("no two predicates share enough arguments; learn from more facts, or lower --min-score");
        }
        Ok(())
    }
}

fn journal_path(output: &Path) -> PathBuf {
    output.with_added_extension("resume")
}
