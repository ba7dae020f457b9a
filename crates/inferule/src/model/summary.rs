//! What a model records about itself.

use std::path::PathBuf;

use inferule_english::Spelling;
use serde::{Deserialize, Serialize};

use crate::formats::BrokenLines;

/// The choices that a model was learned with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The corpus is already lemmas.
    pub lemmatised: bool,
    /// Leave out the semantic edges from WordNet's synonyms and hyponyms.
    pub no_wordnet: bool,
    /// The fewest facts that a predicate of the graph has. By default it scales with the corpus.
    pub min_predicate: Option<u32>,
    /// The same for an argument's head.
    pub min_argument: Option<u32>,
}

impl Settings {
    pub(crate) fn spelling(&self) -> Spelling {
        if self.lemmatised { Spelling::Lemmatised } else { Spelling::Ordinary }
    }
}

/// A model's sizes and settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The version of the English normal forms.
    pub normaliser_version: u32,
    /// What was asked for.
    pub settings: Settings,
    /// The cut-off that predicates had to reach.
    pub min_predicate: u32,
    /// The cut-off that argument heads had to reach.
    pub min_argument: u32,
    /// Facts read, each as often as its count says.
    pub mentions: u64,
    /// Distinct facts. Active and passive state one.
    pub facts: u64,
    /// Predicates in the graph.
    pub predicates: u64,
    /// Predicates below the cut-off. Their facts are stored all the same.
    pub rare_predicates: u64,
    /// Argument heads in the graph.
    pub arguments: u64,
    /// Argument heads below the cut-off.
    pub rare_arguments: u64,
    /// Edges between a predicate and a feature, not counting their swapped copies.
    pub pmi_edges: u64,
    /// Predicates and features that meet no more often than chance, and so have no edge.
    pub chance_edges: u64,
    /// Edges between two predicates, not counting their swapped copies.
    pub semantic_edges: u64,
    /// The length of a word's vector.
    pub dimensions: u64,
    /// The file that the vectors came from, unless they were learned from the corpus.
    pub pretrained_vectors: Option<String>,
    /// Argument heads in the graph that have no vector.
    pub arguments_without_vector: u64,
}

/// One input of a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceFile {
    /// Its path as given.
    pub path: PathBuf,
    /// The rows that held a fact.
    pub rows: u64,
    /// The line of its last fact.
    pub last_line: u32,
    /// The lines that were skipped.
    pub broken: BrokenLines,
}

/// Two predicates, in normal form, that the user knows to be related.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RelatedPair {
    /// The two.
    pub forms: [String; 2],
    /// Whether the second takes the first's arguments the other way round.
    pub swapped: bool,
    /// Whether the graph has both, and so an edge between them.
    pub in_graph: bool,
}
