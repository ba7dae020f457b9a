//! Slow, obvious versions of every method, and the tests that hold the tuned ones to them.

use std::collections::{BTreeMap, BTreeSet};

use nalgebra::{DMatrix, DVector};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::neighbours::{Given, Search};
use super::walk::{ExactSolver, QuickSolver, Walk};
use super::{Context, Measure, Method, Question, WalkOptions};
use crate::Model;
use crate::learn::{Corpus, LearnOptions};
use crate::model::vectors::dequantise;
use crate::model::{Node, Slot, WordId};

/// A subject, a predicate and an object, by number.
type Fact = (u8, u8, u8);

/// Two predicates, and whether the second is swapped.
type Related = (u8, u8, bool);

/// A model, and the same graph worked out from its facts with no shared code.
struct Case {
    model: Model,
    /// For each node of the model, then each feature: its row of weights.
    weights: DMatrix<f64>,
    semantic: DMatrix<f64>,
    nodes: usize,
}

impl Case {
    fn new(facts: &[Fact], related: &[Related]) -> Case {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("related.tsv");
        let line = |&(a, b, swapped): &Related| match swapped {
            true => format!("X verb{a} Y\tY verb{b} X\n"),
            false => format!("verb{a}\tverb{b}\n"),
        };
        std::fs::write(&path, related.iter().map(line).collect::<String>()).unwrap();
        let mut corpus =
            Corpus::new(&LearnOptions { related: Some(path), ..Default::default() }).unwrap();
        corpus.add(
            facts.iter().map(|(x, p, y)| format!("noun{x} | verb{p} | noun{y}").parse().unwrap()),
        );
        let model = corpus.learn(&()).unwrap();

        let graph = model.graph().unwrap();
        let (nodes, size) = (graph.node_count(), graph.node_count() + 2 * graph.word_count());
        let node = |p: u8| model.find_pattern(&format!("verb{p}").parse().unwrap()).unwrap().ok();
        let feature = |word: u8| {
            nodes + 2 * model.find_word(&format!("noun{word}")).unwrap().unwrap().index()
        };

        let facts = BTreeSet::from_iter(facts);
        let mut weights = DMatrix::zeros(size, size);
        for slot in 0..2 {
            let mut counts: BTreeMap<(u8, u8), f64> = BTreeMap::new();
            facts
                .iter()
                .for_each(|&&(x, p, y)| *counts.entry((p, [x, y][slot])).or_default() += 1.0);
            for (&(p, word), count) in &counts {
                let of_predicate: f64 =
                    counts.iter().filter(|(key, _)| key.0 == p).map(|(_, count)| count).sum();
                let of_word: f64 =
                    counts.iter().filter(|(key, _)| key.1 == word).map(|(_, count)| count).sum();
                let pmi = (count * facts.len() as f64 / (of_predicate * of_word)).ln().max(0.0);
                weights[(node(p).unwrap().index(), feature(word) + slot)] = pmi;
                weights[(node(p).unwrap().swapped().index(), feature(word) + 1 - slot)] = pmi;
            }
        }
        let mut semantic = DMatrix::zeros(size, size);
        for &(a, b, swapped) in related {
            if let (Some(a), Some(b)) = (node(a), node(b).map(|b| b.swapped_if(swapped))) {
                for (a, b) in
                    [(a, b), (b, a), (a.swapped(), b.swapped()), (b.swapped(), a.swapped())]
                {
                    semantic[(a.index(), b.index())] = f64::from(a != b);
                }
            }
        }
        Case { weights: &weights + weights.transpose(), semantic, nodes, model }
    }

    fn context(&self, words: Option<[usize; 2]>) -> (Context<'_>, DVector<f64>) {
        let (vectors, count) =
            (self.model.vectors().unwrap(), self.model.graph().unwrap().word_count());
        let vector = |word: usize| vectors.of(WordId((word % count) as u32)).unwrap();
        let cosine =
            |a, b| -> f64 { dequantise(a).zip(dequantise(b)).map(|(a, b)| f64::from(a * b)).sum() };
        let relevance = DVector::from_fn(self.weights.nrows(), |at, _| {
            match (at.checked_sub(self.nodes), words) {
                (Some(feature), Some(words)) => {
                    cosine(vector(feature / 2), vector(words[feature % 2])).clamp(0.0, 1.0)
                }
                _ => 1.0,
            }
        });
        (
            words.map_or_else(Context::default, |words| Context::of_vectors(words.map(vector))),
            relevance,
        )
    }

