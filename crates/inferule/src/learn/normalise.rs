//! Normalises each distinct phrase once, and numbers the results.

use std::collections::BTreeSet;

use foldhash::HashMap;
use inferule_english::{Argument, Modifier, Predicate, Spelling};
use rayon::prelude::*;

use super::collect::Collected;
use super::distinct::distinct;
use crate::model::{Aliases, Statement};
use crate::packed::Strings;

/// The normal forms of a corpus's phrases.
pub(super) struct Normalised {
    pub arguments: Arguments,
    pub predicates: Predicates,
}

pub(super) struct Arguments {
    /// Every name and head, sorted.
    pub spellings: Strings,
    /// For each spelling.
    pub is_pronoun: Vec<bool>,
    /// For each wording, how it reads as an object.
    readings: Vec<ArgumentReading>,
    is_modified: Vec<bool>,
    /// For the few wordings with a preposition or a `no`: that, and how they read as a subject.
    modified: HashMap<u32, (Modifier, Modifier, ArgumentReading)>,
}

#[derive(Clone, Copy)]
pub(super) struct ArgumentReading {
    pub name: u32,
    pub head: u32,
}

pub(super) struct Predicates {
    /// Every normal form and its active voice, sorted.
    pub forms: Strings,
    /// One for each wording, then one for each wording and modifier that occur together.
    pub readings: Vec<PredicateReading>,
    modified: HashMap<(u32, Modifier), u32>,
}

#[derive(Clone, Copy)]
pub(super) struct PredicateReading {
    pub wording: u32,
    pub form: u32,
    /// The form again, unless that is a passive with an agent.
    pub active: u32,
}

impl Normalised {
    pub fn new(collected: &Collected, spelling: Spelling, aliases: &Aliases) -> Normalised {
        let arguments = Arguments::new(&collected.arguments, spelling, aliases);
        let statements = collected.batches.par_iter().flatten_iter();
        let modified = statements
            .filter(|statement| !arguments.are_plain(statement))
            .map(|statement| (statement.predicate, arguments.read_modified(statement).1))
            .collect();
        Normalised {
            arguments,
            predicates: Predicates::new(&collected.predicates, modified, spelling),
        }
    }

    /// A statement's subject and object, and the number of its predicate's reading.
    #[inline(always)]
    pub fn read(&self, statement: &Statement) -> ([ArgumentReading; 2], u32) {
        if self.arguments.are_plain(statement) {
            let readings = [statement.subject, statement.object]
                .map(|wording| self.arguments.readings[wording as usize]);
            return (readings, statement.predicate);
        }
        self.read_modified(statement)
    }

    #[cold]
    fn read_modified(&self, statement: &Statement) -> ([ArgumentReading; 2], u32) {
        let (arguments, modifier) = self.arguments.read_modified(statement);
        (arguments, self.predicates.modified[&(statement.predicate, modifier)])
    }
}

impl Arguments {
    fn new(wordings: &Strings, spelling: Spelling, aliases: &Aliases) -> Arguments {
        let read = |wording: usize, parse: fn(&str, Spelling) -> Argument| {
            let mut argument = parse(wordings.get(wording), spelling);
            aliases.apply(&mut argument);
            argument
        };
        let mut objects = NormalForms::of(wordings.len(), |wording| {
            let Argument { name, head, modifier, .. } = read(wording, Argument::object);
            (name, Some(head), (modifier != Modifier::default()).then_some(modifier))
        });
        let modified = std::mem::take(&mut objects.extras);
        let mut subject_modifiers = Vec::new();
        for &(wording, _) in &modified {
            let Argument { name, head, modifier, .. } = read(wording, Argument::new);
            objects.push(&name, Some(&head));
            subject_modifiers.push(modifier);
        }

        let (spellings, numbers) = objects.number();
        let mut is_modified = vec![false; wordings.len()];
        let mut readings: Vec<ArgumentReading> =
            numbers.into_iter().map(|[name, head]| ArgumentReading { name, head }).collect();
        let as_subjects = subject_modifiers.into_iter().zip(readings.split_off(wordings.len()));
        let modified = modified.into_iter().zip(as_subjects).map(
            |((wording, of_object), (of_subject, subject))| {
                is_modified[wording] = true;
                (wording as u32, (of_subject, of_object, subject))
            },
        );
        let is_pronoun = spellings.iter().map(inferule_english::is_pronoun).collect();
        Arguments { spellings, is_pronoun, modified: modified.collect(), is_modified, readings }
    }

