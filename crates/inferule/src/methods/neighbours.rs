//! One predicate's similarity to every other, through the lists of the words that it takes.

use super::similarity::Overlap;
use super::{Context, Measure};
use crate::model::{Node, Slot};
use crate::{Model, Result};

/// Which side of the rule the given predicate is on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Given {
    Premise,
    Hypothesis,
}

/// The similarity of `node` to each node, by index. It is zero without a shared word in both slots.
pub(crate) fn similarities(
    model: &Model,
    node: Node,
    given: Given,
    measure: Measure,
    context: &Context,
) -> Result<Vec<f64>> {
    let (x, y) = rayon::join(
        || overlaps(model, node, Slot::X, context),
        || overlaps(model, node, Slot::Y, context),
    );
    let (x, y) = (x?, y?);
    let similarity = |other: Node| {
        let mut slots = [x[other.index()], y[other.swapped().index()]];
        for overlap in slots.iter_mut().filter(|_| given == Given::Hypothesis) {
            overlap.shared.reverse();
            overlap.total.reverse();
        }
        measure.of(slots)
    };
    Ok(model.graph()?.nodes().map(similarity).collect())
}

/// The overlap of one slot of `node` with slot X of every node.
fn overlaps(model: &Model, node: Node, slot: Slot, context: &Context) -> Result<Vec<Overlap>> {
    let graph = model.graph()?;
    let emphasis = context.emphasis(&model.vectors()?, slot, graph.words())?;
    let totals = match &emphasis {
        None => {
            graph.nodes().map(|other| graph.slot_weight(other, Slot::X)).collect::<Result<_>>()?
        }
        Some(factors) => {
            let mut totals = vec![0.0; graph.node_count()];
            for (word, &factor) in graph.words().zip(factors).filter(|&(_, &factor)| factor > 0.0) {
                graph
                    .predicates(word)?
                    .iter()
                    .for_each(|edge| totals[edge.node.index()] += factor * edge.weight);
            }
            totals
        }
    };

    let mut shared = vec![[0.0; 2]; graph.node_count()];
    for own in graph.features(node, slot)? {
        let factor = emphasis.as_ref().map_or(1.0, |factors| factors[own.word.index()]);
        for other in graph.predicates(own.word)? {
            let shared = &mut shared[other.node.index()];
            shared[0] += factor * own.weight;
            shared[1] += factor * other.weight;
        }
    }
    let own_total = totals[node.facing(slot).index()];
    Ok(shared
        .into_iter()
        .zip(totals)
        .map(|(shared, total)| Overlap { shared, total: [own_total, total] })
        .collect())
}
