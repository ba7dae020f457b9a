//! From paths to streams of bytes or UTF-8 text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::InputFormat;
use crate::{Error, Result};

pub(super) type Stream = Box<dyn Read + Send>;

/// A text encoding. It parses from a WHATWG label such as `windows-1252` or `utf-16le`.
#[derive(Clone, Copy, Debug)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding).ok_or_else(
            || {
                Error::Invalid(format!(
                    "no encoding is called `{label}`; try windows-1252 or utf-16le"
                ))
            },
        )
    }
}

/// A file's bytes, decompressed. `-` is standard input.
pub(super) fn open_bytes(path: &Path) -> Result<Stream> {
    let mut raw: Stream = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(Error::io(path))?),
    };
    // The decompressor refuses a stream too short for its magic numbers.
    let mut start = Vec::new();
    raw.by_ref().take(5).read_to_end(&mut start).map_err(Error::io(path))?;
    if start.len() < 5 {
        return Ok(Box::new(io::Cursor::new(start)));
    }
    let opened = niffler::send::get_reader(Box::new(io::Cursor::new(start).chain(raw)));
    opened.map(|(stream, _)| stream).map_err(|error| Error::in_file(path, error.to_string()))
}

/// A file's text. Bytes that are not valid UTF-8 pass through, for the reader to name their line.
pub(super) fn open_text(path: &Path, encoding: Option<Encoding>) -> Result<Stream> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding.map(|encoding| encoding.0)).bom_override(true);
    Ok(Box::new(decoder.utf8_passthru(true).strip_bom(true).build(open_bytes(path)?)))
}

/// A file's extension under any compression: `tsv` for `facts.tsv.zst`.
pub(super) fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    match extension.as_str() {
        "gz" | "zst" | "bz2" | "xz" => self::extension(Path::new(path.file_stem()?)),
        _ => Some(extension),
    }
}

/// The files to read for these inputs, in order. A folder gives its visible files of known
/// formats, or all of them if `any_extension`.
pub(crate) fn files_under(inputs: &[PathBuf], any_extension: bool) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for input in inputs {
        if !input.is_dir() {
            files.push(input.clone());
            continue;
        }
        let before = files.len();
        let is_visible = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let entries = walkdir::WalkDir::new(input).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().filter_entry(is_visible) {
            let entry = entry.map_err(|error| Error::in_file(input, error.to_string()))?;
            if entry.file_type().is_file()
                && (any_extension || InputFormat::of(entry.path()).is_some())
            {
                files.push(entry.into_path());
            }
        }
        if files.len() == before {
            let cause =
                "the folder has no .tsv or .csv file; --input-format reads other extensions";
            return Err(Error::in_file(input, cause));
        }
    }
    Ok(files)
}
