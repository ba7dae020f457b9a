use clap::Args;
use inferule::formats::Cell;
use inferule::methods::Method;
use inferule::tasks::Arguments;
use inferule::tasks::explain::explain_rule;
use inferule::tasks::rules::{Rule, RulesOptions, rules};
use inferule::{Error, Pattern, Result};

use crate::options::{ScoringArgs, SourceArgs, count};
use crate::output::{OutputArgs, evidence_cell};
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Rules {
    #[command(flatten)]
    source: SourceArgs,

    /// The predicate between its slots, such as "X acquire Y"
    #[arg(help_heading = None::<&str>)]
    predicate: Pattern,

    /// What stands in slot X; repeat --x and --y to compare contexts
    #[arg(help_heading = "Query", long, value_name = "WORDS")]
    x: Vec<String>,

    /// What stands in slot Y
    #[arg(help_heading = "Query", long, value_name = "WORDS")]
    y: Vec<String>,

    /// Find what implies the predicate, instead of what it implies
    #[arg(help_heading = "Query", long)]
    implied_by: bool,

    /// Show the facts, features and links behind each score
    #[arg(help_heading = "Query", long)]
    explain: bool,

    #[command(flatten)]
    ranking: RankingArgs,

    #[command(flatten)]
    scoring: ScoringArgs,

    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Query")]
pub struct RankingArgs {
    /// The most rules for a predicate
    #[arg(long, value_name = "N", value_parser = count, default_value_t = RulesOptions::default().top)]
    top: usize,

    /// The least score to show [default: 0.5 for fast and verified, else any]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    min_score: Option<f64>,

    /// How many of the corpus's candidates to rank; at least --top [default: 200 for fast and verified, else 50]
    #[arg(long, value_name = "N", value_parser = count)]
    candidates: Option<usize>,
}

impl RankingArgs {
    pub fn options(&self, arguments: Arguments, implied_by: bool) -> RulesOptions {
        RulesOptions {
            arguments,
            implied_by,
            top: self.top,
            candidates: self.candidates,
            min_score: self.min_score,
        }
    }
}

/// How many of a rule's columns a method fills.
#[derive(Clone, Copy)]
pub struct RuleColumns(usize);

impl RuleColumns {
    pub fn of(method: Method, has_both_arguments: bool) -> RuleColumns {
        RuleColumns(match method {
            Method::Verified if !has_both_arguments => 6,
            _ if method.is_learned() => 4,
            _ => 3,
        })
    }

    pub fn names(self) -> Vec<&'static str> {
        ["premise", "hypothesis", "score", "verdict", "holds_for", "fails_for"][..self.0].to_vec()
    }

    pub fn cells(self, rule: &Rule) -> impl Iterator<Item = Cell<'static>> + use<> {
        let trials = |holds| {
            let trials = rule.trials.iter().filter(|trial| trial.holds() == holds);
            Cell::List(trials.map(|trial| trial.arguments.join(" / ")).collect())
        };
        let verdict = rule.verdict.map(|verdict| verdict.name());
        let sides = [&rule.premise, &rule.hypothesis].map(|side| Cell::from(side.to_string()));
        sides
            .into_iter()
            .chain([rule.score.into(), verdict.into(), trials(true), trials(false)])
            .take(self.0)
    }
}

impl Rules {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let (x, y) = (&self.x, &self.y);
        if !x.is_empty() && !y.is_empty() && x.len() != y.len() {
            return Err(Error::Invalid(
                "give as many --x as --y: each two are one context".to_owned(),
            ));
        }
        let output = self.output.open(self.source.files())?;
        let model = self.source.load(terminal)?;
        let judge = self.scoring.judge(&model, Method::Verified, terminal)?;

        let (columns, contexts) = (
            RuleColumns::of(judge.method(), !x.is_empty() && !y.is_empty()),
            x.len().max(y.len()).max(1),
        );
        let (mut rows, mut notes) = (Vec::new(), Vec::new());
        for at in 0..contexts {
            let context = [x, y].map(|words| words.get(at).cloned());
            let [x, y] = context.clone();
            let found = rules(
                &judge,
                &self.predicate,
                &self.ranking.options(Arguments { x, y }, self.implied_by),
                terminal,
            )?;
            notes.extend(found.notes);
            for rule in &found.rules {
                let context = context.clone().into_iter().filter(|_| contexts > 1).map(Cell::from);
                let evidence = self.explain.then(|| explain_rule(&judge, rule)).transpose()?;
                rows.push(Vec::from_iter(
                    columns.cells(rule).chain(context).chain(evidence.map(evidence_cell)),
                ));
            }
        }

        let mut names = columns.names();
        names.extend(
            ["x", "y"]
                .into_iter()
                .filter(|_| contexts > 1)
                .chain(self.explain.then_some("evidence")),
        );
        output.write(terminal, &names, rows)?;
        notes.dedup();
        notes.iter().for_each(|note| terminal.note(note));
        Ok(())
    }
}
