//! Boosted trees, each stored full to one depth so that it is walked without a branch.

use bytemuck::{Pod, Zeroable};

const DEPTH: usize = 6;

/// An unknown value takes the side that fitting chose for it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Split {
    threshold: f32,
    feature: u16,
    unknown_goes_right: u16,
}

/// Split n has the children 2n and 2n + 1, from a root at 1. The last level's children are leaves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Tree {
    splits: [Split; 1 << DEPTH],
    leaves: [f32; 1 << DEPTH],
}

pub(crate) struct Forest(pub(super) &'static [Tree]);

impl Forest {
    /// The sum of the trees' leaves: a log-odds.
    pub fn predict(&self, row: &[f32]) -> f32 {
        // An unknown value is below every threshold in one copy, and above in the other.
        let mut values = [[0.0; 2]; 256];
        for (values, &value) in values.iter_mut().zip(row) {
            *values = if value.is_nan() { [f32::NEG_INFINITY, f32::INFINITY] } else { [value; 2] };
        }
        let mut sum = 0.0;
        // Several trees descend together, since each step must wait for the one before.
        for group in self.0.chunks(8) {
            let mut places = [1; 8];
            for _ in 0..DEPTH {
                for (place, tree) in places.iter_mut().zip(group) {
                    let split = tree.splits[*place % (1 << DEPTH)];
                    let value = values[usize::from(split.feature as u8)]
                        [usize::from(split.unknown_goes_right & 1)];
                    *place = 2 * *place + usize::from(value > split.threshold);
                }
            }
            sum += places
                .iter()
                .zip(group)
                .map(|(place, tree)| tree.leaves[place % (1 << DEPTH)])
                .sum::<f32>();
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_reaches_the_leaf_that_its_values_spell() {
        let split = |at: usize| {
            let level = at.max(1).ilog2() as u16;
            Split { threshold: 0.5, feature: level, unknown_goes_right: level % 2 }
        };
        let tree = Tree {
            splits: std::array::from_fn(split),
            leaves: std::array::from_fn(|leaf| leaf as f32),
        };
        let forest = Forest(vec![tree; 9].leak());
        assert_eq!(forest.predict(&[1.0, 0.5, 0.6, 0.0, 0.0, 9.0]), 9.0 * 0b101001 as f32);
        assert_eq!(forest.predict(&[f32::NAN; 6]), 9.0 * 0b010101 as f32);
    }
}
