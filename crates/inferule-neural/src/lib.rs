//! Judges whether one sentence implies another, with a DeBERTa-v3 or RoBERTa cross-encoder that was
//! trained for natural language inference.
//!
//! Sentences about one fact are short, which the encoder is built around: a batch is its sentences
//! end to end with no padding, only the relative positions that occur are projected, and the last
//! layer is run for the first token alone. Matrix products are in 16-bit integers. A pair's logits
//! depend on neither its batch, the threads nor the instruction set.
//!
//! ```no_run
//! use inferule_neural::{Verifier, fetch};
//!
//! let verifier = Verifier::load(&fetch("cross-encoder/nli-deberta-v3-xsmall", &mut ())?)?;
//! let logits = verifier.judge(&[["Google bought YouTube.", "Google owns YouTube."]], &|_| ())?;
//! assert!(logits[0].entailment > logits[0].neutral);
//! # Ok::<(), inferule_neural::Error>(())
//! ```

mod attention;
mod config;
mod encoder;
mod hub;
mod linear;
mod matmul;
mod pointwise;
mod verifier;
mod weights;

use std::path::PathBuf;

pub use hub::{Download, Files, fetch};
pub use verifier::{Logits, Verifier};

/// Why a verifier cannot be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    /// Its files are not in the cache, and could not be downloaded.
    #[error("cannot download {name}: {cause}")]
    Download { name: String, cause: String },

    /// One of its files is missing, damaged, or of a kind that is not supported.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    fn file(path: &std::path::Path, cause: impl ToString) -> Error {
        Error::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
