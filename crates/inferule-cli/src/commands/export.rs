use std::path::PathBuf;

use clap::{ArgGroup, Args};
use inferule::formats::refuse_to_overwrite;
use inferule::methods::WalkOptions;
use inferule::tasks::export::{export_graph, export_vectors, names_path};
use inferule::{Error, Progress, Result};

use crate::options::SourceArgs;
use crate::terminal::Terminal;

#[derive(Args)]
#[command(group = ArgGroup::new("part").required(true).multiple(true))]
pub struct Export {
    /// Write the predicate graph as Matrix Market; FILE.nodes.txt beside it names the nodes
    #[arg(long, group = "part", value_name = "FILE.mtx")]
    graph: Option<PathBuf>,

    /// The weight of a semantic edge in the graph
    #[arg(long, default_value_t = WalkOptions::default().alpha)]
    alpha: f32,

    /// Write the arguments' vectors as GloVe text
    #[arg(long, group = "part", value_name = "FILE")]
    word_vectors: Option<PathBuf>,

    #[command(flatten)]
    source: SourceArgs,
}

impl Export {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let names = self.graph.as_deref().map(names_path);
        let outputs =
            Vec::from_iter([&self.graph, &names, &self.word_vectors].into_iter().flatten());
        outputs.iter().try_for_each(|output| refuse_to_overwrite(output, self.source.files()))?;
        if (1..outputs.len()).any(|at| outputs[..at].contains(&outputs[at])) {
            return Err(Error::Invalid(
                "the graph, its names and the vectors need a file each".to_owned(),
            ));
        }
        let model = self.source.load(terminal)?;

        terminal.start("Writing", None);
        self.graph.iter().try_for_each(|path| export_graph(&model, path, self.alpha))?;
        self.word_vectors.iter().try_for_each(|path| export_vectors(&model, path))?;
        outputs.iter().for_each(|output| terminal.say(format_args!("Wrote {}", output.display())));
        Ok(())
    }
}
