//! Standard error: progress while work goes on, and notes.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::RwLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use inferule::Progress;

/// `1 fact`, `1,200 facts`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Progress is drawn only on a terminal.
#[derive(Default)]
pub struct Terminal {
    bar: RwLock<Option<ProgressBar>>,
}

impl Terminal {
    /// Takes the progress line away, before anything else is printed.
    pub fn clear(&self) {
        self.show(None);
    }

    pub fn note(&self, note: impl Display) {
        self.say(format_args!("note: {note}"));
    }

    /// Prints a line. It may quote a file, which must not get to drive the terminal.
    pub fn say(&self, line: impl Display) {
        self.clear();
        let _ =
            writeln!(io::stderr(), "{}", line.to_string().replace(char::is_control, "\u{fffd}"));
    }

    fn show(&self, bar: Option<ProgressBar>) {
        if let Ok(mut shown) = self.bar.write() {
            *shown = bar;
        }
    }
}

impl Progress for Terminal {
    fn start(&self, stage: &str, total: Option<u64>) {
        self.clear();
        let (bar, template) = match total {
            Some(total) => {
                (ProgressBar::new(total), "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left")
            }
            None => (ProgressBar::no_length(), "{spinner} {msg} {steps} {elapsed}"),
        };
        if bar.is_hidden() {
            return;
        }
        let steps = |state: &indicatif::ProgressState, text: &mut dyn std::fmt::Write| {
            if state.pos() > 0 {
                let _ = write!(text, "({})", indicatif::HumanCount(state.pos()));
            }
        };
        let style = ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .with_key("steps", steps);
        let bar = bar
            .with_style(style)
            .with_message(stage.to_owned())
            .with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(120));
        self.show(Some(bar));
    }

    fn advance(&self, steps: u64) {
        if let Ok(Some(bar)) = self.bar.read().as_deref() {
            bar.inc(steps);
        }
    }
}
