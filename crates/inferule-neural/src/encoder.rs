//! The transformer, from tokens to three logits.

use std::sync::OnceLock;

use rayon::prelude::*;

use crate::Result;
use crate::attention::{Positions, Sequence, attend};
use crate::config::{Config, Family};
use crate::linear::{Linear, Quantised};
use crate::pointwise::{LayerNorm, add, gelu};
use crate::weights::Weights;

/// Two sentences about a fact seldom have more tokens than this, and need no further positions.
const SHORT_TOKENS: usize = 36;

pub(crate) struct Encoder {
    config: Config,
    /// Kept for the embeddings, which are read from the file as needed.
    weights: Weights,
    names: &'static Names,
    embedding_norm: LayerNorm,
    /// DeBERTa's normalised embedding for each bucket of distances.
    relative_embeddings: Vec<f32>,
    layers: Vec<Layer>,
    pooler: Linear,
    classifier: Linear,
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    intermediate: Linear,
    output: Linear,
    output_norm: LayerNorm,
    /// For short sequences, and for any.
    positions: [OnceLock<Positions>; 2],
}

/// Where the families name their tensors differently.
struct Names {
    root: &'static str,
    projection: &'static str,
    pooler: &'static str,
    classifier: &'static str,
}

impl Encoder {
    pub fn load(config: Config, weights: Weights) -> Result<Encoder> {
        let names = match config.family {
            Family::Deberta => &Names {
                root: "deberta",
                projection: "_proj",
                pooler: "pooler.dense",
                classifier: "classifier",
            },
            Family::Roberta => &Names {
                root: "roberta",
                projection: "",
                pooler: "classifier.dense",
                classifier: "classifier.out_proj",
            },
        };
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let norm = |name: &str| {
            LayerNorm::load(
                &weights,
                &format!("{}.{name}", names.root),
                width,
                config.layer_norm_eps,
            )
        };
        let layer = |at: usize| {
            let linear = |name: &str, inputs, outputs| {
                Linear::load(
                    &weights,
                    &format!("{}.encoder.layer.{at}.{name}", names.root),
                    inputs,
                    outputs,
                )
            };
            let projection =
                |name| linear(&format!("attention.self.{name}{}", names.projection), width, width);
            Ok(Layer {
                query: projection("query")?,
                key: projection("key")?,
                value: projection("value")?,
                attention_output: linear("attention.output.dense", width, width)?,
                attention_norm: norm(&format!("encoder.layer.{at}.attention.output"))?,
                intermediate: linear("intermediate.dense", width, inner)?,
                output: linear("output.dense", inner, width)?,
                output_norm: norm(&format!("encoder.layer.{at}.output"))?,
                positions: Default::default(),
            })
        };
        let mut relative_embeddings = Vec::new();
        if config.family == Family::Deberta {
            relative_embeddings = weights
                .rows(
                    "deberta.encoder.rel_embeddings.weight",
                    0..2 * config.position_buckets,
                    width,
                )?
                .into_owned();
            norm("encoder")?.apply(&mut relative_embeddings);
        }
        Ok(Encoder {
            embedding_norm: norm("embeddings")?,
            layers: (0..config.num_hidden_layers)
                .into_par_iter()
                .map(layer)
                .collect::<Result<_>>()?,
            pooler: Linear::load(&weights, names.pooler, width, width)?,
            classifier: Linear::load(&weights, names.classifier, width, 3)?,
            relative_embeddings,
            names,
            weights,
            config,
        })
    }

    /// Three logits for each sequence, in the model's own order.
    pub fn classify(&self, sequences: &[Vec<u32>]) -> Result<Vec<[f32; 3]>> {
        let mut states = self.embed(sequences)?;
        let lengths: Vec<usize> = sequences.iter().map(Vec::len).collect();
        for (at, layer) in self.layers.iter().enumerate() {
            states = self.run_layer(layer, states, &lengths, at + 1 == self.layers.len());
        }
        let width = self.config.hidden_size;
        let mut pooled = self.pooler.apply(&Quantised::new(&states, width));
        match self.config.family {
            Family::Deberta => gelu(&mut pooled),
            Family::Roberta => pooled.iter_mut().for_each(|value| *value = value.tanh()),
        }
        Ok(self.classifier.apply(&Quantised::new(&pooled, width)).as_chunks().0.to_vec())
    }

