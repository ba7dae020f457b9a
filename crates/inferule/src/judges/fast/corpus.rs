//! Features of two predicates' facts. Each looks at a bounded sample, so that a pair of very common
//! predicates costs no more than any other.

use inferule_english::Argument;

use super::{Comparison, Features};
use crate::methods::Context;
use crate::model::{ArgumentPair, Node, Slot, WordId};
use crate::sorted::shared_positions;
use crate::{Model, Result};

/// How much of the shorter list is compared: its commonest words, and a fair sample of its pairs.
const MAX_WORDS: usize = 256;
const MAX_PAIRS: usize = 384;
/// How many of a slot's words are compared with the context.
const CONTEXT_WORDS: usize = 8;

/// The two things that a rule is asked about.
pub(crate) struct Setting<'m> {
    pub context: Context<'m>,
    words: [Option<WordId>; 2],
}

impl<'m> Setting<'m> {
    pub fn new(model: &'m Model, arguments: [Option<&Argument>; 2]) -> Result<Setting<'m>> {
        let word = |argument: Option<&Argument>| {
            argument.map_or(Ok(None), |argument| model.word_for(argument))
        };
        Ok(Setting {
            context: Context::new(model, arguments)?,
            words: [word(arguments[0])?, word(arguments[1])?],
        })
    }

    /// Works out every cosine now, for a setting that many rules will share.
    pub fn tabulated(self, model: &Model) -> Result<Setting<'m>> {
        Ok(Setting { context: self.context.tabulated(model)?, ..self })
    }
}

/// What one slot says. Each array is for the first predicate, then the second.
#[derive(Clone, Copy)]
struct SlotEvidence {
    lin: f32,
    /// The share of its weight that is on shared words.
    inclusion: [f32; 2],
    /// Its weight for the context's own word.
    weight: [f32; 2],
    /// How like the context its words are, and how like it the shared words are.
    fit: [f32; 2],
    shared_fit: f32,
}

const UNKNOWN: SlotEvidence = SlotEvidence {
    lin: f32::NAN,
    inclusion: [f32::NAN; 2],
    weight: [f32::NAN; 2],
    fit: [f32::NAN; 2],
    shared_fit: f32::NAN,
};

pub(super) fn describe(
    model: &Model,
    comparison: &Comparison,
    features: &mut Features,
) -> Result<()> {
    let found = comparison.readings.map(|reading| reading.node);
    let nodes = comparison.nodes();
    let facts = model.predicate_facts()?;
    let facts = nodes
        .map(|node| node.map_or(f32::NAN, |node| (facts[node.predicate().index()] as f32).ln()));
    features.sided(
        "simplifications",
        found.map(|found| found.map_or(f32::NAN, |(_, steps)| steps as f32)),
    );
    features.sided("facts", facts);
    features.sided(
        "share of all facts",
        facts.map(|facts| facts - (model.summary().facts as f32).ln()),
    );
    features.shared("same node", nodes[0].is_some() && nodes[0] == nodes[1]);

    let [x, y] = [
        slot_evidence(model, nodes, Slot::X, comparison.setting)?,
        slot_evidence(model, nodes, Slot::Y, comparison.setting)?,
    ];
    features.shared("dirt", (x.lin * y.lin).sqrt());
    features.shared("dirt of the weaker slot", x.lin.min(y.lin));
    features.sided("inclusion", [0, 1].map(|side| (x.inclusion[side] * y.inclusion[side]).sqrt()));
    features.sided(
        "weight for the arguments",
        [0, 1].map(|side| mean_of_known(x.weight[side], y.weight[side])),
    );
    features
        .sided("fit to the context", [0, 1].map(|side| mean_of_known(x.fit[side], y.fit[side])));
    features
        .shared("fit of shared words to the context", mean_of_known(x.shared_fit, y.shared_fit));
    argument_pairs(comparison, features);
    Ok(())
}

fn mean_of_known(a: f32, b: f32) -> f32 {
    (a.max(b) + a.min(b)) / 2.0
}

