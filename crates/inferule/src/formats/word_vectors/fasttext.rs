//! fastText's `.bin` model, in which a word's vector is its own row plus its n-grams' rows.

use std::io::{self, BufRead, Read};

use bytemuck::{Pod, Zeroable};

use super::{Visit, check_dimensions, invalid, read_word};

const MAGIC: u32 = 793_712_314;

/// Everything before the dictionary's entries.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Header {
    magic_and_version: [u32; 2],
    dimensions: u32,
    training: [u32; 7],
    buckets: u32,
    min_n: u32,
    max_n: u32,
    update_rate_and_sampling: [u32; 3],
    entries: u32,
    words: u32,
    labels: u32,
    tokens: u64,
    pruned: i64,
}

pub(super) fn recognises(start: &[u8]) -> bool {
    start.starts_with(&MAGIC.to_le_bytes())
}

pub(super) fn read(mut stream: impl BufRead, visit: Visit) -> io::Result<()> {
    let header: Header = read_value(&mut stream)?;
    let dimensions = check_dimensions(header.dimensions as usize).map_err(invalid)?;
    let mut words = Vec::new();
    for _ in 0..header.entries {
        words.push(read_word(&mut stream, 0)?);
        let _count_and_kind: [u8; 9] = read_value(&mut stream)?;
    }
    words.truncate(header.words as usize);
    if header.pruned >= 0 || read_value::<u8>(&mut stream)? != 0 {
        return Err(invalid(
            "a quantised fastText model cannot be read; use its .vec or .bin file",
        ));
    }
    let shape: [u64; 2] = read_value(&mut stream)?;
    if shape != [words.len() as u64 + u64::from(header.buckets), dimensions as u64] {
        return Err(invalid("the fastText model's matrix does not fit its dictionary"));
    }

    // The matrix is several times the size of the words' vectors, so it is added up as it passes.
    let (mut vectors, mut row) = (Vec::new(), vec![0f32; dimensions]);
    for _ in &words {
        stream.read_exact(bytemuck::cast_slice_mut(&mut row))?;
        vectors.extend_from_slice(&row);
    }
    let mut uses: Vec<(u32, usize)> = Vec::new();
    for (number, word) in words.iter().enumerate().filter(|_| header.buckets > 0) {
        let hashes = ngram_hashes(word, header.min_n as usize, header.max_n as usize);
        uses.extend(hashes.into_iter().map(|hash| (hash % header.buckets, number)));
    }
    uses.sort_unstable();
    let mut uses = uses.into_iter().peekable();
    for bucket in 0..header.buckets {
        stream.read_exact(bytemuck::cast_slice_mut(&mut row))?;
        while let Some((_, word)) = uses.next_if(|&(used, _)| used == bucket) {
            vectors[word * dimensions..]
                .iter_mut()
                .zip(&row)
                .for_each(|(sum, value)| *sum += value);
        }
    }
    words.iter().zip(vectors.chunks(dimensions)).try_for_each(|(word, vector)| visit(word, vector))
}

fn read_value<T: Pod>(stream: &mut impl Read) -> io::Result<T> {
    let mut value = T::zeroed();
    stream.read_exact(bytemuck::bytes_of_mut(&mut value))?;
    Ok(value)
}

/// The FNV-1a hash of each run of `min` to `max` characters in `<word>`, but not of a lone bracket.
fn ngram_hashes(word: &[u8], min: usize, max: usize) -> Vec<u32> {
    let bracketed = [b"<", word, b">"].concat();
    let is_boundary = |&at: &usize| bracketed.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    let boundaries: Vec<usize> = (0..=bracketed.len()).filter(is_boundary).collect();
    let mut hashes = Vec::new();
    for length in min.max(1)..=max.min(boundaries.len()) {
        for window in boundaries.windows(length + 1) {
            let (start, end) = (window[0], window[length]);
            if length > 1 || (start > 0 && end < bracketed.len()) {
                // fastText widens each byte with its sign.
                let step =
                    |hash: u32, &byte: &u8| (hash ^ byte as i8 as u32).wrapping_mul(16_777_619);
                hashes.push(bracketed[start..end].iter().fold(2_166_136_261, step));
            }
        }
    }
    hashes
}