    /// The paper's equation, solved densely.
    fn walk(&self, source: Node, relevance: &DVector<f64>, options: &WalkOptions) -> DVector<f64> {
        let (lambda, beta) = (f64::from(options.lambda), f64::from(options.beta));
        let mut step = &self.weights + &self.semantic * f64::from(options.alpha);
        for (mut column, relevance) in step.column_iter_mut().zip(relevance) {
            let restart = lambda
                + beta * (1.0 - lambda) * (1.0 - relevance.powi(options.relevance_power.into()));
            column *= (1.0 - restart) / column.sum().max(1e-30);
        }
        let size = step.nrows();
        let start = DVector::from_fn(size, |at, _| f64::from(at == source.index()));
        let visits = (DMatrix::identity(size, size) - step).lu().solve(&start).unwrap();
        &visits / visits.sum()
    }

    fn divergence(
        &self,
        [p, q]: [Node; 2],
        relevance: &DVector<f64>,
        options: &WalkOptions,
    ) -> f64 {
        let [p, q] = [p, q].map(|node| {
            self.walk(node, relevance, options).map(|probability| probability.max(1e-12))
        });
        p.iter().zip(&q).map(|(p, q)| p * (p / q).ln()).sum()
    }

    fn similarity(&self, [p, q]: [Node; 2], relevance: &DVector<f64>, measure: Measure) -> f64 {
        let in_slot = |slot: Slot| {
            let weight = |node: Node, feature: usize| {
                self.weights[(node.index(), feature)] * relevance[feature].powi(4)
            };
            let features = (self.nodes + slot as usize..self.weights.nrows()).step_by(2);
            let shared =
                features.clone().filter(|&feature| weight(p, feature) * weight(q, feature) > 0.0);
            let [shared_p, shared_q] =
                [p, q].map(|node| shared.clone().map(|feature| weight(node, feature)).sum::<f64>());
            let [all_p, all_q] = [p, q]
                .map(|node| features.clone().map(|feature| weight(node, feature)).sum::<f64>());
            let lin = (shared_p + shared_q) / (all_p + all_q);
            let value = if measure == Measure::Lin { lin } else { (lin * shared_p / all_p).sqrt() };
            if value.is_nan() { 0.0 } else { value }
        };
        (in_slot(Slot::X) * in_slot(Slot::Y)).sqrt()
    }

    fn pairs(&self) -> Vec<[Node; 2]> {
        let nodes = self.nodes as u32;
        (0..12).map(|at| [Node(at / 2 * 5 % nodes), Node((at * 7 + 2) % nodes)]).collect()
    }
}

fn questions<'a>(pairs: &[[Node; 2]], context: &'a Context) -> Vec<Question<'a>> {
    pairs.iter().map(|&[premise, hypothesis]| Question { premise, hypothesis, context }).collect()
}

/// Few facts over many words give disconnected pairs; few words give predicates with no edge.
fn cases() -> impl Strategy<Value = (Vec<Fact>, Vec<Related>, Option<[usize; 2]>)> {
    let facts =
        (1..14u8).prop_flat_map(|words| prop::collection::vec((0..words, 0..8u8, 0..words), 1..40));
    (
        facts,
        prop::collection::vec((0..8u8, 0..8u8, any::<bool>()), 0..5),
        prop::option::of([0..20usize, 0..20usize]),
    )
}

