//! Where a walk from a predicate spends its time.

use super::{Arguments, Note};
use crate::judges::Scoring;
use crate::methods::walk::{ExactSolver, Walk};
use crate::model::{Node, Slot, WordId};
use crate::{Error, Model, Pattern, Result};

/// The likeliest nodes of a walk, and their probabilities. If there are none, a note says why.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs)]
pub struct Distribution {
    pub nodes: Vec<(String, f64)>,
    pub notes: Vec<Note>,
}

/// Any node of the graph.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Predicate(Node),
    Feature(Slot, WordId),
}

impl Place {
    /// `X acquire Y`, or `X=google`.
    pub fn name(self, model: &Model) -> Result<String> {
        match self {
            Place::Predicate(node) => Ok(model.pattern(node)?.to_string()),
            Place::Feature(slot, word) => Ok(format!("{slot:?}={}", model.word(word)?)),
        }
    }
}

/// The `top` nodes of the steady state. A whole distribution is always solved exactly.
pub fn walk(
    model: &Model,
    pattern: &Pattern,
    arguments: &Arguments,
    scoring: &Scoring,
    top: usize,
) -> Result<Distribution> {
    scoring.walk.check()?;
    if !scoring.method.is_walk() {
        return Err(Error::Invalid(format!(
            "{} is not a walk; use rwr-ci or rwr-cs",
            scoring.method
        )));
    }
    let mut notes = Vec::new();
    let context = arguments.setting(model, scoring.method, &mut notes)?.context;
    let source = match model.find_pattern(pattern)? {
        Ok(node) => node,
        Err(unknown) => {
            return Ok(Distribution {
                nodes: Vec::new(),
                notes: vec![Note::UnknownPredicate(unknown)],
            });
        }
    };
    let states =
        ExactSolver::new(model, scoring.walk)?.solve(&[Walk { source, context: &context }])?;

    let graph = model.graph()?;
    let predicates = graph.nodes().map(Place::Predicate).zip(&states.nodes);
    let features = graph.words().flat_map(|word| Slot::BOTH.map(|slot| Place::Feature(slot, word)));
    let places = predicates.chain(features.zip(states.features.as_flattened()));
    let mut reached: Vec<(Place, f32)> = places
        .map(|(place, lanes)| (place, lanes.0[0]))
        .filter(|&(_, probability)| probability > 0.0)
        .collect();
    reached.sort_by(|a, b| b.1.total_cmp(&a.1));
    let nodes = reached
        .into_iter()
        .take(top)
        .map(|(place, probability)| Ok((place.name(model)?, probability.into())));
    Ok(Distribution { nodes: nodes.collect::<Result<_>>()?, notes })
}
