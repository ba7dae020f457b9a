use clap::Args;
use inferule::judges::Scoring;
use inferule::methods::Method;
use inferule::tasks::Arguments;
use inferule::tasks::walk::walk;
use inferule::{Pattern, Result};

use crate::options::{SourceArgs, WalkArgs, count};
use crate::output::OutputArgs;
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Walk {
    #[command(flatten)]
    source: SourceArgs,

    /// Where the walk starts, such as "X acquire Y"
    #[arg(help_heading = None::<&str>)]
    predicate: Pattern,

    /// What stands in slot X
    #[arg(help_heading = "Query", long, value_name = "WORDS")]
    x: Option<String>,

    /// What stands in slot Y
    #[arg(help_heading = "Query", long, value_name = "WORDS")]
    y: Option<String>,

    /// The most nodes to show
    #[arg(help_heading = "Query", long, value_name = "N", value_parser = count, default_value_t = 20)]
    top: usize,

    /// rwr-cs, or rwr-ci to leave the context out
    #[arg(help_heading = "Walks", long, default_value_t = Method::RwrCs)]
    method: Method,

    #[command(flatten)]
    walk: WalkArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Walk {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        let output = self.output.open(self.source.files())?;
        let model = self.source.load(terminal)?;
        let arguments = Arguments { x: self.x, y: self.y };
        let scoring = Scoring { walk: self.walk.into(), ..Scoring::new(self.method) };
        let found = walk(&model, &self.predicate, &arguments, &scoring, self.top)?;
        let rows =
            found.nodes.into_iter().map(|(node, probability)| [node.into(), probability.into()]);
        output.write(terminal, &["node", "probability"], rows)?;
        found.notes.iter().for_each(|note| terminal.note(note));
        Ok(())
    }
}
