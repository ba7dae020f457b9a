//! The groups of options that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use inferule::formats::{Columns, Encoding, InputFormat, ReadOptions};
use inferule::judges::{DEFAULT_VERIFIER, Judge, Scoring};
use inferule::learn::{Corpus, LearnOptions};
use inferule::methods::{Method, WalkOptions};
use inferule::model::Settings;
use inferule::{Error, Model, Result};

use crate::terminal::{Terminal, counted};

/// A model, or facts to learn one from.
#[derive(Args)]
pub struct SourceArgs {
    /// A model file, or triples (a file, a folder or -) to learn from on the spot
    source: PathBuf,

    #[command(flatten)]
    pub learning: LearningArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Learning")]
pub struct LearningArgs {
    /// The corpus is already lemmas; queries are still ordinary English
    #[arg(long)]
    lemmatised: bool,

    /// GloVe, word2vec or fastText vectors [default: learned from the corpus]
    #[arg(long, value_name = "FILE")]
    vectors: Option<PathBuf>,

    /// Two columns of predicates that are known to be related
    #[arg(long, value_name = "FILE")]
    related: Option<PathBuf>,

    /// Two columns: an alias, and the name that it stands for
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,

    /// Leave out the edges between WordNet's synonyms and hyponyms
    #[arg(long)]
    no_wordnet: bool,

    /// The fewest facts for a predicate to be in the graph [default: scaled to the corpus]
    #[arg(long, value_name = "N")]
    min_predicate: Option<u32>,

    /// The same for an argument [default: scaled to the corpus]
    #[arg(long, value_name = "N")]
    min_argument: Option<u32>,

    /// The columns of the subject, predicate, object and perhaps count, by name or number: 2,1,3
    #[arg(long, value_name = "LIST")]
    columns: Option<Columns>,

    /// The first row is a header, whatever it says
    #[arg(long)]
    header: bool,

    /// tsv or csv [default: from the file]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,

    /// The encoding of text files without a byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

impl SourceArgs {
    pub fn load(&self, terminal: &Terminal) -> Result<Model> {
        let is_named_as_model =
            self.source.extension().is_some_and(|extension| extension == "model");
        if !Model::is_at(&self.source) && !is_named_as_model {
            let inputs = std::slice::from_ref(&self.source);
            let model = self.learning.read(inputs, None, terminal)?.learn(terminal)?;
            note_shortfalls(&model, terminal)?;
            return Ok(model);
        }
        let model = Model::open(&self.source)?;
        let LearnOptions { settings, read, .. } = self.learning.options(None);
        if settings != Settings::default()
            || self.learning.files().count() > 0
            || read.columns.is_some()
        {
            let cause = "the options for learning cannot change a model; use them with `inferule learn --from`";
            return Err(Error::Invalid(cause.to_owned()));
        }
        Ok(model)
    }

    /// Every path that is read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.learning.files().chain([self.source.as_path()])
    }
}

impl LearningArgs {
    /// Reads the inputs, and shows the lines that were skipped.
    pub fn read(
        &self,
        inputs: &[PathBuf],
        from: Option<PathBuf>,
        terminal: &Terminal,
    ) -> Result<Corpus> {
        const FILES_SHOWN: usize = 10;
        let mut corpus = Corpus::new(&self.options(from))?;
        let damaged: Vec<_> = corpus
            .read(inputs, terminal)?
            .iter()
            .filter(|source| source.broken.count > 0)
            .collect();
        for source in damaged.iter().take(FILES_SHOWN) {
            for (line, cause) in &source.broken.first {
                terminal.say(format_args!("skipped {}:{line}: {cause}", source.path.display()));
            }
        }
        match damaged.iter().map(|source| source.broken.count).sum::<u64>() {
            0 => {}
            lines => terminal.note(format_args!("skipped {}", counted(lines, "broken line"))),
        }
        Ok(corpus)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.vectors, &self.related, &self.aliases].into_iter().flatten().map(PathBuf::as_path)
    }

