//! Self-attention within one sequence, plain or with DeBERTa's relative positions:
//!
//! ```text
//! score(i, j) = (q_i · k_j + q_i · K[i − j] + k_j · Q[i − j]) / √(3 d)
//! ```

use multiversion::multiversion;

use crate::pointwise::{LANES, total};

/// A layer's keys and queries for each distance from −`reach` to `reach`.
pub(crate) struct Positions {
    pub reach: usize,
    pub keys: Vec<f32>,
    pub queries: Vec<f32>,
}

/// One sequence's projections, a row for each token. There may be queries for its first token only.
pub(crate) struct Sequence<'a> {
    pub queries: &'a [f32],
    pub keys: &'a [f32],
    pub values: &'a [f32],
    pub width: usize,
    pub heads: usize,
}

/// Writes a row for each query.
#[multiversion(targets = "simd")]
pub(crate) fn attend(sequence: &Sequence<'_>, positions: Option<&Positions>, output: &mut [f32]) {
    let Sequence { queries, keys, values, width, heads } = *sequence;
    let (tokens, size) = (keys.len() / width, width / heads);
    let scale = ((size * if positions.is_some() { 3 } else { 1 }) as f32).sqrt().recip();
    let mut weights = vec![0.0; tokens];
    for head in 0..heads {
        let of = |matrix, row: usize| {
            <[f32]>::as_chunks::<LANES>(
                &<[f32]>::split_at(matrix, row * width + head * size).1[..size],
            )
            .0
        };
        for (i, output) in output.chunks_mut(width).enumerate() {
            let query = of(queries, i);
            for (j, weight) in weights.iter_mut().enumerate() {
                let mut sums = [0.0; LANES];
                add_products(&mut sums, query, of(keys, j));
                if let Some(positions) = positions {
                    let distance = positions.reach + i - j;
                    add_products(&mut sums, query, of(&positions.keys, distance));
                    add_products(&mut sums, of(keys, j), of(&positions.queries, distance));
                }
                *weight = total(sums) * scale;
            }
            softmax(&mut weights);
            for (at, output) in
                output[head * size..][..size].as_chunks_mut::<LANES>().0.iter_mut().enumerate()
            {
                let mut sums = [0.0; LANES];
                for (j, weight) in weights.iter().enumerate() {
                    sums.iter_mut()
                        .zip(&of(values, j)[at])
                        .for_each(|(sum, value)| *sum += weight * value);
                }
                *output = sums;
            }
        }
    }
}

#[inline(always)]
fn add_products(sums: &mut [f32; LANES], a: &[[f32; LANES]], b: &[[f32; LANES]]) {
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
}

#[inline(always)]
fn softmax(values: &mut [f32]) {
    let largest = values.iter().copied().fold(f32::MIN, f32::max);
    values.iter_mut().for_each(|value| *value = (*value - largest).max(-60.0).exp());
    let scale = values.iter().sum::<f32>().recip();
    values.iter_mut().for_each(|value| *value *= scale);
}
