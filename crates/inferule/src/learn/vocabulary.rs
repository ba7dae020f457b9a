//! Which predicates and words are frequent enough for the graph, and what to call them.

use std::cmp::Reverse;

use inferule_english::{Predicate, Spelling};

use super::facts::Occurrence;
use super::normalise::Normalised;
use crate::model::{Node, PredicateId};
use crate::packed::Strings;

/// The default for both cut-offs: 1 up to 100,000 facts, 4 at a million, 10 at ten million.
pub(super) fn scaled_cut_off(facts: u64) -> u32 {
    (facts as f64 / 100_000.0).sqrt().ceil().max(1.0) as u32
}

/// The items that reach a cut-off, numbered from the most frequent down so that the busy ones
/// share the cache.
pub(super) struct Selection {
    /// For each one kept, its number among all items.
    pub items: Vec<u32>,
    /// For each one kept, its count.
    pub counts: Vec<u32>,
    /// How many occur, but too seldom.
    pub dropped: u64,
    ranks: Vec<u32>,
}

impl Selection {
    const DROPPED: u32 = u32::MAX;

    fn new(counts: &[u32], least: u32) -> Selection {
        let mut items: Vec<u32> = (0..counts.len() as u32)
            .filter(|&item| counts[item as usize] >= least.max(1))
            .collect();
        items.sort_by_key(|&item| Reverse(counts[item as usize]));
        let mut ranks = vec![Selection::DROPPED; counts.len()];
        (0..).zip(&items).for_each(|(rank, &item)| ranks[item as usize] = rank);
        Selection {
            counts: items.iter().map(|&item| counts[item as usize]).collect(),
            dropped: (counts.iter().filter(|&&count| count > 0).count() - items.len()) as u64,
            items,
            ranks,
        }
    }

    #[inline]
    pub fn rank(&self, item: u32) -> Option<u32> {
        Some(self.ranks[item as usize]).filter(|&rank| rank != Selection::DROPPED)
    }

    /// The ranks, in the order of their items.
    pub fn ranks_in_order(&self) -> impl Iterator<Item = u32> {
        self.ranks.iter().copied().filter(|&rank| rank != Selection::DROPPED)
    }

    /// The kept ones of `strings`.
    pub fn strings<'a>(&self, strings: &'a Strings) -> impl Iterator<Item = &'a str> {
        self.items.iter().map(|&item| strings.get(item as usize))
    }
}

pub(super) struct Vocabulary {
    /// Among the forms.
    pub predicates: Selection,
    /// Among the arguments' spellings.
    pub words: Selection,
    /// For each predicate, its most frequent reading.
    usual_readings: Vec<u32>,
}

impl Vocabulary {
    pub fn new(
        occurrences: &[Vec<Occurrence>],
        normalised: &Normalised,
        [min_predicate, min_argument]: [u32; 2],
    ) -> Vocabulary {
        let readings = &normalised.predicates.readings;
        let select_words = || {
            let mut counts = vec![0; normalised.arguments.spellings.len()];
            occurrences
                .iter()
                .flatten()
                .flat_map(|fact| fact.heads)
                .for_each(|head| counts[head as usize] += 1);
            Selection::new(&counts, min_argument)
        };
        let select_predicates = || {
            let mut uses = vec![0u32; readings.len()];
            occurrences.iter().flatten().for_each(|fact| uses[fact.reading as usize] += 1);
            let mut counts = vec![0; normalised.predicates.forms.len()];
            readings
                .iter()
                .zip(&uses)
                .for_each(|(reading, uses)| counts[reading.form as usize] += uses);
            let predicates = Selection::new(&counts, min_predicate);

            let mut usual = vec![(0, Reverse(0)); predicates.items.len()];
            for ((number, reading), &uses) in (0..).zip(readings).zip(&uses) {
                if let Some(rank) = predicates.rank(reading.form) {
                    usual[rank as usize] = usual[rank as usize].max((uses, Reverse(number)));
                }
            }
            (predicates, usual.into_iter().map(|(_, Reverse(reading))| reading).collect())
        };
        let (words, (predicates, usual_readings)) = rayon::join(select_words, select_predicates);
        Vocabulary { predicates, words, usual_readings }
    }

    /// For each form: its own node, or else its commonest passive's, swapped.
    pub fn form_nodes(&self, normalised: &Normalised) -> Vec<Node> {
        let mut nodes = vec![Node::NONE; normalised.predicates.forms.len()];
        let usual = (0..self.usual_readings.len()).map(|rank| {
            (
                PredicateId(rank as u32).node(),
                normalised.predicates.readings[self.usual_readings[rank] as usize],
            )
        });
        usual
            .clone()
            .rev()
            .for_each(|(node, reading)| nodes[reading.active as usize] = node.swapped());
        usual.for_each(|(node, reading)| nodes[reading.form as usize] = node);
        nodes
    }

    /// For each predicate, its usual wording, provided that a query so worded would find it again.
    pub fn labels(&self, normalised: &Normalised, wordings: &Strings) -> Strings {
        let label = |&reading: &u32| {
            let reading = normalised.predicates.readings[reading as usize];
            let form = normalised.predicates.forms.get(reading.form as usize);
            match wordings.get(reading.wording as usize) {
                wording if Predicate::new(wording, Spelling::Ordinary).as_str() == form => {
                    wording.to_owned()
                }
                _ => Predicate::from_normal_form(form).wording(),
            }
        };
        self.usual_readings.iter().map(label).collect()
    }
}
