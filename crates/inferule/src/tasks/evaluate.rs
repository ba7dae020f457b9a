//! How well a method ranks labelled pairs.

use super::check::check;
use super::metrics::{Metrics, Scored};
use crate::formats::PairsFile;
use crate::judges::Judge;
use crate::{Error, Progress, Result};

/// One method's results on one benchmark.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The number of pairs.
    pub rows: usize,
    /// The share of them that the method could score.
    pub coverage: f64,
    /// Over all pairs, with the unscored ones ranked last.
    pub all: Metrics,
    /// Over the scored pairs, as Han & Sun report.
    pub covered: Metrics,
    /// The pairs with an argument that the method wanted a vector for, and that has none.
    pub without_vector: usize,
}

/// Scores a benchmark as `check` would, and compares the ranking with its labels.
pub fn evaluate(
    judge: &Judge,
    benchmark: &PairsFile,

    progress: &dyn Progress,
) -> Result<Evaluation> {
    let labels = benchmark.labels()?;
    if labels.is_empty() {
        return Err(Error::in_file(&benchmark.path, "there are no pairs in it"));
    }
    let judgements = check(judge, &benchmark.pairs, progress)?;
    let rows = || judgements.iter().map(|judgement| judgement.score).zip(labels.iter().copied());
    let all: Vec<Scored> = rows()
        .map(|(score, label)| Scored { score: score.unwrap_or(f64::NEG_INFINITY), label })
        .collect();
    let covered: Vec<Scored> =
        rows().filter_map(|(score, label)| Some(Scored { score: score?, label })).collect();
    Ok(Evaluation {
        rows: all.len(),
        coverage: covered.len() as f64 / all.len() as f64,
        all: Metrics::of(&all),
        covered: Metrics::of(&covered),
        without_vector: judgements
            .iter()
            .filter(|judgement| judgement.lacks_vector.contains(&true))
            .count(),
    })
}
