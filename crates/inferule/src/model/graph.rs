//! The predicate graph of Han & Sun (2016).
//!
//! Its nodes are predicates, each both ways round, and features: a word in a slot. A swapped
//! predicate has the same weights with the slots exchanged, so only the edges of slot X are stored,
//! and a node's slot Y is its swapped twin's slot X.

use bytemuck::{Pod, Zeroable};

use super::{Model, Node, Slot, WordId, sections};
use crate::Result;
use crate::sorted::shared_positions;
use crate::storage::{Array, ListsView};

/// An edge seen from its predicate. The weight is their PMI, and is positive.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FeatureEdge {
    pub word: WordId,
    pub weight: f32,
}

/// An edge seen from its word, which is in the node's slot X.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PredicateEdge {
    pub node: Node,
    pub weight: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Graph<'m> {
    node_edges: ListsView<'m, FeatureEdge>,
    node_weights: Array<'m, f32>,
    word_edges: ListsView<'m, PredicateEdge>,
    word_weights: Array<'m, f32>,
    semantic_edges: ListsView<'m, Node>,
}

impl Model {
    pub(crate) fn graph(&self) -> Result<Graph<'_>> {
        Ok(Graph {
            node_edges: self.file.lists(&sections::NODE_EDGES)?,
            node_weights: self.file.array(&sections::NODE_WEIGHTS)?,
            word_edges: self.file.lists(&sections::WORD_EDGES)?,
            word_weights: self.file.array(&sections::WORD_WEIGHTS)?,
            semantic_edges: self.file.lists(&sections::SEMANTIC_EDGES)?,
        })
    }
}

impl<'m> Graph<'m> {
    /// Twice the number of predicates.
    pub fn node_count(&self) -> usize {
        self.node_edges.len()
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.node_count() as u32).map(Node)
    }

    pub fn word_count(&self) -> usize {
        self.word_edges.len()
    }

    pub fn words(&self) -> impl Iterator<Item = WordId> + use<> {
        (0..self.word_count() as u32).map(WordId)
    }

    /// The stored edges between predicates and features.
    pub fn edge_count(&self) -> usize {
        self.node_edges.items().len()
    }

    /// The number of semantic edges that all nodes have between them.
    pub fn semantic_degree_sum(&self) -> usize {
        2 * self.semantic_edges.items().len()
    }

    /// The words in one slot of a node, in order.
    #[inline]
    pub fn features(&self, node: Node, slot: Slot) -> Result<&'m [FeatureEdge]> {
        self.node_edges.get(node.facing(slot).index())
    }

    /// A node's weight for a word in one slot, which is zero without an edge.
    pub fn weight(&self, node: Node, slot: Slot, word: WordId) -> Result<f32> {
        let edges = self.features(node, slot)?;
        Ok(edges.binary_search_by_key(&word, |edge| edge.word).map_or(0.0, |at| edges[at].weight))
    }

    /// The sum of the weights of [`features`](Self::features).
    #[inline]
    pub fn slot_weight(&self, node: Node, slot: Slot) -> Result<f32> {
        self.node_weights.get(node.facing(slot).index())
    }

    /// The nodes that have a word in slot X, in order. Swapped, they have it in slot Y.
    #[inline]
    pub fn predicates(&self, word: WordId) -> Result<&'m [PredicateEdge]> {
        self.word_edges.get(word.index())
    }

    /// [`predicates`](Self::predicates) of every word, as offsets into one list.
    pub fn all_predicates(&self) -> Result<(&'m [u64], &'m [PredicateEdge])> {
        self.word_edges.all()
    }

    /// For each word, the sum of its edges' weights, which is the same in either slot.
    pub fn word_weights(&self) -> Result<&'m [f32]> {
        self.word_weights.all()
    }

    /// The nodes joined to this one by a semantic edge.
    #[inline]
    pub fn related(
        &self,
        node: Node,
    ) -> Result<impl ExactSizeIterator<Item = Node> + Clone + use<'m>> {
        let related = self.semantic_edges.get(node.predicate().index())?;
        Ok(related.iter().map(move |other| other.swapped_if(node.is_swapped())))
    }

    /// How many words two nodes have in common in a slot.
    pub fn shared_words(&self, a: Node, b: Node, slot: Slot) -> Result<usize> {
        Ok(shared_positions([self.features(a, slot)?, self.features(b, slot)?], |edge| edge.word)
            .len())
    }

    /// The sum of a node's edges, where a semantic one weighs `alpha`.
    pub fn degree(&self, node: Node, alpha: f32) -> Result<f32> {
        let features = self.slot_weight(node, Slot::X)? + self.slot_weight(node, Slot::Y)?;
        Ok(features + alpha * self.related(node)?.len() as f32)
    }
}
