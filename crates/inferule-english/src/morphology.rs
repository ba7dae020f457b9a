//! From an inflected word to its lemma: WordNet's exceptions and suffix rules, with word
//! frequencies to settle what they leave open.

use std::borrow::Cow;

use crate::irregular_verbs;
use crate::lexicon::PartOfSpeech::{Adjective, Adverb, Noun, Verb};
use crate::lexicon::{PartOfSpeech, Word, frequency};

/// Which of its forms a verb is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `write`, and `put`, which may also be a participle.
    Base,
    /// `writes`
    ThirdPerson,
    /// `wrote`
    Past,
    /// `written`
    Participle,
    /// `acquired`
    PastOrParticiple,
    /// `writing`
    Gerund,
}

const NOUN_ENDINGS: &[(&str, &str)] = &[
    ("s", ""),
    ("ses", "s"),
    ("xes", "x"),
    ("zes", "z"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("ies", "y"),
    ("men", "man"),
];

/// Where two fit, the first is right: `hoped` is of `hope`, since `hop` would double its p.
const VERB_ENDINGS: &[(&str, &str)] = &[
    ("s", ""),
    ("ies", "y"),
    ("es", ""),
    ("ed", "e"),
    ("ied", "y"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
];

/// For verbs that WordNet lacks, such as `phosphorylates`. The first that fits is taken.
const GUESSED_ENDINGS: &[(&str, &str)] = &[
    ("ated", "ate"),
    ("ating", "ate"),
    ("ized", "ize"),
    ("izing", "ize"),
    ("ised", "ise"),
    ("ising", "ise"),
    ("ified", "ify"),
    ("ifies", "ify"),
    ("ssed", "ss"),
    ("sed", "se"),
    ("ced", "ce"),
    ("ved", "ve"),
    ("ed", ""),
    ("s", ""),
];

const VERB_PREFIXES: &[&str] = &["co", "re", "pre", "un", "up", "down", "out", "over", "mis"];

/// The singular of a common noun; any other word as it is.
///
/// ```
/// use inferule_english::morphology::singular;
///
/// assert_eq!(["children", "cities", "species"].map(singular), ["child", "city", "species"]);
/// ```
pub fn singular(word: &str) -> &str {
    let entry = Word::find(word);
    let irregular = entry.into_iter().flat_map(|entry| entry.irregular_lemmas(Noun));
    let regular = stems(word, NOUN_ENDINGS, Noun).filter(|_| !word.ends_with("ss"));
    let Some(lemma) = irregular.chain(regular).max_by_key(|lemma| lemma.frequency(Noun)) else {
        return word;
    };
    let own = entry.map_or(0, |entry| entry.frequency(Noun));
    let is_only_a_name = own == 0 && entry.is_some_and(|entry| entry.senses(Noun).next().is_some());
    // `mars` and `wales` are names, though `mar` and `wale` are (rare) nouns.
    let needed = if is_only_a_name { 3 } else { own };
    if lemma.frequency(Noun) > needed { lemma.text() } else { word }
}

/// Whether a word is a noun's plural that no name would be mistaken for: `children`, not `jobs`.
pub(crate) fn is_irregular_plural(word: &str) -> bool {
    !word.ends_with('s') && singular(word) != word && frequency(singular(word), Noun) > 3
}

/// The lemma and form of a word read as a verb, if it can be one.
///
/// ```
/// use inferule_english::morphology::{Form, verb};
///
/// assert_eq!(verb("found"), Some(("find".into(), Form::PastOrParticiple)));
/// assert_eq!(verb("founded"), Some(("found".into(), Form::PastOrParticiple)));
/// ```
pub fn verb(word: &str) -> Option<(Cow<'_, str>, Form)> {
    if let Some((lemma, form)) = known_verb(word) {
        return Some((lemma.into(), form));
    }
    if is_known(word) {
        return None;
    }
    let after_hyphen = word.rfind('-').map(|hyphen| hyphen + 1);
    let prefixes = VERB_PREFIXES.iter().filter(|&prefix| word.starts_with(prefix));
    let prefixed =
        after_hyphen.into_iter().chain(prefixes.map(|prefix| prefix.len())).find_map(|at| {
            let (lemma, form) = known_verb(&word[at..])?;
            Some((format!("{}{lemma}", &word[..at]).into(), form))
        });
    prefixed.or_else(|| guessed_verb(word))
}

/// The lemma of a word that can be a past participle.
pub fn participle_lemma(word: &str) -> Option<Cow<'_, str>> {
    let irregular = Word::find(word).and_then(irregular_verbs::with_form);
    if let Some(verb) = irregular.filter(|verb| verb.participle == word) {
        return Some(verb.base.into());
    }
    let (lemma, form) = verb(word)?;
    matches!(form, Form::Participle | Form::PastOrParticiple).then_some(lemma)
}

/// The form that follows `he`: `founds`, `flies`.
pub fn third_person(lemma: &str) -> String {
    match lemma {
        "be" => "is".to_owned(),
        "have" => "has".to_owned(),
        _ if ["s", "x", "z", "ch", "sh", "o"].iter().any(|end| lemma.ends_with(end)) => {
            format!("{lemma}es")
        }
        _ => match lemma.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
            Some(stem) => format!("{stem}ies"),
            None => format!("{lemma}s"),
        },
    }
}

