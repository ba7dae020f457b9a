use std::num::NonZeroUsize;

use clap::Args;
use inferule::formats::Cell;
use inferule::tasks::Arguments;
use inferule::tasks::rules::{RulesOptions, rules};
use inferule::{Error, Pattern, Result};

use crate::options::{ScoringArgs, SourceArgs};
use crate::output::OutputArgs;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Rules {
    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    query: Query,

    #[command(flatten)]
    scoring: ScoringArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Query")]
struct Query {
    /// The predicate between its slots, such as "X acquire Y"
    #[arg(help_heading = None::<&str>)]
    predicate: Pattern,

    /// What stands in slot X; repeat --x and --y to compare contexts
    #[arg(long, value_name = "WORDS")]
    x: Vec<String>,

    /// What stands in slot Y
    #[arg(long, value_name = "WORDS")]
    y: Vec<String>,

    /// Find what implies the predicate, instead of what it implies
    #[arg(long)]
    implied_by: bool,

    /// The most rules to show for a context
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    /// How many of the corpus's candidates the method ranks; at least --top
    #[arg(long, value_name = "N", default_value_t = RulesOptions::default().candidates)]
    candidates: usize,
}

impl Rules {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let Query { predicate, x, y, implied_by, top, candidates } = self.query;
        if !x.is_empty() && !y.is_empty() && x.len() != y.len() {
            return Err(Error::Invalid(
                "give as many --x as --y: each two are one context".to_owned(),
            ));
        }
        let output = self.output.open(self.source.files())?;
        let model = self.source.load(terminal)?;

        let (scoring, contexts) = (self.scoring.into(), x.len().max(y.len()).max(1));
        let (mut rows, mut notes) = (Vec::new(), Vec::new());
        for at in 0..contexts {
            let arguments = Arguments { x: x.get(at).cloned(), y: y.get(at).cloned() };
            let options =
                RulesOptions { scoring, arguments, implied_by, top: top.get(), candidates };
            let found = rules(&model, &predicate, &options)?;
            notes.extend(found.notes);
            rows.extend(found.rules.into_iter().map(|rule| {
                let Arguments { x, y } = options.arguments.clone();
                [
                    rule.premise.into(),
                    rule.hypothesis.into(),
                    Cell::from(rule.score),
                    x.into(),
                    y.into(),
                ]
            }));
        }

        let width = if contexts > 1 { 5 } else { 3 };
        let rows = rows.into_iter().map(|row| row.into_iter().take(width));
        output.write(terminal, &["premise", "hypothesis", "score", "x", "y"][..width], rows)?;
        notes.dedup();
        notes.iter().for_each(|note| terminal.note(note));
        Ok(())
    }
}
