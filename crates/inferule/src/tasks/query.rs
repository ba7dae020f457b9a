//! What the tasks share: the context that a user gives, and the notes that come back.

use std::fmt;

use inferule_english::{Argument, Spelling};

use super::rules::Rule;
use crate::judges::fast::Setting;
use crate::methods::Method;
use crate::model::{Slot, Unknown};
use crate::phrases::check_phrase;
use crate::{Error, Model, Result};

/// The context of a question: what stands in slot X and in slot Y.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Arguments {
    pub x: Option<String>,
    pub y: Option<String>,
}

/// Something that the user should know about a result, such as why it is empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Note {
    /// The graph lacks a predicate.
    UnknownPredicate(Unknown),
    /// An argument has no vector, and so could not steer the result.
    NoVector(String),
    /// A context was given to a method that has no use for one.
    ContextIgnored(Method),
    /// No other predicate has arguments in common with this one.
    NoNeighbours(String),
    /// The hypothesis is not about the premise's subject and object.
    OtherArguments,
    /// The graph lacks a predicate, so the candidates are those of its nearest known form.
    BackedOff { from: String, to: String },
    /// There are rules, but none reaches the least score.
    BelowThreshold { least: f64, best: Box<Rule> },
    /// This many predicates were done by an earlier run.
    Resumed(usize),
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Note::UnknownPredicate(unknown) => unknown.fmt(formatter),
            Note::OtherArguments => formatter.write_str("the hypothesis is about other things than the premise; --aliases joins two names for one thing"),
            Note::BackedOff { from, to } => write!(formatter, "`{from}` is rare or not in the corpus, so the candidates are those of `{to}`"),
            Note::BelowThreshold { least, best } => write!(formatter, "no rule reaches {least}; the best is `{} ⇒ {}` at {:.2} (a lower --min-score shows more)", best.premise, best.hypothesis, best.score),
            Note::Resumed(done) => write!(formatter, "took up an earlier run after its predicate number {done}"),
            Note::NoVector(word) => write!(
                formatter,
                "`{word}` has no vector, so it favours no sense; try a commoner word for it, or learn with --vectors"
            ),
            Note::ContextIgnored(method) => write!(
                formatter,
                "{method} takes no context; use another method for --x and --y"
            ),
            Note::NoNeighbours(pattern) => write!(
                formatter,
                "no other predicate shares a telling subject and object with `{pattern}` (one that every predicate takes tells nothing); learn from more facts, or name related predicates with --related"
            ),
        }
    }
}

impl Arguments {
    /// The context as `method` takes it. What is lost on the way is added to `notes`.
    pub(super) fn setting<'m>(
        &self,
        model: &'m Model,
        method: Method,
        notes: &mut Vec<Note>,
    ) -> Result<Setting<'m>> {
        if !method.uses_context() {
            notes.extend((*self != Arguments::default()).then_some(Note::ContextIgnored(method)));
            return Setting::new(model, [None; 2]);
        }
        let normalise = |text: &String| {
            check_phrase("context word", text.trim()).map_err(Error::Invalid)?;
            let mut argument = Argument::object(text, Spelling::Ordinary);
            model.apply_alias(&mut argument).map(|()| argument)
        };
        let (x, y) = (
            self.x.as_ref().map(normalise).transpose()?,
            self.y.as_ref().map(normalise).transpose()?,
        );
        let setting = Setting::new(model, [x.as_ref(), y.as_ref()])?;
        for (slot, text) in Slot::BOTH.into_iter().zip([&self.x, &self.y]) {
            notes.extend(
                text.clone().filter(|_| setting.context.lacks_vector(slot)).map(Note::NoVector),
            );
        }
        setting.tabulated(model)
    }
}
