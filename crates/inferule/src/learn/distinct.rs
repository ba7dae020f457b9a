//! Sorts strings and drops their repeats, which gives them numbers that no thread's timing affects.

use rayon::prelude::*;

use crate::packed::Strings;

/// The distinct strings in order, and for each input the number of its string among them.
pub(super) fn distinct(strings: &Strings) -> (Strings, Vec<u32>) {
    /// Comparing the first bytes as integers settles most pairs without a visit to their text.
    fn prefix(bytes: &[u8]) -> [u64; 2] {
        let mut padded = [0; 16];
        let length = bytes.len().min(16);
        padded[..length].copy_from_slice(&bytes[..length]);
        bytemuck::cast::<_, [u64; 2]>(padded).map(u64::from_be)
    }

    let text = |index: u32| strings.bytes(index as usize);
    let mut keys: Vec<([u64; 2], u32)> = (0..strings.len() as u32)
        .into_par_iter()
        .map(|index| (prefix(text(index)), index))
        .collect();
    keys.par_sort_unstable_by_key(|&([high, low], _)| u128::from(high) << 64 | u128::from(low));
    keys.par_chunk_by_mut(|a, b| a.0 == b.0)
        .for_each(|tied| tied.par_sort_unstable_by_key(|&(_, index)| text(index)));

    let (mut sorted, mut numbers) = (Strings::default(), vec![0; keys.len()]);
    for run in keys.chunk_by(|a, b| a.0 == b.0 && text(a.1) == text(b.1)) {
        run.iter().for_each(|&(_, index)| numbers[index as usize] = sorted.len() as u32);
        sorted.push(strings.get(run[0].1 as usize));
    }
    (sorted, numbers)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn it_agrees_with_a_sorted_set(inputs in prop::collection::vec("(sixteen byte key)?[a\0é]{0,3}", 0..40)) {
            let (sorted, numbers) = distinct(&inputs.iter().collect());
            prop_assert_eq!(&sorted, &BTreeSet::from_iter(&inputs).into_iter().collect());
            for (input, number) in inputs.iter().zip(numbers) {
                prop_assert_eq!(sorted.get(number as usize), input);
            }
        }
    }
}
