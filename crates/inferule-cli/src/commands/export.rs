use std::path::PathBuf;

use clap::Args;
use inferule::formats::refuse_to_overwrite;
use inferule::methods::WalkOptions;
use inferule::tasks::export::{export_graph, names_path};
use inferule::{Progress, Result};

use crate::options::SourceArgs;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Export {
    /// The Matrix Market file to write; FILE.nodes.txt beside it names the nodes
    #[arg(long, value_name = "FILE.mtx")]
    graph: PathBuf,

    /// The weight of a semantic edge
    #[arg(long, default_value_t = WalkOptions::default().alpha)]
    alpha: f32,

    #[command(flatten)]
    source: SourceArgs,
}

impl Export {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let names = names_path(&self.graph);
        refuse_to_overwrite(&self.graph, self.source.files())?;
        refuse_to_overwrite(&names, self.source.files())?;
        let model = self.source.load(terminal)?;
        terminal.start("Writing the graph", None);
        export_graph(&model, &self.graph, self.alpha)?;
        terminal.say(format_args!("Wrote {} and {}", self.graph.display(), names.display()));
        Ok(())
    }
}
