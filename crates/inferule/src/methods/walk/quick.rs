//! Estimates the divergence of two walks from their first two steps.
//!
//! A large predicate graph mixes fast. After two steps a walker is about as likely to be on any
//! edge, so all later steps are spread over the nodes in proportion to their degree. The divergence
//! is summed only where the premise's walk stands out from that background: at the premise and its
//! neighbours.
//!
//! Visits are counted from one restart to the next, so a source has one visit at step 0. Each array
//! of two is for the premise's walk, then the hypothesis's.

use multiversion::multiversion;

use super::{WalkOptions, divergence_term};
use crate::methods::{Context, Question};
use crate::model::vectors::Vectors;
use crate::model::{FeatureEdge, Graph, Node, Slot, WordId};
use crate::simd::{LANES, Lanes};
use crate::{Model, Result};

/// How many words stand for all, in the mean probability of walking on from a feature.
const SAMPLE_WORDS: usize = 64;

pub(crate) struct QuickSolver<'m> {
    graph: Graph<'m>,
    vectors: Vectors<'m>,
    options: WalkOptions,
    word_degrees: &'m [f32],
    /// The sums of all features' degrees, and of all predicates'.
    feature_volume: f32,
    node_volume: f32,
    /// Words spaced evenly by degree.
    sample: Vec<WordId>,
}

/// Memory that is reused from question to question.
pub(crate) struct Scratch {
    /// For each word, what a unit of edge weight carries out of it at step 2. Zero between uses.
    outflow: Vec<[f32; 2]>,
    /// For each word, one walk's visits. Only the premise's words are reset, and only they are read.
    visits: Vec<f32>,
    /// The last premise, and the visits to its features, which its next question needs too.
    premise: Option<Node>,
    features: Visits,
}

/// A walk's first two steps.
struct Opening {
    /// The source and its related predicates, with what each unit of their edges' weight carries.
    /// After the source they are in order.
    senders: Vec<(Node, f32)>,
    /// The visits at step 2 to all features, and to all predicates.
    to_features: f32,
    to_nodes: f32,
}

/// A node's visits in the first two steps of each walk, and its degree.
#[derive(Default)]
struct Visits {
    early: [Vec<f32>; 2],
    degrees: Vec<f32>,
}

impl<'m> QuickSolver<'m> {
    pub fn new(model: &'m Model, options: WalkOptions) -> Result<Self> {
        let graph = model.graph()?;
        let word_degrees = graph.word_weights()?;
        let slot_volume: f64 = word_degrees.iter().copied().map(f64::from).sum();
        let (mut sample, mut passed) = (Vec::new(), 0.0);
        for (word, &degree) in graph.words().zip(word_degrees) {
            passed += f64::from(degree) / slot_volume * SAMPLE_WORDS as f64;
            sample.resize(passed.round() as usize, word);
        }
        let feature_volume = 2.0 * slot_volume as f32;
        let node_volume = feature_volume + options.alpha * graph.semantic_degree_sum() as f32;
        Ok(QuickSolver {
            graph,
            vectors: model.vectors()?,
            options,
            word_degrees,
            feature_volume,
            node_volume,
            sample,
        })
    }

    pub fn scratch(&self) -> Scratch {
        let words = self.graph.word_count();
        Scratch {
            outflow: vec![[0.0; 2]; words],
            visits: vec![0.0; words],
            premise: None,
            features: Visits::default(),
        }
    }

