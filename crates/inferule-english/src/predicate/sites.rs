//! The places in a predicate where WordNet can swap one word for another.

use super::Predicate;
use crate::closed_class::completes_verb;
use crate::lexicon::{PartOfSpeech, Word};
use crate::morphology::participle_lemma;

/// A verb or noun of a predicate, and what stands around it.
///
/// `be maker of` and `be creator of` have sites with the same frame, and so differ in that word
/// alone. So do `be bought by` and `be taken over by`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    /// The predicate with a mark for the word's class and form in its place.
    pub frame: String,
    /// The word's lemma, which may be a phrasal verb or a compound noun.
    pub word: Word,
    /// Whether it is a verb or a noun here.
    pub class: PartOfSpeech,
}

impl Predicate {
    /// Its verbs and nouns, other than `be`.
    pub fn sites(&self) -> Vec<Site> {
        let prefix = self.prefix();
        let words: Vec<&str> = self.0[prefix.len()..].split(' ').collect();
        let mut sites = Vec::new();
        for (at, &word) in words.iter().enumerate() {
            if word == "be" || (at > 0 && completes_verb(word)) {
                continue;
            }
            let previous = at.checked_sub(1).map(|at| words[at]);
            let passive = participle_lemma(word).filter(|_| previous == Some("be"));
            let (lemma, class, mark) = match (&passive, previous) {
                (Some(lemma), _) => (lemma.as_ref(), PartOfSpeech::Verb, "<participle>"),
                (None, None | Some("to")) => (word, PartOfSpeech::Verb, "<verb>"),
                (None, _) => (word, PartOfSpeech::Noun, "<noun>"),
            };
            let alone = (lemma.to_owned(), at + 1);
            let with_next = words.get(at + 1).map(|next| (format!("{lemma} {next}"), at + 2));
            for (entry, end) in [alone].into_iter().chain(with_next) {
                if let Some(word) = Word::find(&entry).filter(|word| word.frequency(class) > 0) {
                    let frame = format!(
                        "{prefix}{}{mark}{}",
                        words[..at].join(" "),
                        words[end..].join(" ")
                    );
                    sites.push(Site { frame, word, class });
                }
            }
        }
        sites
    }
}