    fn options(&self, from: Option<PathBuf>) -> LearnOptions {
        LearnOptions {
            settings: Settings {
                lemmatised: self.lemmatised,
                no_wordnet: self.no_wordnet,
                min_predicate: self.min_predicate,
                min_argument: self.min_argument,
            },
            read: ReadOptions {
                format: self.input_format,
                encoding: self.encoding,
                columns: self.columns.clone(),
                header: self.header,
            },
            from,
            vectors: self.vectors.clone(),
            related: self.related.clone(),
            aliases: self.aliases.clone(),
        }
    }
}

/// Says what of the user's wishes a new model could not use.
pub fn note_shortfalls(model: &Model, terminal: &Terminal) -> Result<()> {
    if model.summary().predicates == 0 || model.summary().arguments == 0 {
        terminal
            .note("the cut-offs leave the graph empty; lower --min-predicate or --min-argument");
    }
    let unused: Vec<_> = model.related_pairs()?.into_iter().filter(|pair| !pair.in_graph).collect();
    if let Some([a, b]) = unused.first().map(|pair| &pair.forms) {
        let count = unused.len();
        terminal.note(format_args!("{count} of the related pairs, such as `{a}` and `{b}`, name a predicate that the graph lacks"));
    }
    Ok(())
}

#[derive(Args)]
#[command(next_help_heading = "Scoring")]
pub struct ScoringArgs {
    /// verified, fast, dirt, binc, dirt-cs, rwr-ci or rwr-cs [default: verified; for mine, fast]
    #[arg(long)]
    method: Option<Method>,

    #[command(flatten)]
    parameters: ParameterArgs,
}

impl ScoringArgs {
    pub fn judge<'m>(
        &self,
        model: &'m Model,
        default: Method,
        terminal: &Terminal,
    ) -> Result<Judge<'m>> {
        self.parameters.judge(model, self.method.unwrap_or(default), terminal)
    }
}

#[derive(Args)]
pub struct ParameterArgs {
    /// The NLI model for verified: a Hugging Face name, or a folder
    #[arg(help_heading = "Scoring", long, value_name = "NAME", default_value = DEFAULT_VERIFIER)]
    verifier: String,

    #[command(flatten)]
    walk: WalkArgs,
}

impl ParameterArgs {
    pub fn judge<'m>(
        &self,
        model: &'m Model,
        method: Method,
        terminal: &Terminal,
    ) -> Result<Judge<'m>> {
        let scoring =
            Scoring { method, walk: self.walk.into(), verifier: Some(self.verifier.clone()) };
        let judge = Judge::new(model, &scoring, terminal)?;
        if judge.misreads_corpus() {
            terminal.note(format_args!("{method} is made for English, and does not apply to this corpus; use --method rwr-cs or dirt"));
        }
        Ok(judge)
    }
}

/// Parses a number of things.
pub fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("expected a whole number, 1 or more")
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Walks")]
pub struct WalkArgs {
    /// The probability of a restart at any node
    #[arg(long, allow_negative_numbers = true, default_value_t = WalkOptions::default().lambda)]
    lambda: f32,

    /// The weight of a semantic edge
    #[arg(long, allow_negative_numbers = true, default_value_t = WalkOptions::default().alpha)]
    alpha: f32,

    /// How strongly an argument unlike the context turns the walker back
    #[arg(long, allow_negative_numbers = true, default_value_t = WalkOptions::default().beta)]
    beta: f32,

    /// The power of the cosine that is an argument's relevance to the context
    #[arg(long, value_name = "N", default_value_t = WalkOptions::default().relevance_power)]
    relevance_power: u8,

    /// Solve each walk in full, instead of estimating
    #[arg(long)]
    exact: bool,
}

impl From<WalkArgs> for WalkOptions {
    fn from(WalkArgs { lambda, alpha, beta, relevance_power, exact }: WalkArgs) -> WalkOptions {
        WalkOptions { lambda, alpha, beta, relevance_power, exact }
    }
}
