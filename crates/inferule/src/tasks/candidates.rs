//! The predicates that are worth scoring against a given one.
//!
//! A divergence judges a pair well but cannot search: left to choose among all predicates it
//! prefers rare WordNet hyponyms, whose walks drain into the premise in any context. So the
//! candidates are the predicates with the most similar arguments.

use crate::methods::neighbours::{Given, similarities};
use crate::methods::{Context, Measure, Method};
use crate::model::Node;
use crate::{Model, Result};

/// A candidate belongs to another sense if, measured against the best, the context leaves it less
/// than this share of its similarity.
const SAME_SENSE: f64 = 0.75;

/// Up to `wanted` nodes, the most promising first.
pub(super) fn candidates(
    model: &Model,
    node: Node,
    given: Given,
    method: Method,
    context: &Context,
    wanted: usize,
) -> Result<Vec<Node>> {
    let measure = if method == Method::Binc { Measure::BalancedInclusion } else { Measure::Lin };
    let similar = |context| {
        let mut scores = similarities(model, node, given, measure, context)?;
        scores[node.index()] = 0.0;
        Result::<_>::Ok(scores)
    };
    let no_context = Context::default();
    let anywhere = similar(&no_context)?;
    let promise = if context.selects_sense() {
        in_sense(model, similar(context)?, &anywhere)?
    } else {
        anywhere.clone()
    };

    let graph = model.graph()?;
    let mut ranked: Vec<Node> =
        graph.nodes().filter(|other| promise[other.index()] > 0.0).collect();
    ranked
        .sort_unstable_by(|a, b| promise[b.index()].total_cmp(&promise[a.index()]).then(a.cmp(b)));

    // A predicate and its denial take the same arguments, and never imply each other.
    let is_negated = model.form(node.predicate())?.is_negated();
    let mut chosen = Vec::new();
    for other in ranked {
        if chosen.len() < wanted && model.form(other.predicate())?.is_negated() == is_negated {
            chosen.push(other);
        }
    }

    // In a sparse corpus a walk also reaches related predicates that share no argument. The given
    // predicate's own relatives are of all its senses, so a context rules them out.
    if method.is_walk() && chosen.len() < wanted {
        let mut relatives = Vec::new();
        for start in chosen.iter().copied().chain((!context.selects_sense()).then_some(node)) {
            relatives.extend(
                graph
                    .related(start)?
                    .filter(|&other| other != node && anywhere[other.index()] == 0.0),
            );
        }
        relatives.sort_unstable();
        relatives.dedup();
        chosen.extend(relatives.into_iter().take(wanted - chosen.len()));
    }
    Ok(chosen)
}

/// Similarities in a context, less those of other senses, and discounted for rare predicates, which
/// a few lucky arguments would otherwise put first.
fn in_sense(model: &Model, mut scores: Vec<f64>, anywhere: &[f64]) -> Result<Vec<f64>> {
    let (facts, few_facts) =
        (model.predicate_facts()?, (model.summary().facts as f64).sqrt() / 30.0);
    let confidence = |node: Node| {
        let facts = f64::from(facts[node.predicate().index()]);
        facts / (facts + few_facts)
    };
    let nodes = || (0..anywhere.len() as u32).map(Node);
    let best = |scores: &[f64]| {
        nodes().map(|node| scores[node.index()] * confidence(node)).fold(0.0, f64::max)
    };
    let expected_gain = best(&scores) / best(anywhere);
    for (node, score) in nodes().zip(&mut scores) {
        let is_same_sense = *score >= SAME_SENSE * expected_gain * anywhere[node.index()];
        *score = if is_same_sense { *score * confidence(node) } else { 0.0 };
    }
    Ok(scores)
}
