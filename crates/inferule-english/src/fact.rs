//! A subject, a predicate and an object, normalised together.

use crate::{Argument, Modifier, Predicate, Spelling};

/// A fact in normal form, in the voice that it was written in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// The subject.
    pub x: Argument,
    /// The predicate, with the object's preposition and either argument's `no`.
    pub predicate: Predicate,
    /// The object.
    pub y: Argument,
}

impl Fact {
    /// Normalises a triple.
    pub fn new(subject: &str, predicate: &str, object: &str, spelling: Spelling) -> Fact {
        let (x, y) = (Argument::new(subject, spelling), Argument::object(object, spelling));
        let modifier = Modifier::of_both(&x.modifier, &y.modifier);
        Fact { predicate: Predicate::modified(predicate, &modifier, spelling), x, y }
    }

    /// The same fact in the active voice.
    pub fn into_active(self) -> Fact {
        match self.predicate.active() {
            Some(predicate) => Fact { x: self.y, predicate, y: self.x },
            None => self,
        }
    }
}
