//! word2vec's binary format: a text header, then each word, a space, and its raw floats.

use std::io::{self, BufRead};

use super::{Visit, check_dimensions, invalid, parse_header, read_word};

/// The text format has the same header, so this looks for raw floats after the first word.
pub(super) fn recognises(start: &[u8]) -> bool {
    let mut parts = start.splitn(2, |&byte| byte == b'\n');
    let Some((_, dimensions)) = parts.next().and_then(parse_header) else { return false };
    let after_word = parts.next().unwrap_or_default().iter().skip_while(|&&byte| byte != b' ');
    let mut vector =
        after_word.take(dimensions.saturating_mul(4)).take_while(|&&byte| byte != b'\n');
    vector.any(|byte| !byte.is_ascii_graphic() && !byte.is_ascii_whitespace())
}

pub(super) fn read(mut stream: impl BufRead, visit: Visit) -> io::Result<()> {
    let (words, dimensions) =
        parse_header(&read_word(&mut stream, b'\n')?).ok_or_else(|| invalid("no header"))?;
    let mut vector = vec![0f32; check_dimensions(dimensions).map_err(invalid)?];
    for _ in 0..words {
        let word = read_word(&mut stream, b' ')?;
        stream.read_exact(bytemuck::cast_slice_mut(&mut vector))?;
        visit(word.trim_ascii_start(), &vector)?;
    }
    Ok(())
}
