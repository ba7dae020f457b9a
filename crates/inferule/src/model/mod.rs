//! A learned model: its facts, its predicate graph and its word vectors, read in place from a file.

mod aliases;
mod facts;
mod graph;
mod ids;
mod lookup;
pub(crate) mod sections;
mod summary;
pub(crate) mod vectors;

use std::path::Path;

use serde::de::DeserializeOwned;

pub(crate) use aliases::Aliases;
pub use facts::Citation;
pub(crate) use facts::{ArgumentPair, Example, Statement};
pub(crate) use graph::{FeatureEdge, Graph, PredicateEdge};
pub(crate) use ids::{Node, PredicateId, Slot, WordId};
pub use lookup::Unknown;
pub use summary::{RelatedPair, Settings, SourceFile, Summary};

pub use crate::storage::FORMAT_VERSION;
use crate::storage::{self, MappedFile, Section};
use crate::{Error, Result};

/// A model. It never changes, and threads can share it.
pub struct Model {
    file: MappedFile,
    summary: Summary,
}

impl Model {
    /// Maps a model file. This reads a few pages, whatever its size.
    pub fn open(path: &Path) -> Result<Model> {
        Model::new(MappedFile::open(path)?)
    }

    /// Whether a file starts as a model does.
    pub fn is_at(path: &Path) -> bool {
        storage::is_model(path)
    }

    pub(crate) fn new(file: MappedFile) -> Result<Model> {
        let summary: Summary = read_json(&file, &sections::SUMMARY)?;
        if summary.normaliser_version > inferule_english::NORMALISER_VERSION {
            return Err(Error::in_file(
                file.path(),
                "a later inferule made this model; upgrade inferule",
            ));
        }
        Ok(Model { file, summary })
    }

    /// What it holds, and how it was learned.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The files that it was learned from.
    pub fn sources(&self) -> Result<Vec<SourceFile>> {
        read_json(&self.file, &sections::SOURCES)
    }

    /// The pairs of predicates that the user called related.
    pub fn related_pairs(&self) -> Result<Vec<RelatedPair>> {
        read_json(&self.file, &sections::RELATED_PAIRS)
    }

    /// The size of its file.
    pub fn bytes(&self) -> u64 {
        self.file.bytes() as u64
    }

    /// Checks every block now. Otherwise each is checked when first read.
    pub fn verify(&self) -> Result<()> {
        self.file.verify_all()
    }

    /// A hash that tells it from other models.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.file.fingerprint()
    }

    pub(crate) fn file(&self) -> &MappedFile {
        &self.file
    }
}

fn read_json<T: DeserializeOwned>(file: &MappedFile, section: &Section<u8>) -> Result<T> {
    serde_json::from_slice(file.array(section)?.all()?).map_err(|_| file.damaged())
}
