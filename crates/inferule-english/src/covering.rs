//! When a statement about one argument is a statement about another.

use crate::Argument;
use crate::argument::Kind;
use crate::closed_class::{is_not_narrowing, is_pointer, is_possessive, is_preposition, is_title};
use crate::morphology::singular;

impl Argument {
    /// Whether what is said of this is thereby said of `other`: they are the same but for number, or
    /// `other` leaves out a title, or words that only narrow it down (`lung cancer`, `cancer`).
    pub fn is_covered_by(&self, other: &Argument) -> bool {
        if self.name == other.name {
            return true;
        }
        let (own, others) = (self.words(), other.words());
        let is_name = self.kind == Kind::Name || other.kind == Kind::Name;
        // `Jobs` is not a `job`, though `Antibiotics` covers `an antibiotic`.
        let is_named_plural = |a: &Argument, b: &Argument| {
            a.kind == Kind::Capitalised && b.kind == Kind::Bare && singular(&a.name) == b.name
        };
        let allows_number =
            !is_name && !is_named_plural(self, other) && !is_named_plural(other, self);
        let is_same = |words: &[&str]| {
            let agree =
                |(a, b): (&&str, &&str)| a == b || (allows_number && differ_in_number(a, b));
            !words.is_empty() && words.len() == others.len() && words.iter().zip(&others).all(agree)
        };

        let core = own
            .iter()
            .position(|word| is_preposition(word))
            .filter(|_| !is_name)
            .unwrap_or(own.len());
        [own.len(), core].into_iter().any(|end| {
            let Some(start) = end.checked_sub(others.len()).filter(|&start| start <= core) else {
                return false;
            };
            let may_drop = |word: &&str| {
                if is_name {
                    is_title(word)
                } else {
                    !is_not_narrowing(word) && !is_preposition(word)
                }
            };
            is_same(&own[start..end])
                && own[..start].iter().all(may_drop)
                && (start < core || core == own.len())
        })
    }

    /// Whether it is a bare plural with a word that narrows it, `small dogs`. As a subject, that speaks
    /// of the whole kind, and so not of any wider one.
    pub fn is_narrower_kind_than(&self, other: &Argument) -> bool {
        let last = self.name.rsplit(' ').next().unwrap_or_default();
        self.kind == Kind::Bare
            && singular(last) != last
            && self.words().len() > other.words().len()
    }

    fn words(&self) -> Vec<&str> {
        let is_grammar = |word: &&str| (is_pointer(word) && *word != "a") || is_possessive(word);
        self.name.split(' ').filter(|word| !is_grammar(word)).collect()
    }
}

fn differ_in_number(a: &str, b: &str) -> bool {
    singular(a) == singular(b) || a.strip_suffix('s') == Some(b) || b.strip_suffix('s') == Some(a)
}