/// Whether WordNet has the word, or the word is the plural of one of its nouns.
pub(crate) fn is_known(word: &str) -> bool {
    let has_sense = |entry: Word| {
        [Noun, Verb, Adjective, Adverb].iter().any(|&class| entry.senses(class).next().is_some())
    };
    Word::find(word).is_some_and(has_sense) || singular(word) != word
}

fn known_verb(word: &str) -> Option<(&'static str, Form)> {
    let entry = Word::find(word);
    let own = entry.map_or(0, |entry| entry.frequency(Verb));
    if let Some(verb) = entry.and_then(irregular_verbs::with_form) {
        // `found`, `saw` and `fell` are verbs of their own too, but much rarer ones.
        if frequency(verb.base, Verb) > own && verb.base != word {
            let form = match (verb.past == word, verb.participle == word) {
                (true, false) => Form::Past,
                (false, true) => Form::Participle,
                _ => Form::PastOrParticiple,
            };
            return Some((verb.base, form));
        }
    }
    if own > 0 {
        return entry.map(|entry| (entry.text(), Form::Base));
    }
    let irregular = entry.into_iter().flat_map(|entry| entry.irregular_lemmas(Verb));
    let lemma = irregular.max_by_key(|lemma| lemma.frequency(Verb)).or_else(|| {
        let mut stems = stems(word, VERB_ENDINGS, Verb);
        let first = stems.next()?;
        // `singing` is of `sing`, not `singe`: only a stem that would have doubled its last
        // letter is ruled out, however common.
        let rival = stems.find(|stem| !doubles_last_letter(stem.text()));
        Some(rival.filter(|rival| rival.frequency(Verb) > first.frequency(Verb)).unwrap_or(first))
    })?;
    Some((lemma.text(), form_by_ending(word)))
}

fn doubles_last_letter(stem: &str) -> bool {
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    matches!(stem.as_bytes(), [.., vowel, last] if is_vowel(vowel) && !is_vowel(last))
}

fn guessed_verb(word: &str) -> Option<(Cow<'_, str>, Form)> {
    if word.len() < 6 || !word.bytes().all(|byte| byte.is_ascii_lowercase()) || word.ends_with("ss")
    {
        return None;
    }
    let (stem, ending) = GUESSED_ENDINGS
        .iter()
        .find_map(|(suffix, ending)| Some((word.strip_suffix(suffix)?, ending)))?;
    Some((format!("{stem}{ending}").into(), form_by_ending(word)))
}

fn form_by_ending(inflected: &str) -> Form {
    match inflected {
        _ if inflected.ends_with("ing") => Form::Gerund,
        _ if inflected.ends_with('s') => Form::ThirdPerson,
        _ => Form::PastOrParticiple,
    }
}

/// The words of a class that `word` is with one of its endings replaced.
fn stems(
    word: &str,
    endings: &'static [(&str, &str)],
    class: PartOfSpeech,
) -> impl Iterator<Item = Word> {
    let stem = move |&(suffix, ending): &(&str, &str)| match word.strip_suffix(suffix)? {
        stem if stem.len() + ending.len() < 2 => None,
        stem if ending.is_empty() => Word::find(stem),
        stem => Word::find(&[stem, ending].concat()),
    };
    endings.iter().filter_map(stem).filter(move |stem| stem.frequency(class) > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_lose_their_inflection() {
        let cases = "bought buy|hoped hope|hopped hop|singing sing|uses use|dies die|tries try|\
            saw see|fell fall|felled fell|wounded wound|put put|re-elected re-elect|rated rate|\
            phosphorylates phosphorylate|upregulated upregulate|being be|dying die|bored bore";
        for (form, lemma) in cases.split('|').filter_map(|case| case.split_once(' ')) {
            assert_eq!(verb(form).unwrap().0, lemma, "{form}");
        }
    }

    #[test]
    fn nouns_that_only_look_plural_stay() {
        for word in ["news", "physics", "gas", "boss", "bus", "series", "mars", "paris", "data"] {
            assert_eq!(singular(word), word);
        }
        assert_eq!(["teeth", "viruses", "women"].map(singular), ["tooth", "virus", "woman"]);
    }

    #[test]
    fn the_third_person_follows_the_spelling_rules() {
        let forms = ["found", "fly", "buy", "teach", "have"].map(third_person);
        assert_eq!(forms, ["founds", "flies", "buys", "teaches", "has"]);
    }
}
