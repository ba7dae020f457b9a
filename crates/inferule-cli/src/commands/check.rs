use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use inferule::formats::{Cell, Pair, PairsFile};
use inferule::judges::Judgement;
use inferule::methods::Method;
use inferule::tasks::check::{check, notes, without_vector};
use inferule::tasks::explain::explain_pair;
use inferule::{Result, Triple};

use crate::options::{ScoringArgs, SourceArgs};
use crate::output::{OutputArgs, evidence_cell};
use crate::terminal::Terminal;

const RESULT_COLUMNS: [&str; 3] = ["score", "verdict", "evidence"];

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

    /// Show the facts, features and links behind each score
    #[arg(help_heading = "Query", long)]
    explain: bool,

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
        let judge = self.scoring.judge(&model, Method::Verified, terminal)?;
        let judgements = check(&judge, &file.pairs, terminal)?;
        let explained = file
            .pairs
            .iter()
            .filter(|_| self.explain)
            .map(|pair| explain_pair(&judge, pair).map(evidence_cell));
        let mut evidence = explained.collect::<Result<Vec<_>>>()?.into_iter();

        // A file that was checked before keeps its old results under another name.
        let renamed = |name: &String| {
            if RESULT_COLUMNS.contains(&name.as_str()) {
                format!("input_{name}")
            } else {
                name.clone()
            }
        };
        let header: Vec<String> = file.header.iter().map(renamed).collect();
        let columns: Vec<&str> = header
            .iter()
            .map(String::as_str)
            .chain(RESULT_COLUMNS.into_iter().take(2 + usize::from(self.explain)))
            .collect();
        let rows = file.rows.iter().zip(&judgements).map(|(row, judgement)| {
            let results = [judgement.score.into(), judgement.verdict.name().into()];
            row.iter().map(|cell| Cell::from(cell.as_str())).chain(results).chain(evidence.next())
        });
        output.write(terminal, &columns, rows)?;

        match (&file.pairs[..], &judgements[..]) {
            ([pair], [judgement]) => {
                notes(&judge, pair, judgement)?.iter().for_each(|note| terminal.note(note))
            }
            _ => summarise(&file.pairs, &judgements, terminal),
        }
        Ok(())
    }
}

fn summarise(pairs: &[Pair], judgements: &[Judgement], terminal: &Terminal) {
    let unscored = judgements.iter().filter(|judgement| judgement.score.is_none()).count();
    if unscored > 0 {
        let pairs = judgements.len();
        terminal.note(format_args!(
            "{unscored} of {pairs} pairs have a predicate that is rare or unknown, and so no score"
        ));
    }
    let words: BTreeSet<&str> = pairs
        .iter()
        .zip(judgements)
        .flat_map(|(pair, judgement)| without_vector(pair, judgement))
        .collect();
    if !words.is_empty() {
        let (count, first) = (words.len(), Vec::from_iter(words.into_iter().take(5)).join("`, `"));
        terminal.note(format_args!(
            "{count} arguments have no vector, and did not steer their scores; among them `{first}`"
        ));
    }
}
