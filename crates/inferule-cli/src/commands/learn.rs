use std::path::PathBuf;

use clap::Args;
use inferule::Result;
use inferule::formats::refuse_to_overwrite;
use inferule::learn::ModelFile;

use crate::options::{LearningArgs, note_shortfalls};
use crate::terminal::{Terminal, counted};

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
        note_shortfalls(&model, terminal)?;

        let summary = model.summary();
        let [facts, predicates, arguments] = [
            (summary.facts, "fact"),
            (summary.predicates, "predicate"),
            (summary.arguments, "argument"),
        ]
        .map(|(count, noun)| counted(count, noun));
        let path = self.output.display();
        terminal.say(format_args!("Learned {facts}, {predicates} and {arguments} into {path}"));
        Ok(())
    }
}
