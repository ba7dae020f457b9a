//! Dense layers in 16-bit fixed point.
//!
//! Each row of inputs and of weights has its own scale, which brings its length to just under
//! √2³¹. No sum can then overflow, and one large value, such as DeBERTa's activations have, costs
//! the others little precision.

use multiversion::multiversion;

use crate::Result;
use crate::matmul::{self, COLUMNS, Pair, ROWS, Step};
use crate::pointwise::{lanewise_sum, nearest};
use crate::weights::Weights;

/// Leaves room below 46,340 for what rounding adds.
const LENGTH: f32 = 46_200.0;

/// Rows of inputs, interleaved for [`matmul::tile`].
pub(crate) struct Quantised {
    pairs: Vec<[Pair; ROWS]>,
    /// For each row, the value of one unit.
    units: Vec<f32>,
}

pub(crate) struct Linear {
    /// For each panel of columns, a step for each pair of inputs.
    steps: Vec<Step>,
    units: Vec<f32>,
    bias: Vec<f32>,
}

impl Quantised {
    pub fn new(values: &[f32], width: usize) -> Quantised {
        let mut pairs = bytemuck::zeroed_vec((values.len() / width).div_ceil(ROWS) * width / 2);
        let units = pairs.chunks_mut(width / 2).zip(values.chunks(ROWS * width));
        let units = units.flat_map(|(tile, rows)| interleave(rows, tile)).collect();
        Quantised { pairs, units }
    }
}

impl Linear {
    /// Loads `name.weight` and `name.bias`.
    pub fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Linear> {
        let bias = weights.vector(&format!("{name}.bias"), outputs)?;
        let mut steps: Vec<Step> = bytemuck::zeroed_vec(outputs.div_ceil(COLUMNS) * inputs / 2);
        let mut units = Vec::with_capacity(outputs);
        for (panel, first) in steps.chunks_mut(inputs / 2).zip((0..outputs).step_by(COLUMNS)) {
            let rows = weights.rows(
                &format!("{name}.weight"),
                first..outputs.min(first + COLUMNS),
                inputs,
            )?;
            units.extend(interleave::<COLUMNS>(&rows, bytemuck::cast_slice_mut(panel)));
        }
        Ok(Linear { steps, units, bias })
    }

    /// A row of outputs for each row of inputs.
    pub fn apply(&self, inputs: &Quantised) -> Vec<f32> {
        apply(self, inputs)
    }
}

#[multiversion(targets = "simd")]
fn apply(layer: &Linear, inputs: &Quantised) -> Vec<f32> {
    let width = layer.bias.len();
    let depth = layer.steps.len() / width.div_ceil(COLUMNS);
    let mut outputs = vec![0.0; inputs.units.len() * width];
    // A panel stays in the cache while all the inputs pass it.
    for (panel, first) in layer.steps.chunks(depth).zip((0..width).step_by(COLUMNS)) {
        let columns = first..width.min(first + COLUMNS);
        let (column_units, bias) = (&layer.units[columns.clone()], &layer.bias[columns.clone()]);
        let tiles = inputs.pairs.chunks(depth).zip(inputs.units.chunks(ROWS));
        for ((pairs, row_units), outputs) in tiles.zip(outputs.chunks_mut(ROWS * width)) {
            let sums = matmul::tile(pairs, panel);
            for ((sums, row_unit), outputs) in
                sums.iter().zip(row_units).zip(outputs.chunks_mut(width))
            {
                let terms = sums.iter().zip(column_units).zip(bias);
                for (output, ((&sum, column_unit), bias)) in
                    outputs[columns.clone()].iter_mut().zip(terms)
                {
                    *output = sum as f32 * row_unit * column_unit + bias;
                }
            }
        }
    }
    outputs
}

/// Quantises up to `N` rows into `target`, a pair from each in turn, and returns their units.
#[multiversion(targets = "simd")]
fn interleave<const N: usize>(rows: &[f32], target: &mut [[Pair; N]]) -> Vec<f32> {
    let width = 2 * target.len();
    let (mut units, mut whole) = (Vec::with_capacity(N), vec![0i16; rows.len()]);
    for (row, whole) in rows.chunks(width).zip(whole.chunks_mut(width)) {
        let length = lanewise_sum(row, |value| value * value).sqrt();
        let largest =
            f32::from_bits(row.iter().map(|value| value.abs().to_bits()).fold(0, u32::max));
        let unit = (length / LENGTH).max(largest / f32::from(i16::MAX - 1)).max(f32::MIN_POSITIVE);
        let scale = unit.recip();
        for (whole, value) in whole.iter_mut().zip(row) {
            *whole = nearest(value * scale) as i16;
        }
        units.push(unit);
    }
    let pairs: &[Pair] = whole.as_chunks().0;
    // Sixteen steps at a time, so that the lines being filled stay in the cache.
    for (block, steps) in target.chunks_mut(16).enumerate() {
        for (at, row) in pairs.chunks(width / 2).enumerate().take(N) {
            steps.iter_mut().zip(&row[16 * block..]).for_each(|(step, &pair)| step[at] = pair);
        }
    }
    units
}
