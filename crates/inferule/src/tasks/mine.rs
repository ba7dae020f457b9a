//! Rules for every predicate, streamed.

use std::path::PathBuf;

use rayon::prelude::*;

use super::Note;
use super::rules::{Finder, Rule, RulesOptions, Subject};
use crate::formats::Journal;
use crate::judges::Judge;
use crate::methods::Method;
use crate::model::PredicateId;
use crate::{Pattern, Progress, Result};

/// What to mine.
#[derive(Clone, Debug, Default)]
pub struct MineOptions {
    /// What to find for each predicate.
    pub rules: RulesOptions,
    /// Stop after this many of the most frequent predicates.
    pub predicates: Option<usize>,
    /// A file that keeps each predicate's rules as they are found. A run with the same model and
    /// options takes up from it. The caller removes it once the results are safe.
    pub journal: Option<PathBuf>,
}

impl MineOptions {
    /// How many predicates a run covers.
    pub fn count(&self, judge: &Judge) -> usize {
        self.predicates.unwrap_or(usize::MAX).min(judge.model.summary().predicates as usize)
    }
}

/// Gives `sink` each predicate and its rules, from the most frequent predicate down.
pub fn mine(
    judge: &Judge,
    options: &MineOptions,
    progress: &dyn Progress,
    mut sink: impl FnMut(&Pattern, &[Rule]) -> Result<()>,
) -> Result<Vec<Note>> {
    let (model, count, mut notes) = (judge.model, options.count(judge), Vec::new());
    let finder = Finder::new(judge, &options.rules, &mut notes)?;
    let subject = |at: usize| Subject::of(model, PredicateId(at as u32));
    progress.start("Mining", Some(count as u64));

    let mut done = 0;
    let mut emit = |done: &mut usize, mut rules: Vec<Rule>| {
        rules.retain(|rule| rule.score >= finder.min_score());
        sink(&subject(*done)?.pattern, &rules)?;
        *done += 1;
        progress.advance(1);
        Ok(())
    };
    let run = format!(
        "{} {:x} {count} {:?} {:?}",
        env!("CARGO_PKG_VERSION"),
        model.fingerprint(),
        judge.scoring,
        options.rules
    );
    let replay = |rules| emit(&mut done, rules);
    let mut journal =
        options.journal.as_ref().map(|path| Journal::open(path, &run, replay)).transpose()?;
    notes.extend((done > 0).then_some(Note::Resumed(done)));

    if done == 0
        && count as u64 == model.summary().predicates
        && let Some(all) = finder.find_all(progress)?
    {
        progress.start("Writing", Some(count as u64));
        for rules in all {
            emit(&mut done, rules?)?;
        }
    }

    // The verifier fills all threads with one predicate, and takes long enough to be worth saving.
    let batch =
        if judge.method() == Method::Verified { 1 } else { 256 * rayon::current_num_threads() };
    while done < count {
        let find = |sums: &mut _, at| finder.find(&subject(at)?, sums);
        let predicates = (done..count.min(done + batch)).into_par_iter().with_min_len(16);
        for rules in predicates.map_init(|| finder.sums(), find).collect::<Result<Vec<_>>>()? {
            journal.as_mut().map(|journal| journal.append(&rules)).transpose()?;
            emit(&mut done, rules)?;
        }
    }
    Ok(notes)
}
