use std::path::PathBuf;

use clap::Args;
use inferule::Result;
use inferule::formats::{Cell, PairsFile};
use inferule::methods::Method;
use inferule::tasks::evaluate::evaluate;
use inferule::tasks::metrics::Metrics;

use crate::options::{ParameterArgs, SourceArgs};
use crate::output::OutputArgs;
use crate::terminal::Terminal;

#[rustfmt::skip]
const COLUMNS: [&str; 14] = [
    "benchmark", "method", "rows", "coverage",
    "map", "map_ci", "ap", "roc_auc", "auc_p50",
    "covered_map", "covered_map_ci", "covered_ap", "covered_roc_auc", "covered_auc_p50",
];

#[derive(Args)]
pub struct Eval {
    #[command(flatten)]
    source: SourceArgs,

    /// Tables of pairs as for `check --pairs`, with a column `label` of 1 and 0
    #[arg(help_heading = None::<&str>, value_name = "FILE", required = true)]
    benchmarks: Vec<PathBuf>,

    /// Any of verified, fast, dirt, binc, dirt-cs, rwr-ci and rwr-cs, separated by commas; or all
    #[arg(help_heading = "Scoring", long, value_delimiter = ',', value_parser = methods, default_value = Method::default().name())]
    method: Vec<&'static [Method]>,

    #[command(flatten)]
    parameters: ParameterArgs,

    #[command(flatten)]
    output: OutputArgs,
}

fn methods(name: &str) -> Result<&'static [Method]> {
    if name == "all" {
        return Ok(Method::ALL);
    }
    let at = name.trim().parse::<Method>()? as usize;
    Ok(&Method::ALL[at..=at])
}

impl Eval {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let output = self
            .output
            .open(self.source.files().chain(self.benchmarks.iter().map(PathBuf::as_path)))?;
        let read = |path: &PathBuf| PairsFile::read(path, self.source.learning.encoding);
        let benchmarks: Vec<PairsFile> = self.benchmarks.iter().map(read).collect::<Result<_>>()?;
        let model = self.source.load(terminal)?;

        let judge = |method| self.parameters.judge(&model, method, terminal);
        let judges: Vec<_> = self.method.concat().into_iter().map(judge).collect::<Result<_>>()?;

        let mut rows = Vec::new();
        for benchmark in &benchmarks {
            let name = benchmark.path.file_stem().unwrap_or_default().to_string_lossy();
            let mut without_vector = 0;
            for judge in &judges {
                let found = evaluate(judge, benchmark, terminal)?;
                without_vector = without_vector.max(found.without_vector);
                let start = [
                    Cell::Text(name.clone()),
                    judge.method().name().into(),
                    (found.rows as u64).into(),
                    found.coverage.into(),
                ];
                rows.push(start.into_iter().chain(cells(&found.all)).chain(cells(&found.covered)));
            }
            if without_vector > 0 {
                terminal.note(format_args!(
                    "{without_vector} pairs of {name} have an argument with no vector"
                ));
            }
        }
        output.write(terminal, &COLUMNS, rows)
    }
}

fn cells(metrics: &Metrics) -> [Cell<'static>; 5] {
    [
        metrics.map,
        metrics.map_margin,
        metrics.average_precision,
        metrics.roc_area,
        metrics.area_at_half_precision,
    ]
    .map(Cell::from)
}
