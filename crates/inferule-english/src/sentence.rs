//! From a triple to a sentence that a person might have written, for a verifier to read.

use crate::argument::is_listed_name;
use crate::closed_class::{self, completes_verb, is_be, is_pointer, is_possessive, is_preposition};
use crate::lexicon::PartOfSpeech::{Adjective, Noun};
use crate::lexicon::frequency;
use crate::morphology::{self, Form, singular};
use crate::{Argument, Predicate, Spelling, tokens};

/// Writes a fact out. Inflected words are left alone; a lemma or a relation's name is made to agree.
///
/// ```
/// use inferule_english::sentence;
///
/// assert_eq!(sentence("the motor", "PART_OF", "a drone"), "The motor is a part of a drone.");
/// assert_eq!(sentence("Google", "not own", "Nokia"), "Google does not own Nokia.");
/// ```
pub fn sentence(subject: &str, predicate: &str, object: &str) -> String {
    let (subject, object) = (spaced(subject), spaced(object));
    let subject = closed_class::pronoun(&subject)
        .map_or(subject.as_str(), |pronoun| if pronoun == "i" { "I" } else { pronoun });
    let object = object_pronoun(&object).unwrap_or(&object);
    let phrase = verb_phrase(predicate, subject, object);
    let normal = Predicate::new(predicate, Spelling::Ordinary);
    capitalised(&match phrase.rsplit_once(' ') {
        // `HAS_PART`
        Some((verb, noun))
            if normal.words().next() == Some("have") && normal.converse().is_some() =>
        {
            format!("{subject} {verb} {object} as its {noun}.")
        }
        _ => format!("{subject} {phrase} {object}."),
    })
}

/// An argument of a lemmatised corpus with what lemmatising took: an article, or a name's capitals.
pub fn noun_phrase(lemmas: &str) -> String {
    let first = lemmas.split(' ').next().unwrap_or_default();
    let has_determiner =
        is_pointer(first) || is_possessive(first) || closed_class::is_quantifier(first);
    if has_determiner
        || closed_class::pronoun(lemmas).is_some()
        || lemmas.contains(char::is_uppercase)
    {
        lemmas.to_owned()
    } else if frequency(singular(lemmas), Noun) > 0 && !is_listed_name(lemmas) {
        format!("the {lemmas}")
    } else if frequency(lemmas, Adjective) > 0 && !is_listed_name(lemmas) {
        lemmas.to_owned()
    } else {
        lemmas.split(' ').map(capitalised).collect::<Vec<_>>().join(" ")
    }
}

fn spaced(phrase: &str) -> String {
    tokens::words(&tokens::plain(phrase)).collect::<Vec<_>>().join(" ")
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn object_pronoun(word: &str) -> Option<&'static str> {
    match word {
        "i" => Some("me"),
        "he" => Some("him"),
        "she" => Some("her"),
        "we" => Some("us"),
        "they" => Some("them"),
        _ => None,
    }
}

fn verb_phrase(predicate: &str, subject: &str, object: &str) -> String {
    let text = tokens::predicate_text(predicate);
    let mut words: Vec<String> =
        tokens::predicate_words(&text).into_iter().map(str::to_owned).collect();
    let modifier = Argument::object(object, Spelling::Ordinary).modifier;
    let normal = Predicate::modified(predicate, &modifier, Spelling::Ordinary);

    let after_not = usize::from(words.len() > 1 && words[0] == "not");
    let lacks_be = normal.words().next() == Some("be")
        && !words.iter().any(|word| is_be(word) || closed_class::is_get(word));
    if lacks_be && normal.modal().is_none() {
        words.insert(0, "be".to_owned());
    } else if after_not == 1 && is_be(&words[1]) {
        words.swap(0, 1);
    } else if after_not == 1 {
        words.insert(0, "do".to_owned());
    }
    restore_article(&mut words);

    let at = usize::from(words.len() > 1 && words[0] == "never");
    if let Some(verb) =
        words.get_mut(at).filter(|verb| closed_class::modal(verb).is_none() && *verb != "will")
    {
        let is_base = matches!(morphology::verb(verb), Some((_, Form::Base)));
        match (verb.as_str(), is_plural(subject)) {
            ("be", _) if subject == "I" => *verb = "am".to_owned(),
            ("be", true) => *verb = "are".to_owned(),
            (_, false) if is_base => *verb = morphology::third_person(verb),
            _ => {}
        }
    }
    words.join(" ")
}

/// `is member of` as `is a member of`, and `raises risk of` as `raises the risk of`.
fn restore_article(words: &mut Vec<String>) {
    let [.., verb, noun, preposition] = &words[..] else { return };
    let count = frequency(noun, Noun);
    let is_noun = count > frequency(noun, Adjective)
        && singular(noun) == noun
        && morphology::participle_lemma(noun).is_none();
    let follows_verb =
        words.len() == 3 || (words.len() == 4 && (verb == "not" || words[1] == "not"));
    if !is_noun
        || !follows_verb
        || !is_preposition(preposition)
        || completes_verb(noun)
        || noun.ends_with("ing")
    {
        return;
    }
    let article = match (is_be(&words[0]) || verb == "become", preposition.as_str()) {
        (true, _) if noun.starts_with(['a', 'e', 'i', 'o']) => "an",
        (true, _) => "a",
        (false, "of") if morphology::verb(verb).is_some() => "the",
        _ => return,
    };
    words.insert(words.len() - 2, article.to_owned());
}

fn is_plural(subject: &str) -> bool {
    let lower = subject.to_lowercase();
    let measured = lower.split_once(" of ").filter(|(amount, _)| {
        amount
            .rsplit(' ')
            .next()
            .is_some_and(|word| word != "one" && closed_class::is_partitive(word))
    });
    let head = measured
        .map_or(lower.as_str(), |(_, rest)| rest)
        .split(' ')
        .take_while(|word| !is_preposition(word))
        .last()
        .unwrap_or(&lower);
    let is_name =
        subject.split(' ').skip(1).any(|word| word.to_lowercase() == head && word != head);
    matches!(head, "i" | "you" | "we" | "they" | "people" | "police" | "these" | "those")
        || (singular(head) != head && !is_name)
        || lower.contains(" and ")
}
