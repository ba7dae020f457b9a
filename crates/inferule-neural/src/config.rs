//! A model's `config.json`.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Family {
    #[serde(rename = "deberta-v2")]
    Deberta,
    #[serde(rename = "roberta")]
    Roberta,
}

#[derive(Deserialize)]
pub(crate) struct Config {
    #[serde(rename = "model_type")]
    pub family: Family,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_attention_heads: usize,
    pub num_hidden_layers: usize,
    pub layer_norm_eps: f32,
    pub max_position_embeddings: usize,
    hidden_act: String,
    id2label: HashMap<usize, String>,
    #[serde(default)]
    pub pad_token_id: usize,
    #[serde(default)]
    pub position_buckets: usize,
    #[serde(default)]
    share_att_key: bool,
    #[serde(default)]
    position_biased_input: bool,
    #[serde(default)]
    conv_kernel_size: usize,
}

impl Config {
    /// Reads a configuration, and refuses one that the encoder would run wrongly.
    pub fn read(path: &Path) -> Result<Config> {
        let text = std::fs::read(path).map_err(|error| Error::file(path, error))?;
        let config: Config = serde_json::from_slice(&text).map_err(|error| {
            Error::file(path, format!("a verifier is a DeBERTa-v3 or RoBERTa classifier ({error})"))
        })?;
        let is_v3 = config.share_att_key
            && config.position_buckets > 2
            && !config.position_biased_input
            && config.conv_kernel_size == 0;
        let has_whole_heads = config.hidden_size > 0
            && config.hidden_size.is_multiple_of(16 * config.num_attention_heads);
        let has_room = config.num_hidden_layers > 0
            && config.max_position_embeddings > config.pad_token_id + 8;
        if config.hidden_act != "gelu"
            || !has_whole_heads
            || !has_room
            || (config.family == Family::Deberta && !is_v3)
        {
            return Err(Error::file(path, "this variant of the architecture is not supported"));
        }
        match config.label_order() {
            Some(_) => Ok(config),
            None => Err(Error::file(
                path,
                "a verifier's labels must be entailment, neutral and contradiction",
            )),
        }
    }

    /// The outputs for entailment, neutral and contradiction.
    pub fn label_order(&self) -> Option<[usize; 3]> {
        let find = |name: &str| {
            (0..3).find(|at| {
                self.id2label.get(at).is_some_and(|label| label.eq_ignore_ascii_case(name))
            })
        };
        Some([find("entailment")?, find("neutral")?, find("contradiction")?])
    }

    /// The longest sequence. RoBERTa's positions start after its padding token's.
    pub fn max_tokens(&self) -> usize {
        match self.family {
            Family::Deberta => self.max_position_embeddings,
            Family::Roberta => self.max_position_embeddings - self.pad_token_id - 1,
        }
    }
}
