//! A subject, a predicate and an object, normalised together.

use crate::closed_class::is_intensifier;
use crate::{Argument, Modifier, Predicate, Spelling, Tense, tokens};

/// A fact in normal form, in the voice that it was written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// The subject.
    pub x: Argument,
    /// The predicate, with the object's preposition and either argument's `no`.
    pub predicate: Predicate,
    /// The object.
    pub y: Argument,
    /// When it holds.
    pub tense: Tense,
    /// Whether the normal form left out an adverb such as `widely` or `always`.
    pub is_intensified: bool,
}

impl Fact {
    /// Normalises a triple.
    pub fn new(subject: &str, predicate: &str, object: &str, spelling: Spelling) -> Fact {
        let (x, y) = (Argument::new(subject, spelling), Argument::object(object, spelling));
        let modifier = Modifier::of_both(&x.modifier, &y.modifier);
        let is_intensified = tokens::words(&tokens::predicate_text(predicate)).any(is_intensifier);
        Fact {
            is_intensified,
            predicate: Predicate::modified(predicate, &modifier, spelling),
            x,
            y,
            tense: Tense::of(predicate),
        }
    }

    /// The same fact in the active voice.
    pub fn into_active(self) -> Fact {
        match self.predicate.active() {
            Some(predicate) => Fact { x: self.y, predicate, y: self.x, ..self },
            None => self,
        }
    }
}
