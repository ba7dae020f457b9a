//! WordNet 3.0, embedded: its words, their senses, and the links between senses.
//!
//! The table is read in place, so the first look-up costs no more than any other.
//!
//! ```
//! use inferule_english::lexicon::{PartOfSpeech, Word};
//!
//! let buy = Word::find("buy").unwrap();
//! let relatives = buy.synonyms_and_hyponyms(PartOfSpeech::Verb);
//! assert!(relatives.iter().any(|word| word.text() == "purchase"));
//! ```

mod layout;

use std::sync::LazyLock;

use layout::{ExceptionRecord, SenseRecord, SynsetRecord, WordRecord};

#[cfg(target_endian = "big")]
compile_error!("the embedded tables and the model file are little-endian");

struct Tables {
    slots: &'static [u32],
    words: &'static [WordRecord],
    senses: &'static [SenseRecord],
    synsets: &'static [SynsetRecord],
    members: &'static [u32],
    links: &'static [u32],
    noun_exceptions: &'static [ExceptionRecord],
    verb_exceptions: &'static [ExceptionRecord],
    text: &'static [u8],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    #[repr(C, align(4))]
    struct Aligned<Bytes: ?Sized>(Bytes);
    static FILE: &Aligned<[u8]> = &Aligned(*include_bytes!("../../data/wordnet.bin"));

    let mut rest = &FILE.0;
    let mut next = || {
        let (length, tail) = rest.split_at(size_of::<u32>());
        let table;
        (table, rest) = tail.split_at(*bytemuck::from_bytes::<u32>(length) as usize);
        table
    };
    Tables {
        slots: bytemuck::cast_slice(next()),
        words: bytemuck::cast_slice(next()),
        senses: bytemuck::cast_slice(next()),
        synsets: bytemuck::cast_slice(next()),
        members: bytemuck::cast_slice(next()),
        links: bytemuck::cast_slice(next()),
        noun_exceptions: bytemuck::cast_slice(next()),
        verb_exceptions: bytemuck::cast_slice(next()),
        text: next(),
    }
});

/// The list that record `index` starts and the next record ends.
fn list<R, T>(
    records: &[R],
    index: u32,
    start: fn(&R) -> u32,
    items: &'static [T],
) -> &'static [T] {
    let index = index as usize;
    &items[start(&records[index]) as usize..start(&records[index + 1]) as usize]
}

/// WordNet's four word classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum PartOfSpeech {
    Noun,
    Verb,
    Adjective,
    Adverb,
}

/// A relation between two synsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// To a more general meaning: `buy` to `get`.
    Hypernym,
    /// To a more specific one.
    Hyponym,
    /// To the opposite: `buy` to `sell`.
    Antonym,
    /// To what a verb entails or causes: `buy` to `pay`, `kill` to `die`.
    Entailment,
    /// To the same idea in another word class: `buy` to `buyer`.
    Derivation,
    /// To a nearby meaning in the same word class.
    Similar,
}

/// A lemma or an irregular form, in lower case, with spaces between its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(u32);

impl Word {
    /// The entry spelled exactly so.
    pub fn find(text: &str) -> Option<Word> {
        let slots = TABLES.slots;
        layout::probes(text, slots.len())
            .map(|slot| slots[slot])
            .take_while(|&word| word != layout::EMPTY_SLOT)
            .map(Word)
            .find(|word| word.bytes() == text.as_bytes())
    }

