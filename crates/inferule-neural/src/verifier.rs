//! Sentences in, logits out.

use std::path::PathBuf;

use rayon::prelude::*;
use tokenizers::{EncodeOptions, Override, Tokenizer, TruncationParams};

use crate::config::Config;
use crate::encoder::Encoder;
use crate::weights::Weights;
use crate::{Error, Files, Result};

/// Enough tokens to repay reading the weights, and few enough for their states to stay in the cache.
const BATCH_TOKENS: usize = 480;

/// A verifier's raw outputs for one pair.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Logits {
    pub entailment: f32,
    pub neutral: f32,
    pub contradiction: f32,
}

/// A loaded cross-encoder. Threads can share it.
pub struct Verifier {
    tokenizer: Tokenizer,
    tokenizer_path: PathBuf,
    encoding: EncodeOptions,
    encoder: Encoder,
    label_order: [usize; 3],
}

impl Verifier {
    /// Loads what [`fetch`](crate::fetch) found.
    pub fn load(files: &Files) -> Result<Verifier> {
        let config = Config::read(&files.config)?;
        let label_order = config.label_order().unwrap_or([0, 1, 2]);
        let mut encoding = EncodeOptions::default();
        encoding.padding = Override::Off;
        encoding.truncation = Override::With(TruncationParams::new(config.max_tokens()));
        let (tokenizer, encoder) = rayon::join(
            || {
                tokenizers::from_file(&files.tokenizer)
                    .map_err(|error| Error::file(&files.tokenizer, error))
            },
            || Encoder::load(config, Weights::open(&files.weights)?),
        );
        Ok(Verifier {
            tokenizer: tokenizer?,
            tokenizer_path: files.tokenizer.clone(),
            encoding,
            encoder: encoder?,
            label_order,
        })
    }

    /// Judges each premise and hypothesis, on all threads, and tells `done` of each batch's size.
    /// A pair beyond the model's length, commonly 512 tokens, is judged on the start of each.
    pub fn judge<Text: AsRef<str> + Sync>(
        &self,
        pairs: &[[Text; 2]],
        done: &(dyn Fn(usize) + Sync),
    ) -> Result<Vec<Logits>> {
        let tokenise = |[premise, hypothesis]: &[Text; 2]| {
            let encoded = self
                .tokenizer
                .encode((premise.as_ref(), hypothesis.as_ref()), &self.encoding)
                .wait();
            let tokens = encoded.map_err(|error| Error::file(&self.tokenizer_path, error))?[0]
                .ids()
                .to_vec();
            Some(tokens)
                .filter(|tokens| !tokens.is_empty())
                .ok_or_else(|| Error::file(&self.tokenizer_path, "it gave no tokens"))
        };
        let sequences: Vec<Vec<u32>> = pairs.par_iter().map(tokenise).collect::<Result<_>>()?;

        // Batches of one size, as many as the threads can share evenly.
        let tokens: usize = sequences.iter().map(Vec::len).sum();
        let count = tokens.div_ceil(BATCH_TOKENS).next_multiple_of(rayon::current_num_threads());
        let classify =
            |batch: &[Vec<u32>]| self.encoder.classify(batch).inspect(|_| done(batch.len()));
        let batches =
            sequences.par_chunks(sequences.len().div_ceil(count.max(1)).max(1)).with_max_len(1);
        let outputs: Vec<Vec<[f32; 3]>> = batches.map(classify).collect::<Result<_>>()?;

        let named = |outputs: [f32; 3]| {
            let [entailment, neutral, contradiction] = self.label_order.map(|at| outputs[at]);
            Logits { entailment, neutral, contradiction }
        };
        Ok(outputs.into_iter().flatten().map(named).collect())
    }
}