    /// KL(premise ‖ hypothesis).
    pub fn divergence(&self, question: &Question, scratch: &mut Scratch) -> Result<f64> {
        let mut walks = [self.open(question.premise)?, self.open(question.hypothesis)?];
        let mut nodes = self.visits_by_semantic_edges(&walks)?;
        for slot in Slot::BOTH {
            self.cross_features(
                slot,
                question.context,
                &mut walks,
                &mut scratch.outflow,
                &mut nodes,
            )?;
        }
        let Scratch { visits, premise, features, .. } = scratch;
        if premise.replace(question.premise) != Some(question.premise) {
            features.early[0] = self.visits_to_features(question.premise, &walks[0], visits)?;
            let edges = [
                self.graph.features(question.premise, Slot::X)?,
                self.graph.features(question.premise, Slot::Y)?,
            ];
            features.degrees = edges
                .into_iter()
                .flatten()
                .map(|edge| self.word_degrees[edge.word.index()])
                .collect();
        }
        features.early[1] = self.visits_to_features(question.premise, &walks[1], visits)?;

        let (onward, mean_onward) = (self.options.onward(1.0), self.mean_onward(question.context)?);
        let later = walks.map(|walk| {
            // From step 3 on, the walker alternates between the two kinds: a geometric series.
            let on_features = onward * (walk.to_nodes + mean_onward * walk.to_features)
                / (1.0 - onward * mean_onward);
            let on_nodes = mean_onward * (walk.to_features + on_features);
            let first_step = if walk.senders[0].1 > 0.0 { onward } else { 0.0 };
            let total =
                1.0 + first_step + walk.to_features + walk.to_nodes + on_features + on_nodes;
            (on_features / self.feature_volume, on_nodes / self.node_volume, total)
        });
        let totals = later.map(|(_, _, total)| total);
        Ok(divergence(features, later.map(|(on_features, ..)| on_features), totals)
            + divergence(&nodes, later.map(|(_, on_nodes, _)| on_nodes), totals))
    }

    /// All of a walk's opening but what passes through the source's own features.
    fn open(&self, source: Node) -> Result<Opening> {
        let (onward, alpha) = (self.options.onward(1.0), self.options.alpha);
        let per_weight =
            |visits: f32, degree: f32| if degree > 0.0 { onward * visits / degree } else { 0.0 };
        let first = per_weight(1.0, self.graph.degree(source, alpha)?);
        let mut opening =
            Opening { senders: vec![(source, first)], to_features: 0.0, to_nodes: 0.0 };
        for node in self.graph.related(source)? {
            let (degree, of_features) =
                (self.graph.degree(node, alpha)?, self.graph.degree(node, 0.0)?);
            let second = per_weight(first * alpha, degree);
            opening.to_features += second * of_features;
            opening.to_nodes += second * (degree - of_features);
            opening.senders.push((node, second));
        }
        opening.senders[1..].sort_unstable_by_key(|&(node, _)| node);
        Ok(opening)
    }

    /// The visits to the premise and its related predicates that pass through no feature.
    fn visits_by_semantic_edges(&self, walks: &[Opening; 2]) -> Result<Visits> {
        let targets = &walks[0].senders;
        let position = |node: Node| match node == targets[0].0 {
            true => Some(0),
            false => targets[1..]
                .binary_search_by_key(&node, |&(target, _)| target)
                .ok()
                .map(|at| at + 1),
        };
        let degrees = targets.iter().map(|&(node, _)| self.graph.degree(node, self.options.alpha));
        let mut visits = Visits {
            early: [0, 1].map(|_| vec![0.0; targets.len()]),
            degrees: degrees.collect::<Result<_>>()?,
        };
        for (walk, early) in walks.iter().zip(&mut visits.early) {
            position(walk.senders[0].0).inspect(|&source| early[source] += 1.0);
            for &(sender, per_weight) in &walk.senders {
                let reached = self.graph.related(sender)?.filter_map(position);
                reached.for_each(|at| early[at] += per_weight * self.options.alpha);
            }
        }
        Ok(visits)
    }

