//! When a phrase says that its fact holds, which the normal form leaves out.

use crate::closed_class::{self, is_be, is_negation, is_neutral_adverb};
use crate::morphology::{self, Form};
use crate::{Predicate, Spelling, tokens};

/// The tense of a predicate as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Tense {
    /// A lemma, a modal, a present perfect, or a name with no finite verb.
    Unmarked,
    Past,
    Present,
    Future,
}

impl Tense {
    /// Reads it from a phrase's first verb.
    pub fn of(phrase: &str) -> Tense {
        let text = tokens::predicate_text(phrase);
        let words = tokens::predicate_words(&text);
        let first = words
            .into_iter()
            .find(|word| !is_neutral_adverb(word) && !is_negation(word))
            .unwrap_or_default();
        let verb_is =
            |verb| Predicate::new(phrase, Spelling::Ordinary).words().next() == Some(verb);
        match first {
            "will" | "shall" => Tense::Future,
            "was" | "were" | "did" | "had" => Tense::Past,
            "is" | "are" | "am" | "does" => Tense::Present,
            "has" if !verb_is("have") => Tense::Unmarked,
            _ if is_be(first) || closed_class::modal(first).is_some() => Tense::Unmarked,
            _ if verb_is("be") => Tense::Unmarked,
            _ => match morphology::verb(first) {
                Some((_, Form::Past | Form::PastOrParticiple)) => Tense::Past,
                Some((_, Form::ThirdPerson)) => Tense::Present,
                _ => Tense::Unmarked,
            },
        }
    }
}
