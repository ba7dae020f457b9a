//! Whether one fact implies another.

use super::Note;
use crate::formats::Pair;
use crate::judges::{Claim, Judge, Judgement, Verdict};
use crate::{Progress, Result};

/// Judges each pair.
pub fn check(judge: &Judge, pairs: &[Pair], progress: &dyn Progress) -> Result<Vec<Judgement>> {
    judge.judge(&Claim::all(judge.model, pairs)?, progress)
}

/// The premise's arguments that the method wanted a vector for, and that have none.
pub fn without_vector<'p>(
    pair: &'p Pair,
    judgement: &Judgement,
) -> impl Iterator<Item = &'p str> + use<'p> {
    let [x, _, y] = pair.premise.parts();
    [x, y].into_iter().zip(judgement.lacks_vector).filter_map(|(text, lacks)| lacks.then_some(text))
}

/// What the user should know about one pair's judgement. This searches the whole vocabulary, so it
/// is for a pair that a person asked about, not for each of many.
pub fn notes(judge: &Judge, pair: &Pair, judgement: &Judgement) -> Result<Vec<Note>> {
    let mut notes: Vec<Note> =
        without_vector(pair, judgement).map(|text| Note::NoVector(text.to_owned())).collect();
    if !Claim::new(judge.model, pair)?.arguments_follow[0] {
        notes.push(Note::OtherArguments);
    }
    for triple in [&pair.premise, &pair.hypothesis]
        .into_iter()
        .filter(|_| judgement.verdict == Verdict::Unknown)
    {
        let predicate = triple.normalise().predicate;
        if judge.model.find_node(&predicate)?.is_none() {
            notes.push(Note::UnknownPredicate(judge.model.explain_unknown(&predicate)?));
        }
    }
    Ok(notes)
}