    /// Whether neither of a statement's arguments has a preposition or a `no`.
    #[inline(always)]
    fn are_plain(&self, statement: &Statement) -> bool {
        !(self.is_modified[statement.subject as usize]
            | self.is_modified[statement.object as usize])
    }

    /// A statement's subject and object, and what they add to its predicate.
    fn read_modified(&self, statement: &Statement) -> ([ArgumentReading; 2], Modifier) {
        let (plain, reading) =
            (Modifier::default(), |wording: u32| self.readings[wording as usize]);
        let subject = self.modified.get(&statement.subject);
        let (of_x, x) =
            subject.map_or((&plain, reading(statement.subject)), |(modifier, _, x)| (modifier, *x));
        let of_y = self.modified.get(&statement.object).map_or(&plain, |(_, modifier, _)| modifier);
        ([x, reading(statement.object)], Modifier::of_both(of_x, of_y))
    }
}

impl Predicates {
    fn new(
        wordings: &Strings,
        modified: BTreeSet<(u32, Modifier)>,
        spelling: Spelling,
    ) -> Predicates {
        let (modified, plain) = (Vec::from_iter(modified), Modifier::default());
        let input = |reading: usize| match reading.checked_sub(wordings.len()) {
            Some(extra) => (modified[extra].0, &modified[extra].1),
            None => (reading as u32, &plain),
        };
        let (forms, numbers) = NormalForms::<()>::of(wordings.len() + modified.len(), |reading| {
            let (wording, modifier) = input(reading);
            let predicate = Predicate::modified(wordings.get(wording as usize), modifier, spelling);
            let active = predicate.active().map(String::from);
            (predicate.into(), active, None)
        })
        .number();

        let reading = |(reading, [form, active]): (usize, [u32; 2])| PredicateReading {
            wording: input(reading).0,
            form,
            active,
        };
        let readings = numbers.into_iter().enumerate().map(reading).collect();
        Predicates {
            forms,
            readings,
            modified: modified.into_iter().zip(wordings.len() as u32..).collect(),
        }
    }
}

/// Two strings for each phrase, the second of which is mostly the first again and is then not kept.
struct NormalForms<Extra> {
    strings: Strings,
    pairs: Vec<[u32; 2]>,
    /// What some phrases have besides, by phrase.
    extras: Vec<(usize, Extra)>,
}

impl<Extra: Send> NormalForms<Extra> {
    fn empty() -> Self {
        NormalForms { strings: Strings::default(), pairs: Vec::new(), extras: Vec::new() }
    }

    fn of(
        phrases: usize,
        normalise: impl Fn(usize) -> (String, Option<String>, Option<Extra>) + Sync,
    ) -> Self {
        let add = |mut part: Self, phrase| {
            let (first, second, extra) = normalise(phrase);
            part.push(&first, second.as_deref());
            part.extras.extend(extra.map(|extra| (phrase, extra)));
            part
        };
        let parts: Vec<Self> =
            (0..phrases).into_par_iter().fold_chunks(8192, Self::empty, add).collect();
        let mut all = Self::empty();
        for part in parts {
            let base = all.strings.len() as u32;
            all.pairs.extend(part.pairs.iter().map(|pair| pair.map(|index| base + index)));
            all.strings.append(&part.strings);
            all.extras.extend(part.extras);
        }
        all
    }

    fn push(&mut self, first: &str, second: Option<&str>) {
        let index = self.strings.len() as u32;
        self.strings.push(first);
        second
            .filter(|&second| second != first)
            .into_iter()
            .for_each(|second| self.strings.push(second));
        self.pairs.push([index, self.strings.len() as u32 - 1]);
    }

    /// The distinct strings in order, and each phrase's two as numbers among them.
    fn number(self) -> (Strings, Vec<[u32; 2]>) {
        let (strings, numbers) = distinct(&self.strings);
        (
            strings,
            self.pairs.into_iter().map(|pair| pair.map(|index| numbers[index as usize])).collect(),
        )
    }
}
