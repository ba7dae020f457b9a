//! What can go wrong, with its place, its cause and its remedy.

use std::io;
use std::path::{Path, PathBuf};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any failure. Its message is complete, and meant for the user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// A file could not be opened, read or written.
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },

    /// A file's content is not what it should be.
    #[error("{}{}: {cause}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
    Input { path: PathBuf, line: Option<u64>, cause: String },

    /// A model cannot be used.
    #[error("{}: {fault}", path.display())]
    Model { path: PathBuf, fault: ModelFault },

    /// The verifier cannot be had or used.
    #[error("{0}; --method fast needs no verifier")]
    Verifier(#[source] inferule_neural::Error),

    /// An option or a query is malformed, out of range, or past a limit.
    #[error("{0}")]
    Invalid(String),
}

/// Why a model cannot be used.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelFault {
    /// The file is something else.
    #[error("not an inferule model; `inferule learn` makes one")]
    NotAModel,
    /// Its format has this version, which is not ours.
    #[error("the model has format version {0}, which this inferule cannot read; upgrade inferule")]
    Version(u32),
    /// Its end is missing.
    #[error("the model is cut short; copy or learn it again")]
    Truncated,
    /// A checksum does not match.
    #[error("the model is damaged (a checksum does not match); copy or learn it again")]
    Damaged,
}

impl Error {
    /// For `map_err`: names the file that an I/O error is about.
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io { path: path.to_owned(), source }
    }

    pub(crate) fn in_file(path: &Path, cause: impl Into<String>) -> Error {
        Error::Input { path: path.to_owned(), line: None, cause: cause.into() }
    }

    pub(crate) fn at_line(path: &Path, line: u64, cause: impl Into<String>) -> Error {
        Error::Input { path: path.to_owned(), line: Some(line), cause: cause.into() }
    }
}