    fn embed(&self, sequences: &[Vec<u32>]) -> Result<Vec<f32>> {
        let width = self.config.hidden_size;
        let [words, positions, types] = ["word", "position", "token_type"]
            .map(|table| format!("{}.embeddings.{table}_embeddings.weight", self.names.root));
        let row = |table: &str, at: usize| self.weights.rows(table, at..at + 1, width);
        let mut states = Vec::new();
        for (position, &token) in sequences.iter().flat_map(|tokens| tokens.iter().enumerate()) {
            let mut state = row(&words, token as usize)?.into_owned();
            if self.config.family == Family::Roberta {
                add(&mut state, &row(&types, 0)?);
                add(&mut state, &row(&positions, self.config.pad_token_id + 1 + position)?);
            }
            states.extend(state);
        }
        self.embedding_norm.apply(&mut states);
        Ok(states)
    }

    /// The next states: of every token, or with `first_only` of each sequence's first.
    fn run_layer(
        &self,
        layer: &Layer,
        mut states: Vec<f32>,
        lengths: &[usize],
        first_only: bool,
    ) -> Vec<f32> {
        let (width, heads) = (self.config.hidden_size, self.config.num_attention_heads);
        let starts = lengths
            .iter()
            .scan(0, |next, length| Some(std::mem::replace(next, *next + length * width)));
        let mut inputs = Quantised::new(&states, width);
        let (keys, values) = (layer.key.apply(&inputs), layer.value.apply(&inputs));
        if first_only {
            states =
                starts.clone().flat_map(|start| &states[start..start + width]).copied().collect();
            inputs = Quantised::new(&states, width);
        }
        let queries = layer.query.apply(&inputs);

        let mut attended = vec![0.0; queries.len()];
        for (at, (start, &length)) in starts.zip(lengths).enumerate() {
            let all = start..start + length * width;
            let asking = if first_only { at * width..(at + 1) * width } else { all.clone() };
            let sequence = Sequence {
                queries: &queries[asking.clone()],
                keys: &keys[all.clone()],
                values: &values[all],
                width,
                heads,
            };
            attend(&sequence, self.positions(layer, length), &mut attended[asking]);
        }
        add(&mut states, &layer.attention_output.apply(&Quantised::new(&attended, width)));
        layer.attention_norm.apply(&mut states);

        let mut inner = layer.intermediate.apply(&Quantised::new(&states, width));
        gelu(&mut inner);
        add(
            &mut states,
            &layer.output.apply(&Quantised::new(&inner, self.config.intermediate_size)),
        );
        layer.output_norm.apply(&mut states);
        states
    }

    /// The projections of the distances within a sequence, which no input affects.
    fn positions<'a>(&self, layer: &'a Layer, tokens: usize) -> Option<&'a Positions> {
        let is_long = tokens > SHORT_TOKENS;
        let project = || {
            let (width, reach) = (
                self.config.hidden_size,
                if is_long { self.config.max_tokens() } else { SHORT_TOKENS } - 1,
            );
            let rows = (-(reach as isize)..=reach as isize).map(|distance| self.bucket(distance));
            let embeddings: Vec<f32> = rows
                .flat_map(|row| &self.relative_embeddings[row * width..][..width])
                .copied()
                .collect();
            let inputs = Quantised::new(&embeddings, width);
            Positions { reach, keys: layer.key.apply(&inputs), queries: layer.query.apply(&inputs) }
        };
        (self.config.family == Family::Deberta)
            .then(|| layer.positions[usize::from(is_long)].get_or_init(project))
    }

    /// A distance's row of embeddings. Near distances have one each; far ones share, logarithmically.
    fn bucket(&self, distance: isize) -> usize {
        let buckets = self.config.position_buckets as isize;
        let (size, near) = (distance.abs() as f32, (buckets / 2) as f32);
        let farthest = (self.config.max_position_embeddings - 1) as f32;
        let steps = if size <= near {
            size
        } else {
            ((size / near).ln() / (farthest / near).ln() * (near - 1.0)).ceil() + near
        };
        (buckets + distance.signum() * steps as isize).clamp(0, 2 * buckets - 1) as usize
    }
}
