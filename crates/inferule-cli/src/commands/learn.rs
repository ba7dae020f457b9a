use std::path::PathBuf;

use clap::Args;
use indicatif::HumanCount;
use inferule::Result;
use inferule::formats::refuse_to_overwrite;
use inferule::learn::ModelFile;

use crate::options::{LearningArgs, note_unused_pairs};
use crate::terminal::Terminal;

#[derive(Args)]
pub struct Learn {
    /// TSV or CSV triples, plain or compressed; folders of them; or - for standard input
    #[arg(value_name = "INPUT", required_unless_present = "from")]
    inputs: Vec<PathBuf>,

    /// The model to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,

    /// A model to add to; its facts and settings carry over
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,

    #[command(flatten)]
    learning: LearningArgs,
}

impl Learn {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        refuse_to_overwrite(
            &self.output,
            self.inputs.iter().map(PathBuf::as_path).chain(self.learning.files()),
        )?;
        let file = ModelFile::create(&self.output)?;
        let model =
            self.learning.read(&self.inputs, self.from, terminal)?.learn_into(file, terminal)?;
        note_unused_pairs(&model, terminal)?;

        let summary = model.summary();
        let [facts, predicates, arguments] =
            [summary.facts, summary.predicates, summary.arguments].map(HumanCount);
        let path = self.output.display();
        terminal.say(format_args!(
            "Learned {facts} facts, {predicates} predicates and {arguments} arguments into {path}"
        ));
        Ok(())
    }
}
