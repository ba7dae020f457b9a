//! Every section of a model file. A number is never reused.

use super::{ArgumentPair, FeatureEdge, Node, PredicateEdge, Statement, WordId};
use crate::storage::{ListsSection, Section, StringsSection};

/// JSON of [`Summary`](super::Summary).
pub const SUMMARY: Section<u8> = Section::new(1);
/// JSON of each [`SourceFile`](super::SourceFile).
pub const SOURCES: Section<u8> = Section::new(2);
/// JSON of each [`RelatedPair`](super::RelatedPair).
pub const RELATED_PAIRS: Section<u8> = Section::new(3);
/// Sorted aliases, and at the same index what each stands for.
pub const ALIASES: StringsSection = ListsSection::new(4);
pub const ALIAS_TARGETS: StringsSection = ListsSection::new(6);

/// Every subject and object as written, sorted.
pub const ARGUMENT_WORDINGS: StringsSection = ListsSection::new(10);
/// Every predicate as written, sorted.
pub const PREDICATE_WORDINGS: StringsSection = ListsSection::new(12);
/// Every predicate's normal form and its active voice, sorted, even below the cut-offs.
pub const FORMS: StringsSection = ListsSection::new(14);
/// For each active form, what was stated with it in either voice. One fact's wordings are adjacent.
pub const STATEMENTS: ListsSection<Statement> = ListsSection::new(16);

/// For each active form, the distinct things that it is said of, sorted.
pub const ARGUMENT_PAIRS: ListsSection<ArgumentPair> = ListsSection::new(18);

/// For each form, the node that stands for it, or [`Node::NONE`].
pub const FORM_NODES: Section<Node> = Section::new(20);
/// For each predicate of the graph: its form, its commonest wording, its number of facts.
pub const PREDICATE_FORMS: Section<u32> = Section::new(21);
pub const PREDICATE_LABELS: StringsSection = ListsSection::new(22);
pub const PREDICATE_FACTS: Section<u32> = Section::new(24);
/// For each word of the graph: its text, and its number of facts.
pub const WORDS: StringsSection = ListsSection::new(25);
pub const WORD_FACTS: Section<u32> = Section::new(27);
/// The words, sorted by text.
pub const WORD_ORDER: Section<WordId> = Section::new(28);

/// For each node, the words in its X slot, and their total weight.
pub const NODE_EDGES: ListsSection<FeatureEdge> = ListsSection::new(30);
pub const NODE_WEIGHTS: Section<f32> = Section::new(32);
/// For each word, the nodes that have it in their X slot, and their total weight.
pub const WORD_EDGES: ListsSection<PredicateEdge> = ListsSection::new(33);
pub const WORD_WEIGHTS: Section<f32> = Section::new(35);
/// For each predicate, the nodes related to it unswapped.
pub const SEMANTIC_EDGES: ListsSection<Node> = ListsSection::new(36);

/// For each word of the graph, its unit vector, or zeros.
pub const WORD_VECTORS: Section<i16> = Section::new(40);
/// Every word of a file of pretrained vectors, sorted, and its unit vector.
pub const PRETRAINED_WORDS: StringsSection = ListsSection::new(41);
pub const PRETRAINED_VECTORS: Section<i16> = Section::new(43);
