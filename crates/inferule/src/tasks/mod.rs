//! What users ask of a model. Every front end calls these, with these option types.

mod candidates;
pub mod check;
pub mod evaluate;
pub mod export;
pub mod metrics;
mod query;
pub mod rules;
pub mod walk;

pub use query::{Arguments, Note};
