//! Brings together the statements of each fact, so that it counts once.

use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

use super::normalise::Normalised;
use crate::model::{ArgumentPair, Statement};
use crate::packed::{self, Lists};

/// A statement under its fact: an active form, and the names of its arguments in that voice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Keyed {
    active: u32,
    names: [u32; 2],
    statement: Statement,
}

impl Keyed {
    #[inline]
    fn fact(&self) -> u128 {
        u128::from(self.active) << 64 | u128::from(self.names[0]) << 32 | u128::from(self.names[1])
    }

    fn wording(&self) -> [u32; 3] {
        [self.statement.predicate, self.statement.subject, self.statement.object]
    }
}

/// A distinct fact in one voice, as the graph counts it.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub reading: u32,
    pub heads: [u32; 2],
}

pub(super) struct Facts {
    /// For each form, the distinct statements of which it is the active voice.
    pub statements: Lists<Statement>,
    /// For each form, the distinct pairs of names in those statements.
    pub argument_pairs: Lists<ArgumentPair>,
    /// In parts, each made by one thread.
    pub occurrences: Vec<Vec<Occurrence>>,
    pub distinct: u64,
    pub mentions: u64,
}

impl Facts {
    pub fn new(batches: Vec<Vec<Statement>>, normalised: &Normalised) -> Facts {
        let mut keyed = key(batches, normalised);
        // Two sorts, since the first is much quicker for comparing without a branch.
        keyed.par_sort_unstable_by_key(Keyed::fact);
        keyed
            .par_chunk_by_mut(|a, b| a.fact() == b.fact())
            .for_each(|fact| fact.sort_unstable_by_key(Keyed::wording));
        let mut mentions = keyed.first().map_or(0, |first| u64::from(first.statement.count));
        keyed.dedup_by(|repeat, first| {
            mentions += u64::from(repeat.statement.count);
            let is_repeat = repeat.wording() == first.wording();
            if is_repeat {
                first.statement.count =
                    first.statement.count.saturating_add(repeat.statement.count);
                first.statement.position = first.statement.position.min(repeat.statement.position);
            }
            is_repeat
        });

        let count_once = |(facts, mut found): (u64, Vec<Occurrence>), fact: &[Keyed]| {
            let form = |reading: u32| normalised.predicates.readings[reading as usize].form;
            let start = found.len();
            for keyed in fact {
                let (arguments, reading) = normalised.read(&keyed.statement);
                if found[start..].iter().all(|earlier| form(earlier.reading) != form(reading)) {
                    found.push(Occurrence {
                        reading,
                        heads: arguments.map(|argument| argument.head),
                    });
                }
            }
            (facts + 1, found)
        };
        let (offsets, parts): (_, Vec<_>) = rayon::join(
            || {
                packed::offsets(
                    normalised.predicates.forms.len(),
                    keyed.iter().map(|keyed| keyed.active as usize),
                )
            },
            || {
                keyed
                    .par_chunk_by(|a, b| a.fact() == b.fact())
                    .fold(Default::default, count_once)
                    .collect()
            },
        );
        let argument_pairs = argument_pairs(&keyed, normalised);
        let statements =
            Lists { offsets, items: keyed.into_iter().map(|keyed| keyed.statement).collect() };
        let distinct = parts.iter().map(|(facts, _)| facts).sum();
        Facts {
            statements,
            argument_pairs,
            occurrences: parts.into_iter().map(|(_, found)| found).collect(),
            distinct,
            mentions,
        }
    }
}

fn argument_pairs(keyed: &[Keyed], normalised: &Normalised) -> Lists<ArgumentPair> {
    let is_named = |keyed: &&Keyed| {
        keyed.names.iter().all(|&name| !normalised.arguments.is_pronoun[name as usize])
    };
    let add_form = |(mut lengths, mut all): (Vec<(u32, usize)>, Vec<ArgumentPair>),
                    form: &[Keyed]| {
        let mut pairs = Vec::from_iter(
            form.iter().filter(is_named).map(|keyed| ArgumentPair::new(keyed.names)),
        );
        pairs.sort_unstable();
        pairs.dedup_by(|next, first| first.absorb(*next));
        lengths.push((form[0].active, pairs.len()));
        all.extend(pairs);
        (lengths, all)
    };
    let parts: Vec<_> =
        keyed.par_chunk_by(|a, b| a.active == b.active).fold(Default::default, add_form).collect();
    let members = parts
        .iter()
        .flat_map(|(lengths, _)| lengths)
        .flat_map(|&(form, length)| std::iter::repeat_n(form as usize, length));
    let offsets = packed::offsets(normalised.predicates.forms.len(), members);
    Lists { offsets, items: parts.into_iter().flat_map(|(_, pairs)| pairs).collect() }
}

fn key(batches: Vec<Vec<Statement>>, normalised: &Normalised) -> Vec<Keyed> {
    packed::map_parts(batches, |statement| {
        let ([x, y], reading) = normalised.read(&statement);
        let reading = normalised.predicates.readings[reading as usize];
        let names =
            if reading.form == reading.active { [x.name, y.name] } else { [y.name, x.name] };
        Keyed { active: reading.active, names, statement }
    })
}
