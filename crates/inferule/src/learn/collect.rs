//! Reads facts on all threads, and replaces each phrase by a number.

use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;

use super::distinct::distinct;
use super::interner::Interner;
use crate::formats::{Batch, InputFormat, ReadOptions};
use crate::model::{SourceFile, Statement, sections};
use crate::packed::Strings;
use crate::{Error, Model, Progress, Result, Triple};

/// The facts read so far. Each thread numbers phrases in a shard of its own.
#[derive(Default)]
pub(super) struct Collection {
    sources: Vec<SourceFile>,
    shards: Vec<Shard>,
}

#[derive(Default)]
struct Shard {
    arguments: Interner,
    predicates: Interner,
    /// Each batch with its source, from whose start its positions count.
    batches: Vec<(usize, Vec<Statement>)>,
}

/// Everything that was read, with its phrases numbered in sorted order.
pub(super) struct Collected {
    pub sources: Vec<SourceFile>,
    pub arguments: Strings,
    pub predicates: Strings,
    /// In no particular order, and with repeats.
    pub batches: Vec<Vec<Statement>>,
}

impl Shard {
    fn add(&mut self, source: usize, batch: &Batch) {
        let starts = (0..batch.len()).map(|row| 3 * row);
        let subjects = self.arguments.numbers(&batch.phrases, starts.clone());
        let predicates =
            self.predicates.numbers(&batch.phrases, starts.clone().map(|start| start + 1));
        let objects = self.arguments.numbers(&batch.phrases, starts.map(|start| start + 2));
        let statement = |row: usize| Statement {
            subject: subjects[row],
            predicate: predicates[row],
            object: objects[row],
            count: batch.counts[row],
            position: batch.lines[row],
        };
        self.batches.push((source, (0..batch.len()).map(statement).collect()));
    }
}

impl Collection {
    pub fn read(
        &mut self,
        files: &[PathBuf],
        options: &ReadOptions,
        progress: &dyn Progress,
    ) -> Result<&[SourceFile]> {
        let first = self.sources.len();
        let shards: Vec<Mutex<Shard>> =
            (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        let read = |(index, path): (usize, &PathBuf)| {
            read_file(path, options, |batch| {
                let shard = &shards[rayon::current_thread_index().unwrap_or(0)];
                shard.lock().expect("no other thread takes this shard").add(first + index, batch);
                progress.advance(batch.len() as u64);
            })
        };
        // All results are awaited so that the error shown is the first file's, not the quickest.
        let sources: Vec<Result<SourceFile>> = files.par_iter().enumerate().map(read).collect();
        self.sources.extend(sources.into_iter().collect::<Result<Vec<_>>>()?);
        self.shards.extend(shards.into_iter().flat_map(Mutex::into_inner));
        Ok(&self.sources[first..])
    }

    pub fn add_triples(&mut self, triples: impl IntoIterator<Item = Triple>) {
        let mut batch = Batch::default();
        (1..).zip(triples).for_each(|(line, triple)| batch.push(triple.parts(), 1, line));
        let mut shard = Shard::default();
        shard.add(self.sources.len(), &batch);
        self.shards.push(shard);
        let (rows, last_line) = (batch.len() as u64, batch.len() as u32);
        self.sources.push(SourceFile {
            path: "(memory)".into(),
            rows,
            last_line,
            ..SourceFile::default()
        });
    }

    pub fn add_model(&mut self, model: &Model) -> Result<()> {
        let mut shard = Shard::default();
        shard.arguments.strings = model.file().strings(&sections::ARGUMENT_WORDINGS)?.to_owned()?;
        shard.predicates.strings =
            model.file().strings(&sections::PREDICATE_WORDINGS)?.to_owned()?;
        let statements = model.file().lists(&sections::STATEMENTS)?.items().all()?;
        shard.batches.extend(
            statements.chunks(Batch::FULL).map(|batch| (self.sources.len(), batch.to_vec())),
        );
        self.shards.push(shard);
        self.sources.extend(model.sources()?);
        Ok(())
    }

    /// Merges the shards.
    pub fn finish(self) -> Result<Collected> {
        let Collection { sources, shards } = self;
        if sources.iter().all(|source| source.rows == 0) {
            return Err(match &sources[..] {
                [only] => Error::in_file(&only.path, "there are no facts in it"),
                _ => Error::Invalid("the input holds no facts".to_owned()),
            });
        }
        let mut starts = vec![0u32];
        for source in &sources {
            let end = starts[starts.len() - 1].checked_add(source.last_line);
            starts.push(end.ok_or_else(|| {
                Error::Invalid(format!("a model holds at most {} lines of input", u32::MAX))
            })?);
        }

        let (mut arguments, mut predicates) = (Strings::default(), Strings::default());
        let mut batches = Vec::new();
        for shard in shards {
            let bases = (arguments.len(), predicates.len());
            arguments.append(&shard.arguments.strings);
            predicates.append(&shard.predicates.strings);
            batches.extend(
                shard.batches.into_iter().map(|(source, batch)| (bases, starts[source], batch)),
            );
        }
        let ((arguments, argument_numbers), (predicates, predicate_numbers)) =
            rayon::join(|| distinct(&arguments), || distinct(&predicates));

        let renumber = |((argument_base, predicate_base), start, mut batch): (
            (usize, usize),
            u32,
            Vec<Statement>,
        )| {
            for statement in &mut batch {
                statement.subject = argument_numbers[argument_base + statement.subject as usize];
                statement.predicate =
                    predicate_numbers[predicate_base + statement.predicate as usize];
                statement.object = argument_numbers[argument_base + statement.object as usize];
                statement.position += start;
            }
            batch
        };
        let batches = batches.into_par_iter().map(renumber).collect();
        Ok(Collected { sources, arguments, predicates, batches })
    }
}

/// Threads take turns to read a batch, and hand it to `visit` side by side.
fn read_file(
    path: &Path,
    options: &ReadOptions,
    visit: impl Fn(&Batch) + Sync,
) -> Result<SourceFile> {
    let mut reader = InputFormat::open(path, options)?;
    let mut source =
        SourceFile { path: path.to_string_lossy().as_ref().into(), ..SourceFile::default() };
    let mut failure = None;
    let batches = iter::from_fn(|| {
        let batch = reader.next_batch().map_err(|error| failure = Some(error)).ok()??;
        source.rows += batch.len() as u64;
        source.last_line = batch.lines.last().copied().unwrap_or(source.last_line);
        Some(batch)
    });
    batches.fuse().par_bridge().for_each(|batch| visit(&batch));
    source.broken = reader.broken_lines().clone();
    failure.map_or(Ok(source), Err)
}
