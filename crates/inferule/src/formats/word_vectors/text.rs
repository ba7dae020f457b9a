//! A word and its numbers on each line, under an optional header: GloVe, word2vec and `.vec`.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use rayon::prelude::*;

use super::{check_dimensions, parse_header};
use crate::{Error, Result};

const MAX_LINE_BYTES: u64 = 1 << 20;
const BLOCK_BYTES: usize = 8 << 20;

pub(super) fn read(
    path: &Path,
    mut stream: impl BufRead,
    mut visit: impl FnMut(&str, &[f32]),
) -> Result<()> {
    let (mut promised, mut dimensions) = (None, None);
    let (mut lines_read, mut words) = (0, 0);
    loop {
        let mut block = Vec::with_capacity(BLOCK_BYTES);
        stream
            .by_ref()
            .take(BLOCK_BYTES as u64)
            .read_to_end(&mut block)
            .map_err(Error::io(path))?;
        let rest = stream
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut block)
            .map_err(Error::io(path))?;
        if rest as u64 == MAX_LINE_BYTES {
            return Err(Error::in_file(path, "a line is longer than the limit of 1 MiB"));
        }
        if block.is_empty() {
            break;
        }

        let text = String::from_utf8_lossy(&block);
        let numbered = text.trim_start_matches('\u{feff}').lines().zip(lines_read + 1..);
        let mut lines: Vec<(&str, u64)> =
            numbered.filter(|(line, _)| !line.trim().is_empty()).collect();
        lines_read += memchr::memchr_iter(b'\n', &block).count() as u64;
        let width = match (dimensions, lines.first()) {
            (Some(width), _) => width,
            (None, None) => continue,
            (None, Some(&(first, number))) => {
                let header = parse_header(first.as_bytes());
                promised = header.map(|(words, _)| words);
                lines.drain(..usize::from(header.is_some()));
                let width =
                    header.map_or(first.split_ascii_whitespace().count() - 1, |(_, width)| width);
                *dimensions.insert(
                    check_dimensions(width).map_err(|cause| Error::at_line(path, number, cause))?,
                )
            }
        };

        let parsed: Vec<_> = lines.par_iter().map(|(line, _)| parse_line(line, width)).collect();
        for (entry, (_, number)) in parsed.into_iter().zip(lines) {
            let (word, vector) = entry.map_err(|cause| Error::at_line(path, number, cause))?;
            visit(word, &vector);
            words += 1;
        }
    }
    match promised {
        _ if words == 0 => Err(Error::in_file(path, "the file holds no vectors")),
        Some(promised) if words < promised => Err(Error::in_file(
            path,
            format!("the header promises {promised} vectors, but there are {words}"),
        )),
        _ => Ok(()),
    }
}

/// Counts the numbers from the end, since some of GloVe's words hold spaces.
fn parse_line(line: &str, dimensions: usize) -> Result<(&str, Vec<f32>), String> {
    let mut rest = line.trim_ascii_end();
    let mut vector = vec![0.0; dimensions];
    for value in vector.iter_mut().rev() {
        let space = rest.bytes().rposition(|byte| byte.is_ascii_whitespace());
        let (before, number) = rest
            .split_at(space.ok_or_else(|| format!("expected a word and {dimensions} numbers"))?);
        let number = &number[1..];
        let finite = number.parse().ok().filter(|value: &f32| value.is_finite());
        *value = finite.ok_or_else(|| format!("`{number:.40}` is not a finite number"))?;
        rest = before.trim_ascii_end();
    }
    match rest.rsplit_once(' ') {
        Some((_, last)) if last.contains('.') && last.parse::<f32>().is_ok() => {
            Err(format!("expected a word and {dimensions} numbers, and found more"))
        }
        _ => Ok((rest, vector)),
    }
}

/// Writes one line.
pub(crate) fn write_vector(
    output: &mut impl Write,
    word: &str,
    mut vector: impl Iterator<Item = f32>,
) -> io::Result<()> {
    write!(output, "{}", word.replace(char::is_whitespace, "_"))?;
    vector.try_for_each(|value| write!(output, " {value:.6}"))?;
    writeln!(output)
}
