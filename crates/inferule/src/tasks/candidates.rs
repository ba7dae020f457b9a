//! The predicates that are worth scoring against a given one.
//!
//! A divergence judges a pair well but cannot search: left to choose among all predicates it
//! prefers rare WordNet hyponyms, whose walks drain into the premise in any context. So the
//! candidates are the predicates with the most similar arguments.

use crate::methods::neighbours::{Given, similarities};
use crate::methods::{Context, Measure, Method};
use crate::model::Node;
use crate::{Model, Result};

/// In a context, a candidate under this share of the best one's similarity is of another sense.
const SAME_SENSE: f64 = 0.1;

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
    let mut promise = similarities(model, node, given, measure, context)?;
    promise[node.index()] = 0.0;
    let mut least = 0.0;
    if context.selects_sense() {
        discount_rare_predicates(model, &mut promise)?;
        least = SAME_SENSE * promise.iter().copied().fold(0.0, f64::max);
    }
    let mut ranked: Vec<Node> =
        model.graph()?.nodes().filter(|other| promise[other.index()] > least).collect();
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
    if method.is_walk() && chosen.len() < wanted {
        let mut relatives = relatives(model, node, &chosen, context)?;
        relatives.retain(|other| *other != node && !chosen.contains(other));
        chosen.extend(relatives.into_iter().take(wanted - chosen.len()));
    }
    Ok(chosen)
}

/// A context leaves few features standing, so a rare predicate can come first by luck.
fn discount_rare_predicates(model: &Model, scores: &mut [f64]) -> Result<()> {
    let few_facts = (model.summary().facts as f64).sqrt() / 30.0;
    for (twins, &facts) in scores.chunks_mut(2).zip(model.predicate_facts()?) {
        twins
            .iter_mut()
            .for_each(|score| *score *= f64::from(facts) / (f64::from(facts) + few_facts));
    }
    Ok(())
}

/// What a walk reaches in a sparse corpus besides: the predicates related to a candidate, and seen
/// with its arguments. The given predicate's own relatives are of all its senses, so they count only
/// without a context.
fn relatives(
    model: &Model,
    node: Node,
    candidates: &[Node],
    context: &Context,
) -> Result<Vec<Node>> {
    let graph = model.graph()?;
    let mut found = Vec::from_iter(graph.related(node)?.filter(|_| !context.selects_sense()));
    for &candidate in candidates {
        for relative in graph.related(candidate)? {
            found.extend(graph.share_arguments(candidate, relative)?.then_some(relative));
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}
