//! From facts to a model.
//!
//! Each distinct phrase is numbered as it is read (`collect`) and normalised once (`normalise`).
//! All that follows works on numbers: `facts` sorts and merges them, `vocabulary` applies the
//! cut-offs, `graph` weighs the edges, `semantic` relates the predicates, and `svd` or `pretrained` gives the
//! words their vectors. The same input gives the same bytes on any number of threads.

mod build;
mod collect;
mod distinct;
mod facts;
mod graph;
mod interner;
mod normalise;
mod pretrained;
mod semantic;
mod svd;
mod vocabulary;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::formats::{self, InputFormat, OutputFile, ReadOptions};
use crate::model::{Aliases, RelatedPair, Settings, SourceFile};
use crate::storage::MappedFile;
use crate::{Error, Model, Pattern, Progress, Result, Triple};
use collect::Collection;
use pretrained::Pretrained;

/// How to learn.
#[derive(Clone, Debug, Default)]
pub struct LearnOptions {
    /// What the model records and, through `from`, passes on.
    pub settings: Settings,
    /// How to read the inputs.
    pub read: ReadOptions,
    /// A model to add to. Its facts, settings, pairs, aliases and pretrained vectors carry over.
    pub from: Option<PathBuf>,
    /// GloVe, word2vec or fastText vectors, instead of learning them.
    pub vectors: Option<PathBuf>,
    /// Two columns of predicates that are known to be related.
    pub related: Option<PathBuf>,
    /// Two columns: an alias, and the name that it stands for.
    pub aliases: Option<PathBuf>,
}

/// Facts that are gathered to be learned from.
pub struct Corpus {
    recipe: Recipe,
    read: ReadOptions,
    collection: Collection,
}

/// All that goes into a model besides its facts.
#[derive(Default)]
struct Recipe {
    settings: Settings,
    related: BTreeSet<RelatedPair>,
    aliases: Aliases,
    pretrained: Option<Pretrained>,
}

impl Corpus {
    /// Starts a corpus. The files that `options` name are read now, so that a fault in them shows
    /// before the long work does.
    pub fn new(options: &LearnOptions) -> Result<Corpus> {
        let mut recipe = Recipe { settings: options.settings.clone(), ..Recipe::default() };
        let mut collection = Collection::default();
        if let Some(path) = &options.from {
            let model = Model::open(path)?;
            recipe.inherit(&model)?;
            collection.add_model(&model)?;
        }
        let encoding = options.read.encoding;
        if let Some(path) = &options.related {
            let pairs = formats::read_two_columns(path, encoding, str::parse::<Pattern>)?;
            recipe.related.extend(pairs.into_iter().map(|[a, b]| RelatedPair {
                forms: [&a, &b].map(|pattern| pattern.predicate().to_string()),
                swapped: a.swapped != b.swapped,
                in_graph: false,
            }));
        }
        if let Some(path) = &options.aliases {
            let pairs = formats::read_two_columns(path, encoding, |cell| Ok(cell.to_owned()))?;
            recipe.aliases.join(&pairs, recipe.settings.spelling());
        }
        if let Some(path) = &options.vectors {
            recipe.pretrained = Some(Pretrained::read(path)?);
        }
        Ok(Corpus { recipe, read: options.read.clone(), collection })
    }

    /// Reads files, folders or `-`, and says what each file held.
    pub fn read(&mut self, inputs: &[PathBuf], progress: &dyn Progress) -> Result<&[SourceFile]> {
        let files = formats::files_under(inputs, self.read.format.is_some())?;
        if let Some(model) = files.iter().find(|file| Model::is_at(file)) {
            return Err(Error::in_file(
                model,
                "this is a model; to add facts to it, give it as --from",
            ));
        }
        progress.start("Reading facts", None);
        self.collection.read(&files, &self.read, progress)
    }

    /// Adds facts that are already in memory.
    pub fn add(&mut self, triples: impl IntoIterator<Item = Triple>) {
        self.collection.add_triples(triples);
    }

    /// Learns a model in memory.
    pub fn learn(self, progress: &dyn Progress) -> Result<Model> {
        let name = Path::new("the model");
        let bytes = build::write_model(self.collection, self.recipe, Vec::new(), name, progress)?;
        Model::new(MappedFile::from_bytes(name, &bytes)?)
    }

    /// Learns a model into a file, which keeps its old content unless this succeeds.
    pub fn learn_into(self, file: ModelFile, progress: &dyn Progress) -> Result<Model> {
        let ModelFile { path, output } = file;
        build::write_model(self.collection, self.recipe, output, &path, progress)?.commit()?;
        Model::open(&path)
    }
}

/// Where a model is to be written. Creating it first shows a bad path before the long work.
pub struct ModelFile {
    path: PathBuf,
    output: OutputFile,
}

impl ModelFile {
    /// Refuses a path that holds data, as `learn -o *.tsv` would have it.
    pub fn create(path: &Path) -> Result<ModelFile> {
        if path.exists()
            && !Model::is_at(path)
            && (!path.is_file() || InputFormat::of(path).is_some())
        {
            return Err(Error::in_file(
                path,
                "this exists and is not a model; write the model to another file",
            ));
        }
        Ok(ModelFile { path: path.to_owned(), output: OutputFile::create(path)? })
    }
}

impl Recipe {
    /// Takes from a model whatever has not been set anew.
    fn inherit(&mut self, model: &Model) -> Result<()> {
        let (new, old) = (&mut self.settings, &model.summary().settings);
        if new.lemmatised && !old.lemmatised {
            let cause = "this model's facts are not lemmatised, so --lemmatised would misread them";
            return Err(Error::in_file(model.file().path(), cause));
        }
        new.lemmatised = old.lemmatised;
        new.no_wordnet |= old.no_wordnet;
        new.min_predicate = new.min_predicate.or(old.min_predicate);
        new.min_argument = new.min_argument.or(old.min_argument);
        self.related.extend(
            model.related_pairs()?.into_iter().map(|pair| RelatedPair { in_graph: false, ..pair }),
        );
        self.aliases = model.aliases()?;
        self.pretrained = Pretrained::of_model(model)?;
        Ok(())
    }
}