fn slot_evidence(
    model: &Model,
    nodes: [Option<Node>; 2],
    slot: Slot,
    setting: Option<&Setting>,
) -> Result<SlotEvidence> {
    let graph = model.graph()?;
    let edges_of = |node: Option<Node>| node.map_or(Ok(&[][..]), |node| graph.features(node, slot));
    let edges = [edges_of(nodes[0])?, edges_of(nodes[1])?];
    let mut evidence = UNKNOWN;
    let mut shared = Vec::new();
    if let [Some(first), Some(second)] = nodes {
        let compared = up_to(edges, MAX_WORDS, |edge| edge.word);
        shared = shared_positions(compared, |edge| edge.word);
        let mut weights = [[0.0; 2]; 2];
        for (side, node) in [first, second].into_iter().enumerate() {
            let total = match compared[side].len() == edges[side].len() {
                true => graph.slot_weight(node, slot)?,
                false => compared[side].iter().map(|edge| edge.weight).sum(),
            };
            weights[side] = [
                shared.iter().map(|at| edges[side][at[side]].weight).sum(),
                total.max(f32::MIN_POSITIVE),
            ];
        }
        evidence.lin = (weights[0][0] + weights[1][0]) / (weights[0][1] + weights[1][1]);
        evidence.inclusion = weights.map(|[shared, total]| shared / total);
    }

    let Some(setting) = setting.filter(|setting| setting.context.has_vector(slot)) else {
        return Ok(evidence);
    };
    let fit = |count: usize, word: &dyn Fn(usize) -> WordId| -> Result<f32> {
        let sample =
            Vec::from_iter((0..count).step_by(count.div_ceil(CONTEXT_WORDS).max(1)).map(word));
        let relevance = setting.context.relevance(&model.vectors()?, slot, &sample)?;
        Ok((relevance.iter().map(|cosine| cosine * cosine).sum::<f32>() / sample.len() as f32)
            .sqrt())
    };
    for (side, node) in nodes.into_iter().enumerate().filter_map(|(side, node)| Some((side, node?)))
    {
        evidence.weight[side] = setting.words[slot as usize]
            .map_or(Ok(f32::NAN), |word| graph.weight(node, slot, word))?;
        evidence.fit[side] = fit(edges[side].len(), &|at| edges[side][at].word)?;
    }
    evidence.shared_fit = fit(shared.len(), &|at| edges[0][shared[at][0]].word)?;
    Ok(evidence)
}

/// Two sorted lists, cut at the key where the shorter has `limit` items.
fn up_to<T, Key: Ord>(lists: [&[T]; 2], limit: usize, key: impl Fn(&T) -> Key) -> [&[T]; 2] {
    let shorter = if lists[0].len() <= lists[1].len() { lists[0] } else { lists[1] };
    match shorter.get(limit) {
        Some(end) => lists.map(|list| &list[..list.partition_point(|item| key(item) < key(end))]),
        None => lists,
    }
}

/// How often the two predicates are said of the very same two things.
fn argument_pairs(comparison: &Comparison, features: &mut Features) {
    let pairs =
        up_to(comparison.readings.map(|reading| reading.argument_pairs), MAX_PAIRS, |pair| {
            pair.unordered()
        });
    let (mut alike, mut crossed) = (0u16, 0u16);
    for [a, b] in shared_positions(pairs, |pair: &ArgumentPair| pair.unordered()) {
        let (same_way, other_way) = pairs[0][a].meets(pairs[1][b]);
        alike += u16::from(if comparison.swapped { other_way } else { same_way });
        crossed += u16::from(if comparison.swapped { same_way } else { other_way });
    }
    let if_known =
        |value: f32| if pairs.iter().any(|pairs| pairs.is_empty()) { f32::NAN } else { value };
    features.shared("shared argument pairs", if_known(alike.into()));
    features.shared("share of them this way round", f32::from(alike) / f32::from(alike + crossed));
    features.sided(
        "share of its pairs that the other has",
        pairs.map(|pairs| if_known(f32::from(alike) / pairs.len() as f32)),
    );
}