fn walk_options() -> impl Strategy<Value = WalkOptions> {
    (0.02..0.9f32, prop::sample::select(&[0.0, 0.5, 4.0, 50.0]), 0.0..=1.0f32, 1..4u8).prop_map(
        |(lambda, alpha, beta, relevance_power)| WalkOptions {
            lambda,
            alpha,
            beta,
            relevance_power,
            exact: true,
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..Default::default() })]

    #[test]
    fn the_exact_solver_agrees_with_a_dense_solve((facts, related, words) in cases(), walk in walk_options()) {
        let case = Case::new(&facts, &related);
        let ((context, relevance), pairs) = (case.context(words), case.pairs());
        let scorer = Method::RwrCs.scorer(&case.model, walk).unwrap().unwrap();
        let scores = scorer.score(&questions(&pairs, &context), &()).unwrap();
        for (&pair, &score) in pairs.iter().zip(&scores) {
            let expected = -case.divergence(pair, &relevance, &walk);
            prop_assert!((score - expected).abs() < 1e-4, "{pair:?}: {score} is not {expected}");
        }
        prop_assert_eq!(scorer.score(&questions(&pairs[3..4], &context), &()).unwrap(), [scores[3]]);

        let source = pairs[1][0];
        let states = ExactSolver::new(&case.model, walk).unwrap().solve(&[Walk { source, context: &context }]).unwrap();
        let found = states.nodes.iter().chain(states.features.as_flattened());
        for (found, expected) in found.zip(&case.walk(source, &relevance, &walk)) {
            prop_assert!((f64::from(found.0[0]) - expected).abs() < 1e-5);
        }
    }

    #[test]
    fn the_quick_solver_agrees_with_its_formula((facts, related, words) in cases(), walk in walk_options()) {
        let case = Case::new(&facts, &related);
        prop_assume!(case.weights.sum() > 0.0);
        let ((context, relevance), pairs) = (case.context(words), case.pairs());
        let solver = QuickSolver::new(&case.model, walk).unwrap();
        let mean_onward = f64::from(solver.mean_onward(&context).unwrap());
        let mut scratch = solver.scratch();
        for (&pair, question) in pairs.iter().zip(questions(&pairs, &context)) {
            let (found, expected) = (solver.divergence(&question, &mut scratch).unwrap(), two_step_divergence(&case, pair, &relevance, &walk, mean_onward));
            prop_assert!((found - expected).abs() < 1e-3, "{pair:?}: {found} is not {expected}");
        }
    }

    #[test]
    fn similarities_agree_with_their_formulas((facts, related, words) in cases()) {
        let case = Case::new(&facts, &related);
        let ((context, relevance), pairs) = (case.context(words), case.pairs());
        let context = context.tabulated(&case.model).unwrap();
        for (method, measure) in [(Method::DirtCs, Measure::Lin), (Method::Binc, Measure::BalancedInclusion)] {
            let scores = method.scorer(&case.model, WalkOptions::default()).unwrap().unwrap().score(&questions(&pairs, &context), &()).unwrap();
            for (&[p, q], score) in pairs.iter().zip(scores) {
                let expected = case.similarity([p, q], &relevance, measure);
                prop_assert!((score - expected).abs() < 1e-3, "{p:?} {q:?}: {score} is not {expected}");
            }

            for given in [Given::Premise, Given::Hypothesis] {
                let search = Search::new(&case.model, measure, given, &context, 0.0).unwrap();
                let mut sums = search.sums();
                for &[node, _] in &pairs {
                    let expected = |other| case.similarity(if given == Given::Premise { [node, other] } else { [other, node] }, &relevance, measure);
                    let mut all = Vec::from_iter((0..case.nodes as u32).map(Node).filter(|&other| other != node).map(expected));
                    all.sort_by(|a, b| b.total_cmp(a));
                    let found = search.nearest(node, 3, &mut sums).unwrap();
                    for (rank, best) in all.into_iter().take(3).enumerate() {
                        let (score, of_node) = found.get(rank).map_or((0.0, 0.0), |&(other, score)| (score, expected(other)));
                        prop_assert!((score - best).abs() < 1e-3 && (score - of_node).abs() < 1e-3, "{node:?}: {found:?}");
                    }
                }
            }
        }
    }
}

/// The quick solver's estimate, from dense matrices.
fn two_step_divergence(
    case: &Case,
    [p, q]: [Node; 2],
    relevance: &DVector<f64>,
    options: &WalkOptions,
    mean_onward: f64,
) -> f64 {
    let weights = &case.weights + &case.semantic * f64::from(options.alpha);
    let (degrees, onward) = (weights.column_sum(), 1.0 - f64::from(options.lambda));
    let leaving = relevance.zip_map(&degrees, |relevance, degree| {
        onward
            * (1.0
                - f64::from(options.beta) * (1.0 - relevance.powi(options.relevance_power.into())))
            / degree.max(1e-30)
    });
    let by_kind = |values: &DVector<f64>| {
        [values.rows(0, case.nodes).sum(), values.rows_range(case.nodes..).sum()]
    };
    let [visits_p, visits_q] = [p, q].map(|source| {
        let start = DVector::from_fn(degrees.len(), |at, _| f64::from(at == source.index()));
        let first = &weights * start.component_mul(&leaving);
        let second = &weights * first.component_mul(&leaving);
        let (mut current, mut later) = (by_kind(&second), [0.0; 2]);
        for _ in 0..2000 {
            current = [current[1] * mean_onward, current[0] * onward];
            later = [later[0] + current[0], later[1] + current[1]];
        }
        let spread = DVector::from_fn(degrees.len(), |at, _| {
            let kind = usize::from(at >= case.nodes);
            later[kind] * degrees[at] / by_kind(&degrees)[kind]
        });
        let visits = start + first + second + spread;
        (&visits / visits.sum()).map(|probability| probability.max(1e-12))
    });
    let near = (0..degrees.len()).filter(|&at| {
        at == p.index() || case.weights[(at, p.index())] + case.semantic[(at, p.index())] > 0.0
    });
    near.map(|at| visits_p[at] * (visits_p[at] / visits_q[at]).ln()).sum()
}
