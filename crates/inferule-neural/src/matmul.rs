//! The integer matrix product, one tile at a time.
//!
//! Two adjacent 16-bit inputs are multiplied by two weights and added in one instruction, so a
//! vector does twice the work that it would in single precision. The sums are exact, and so the
//! same from every kernel.

/// The rows and columns of a tile, which fill AVX-512's registers.
pub(crate) const ROWS: usize = 6;
pub(crate) const COLUMNS: usize = 64;

/// Two numbers that are adjacent along the dimension that is summed over.
pub(crate) type Pair = [i16; 2];

/// One pair of weights for each column of a tile.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Step(pub [Pair; COLUMNS]);

pub(crate) type Tile = [[i32; COLUMNS]; ROWS];

/// The product of six rows of inputs, interleaved, with a panel of weights.
#[allow(unsafe_code)]
pub(crate) fn tile(inputs: &[[Pair; ROWS]], panel: &[Step]) -> Tile {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512vnni") {
        // SAFETY: the processor has just said that it has these instructions.
        return unsafe { x86::with_avx512(inputs, panel) };
    } else if is_x86_feature_detected!("avx2") {
        // SAFETY: likewise.
        return unsafe { x86::with_avx2(inputs, panel) };
    }
    portable(inputs, panel)
}

fn portable(inputs: &[[Pair; ROWS]], panel: &[Step]) -> Tile {
    let mut sums = [[0i32; COLUMNS]; ROWS];
    for (pairs, step) in inputs.iter().zip(panel) {
        for (sums, input) in sums.iter_mut().zip(pairs) {
            for (sum, weight) in sums.iter_mut().zip(&step.0) {
                *sum += i32::from(input[0]) * i32::from(weight[0])
                    + i32::from(input[1]) * i32::from(weight[1]);
            }
        }
    }
    sums
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_ref};

    use super::{Pair, ROWS, Step, Tile};

    #[target_feature(enable = "avx512vnni")]
    pub fn with_avx512(inputs: &[[Pair; ROWS]], panel: &[Step]) -> Tile {
        let mut sums = [[_mm512_setzero_si512(); 4]; ROWS];
        for (pairs, step) in inputs.iter().zip(panel) {
            let weights: [__m512i; 4] = cast(*step);
            for (sums, &pair) in sums.iter_mut().zip(pairs) {
                let input = _mm512_set1_epi32(cast(pair));
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum = _mm512_dpwssd_epi32(*sum, input, weight);
                }
            }
        }
        cast(sums)
    }

    /// With half the registers at half the width, a tile takes four turns.
    #[target_feature(enable = "avx2")]
    pub fn with_avx2(inputs: &[[Pair; ROWS]], panel: &[Step]) -> Tile {
        let mut tile = [[[_mm256_setzero_si256(); 2]; 4]; ROWS];
        for quarter in 0..4 {
            let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
            for (pairs, step) in inputs.iter().zip(panel) {
                let weights = cast_ref::<Step, [[__m256i; 2]; 4]>(step)[quarter];
                for (sums, &pair) in sums.iter_mut().zip(pairs) {
                    let input = _mm256_set1_epi32(cast(pair));
                    for (sum, weight) in sums.iter_mut().zip(weights) {
                        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(input, weight));
                    }
                }
            }
            tile.iter_mut().zip(sums).for_each(|(row, sums)| row[quarter] = sums);
        }
        cast(tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[allow(unsafe_code)]
    fn every_kernel_that_this_processor_has_gives_the_same_sums() {
        let mut values = (0i64..).map(|at| (at * at * 7919 % 8001 - 4000) as i16);
        let mut pair = || [values.next().unwrap(), values.next().unwrap()];
        let inputs: Vec<[Pair; ROWS]> = (0..37).map(|_| std::array::from_fn(|_| pair())).collect();
        let panel: Vec<Step> = (0..37).map(|_| Step(std::array::from_fn(|_| pair()))).collect();
        assert_eq!(tile(&inputs, &panel), portable(&inputs, &panel));
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just said that it has these instructions.
            assert_eq!(unsafe { x86::with_avx2(&inputs, &panel) }, portable(&inputs, &panel));
        }
    }
}
