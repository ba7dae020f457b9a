//! Pretrained word vectors: GloVe, word2vec (text or binary) and fastText (`.vec` or `.bin`).

mod fasttext;
mod text;
mod word2vec;

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

pub(crate) use text::write_vector;

use super::input;
use crate::{Error, Result};

/// The most dimensions that a vector may have.
const MAX_DIMENSIONS: usize = 8192;
/// The longest word of a binary file, in bytes.
const MAX_WORD_BYTES: u64 = 10_000;

/// Gives `visit` each word and its vector, in the file's order. All have one length, and are finite.
pub(crate) fn read(path: &Path, mut visit: impl FnMut(&str, &[f32])) -> Result<()> {
    let mut stream = input::open_bytes(path)?;
    let mut start = Vec::new();
    stream.by_ref().take(1 << 16).read_to_end(&mut start).map_err(Error::io(path))?;
    let stream = BufReader::with_capacity(1 << 20, start.as_slice().chain(stream));

    let mut visit_binary = |word: &[u8], vector: &[f32]| {
        let word = String::from_utf8_lossy(word);
        if !vector.iter().all(|value| value.is_finite()) {
            return Err(invalid(format!(
                "the vector of `{word}` holds a value that is not a finite number"
            )));
        }
        visit(&word, vector);
        Ok(())
    };
    let binary = if fasttext::recognises(&start) {
        fasttext::read(stream, &mut visit_binary)
    } else if word2vec::recognises(&start) {
        word2vec::read(stream, &mut visit_binary)
    } else {
        return text::read(path, stream, visit);
    };
    binary.map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::in_file(path, "the file of vectors is cut short"),
        _ => Error::io(path)(error),
    })
}

/// Receives a binary file's words and vectors.
type Visit<'a> = &'a mut dyn FnMut(&[u8], &[f32]) -> io::Result<()>;

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

fn check_dimensions(dimensions: usize) -> Result<usize, String> {
    match dimensions {
        1..=MAX_DIMENSIONS => Ok(dimensions),
        _ => Err(format!("a vector has {dimensions} dimensions; it needs 1 to {MAX_DIMENSIONS}")),
    }
}

/// The number of words and of dimensions, if a line is word2vec's header.
fn parse_header(line: &[u8]) -> Option<(usize, usize)> {
    let (words, dimensions) = str::from_utf8(line).ok()?.trim().split_once(' ')?;
    Some((words.parse().ok()?, dimensions.parse().ok()?))
}

/// The bytes before the next `end`, which is read too.
fn read_word(stream: &mut impl BufRead, end: u8) -> io::Result<Vec<u8>> {
    let mut word = Vec::new();
    let length = stream.take(MAX_WORD_BYTES).read_until(end, &mut word)?;
    match word.pop() {
        Some(last) if last == end => Ok(word),
        _ if length as u64 == MAX_WORD_BYTES => {
            Err(invalid("a word has no end; the file is damaged"))
        }
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}