    /// Its spelling.
    pub fn text(self) -> &'static str {
        str::from_utf8(self.bytes()).expect("the table's words are ASCII")
    }

    fn bytes(self) -> &'static [u8] {
        list(TABLES.words, self.0, |word| word.text, TABLES.text)
    }

    /// Its senses in one word class, the commonest first.
    pub fn senses(self, class: PartOfSpeech) -> impl Iterator<Item = Sense> {
        list(TABLES.words, self.0, |word| word.senses, TABLES.senses)
            .iter()
            .filter(move |sense| sense.part_of_speech == class as u8)
            .map(|&sense| Sense(sense))
    }

    /// How common it is in a word class, names aside. Zero only if it is not in that class.
    pub fn frequency(self, class: PartOfSpeech) -> u32 {
        let common = self.senses(class).filter(|sense| !sense.is_proper());
        common.map(Sense::count).reduce(|a, b| a + b).map_or(0, |count| count + 1)
    }

    /// The words that may stand in for it, or for a kind of it, in any sense. Sorted.
    pub fn synonyms_and_hyponyms(self, class: PartOfSpeech) -> Vec<Word> {
        let mut words: Vec<Word> = self
            .senses(class)
            .flat_map(|sense| sense.synset().linked(Link::Hyponym).chain([sense.synset()]))
            .flat_map(Synset::words)
            .filter(|&word| word != self)
            .collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    /// The lemmas of which it is an irregular noun or verb form.
    pub(crate) fn irregular_lemmas(self, class: PartOfSpeech) -> impl Iterator<Item = Word> {
        let exceptions = match class {
            PartOfSpeech::Noun => TABLES.noun_exceptions,
            PartOfSpeech::Verb => TABLES.verb_exceptions,
            PartOfSpeech::Adjective | PartOfSpeech::Adverb => &[],
        };
        exceptions[exceptions.partition_point(|exception| exception.form < self.0)..]
            .iter()
            .take_while(move |exception| exception.form == self.0)
            .map(|exception| Word(exception.lemma))
    }
}

/// [`Word::frequency`] of a spelling, which may not be a word.
pub(crate) fn frequency(text: &str, class: PartOfSpeech) -> u32 {
    Word::find(text).map_or(0, |word| word.frequency(class))
}

/// One meaning of one word.
#[derive(Clone, Copy)]
pub struct Sense(SenseRecord);

impl Sense {
    /// The meaning, which synonyms share.
    pub fn synset(self) -> Synset {
        Synset(self.0.synset)
    }

    /// How often WordNet's tagged texts use it.
    pub fn count(self) -> u32 {
        self.0.count.into()
    }

    /// Whether it is written with a capital.
    pub fn is_proper(self) -> bool {
        self.0.proper != 0
    }
}

/// A meaning, as the set of words that have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Synset(u32);

impl Synset {
    /// Its place in the embedded table.
    pub fn number(self) -> u32 {
        self.0
    }

    /// The words with this meaning.
    pub fn words(self) -> impl Iterator<Item = Word> {
        let members = list(TABLES.synsets, self.0, |synset| synset.members, TABLES.members);
        members.iter().map(|&word| Word(word))
    }

    /// The synsets one `link` away.
    pub fn linked(self, link: Link) -> impl Iterator<Item = Synset> {
        list(TABLES.synsets, self.0, |synset| synset.links, TABLES.links)
            .iter()
            .filter(move |&&packed| packed >> layout::LINK_KIND_SHIFT == link as u32)
            .map(|packed| Synset(packed & ((1 << layout::LINK_KIND_SHIFT) - 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn linked(word: &str, link: Link) -> Vec<&'static str> {
        let senses = Word::find(word).unwrap().senses(PartOfSpeech::Verb);
        let synsets = senses.flat_map(|sense| sense.synset().linked(link));
        synsets.flat_map(Synset::words).map(Word::text).collect()
    }

    #[test]
    fn every_word_is_found_by_its_text() {
        for word in (0..TABLES.words.len() as u32 - 1).map(Word) {
            assert_eq!(Word::find(word.text()), Some(word));
        }
        assert_eq!(Word::find("inferule"), None);
    }

    #[test]
    fn each_kind_of_link_leads_where_it_says() {
        assert!(linked("buy", Link::Hypernym).contains(&"acquire"));
        assert!(linked("acquire", Link::Hyponym).contains(&"buy"));
        assert!(linked("buy", Link::Antonym).contains(&"sell"));
        assert!(linked("buy", Link::Entailment).contains(&"pay"));
        assert!(linked("kill", Link::Entailment).contains(&"die"));
        assert!(linked("buy", Link::Derivation).contains(&"buyer"));
        assert!(linked("begin", Link::Similar).contains(&"start"));
    }

    #[test]
    fn a_name_is_not_a_common_noun() {
        assert_eq!(frequency("london", PartOfSpeech::Noun), 0);
        assert!(frequency("city", PartOfSpeech::Noun) > 0);
    }
}
