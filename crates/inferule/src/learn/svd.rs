//! Word vectors from the corpus itself: a truncated SVD of the matrix of words by predicate slots,
//! found by randomised subspace iteration (Halko, Martinsson & Tropp 2011).

use multiversion::multiversion;
use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut, Dyn};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::graph::Edges;
use crate::model::vectors::quantise;
use crate::packed::Lists;

pub(super) const DIMENSIONS: usize = 128;

/// Rounds of subspace iteration. Twice as many make no better rules.
const ITERATIONS: usize = 3;

/// The power of the singular values in a word's vector. At 1 the first few directions, which tell
/// little more than people from things, drown the rest.
const SINGULAR_VALUE_POWER: f64 = 0.5;

/// Sums are taken over chunks of this many rows, in order, whatever the number of threads.
const CHUNK_ROWS: usize = 1024;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Row([f32; DIMENSIONS]);

/// A unit vector for each word, as the model stores them.
pub(super) fn word_vectors(edges: &Edges) -> Vec<i16> {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let mut signs = || {
        let bits: u128 = random.random();
        Row(std::array::from_fn(|at| if bits >> at & 1 == 1 { 1.0 } else { -1.0 }))
    };
    let mut words: Vec<Row> = (0..edges.by_word.len()).map(|_| signs()).collect();
    for _ in 0..ITERATIONS {
        let mut slots = multiply(&edges.by_node, |edge| (edge.word.index(), edge.weight), &words);
        rescale_axes(&mut slots, 0.0);
        words = multiply(&edges.by_word, |edge| (edge.node.index(), edge.weight), &slots);
    }
    rescale_axes(&mut words, SINGULAR_VALUE_POWER);

    let mut vectors = vec![0; words.len() * DIMENSIONS];
    vectors
        .par_chunks_mut(DIMENSIONS)
        .zip(words)
        .for_each(|(stored, row)| quantise(&row.0, stored));
    vectors
}

/// A sparse matrix, whose entries `entry` reads as a column and a value, times a dense one.
fn multiply<Edge: Sync>(
    sparse: &Lists<Edge>,
    entry: impl Fn(&Edge) -> (usize, f32) + Sync,
    dense: &[Row],
) -> Vec<Row> {
    let rows = (0..sparse.len()).into_par_iter().with_max_len(CHUNK_ROWS);
    rows.map(|row| weighted_sum(sparse.get(row), &entry, dense)).collect()
}

#[multiversion(targets = "simd")]
fn weighted_sum<Edge, Entry: Fn(&Edge) -> (usize, f32)>(
    edges: &[Edge],
    entry: &Entry,
    dense: &[Row],
) -> Row {
    let mut sum = [0.0; DIMENSIONS];
    for edge in edges {
        let (column, weight) = entry(edge);
        for (sum, value) in sum.iter_mut().zip(&dense[column].0) {
            *sum += weight * value;
        }
    }
    Row(sum)
}

/// Turns U Σ Vᵀ into U Σ^power. With a power of zero, that is an orthonormal basis.
fn rescale_axes(rows: &mut [Row], power: f64) {
    let gram_of = |chunk: &[Row]| {
        let values: &[f32] = bytemuck::cast_slice(chunk);
        let transposed = DMatrixView::from_slice_with_strides_generic(
            values,
            Dyn(chunk.len()),
            Dyn(DIMENSIONS),
            Dyn(DIMENSIONS),
            Dyn(1),
        );
        (DMatrixView::from_slice(values, DIMENSIONS, chunk.len()) * transposed).cast::<f64>()
    };
    let parts: Vec<DMatrix<f64>> = rows.par_chunks(CHUNK_ROWS).map(gram_of).collect();
    let gram = parts.iter().fold(DMatrix::zeros(DIMENSIONS, DIMENSIONS), |sum, part| sum + part);

    let mut axes = gram.symmetric_eigen();
    // A small corpus spans fewer dimensions; what is left in the others is rounding.
    let least = 1e-6 * axes.eigenvalues.max();
    for (mut axis, &squared) in axes.eigenvectors.column_iter_mut().zip(&axes.eigenvalues) {
        axis *= if squared > least { squared.sqrt().powf(power - 1.0) } else { 0.0 };
    }
    let transform = axes.eigenvectors.transpose().cast::<f32>();
    rows.par_chunks_mut(CHUNK_ROWS).for_each(|chunk| {
        let length = chunk.len();
        let mut columns =
            DMatrixViewMut::from_slice(bytemuck::cast_slice_mut(chunk), DIMENSIONS, length);
        columns.copy_from(&(&transform * &columns));
    });
}
