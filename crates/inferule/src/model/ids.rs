//! The numbers by which the graph knows its parts.

use bytemuck::{Pod, Zeroable};

/// A predicate that passed the cut-offs. The most frequent come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct PredicateId(pub u32);

/// An argument head that passed the cut-offs. The most frequent come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct WordId(pub u32);

/// A predicate with its slots one way round: `X buy Y` or `Y buy X`. The two have adjacent numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Node(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    X,
    Y,
}

impl PredicateId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The predicate with its subject in slot X.
    pub fn node(self) -> Node {
        Node(2 * self.0)
    }
}

impl WordId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Node {
    /// Marks the lack of a node in a stored table.
    pub const NONE: Node = Node(u32::MAX);

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub fn predicate(self) -> PredicateId {
        PredicateId(self.0 / 2)
    }

    pub fn is_swapped(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline(always)]
    pub fn swapped(self) -> Node {
        Node(self.0 ^ 1)
    }

    #[inline(always)]
    pub fn swapped_if(self, swap: bool) -> Node {
        Node(self.0 ^ u32::from(swap))
    }

    /// The node whose X slot is this node's `slot`.
    #[inline(always)]
    pub fn facing(self, slot: Slot) -> Node {
        self.swapped_if(slot == Slot::Y)
    }
}

impl Slot {
    pub const BOTH: [Slot; 2] = [Slot::X, Slot::Y];
}
