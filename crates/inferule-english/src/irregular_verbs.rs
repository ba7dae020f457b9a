//! The principal parts of common irregular verbs. WordNet lists irregular forms too, but does not
//! tell a past (`wrote`) from a participle (`written`), and omits those that equal the base (`put`).

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::lexicon::Word;

#[derive(Clone, Copy)]
pub(crate) struct PrincipalParts {
    pub base: &'static str,
    pub past: &'static str,
    pub participle: &'static str,
}

fn all() -> impl Iterator<Item = PrincipalParts> {
    include_str!("../data/irregular-verbs.txt").lines().filter_map(|line| {
        let mut forms = line.split(' ');
        Some(PrincipalParts { base: forms.next()?, past: forms.next()?, participle: forms.next()? })
    })
}

/// The verb whose past or participle is `form`.
pub(crate) fn with_form(form: Word) -> Option<PrincipalParts> {
    static BY_FORM: LazyLock<HashMap<Word, PrincipalParts>> = LazyLock::new(|| {
        let forms = all().flat_map(|verb| [(verb.past, verb), (verb.participle, verb)]);
        forms.filter_map(|(form, verb)| Some((Word::find(form)?, verb))).collect()
    });
    BY_FORM.get(&form).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wordnet_has_every_irregular_form() {
        let forms = all().flat_map(|verb| [verb.past, verb.participle]);
        let mut irregular = forms.filter(|form| !form.ends_with("ed"));
        assert_eq!(irregular.find(|form| Word::find(form).is_none()), None);
    }
}
