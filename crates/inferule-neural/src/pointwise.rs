//! What is done to each value or row, written so that it compiles to vector instructions.

use multiversion::multiversion;

use crate::Result;
use crate::weights::Weights;

pub(crate) const LANES: usize = 16;

/// Adds up sixteen sums, in the same order on any processor.
#[inline(always)]
pub(crate) fn total(sums: [f32; LANES]) -> f32 {
    let eight: [f32; 8] = std::array::from_fn(|at| sums[at] + sums[at + 8]);
    let four: [f32; 4] = std::array::from_fn(|at| eight[at] + eight[at + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
pub(crate) fn lanewise_sum(values: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for chunk in chunks {
        for (sum, &value) in sums.iter_mut().zip(chunk) {
            *sum += term(value);
        }
    }
    rest.iter().fold(total(sums), |sum, &value| sum + term(value))
}

/// Rounds a value under 2²² in size. Adding 1.5 · 2²³ leaves the integer in the low bits, which
/// unlike a saturating cast is two vector instructions.
#[inline(always)]
pub(crate) fn nearest(value: f32) -> i32 {
    const SHIFT: f32 = 12_582_912.0;
    ((value + SHIFT).to_bits() as i32).wrapping_sub(SHIFT.to_bits() as i32)
}

/// x Φ(x), with the error function of Abramowitz & Stegun's 7.1.28, which is good to 3 · 10⁻⁷.
#[multiversion(targets = "simd")]
pub(crate) fn gelu(values: &mut [f32]) {
    const COEFFICIENTS: [f32; 7] =
        [4.306_38e-5, 2.765_672e-4, 1.520_143e-4, 9.270_527e-3, 4.228_201e-2, 7.052_308e-2, 1.0];
    for value in values {
        let x = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
        let polynomial = COEFFICIENTS.iter().fold(0.0, |sum, coefficient| sum * x + coefficient);
        let tail = 0.5 / (0..4).fold(polynomial, |power, _| power * power);
        *value *= if *value > 0.0 { 1.0 - tail } else { tail };
    }
}

pub(crate) struct LayerNorm {
    weight: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    /// Loads `name.LayerNorm`.
    pub fn load(weights: &Weights, name: &str, width: usize, epsilon: f32) -> Result<LayerNorm> {
        let part = |part| weights.vector(&format!("{name}.LayerNorm.{part}"), width);
        Ok(LayerNorm { weight: part("weight")?, bias: part("bias")?, epsilon })
    }

    pub fn apply(&self, rows: &mut [f32]) {
        normalise(self, rows);
    }
}

#[multiversion(targets = "simd")]
fn normalise(norm: &LayerNorm, rows: &mut [f32]) {
    let width = norm.weight.len();
    for row in rows.chunks_mut(width) {
        let mean = lanewise_sum(row, |value| value) / width as f32;
        let variance = lanewise_sum(row, |value| (value - mean) * (value - mean)) / width as f32;
        let scale = (variance + norm.epsilon).sqrt().recip();
        for ((value, weight), bias) in row.iter_mut().zip(&norm.weight).zip(&norm.bias) {
            *value = (*value - mean) * scale * weight + bias;
        }
    }
}

pub(crate) fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
