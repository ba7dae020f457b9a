//! What users ask of a model. Every front end calls these, with these option types.

pub mod check;
pub mod evaluate;
pub mod explain;
pub mod export;
pub mod metrics;
pub mod mine;
mod query;
pub mod rules;
pub mod walk;

pub use query::{Arguments, Note};
