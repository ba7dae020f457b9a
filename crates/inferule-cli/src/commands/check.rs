use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use inferule::formats::{Cell, Pair, PairsFile};
use inferule::tasks::check::{Judgement, check, notes};
use inferule::{Result, Triple};

use crate::options::{ScoringArgs, SourceArgs};
use crate::output::OutputArgs;
use crate::terminal::Terminal;

const RESULT_COLUMNS: [&str; 2] = ["score", "verdict"];

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    source: SourceArgs,

    /// The fact that is known: "Google | acquired | YouTube"
    #[arg(help_heading = None::<&str>, required_unless_present = "pairs", conflicts_with = "pairs")]
    premise: Option<Triple>,

    /// The fact that may follow: "YouTube | was bought by | Google"
    #[arg(help_heading = None::<&str>, required_unless_present = "pairs")]
    hypothesis: Option<Triple>,

    /// A table with the columns premise_x premise premise_y hypothesis_x hypothesis hypothesis_y
    #[arg(help_heading = "Query", long, value_name = "FILE")]
    pairs: Option<PathBuf>,

    #[command(flatten)]
    scoring: ScoringArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Check {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let output = self.output.open(self.source.files().chain(self.pairs.as_deref()))?;
        let file = match &self.pairs {
            Some(path) => PairsFile::read(path, self.source.learning.encoding)?,
            None => PairsFile::from_iter(
                self.premise
                    .zip(self.hypothesis)
                    .map(|(premise, hypothesis)| Pair { premise, hypothesis }),
            ),
        };
        let model = self.source.load(terminal)?;
        let judgements = check(&model, &file.pairs, &self.scoring.into(), terminal)?;

        // A file that was checked before keeps its old results under another name.
        let renamed = |name: &String| {
            if RESULT_COLUMNS.contains(&name.as_str()) {
                format!("input_{name}")
            } else {
                name.clone()
            }
        };
        let header: Vec<String> = file.header.iter().map(renamed).collect();
        let columns: Vec<&str> = header.iter().map(String::as_str).chain(RESULT_COLUMNS).collect();
        let rows = file.rows.iter().zip(&judgements).map(|(row, judgement)| {
            let results = [judgement.score.into(), judgement.verdict.name().into()];
            row.iter().map(|cell| Cell::from(cell.as_str())).chain(results)
        });
        output.write(terminal, &columns, rows)?;

        match (&file.pairs[..], &judgements[..]) {
            ([pair], [judgement]) => {
                notes(&model, pair, judgement)?.iter().for_each(|note| terminal.note(note))
            }
            _ => summarise(&judgements, terminal),
        }
        Ok(())
    }
}

fn summarise(judgements: &[Judgement], terminal: &Terminal) {
    let unscored = judgements.iter().filter(|judgement| judgement.score.is_none()).count();
    if unscored > 0 {
        let pairs = judgements.len();
        terminal.note(format_args!(
            "{unscored} of {pairs} pairs have a predicate that is rare or unknown, and so no score"
        ));
    }
    let words: BTreeSet<&str> = judgements
        .iter()
        .flat_map(|judgement| &judgement.without_vector)
        .map(String::as_str)
        .collect();
    if !words.is_empty() {
        let (count, first) = (words.len(), Vec::from_iter(words.into_iter().take(5)).join("`, `"));
        terminal.note(format_args!(
            "{count} arguments have no vector, and did not steer their scores; among them `{first}`"
        ));
    }
}
