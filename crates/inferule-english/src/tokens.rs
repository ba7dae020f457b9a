//! From a name as written (`worksAt`, `<http://example.org/Steve_Jobs>`) to words.

use std::borrow::Cow;

use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;

use crate::closed_class::{is_be, is_have, is_preposition};

/// The text with one spelling for each letter and apostrophe, and without what cannot be seen or
/// only ends a sentence. An IRI is cut to its last part.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let text = local_name(text.trim());
    let text = Some(text.trim_end_matches(['.', ',', ';']))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(text);
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let is_visible = |letter: &char| {
        letter.is_whitespace()
            || !(letter.is_control() || matches!(letter, '\u{ad}' | '\u{200b}' | '\u{feff}'))
    };
    text.nfkc().filter(is_visible).map(|letter| if letter == '’' { '\'' } else { letter }).collect()
}

/// The text without any angle brackets, if it is an IRI.
pub(crate) fn iri(text: &str) -> Option<&str> {
    let iri = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')).unwrap_or(text);
    Some(iri).filter(|iri| {
        (iri.starts_with("http://") || iri.starts_with("https://")) && !iri.contains(' ')
    })
}

fn local_name(text: &str) -> &str {
    iri(text).and_then(|iri| iri.rsplit(['/', '#']).find(|part| !part.is_empty())).unwrap_or(text)
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| letter.is_whitespace() || letter == '_')
        .filter(|word| !word.is_empty())
}

/// A relation's name in lower case, with its words set apart for [`predicate_words`].
pub(crate) fn predicate_text(name: &str) -> Cow<'_, str> {
    let mut text = split_name(name);
    // `co-founded`, `CO_FOUNDED` and `cofounded` are one word, as are `subClassOf` and `subclass of`.
    for prefix in ["co", "sub"] {
        let is_loose = |&(at, _): &(usize, &str)| {
            (at == 0 || text[..at].ends_with([' ', '_']))
                && text[at + prefix.len()..].starts_with([' ', '_', '-'])
        };
        if let Some((at, _)) = text.match_indices(prefix).find(is_loose) {
            text.to_mut().remove(at + prefix.len());
        }
    }
    text
}

fn split_name(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b' ') {
        return name.into();
    }
    let name = plain(name);
    if name.contains(char::is_whitespace) {
        return name.to_lowercase().into();
    }
    // One identifier, perhaps after a namespace: `dbo:birthPlace`, `/r/IsA`.
    let separator = if name.starts_with('/') { '/' } else { ':' };
    let name = name.rsplit(separator).find(|part| !part.is_empty()).unwrap_or(&name);
    let is_camel_case = name.chars().all(char::is_alphanumeric);
    let name = if is_camel_case { name.to_snake_case() } else { name.to_lowercase() };
    // `works-at` and `has-part` are two words, but `re-elected` is one.
    let is_kebab_case =
        name.split('-').any(|part| is_preposition(part) || is_be(part) || is_have(part));
    if is_kebab_case { name.replace('-', " ") } else { name }.into()
}

/// The words of [`predicate_text`], with contractions written out.
pub(crate) fn predicate_words(text: &str) -> Vec<&str> {
    let mut found = Vec::with_capacity(8);
    for word in words(text) {
        match word {
            "cannot" | "can't" | "cant" => found.extend(["can", "not"]),
            "won't" | "shan't" => found.extend(["will", "not"]),
            "dont" | "doesnt" | "didnt" | "isnt" | "arent" | "wasnt" | "werent" | "hasnt"
            | "havent" => {
                found.extend([&word[..word.len() - 2], "not"]);
            }
            "'s" | "'re" | "'m" if found.is_empty() => found.push("is"),
            "'ve" => found.push("have"),
            "'ll" => found.push("will"),
            "n't" => found.push("not"),
            _ => match word.strip_suffix("n't") {
                Some(verb) => found.extend([verb, "not"]),
                None => found.push(word),
            },
        }
    }
    found
}
