//! entGraph's rule file, `thing#thing_sim.txt`, which `entgraph_eval` reads.

use std::io::{self, Write};

use crate::Pattern;

/// Writes the predicates of one untyped graph, each with its neighbours.
pub struct EntGraphWriter<W>(W);

impl<W: Write> EntGraphWriter<W> {
    /// Starts a file of this many predicates.
    pub fn new(mut output: W, predicates: usize) -> io::Result<Self> {
        writeln!(output, "types: thing#thing, num preds: {predicates}")?;
        Ok(EntGraphWriter(output))
    }

    /// Writes a predicate and what it implies.
    pub fn predicate<'a>(
        &mut self,
        premise: &Pattern,
        implied: impl ExactSizeIterator<Item = (&'a Pattern, f64)>,
    ) -> io::Result<()> {
        // The heading is the name that readers look for, whichever method gave the scores.
        writeln!(
            self.0,
            "predicate: {}\nnum neighbors: {}\n\nBInc sims",
            name(premise),
            implied.len()
        )?;
        for (hypothesis, score) in implied {
            writeln!(self.0, "{} {}", name(hypothesis), score as f32)?;
        }
        writeln!(self.0)
    }

    /// Writes out whatever is still held.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn name(pattern: &Pattern) -> String {
    let wording = pattern.wording.replace(
        |letter: char| letter.is_whitespace() || letter.is_control() || letter == '#',
        "_",
    );
    format!("{wording}#{}", if pattern.swapped { "thing_2#thing_1" } else { "thing_1#thing_2" })
}
