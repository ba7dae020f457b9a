use clap::Args;
use inferule::Result;
use inferule::formats::Cell;
use inferule::model::FORMAT_VERSION;

use crate::options::SourceArgs;
use crate::output::OutputArgs;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Info {
    /// Check the whole file for damage now; otherwise each part is checked when first read
    #[arg(long)]
    verify: bool,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Info {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let output = self.output.open(self.source.files())?;
        let model = self.source.load(terminal)?;
        if self.verify {
            model.verify()?;
        }
        let (summary, sources) = (model.summary(), model.sources()?);
        let yes_or_no = |yes| Cell::from(if yes { "yes" } else { "no" });
        let mut rows: Vec<(&str, Cell)> = vec![
            ("facts", summary.facts.into()),
            ("predicates", summary.predicates.into()),
            ("arguments", summary.arguments.into()),
            ("pmi edges", summary.pmi_edges.into()),
            ("semantic edges", summary.semantic_edges.into()),
            ("files read", (sources.len() as u64).into()),
            ("rows read", sources.iter().map(|source| source.rows).sum::<u64>().into()),
            ("mentions", summary.mentions.into()),
            (
                "broken lines skipped",
                sources.iter().map(|source| source.broken.count).sum::<u64>().into(),
            ),
            ("predicates dropped as rare", summary.rare_predicates.into()),
            ("arguments dropped as rare", summary.rare_arguments.into()),
            ("edges dropped as no likelier than chance", summary.chance_edges.into()),
            ("min-predicate", u64::from(summary.min_predicate).into()),
            ("min-argument", u64::from(summary.min_argument).into()),
            ("lemmatised", yes_or_no(summary.settings.lemmatised)),
            ("wordnet", yes_or_no(!summary.settings.no_wordnet)),
            ("related pairs", (model.related_pairs()?.len() as u64).into()),
            (
                "vectors",
                summary.pretrained_vectors.as_deref().unwrap_or("learned from the corpus").into(),
            ),
            ("vector dimensions", summary.dimensions.into()),
            ("arguments without a vector", summary.arguments_without_vector.into()),
            ("format version", u64::from(FORMAT_VERSION).into()),
            ("normaliser version", u64::from(summary.normaliser_version).into()),
            ("bytes", model.bytes().into()),
        ];
        for source in &sources {
            let shown = |(line, cause)| {
                ("skipped", format!("{}:{line}: {cause}", source.path.display()).into())
            };
            rows.extend(source.broken.first.iter().cloned().map(shown));
        }
        output.write(
            terminal,
            &["property", "value"],
            rows.into_iter().map(|(name, value)| [name.into(), value]),
        )
    }
}
