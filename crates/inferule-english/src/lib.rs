//! English for inferule: one normal form for the many ways to write a predicate or an argument.
//!
//! Corpora and queries pass through the same functions, so that they meet.
//!
//! ```
//! use inferule_english::{Fact, Spelling};
//!
//! let fact = Fact::new("The pains", "CAUSED", "by lung cancer", Spelling::Ordinary);
//! assert_eq!(fact.predicate.as_str(), "be caused by");
//! assert_eq!(fact.x.head, "pain");
//! assert_eq!(fact.y.name, "lung cancer");
//! ```

mod argument;
mod closed_class;
mod covering;
mod fact;
mod irregular_verbs;
pub mod lexicon;
pub mod morphology;
mod predicate;
mod sentence;
mod tokens;

pub use argument::{Argument, Modifier};
pub use closed_class::{is_preposition, is_pronoun};
pub use fact::Fact;
pub use predicate::{Commitment, ContentWord, Predicate, Site, Tense};
pub use sentence::{noun_phrase, sentence};

/// Changes whenever some phrase gets another normal form. A model records it.
pub const NORMALISER_VERSION: u32 = 1;

/// How the words of a phrase are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// As people write: `found` is the past of `find`.
    #[default]
    Ordinary,
    /// As lemmas, except for passive participles: `found` means establish.
    Lemmatised,
}
