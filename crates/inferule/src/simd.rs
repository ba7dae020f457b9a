//! Arithmetic that compiles to vector instructions.
//!
//! Kernels are plain loops under `#[multiversion]`, which picks the instruction set at run time.
//! They never fuse a multiply with an add, so every instruction set gives the same bits.

use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

/// How many numbers [`Lanes`] holds: one cache line.
pub(crate) const LANES: usize = 16;

/// Numbers that are computed side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f32) -> Lanes {
        Lanes([value; LANES])
    }

    /// Up to [`LANES`] values, and zeros after them.
    #[inline(always)]
    pub fn padded(values: &[f32]) -> Lanes {
        let mut lanes = Lanes::default();
        match values.try_into() {
            Ok(all) => lanes.0 = all,
            Err(_) => lanes.0[..values.len()].copy_from_slice(values),
        }
        lanes
    }

    #[inline(always)]
    pub fn zip(mut self, other: Lanes, combine: impl Fn(f32, f32) -> f32) -> Lanes {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $method(self, other: Lanes) -> Lanes {
                self.zip(other, f32::$method)
            }
        }
    )+};
}
lanewise!(Add add, Sub sub, Mul mul);

impl Mul<f32> for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn mul(self, factor: f32) -> Lanes {
        self * Lanes::splat(factor)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Lanes) {
        *self = *self + other;
    }
}

impl SubAssign for Lanes {
    #[inline(always)]
    fn sub_assign(&mut self, other: Lanes) {
        *self = *self - other;
    }
}

/// Asks for an item to be brought into the cache. An index out of range does no harm.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let address = items.as_ptr().wrapping_add(index).cast::<i8>().wrapping_add(line);
        // SAFETY: a prefetch is a hint that never faults, and every x86-64 processor has SSE.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address) };
    }
}

/// The natural logarithm of a positive, normal number, without the library call that would keep a
/// loop from being vectorised.
#[inline(always)]
pub(crate) fn ln(value: f32) -> f32 {
    // value = m · 2^exponent with m near 1, and ln m = 2 artanh((m − 1) / (m + 1)).
    let bits = value.to_bits() as i32;
    let exponent = (bits - std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let m = f32::from_bits((bits - (exponent << 23)) as u32);
    let s = (m - 1.0) / (m + 1.0);
    let s2 = s * s;
    let series = 2.0 + s2 * (2.0 / 3.0 + s2 * (2.0 / 5.0 + s2 * (2.0 / 7.0)));
    exponent as f32 * std::f32::consts::LN_2 + s * series
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_agrees_with_the_library() {
        for value in (-3000..3000).map(|step| 1.01f32.powi(step)) {
            let expected = value.ln();
            assert!(
                (super::ln(value) - expected).abs() <= 3e-7 * expected.abs().max(1.0),
                "{value}"
            );
        }
    }
}
