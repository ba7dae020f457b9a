//! Predicates that say the same with their arguments exchanged.

use super::Predicate;
use crate::lexicon::PartOfSpeech::Noun;
use crate::lexicon::frequency;

/// Nouns of which each names the other end of one relation. The first stands for both.
const CONVERSE_NOUNS: [(&str, &str); 9] = [
    ("north", "south"),
    ("east", "west"),
    ("parent", "child"),
    ("ancestor", "descendant"),
    ("predecessor", "successor"),
    ("employer", "employee"),
    ("husband", "wife"),
    ("superclass", "subclass"),
    ("superset", "subset"),
];

impl Predicate {
    /// The predicate that stands for this one with its arguments exchanged, if there is one: the
    /// active of a passive, `be part of` for `HAS_PART`, `be parent of` for `be child of`.
    pub fn converse(&self) -> Option<Predicate> {
        let of_noun = |noun: &str| Some(Predicate(format!("{}be {noun} of", self.prefix())));
        match Vec::from_iter(self.words())[..] {
            ["have", noun] if frequency(noun, Noun) > 0 => of_noun(noun),
            ["be", noun, "of"] => {
                of_noun(CONVERSE_NOUNS.iter().find(|&&(_, second)| second == noun)?.0)
            }
            ["lose", "to"] => Some(Predicate(format!("{}defeat", self.prefix()))),
            ["borrow", ref thing @ .., "from"] => Some(Predicate(format!(
                "{}{}",
                self.prefix(),
                [&["lend"], thing, &["to"]].concat().join(" ")
            ))),
            _ => self.active(),
        }
    }

    /// Whether it holds of B and A whenever it holds of A and B, in all its common senses.
    pub fn is_symmetric(&self) -> bool {
        let among = |word: &str, words: &str| words.split(' ').any(|listed| listed == word);
        match Vec::from_iter(self.words())[..] {
            [verb] => among(
                verb,
                "adjoin border divorce equal intersect marry neighbor neighbour overlap resemble wed",
            ),
            [verb, "with"] => among(
                verb,
                "ally clash coexist coincide collaborate compete converse cooperate correlate interact meet merge negotiate overlap partner trade",
            ),
            ["be", word, "to"] => among(
                word,
                "adjacent close connected engaged equal equivalent identical married next parallel related similar",
            ),
            ["be", noun, "of"] => among(
                noun,
                "ally classmate colleague competitor contemporary cousin enemy friend neighbor neighbour opposite rival sibling spouse synonym teammate",
            ),
            ["be", "near"]
            | ["be", "same", "as"]
            | ["be", "different", "from"]
            | ["differ", "from"]
            | ["share", "border", "with"] => true,
            _ => false,
        }
    }
}
