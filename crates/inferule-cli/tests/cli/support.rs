//! A folder to run commands in, and their output as tables.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

pub const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../sample/facts.tsv");

/// A verifier with random weights, for tests of everything but its judgement.
pub const TINY_VERIFIER: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../inferule-neural/tests/fixtures/deberta-v2");

/// The example of Han & Sun's Figure 1.
pub const SIX_FACTS: &str = "Google\tacquire\tYouTube\nchildren\tacquire\tskill\nGoogle\tpurchase\tYouTube\n\
    Facebook\tpurchase\tWhatsApp\nFacebook\tbuy\tWhatsApp\nchildren\tlearn\tskill\n";

pub struct Folder(tempfile::TempDir);

/// A successful command's TSV, and its notes.
#[derive(Debug, PartialEq)]
pub struct Table {
    pub text: String,
    pub notes: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write(name, content);
        folder
    }

    /// With the sample corpus learned as `m`.
    pub fn with_sample() -> Folder {
        let folder = Folder::with("sample.tsv", fs::read(SAMPLE).unwrap());
        folder.run("learn sample.tsv -o m");
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A command line, split at its spaces except between single quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_inferule"));
        for (at, part) in line.split('\'').enumerate() {
            match at % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command.current_dir(self.0.path());
        command
    }

    pub fn output(&self, line: &str) -> Output {
        self.command(line).output().unwrap()
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> Table {
        let output = self.output(line);
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "`{line}` failed: {notes}");
        Table { text: String::from_utf8(output.stdout).unwrap(), notes }
    }

    /// Asserts that a command fails cleanly, with no result and a message that has `expected`.
    #[track_caller]
    pub fn refuses(&self, line: &str, expected: &str) {
        let output = self.output(line);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "`{line}` gave {}: {message}",
            output.status
        );
        assert!(message.contains(expected), "`{line}` said: {message}");
        assert_eq!(output.stdout, b"");
    }
}

impl Table {
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<&str> {
        let mut rows = self.text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let at = rows.next().unwrap().iter().position(|&column| column == name).unwrap();
        rows.map(|row| row[at]).collect()
    }

    pub fn numbers(&self, name: &str) -> Vec<f64> {
        self.column(name).iter().map(|cell| cell.parse().unwrap()).collect()
    }

    /// The number in the second column of the row that starts with `key`.
    #[track_caller]
    pub fn value(&self, key: &str) -> f64 {
        let found = self.text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('\t'));
        found.unwrap_or_else(|| panic!("no {key} in {}", self.text)).parse().unwrap()
    }
}