    /// A walk's visits to the premise's features, slot X and then slot Y.
    fn visits_to_features(
        &self,
        premise: Node,
        walk: &Opening,
        visits: &mut [f32],
    ) -> Result<Vec<f32>> {
        let mut found = Vec::new();
        for slot in Slot::BOTH {
            let own = self.graph.features(premise, slot)?;
            own.iter().for_each(|edge| visits[edge.word.index()] = 0.0);
            for &(sender, per_weight) in &walk.senders {
                self.graph
                    .features(sender, slot)?
                    .iter()
                    .for_each(|edge| visits[edge.word.index()] += per_weight * edge.weight);
            }
            found.extend(own.iter().map(|edge| visits[edge.word.index()]));
        }
        Ok(found)
    }

    /// Follows both walks through their sources' features in one slot, and on to `nodes`.
    fn cross_features(
        &self,
        slot: Slot,
        context: &Context,
        walks: &mut [Opening; 2],
        outflow: &mut [[f32; 2]],
        nodes: &mut Visits,
    ) -> Result<()> {
        let own = [
            self.graph.features(walks[0].senders[0].0, slot)?,
            self.graph.features(walks[1].senders[0].0, slot)?,
        ];
        for (side, walk) in walks.iter_mut().enumerate() {
            let words = Vec::from_iter(own[side].iter().map(|edge| edge.word));
            for (edge, relevance) in
                own[side].iter().zip(context.relevance(&self.vectors, slot, &words)?)
            {
                let leaving = walk.senders[0].1 * edge.weight * self.options.onward(relevance);
                outflow[edge.word.index()][side] = leaving / self.word_degrees[edge.word.index()];
                walk.to_nodes += leaving;
            }
        }

        for (at, &(target, _)) in walks[0].senders.iter().enumerate() {
            let arriving = inflow(self.graph.features(target, slot)?, outflow);
            nodes.early[0][at] += arriving[0];
            nodes.early[1][at] += arriving[1];
        }
        own.into_iter().flatten().for_each(|edge| outflow[edge.word.index()] = [0.0; 2]);
        Ok(())
    }

    /// The probability of walking on from a feature, on average over all edges.
    pub fn mean_onward(&self, context: &Context) -> Result<f32> {
        let mut sum = 0.0;
        for slot in Slot::BOTH {
            let relevance = context.relevance(&self.vectors, slot, &self.sample)?;
            sum +=
                relevance.into_iter().map(|relevance| self.options.onward(relevance)).sum::<f32>();
        }
        Ok(sum / (2 * SAMPLE_WORDS) as f32)
    }
}

/// What reaches a predicate along these edges, in each walk.
fn inflow(edges: &[FeatureEdge], outflow: &[[f32; 2]]) -> [f32; 2] {
    // Several sums at once, so that no addition waits for the one before.
    let mut sums = [[0.0; 2]; 4];
    let mut add = |sum: usize, edge: &FeatureEdge| {
        let flow = outflow[edge.word.index()];
        sums[sum] = [sums[sum][0] + edge.weight * flow[0], sums[sum][1] + edge.weight * flow[1]];
    };
    let (groups, rest) = edges.as_chunks::<4>();
    groups.iter().for_each(|group| (0..4).for_each(|at| add(at, &group[at])));
    rest.iter().for_each(|edge| add(0, edge));
    [0, 1].map(|side| sums.iter().map(|sum| sum[side]).sum())
}

/// These nodes' part of the divergence, given each walk's later visits for a unit of degree.
#[multiversion(targets = "simd")]
fn divergence(visits: &Visits, later: [f32; 2], totals: [f32; 2]) -> f64 {
    let mut sums = Lanes::default();
    let [premise, hypothesis] = visits.early.each_ref().map(|early| early.chunks(LANES));
    for ((premise, hypothesis), degrees) in
        premise.zip(hypothesis).zip(visits.degrees.chunks(LANES))
    {
        let degrees = Lanes::padded(degrees);
        let p = (Lanes::padded(premise) + degrees * later[0]) * totals[0].recip();
        let q = (Lanes::padded(hypothesis) + degrees * later[1]) * totals[1].recip();
        sums += p.zip(q, divergence_term);
    }
    sums.0.into_iter().map(f64::from).sum()
}
