//! Between what people write and the graph's nodes.

use std::fmt;

use inferule_english::{Predicate, is_preposition};

use super::{Model, Node, PredicateId, WordId, sections};
use crate::{Pattern, Result};

/// Why the graph has no node for a predicate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// Its normal form.
    pub form: String,
    /// The cut-off that it missed, if the corpus has it at all.
    pub below_cut_off: Option<u32>,
    /// The known predicates that are worded most like it.
    pub nearest: Vec<String>,
}

impl fmt::Display for Unknown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let form = &self.form;
        match self.below_cut_off {
            Some(least) => write!(
                formatter,
                "`{form}` is too rare: it has fewer than {least} facts (learn with a lower --min-predicate)"
            )?,
            None => write!(formatter, "`{form}` is not in the corpus")?,
        }
        if !self.nearest.is_empty() {
            write!(formatter, "; the nearest known predicates are: {}", self.nearest.join(", "))?;
        }
        Ok(())
    }
}

impl Model {
    /// The node for a predicate, or else for its other voice, which states the same facts.
    pub(crate) fn find_node(&self, predicate: &Predicate) -> Result<Option<Node>> {
        let (forms, nodes) =
            (self.file.strings(&sections::FORMS)?, self.file.array(&sections::FORM_NODES)?);
        let node_of = |predicate: &Predicate| -> Result<Option<Node>> {
            let node = forms.find(predicate.as_str())?.map(|form| nodes.get(form)).transpose()?;
            Ok(node.filter(|&node| node != Node::NONE))
        };
        match (node_of(predicate)?, predicate.active()) {
            (None, Some(active)) => Ok(node_of(&active)?.map(Node::swapped)),
            (node, _) => Ok(node),
        }
    }

    /// The node for a pattern, or why there is none.
    pub(crate) fn find_pattern(&self, pattern: &Pattern) -> Result<Result<Node, Unknown>> {
        let predicate = pattern.predicate();
        Ok(match self.find_node(&predicate)? {
            Some(node) => Ok(node.swapped_if(pattern.swapped)),
            None => Err(self.explain_unknown(&predicate)?),
        })
    }

    pub(crate) fn explain_unknown(&self, predicate: &Predicate) -> Result<Unknown> {
        const SUGGESTIONS: usize = 5;
        // A predicate is short; the rest of a long one would only cost time.
        let wanted = format!("{:.100}", predicate.as_str());
        let count = self.summary.predicates as u32;
        let mut ranked = Vec::new();
        for id in (0..count).map(PredicateId) {
            let form = self.form(id)?;
            let rarity = f64::from(id.0 + 1).ln() / f64::from(count + 1).ln();
            ranked.push((strsim::sorensen_dice(&wanted, form.as_str()) - 0.1 * rarity, id));
        }
        ranked.retain(|&(likeness, _)| likeness > 0.35);
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let nearest =
            ranked.iter().take(SUGGESTIONS).map(|&(_, id)| Ok(self.pattern(id.node())?.wording));

        let in_corpus = self.file.strings(&sections::FORMS)?.find(predicate.as_str())?.is_some();
        Ok(Unknown {
            form: predicate.to_string(),
            below_cut_off: in_corpus.then_some(self.summary.min_predicate),
            nearest: nearest.collect::<Result<_>>()?,
        })
    }

    pub(crate) fn form(&self, predicate: PredicateId) -> Result<Predicate> {
        let form = self.file.array(&sections::PREDICATE_FORMS)?.get(predicate.index())?;
        Ok(Predicate::from_normal_form(self.file.strings(&sections::FORMS)?.get(form as usize)?))
    }

    /// Whether a predicate is what a faulty extraction left of a far commoner one: `be affected`, of
    /// `be affected by`.
    pub(crate) fn is_fragment(&self, predicate: PredicateId) -> Result<bool> {
        const LEAST_FACTS: u32 = 50;
        let (form, facts) = (self.form(predicate)?, self.predicate_facts()?);
        if form.preposition().is_some_and(is_preposition) {
            return Ok(false);
        }
        // Few passives take an object, as `be given` does.
        let odds = if form.is_passive() { 2 } else { 4 };
        let needed = facts[predicate.index()].saturating_mul(odds).max(LEAST_FACTS);
        for preposition in ["by", "to", "in", "as", "with", "on", "for", "from", "at"] {
            let node =
                self.find_node(&Predicate::from_normal_form(format!("{form} {preposition}")))?;
            if node.is_some_and(|node| facts[node.predicate().index()] >= needed) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A node as the corpus mostly words it.
    pub(crate) fn pattern(&self, node: Node) -> Result<Pattern> {
        let wording =
            self.file.strings(&sections::PREDICATE_LABELS)?.get(node.predicate().index())?;
        Ok(Pattern { wording: wording.to_owned(), swapped: node.is_swapped() })
    }

    /// For each predicate, its number of distinct facts.
    pub(crate) fn predicate_facts(&self) -> Result<&[u32]> {
        self.file.array(&sections::PREDICATE_FACTS)?.all()
    }

    /// For each word, the number of distinct facts that it is in.
    pub(crate) fn word_facts(&self) -> Result<&[u32]> {
        self.file.array(&sections::WORD_FACTS)?.all()
    }

    pub(crate) fn find_word(&self, text: &str) -> Result<Option<WordId>> {
        let order = self.file.array(&sections::WORD_ORDER)?;
        let found = self
            .file
            .strings(&sections::WORDS)?
            .find_in_order(text, |rank| Ok(order.get(rank)?.index()))?;
        Ok(found.map(|index| WordId(index as u32)))
    }

    pub(crate) fn word(&self, word: WordId) -> Result<&str> {
        self.file.strings(&sections::WORDS)?.get(word.index())
    }
}
