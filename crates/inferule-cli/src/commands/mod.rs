//! One module for each command: its options, and how its result becomes rows.

mod check;
mod eval;
mod export;
mod info;
mod learn;
mod mine;
mod rules;
mod walk;

use clap::Subcommand;
use inferule::Result;

use crate::terminal::Terminal;

#[derive(Subcommand)]
pub enum Command {
    /// Build a model from triples
    Learn(learn::Learn),
    /// Show what a model holds, what was dropped, and its settings
    Info(info::Info),
    /// Find what a predicate implies, in a context or without
    Rules(rules::Rules),
    /// Judge whether one fact implies another
    Check(check::Check),
    /// Find rules for every predicate
    Mine(mine::Mine),
    /// Show where a random walk from a predicate spends its time
    Walk(walk::Walk),
    /// Write the predicate graph for other tools
    Export(export::Export),
    /// Compare methods on labelled pairs
    Eval(eval::Eval),
}

impl Command {
    pub fn run(self, terminal: &Terminal) -> Result<()> {
        match self {
            Command::Learn(command) => command.run(terminal),
            Command::Info(command) => command.run(terminal),
            Command::Rules(command) => command.run(terminal),
            Command::Check(command) => command.run(terminal),
            Command::Mine(command) => command.run(terminal),
            Command::Walk(command) => command.run(terminal),
            Command::Export(command) => command.run(terminal),
            Command::Eval(command) => command.run(terminal),
        }
    }
}
