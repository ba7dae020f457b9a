//! The stored facts, each in every wording that the corpus gave it.

use bytemuck::{Pod, Zeroable};

/// One wording of one fact. The phrases are indexes into the tables of wordings.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Statement {
    pub subject: u32,
    pub predicate: u32,
    pub object: u32,
    pub count: u32,
    /// The line that first had it, counted through all the source files.
    pub position: u32,
}
