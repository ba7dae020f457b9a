//! What two sorted lists have in common.

/// From this ratio of lengths, searching the longer list is quicker than walking it.
const SKEW: usize = 12;

/// The positions in each list of the keys that both have. A key occurs once in a list.
#[inline]
pub(crate) fn shared_positions<T, Key: Ord + Copy>(
    [first, second]: [&[T]; 2],
    key: impl Fn(&T) -> Key + Copy,
) -> Vec<[usize; 2]> {
    if first.len() * SKEW < second.len() {
        return by_search(first, second, key).collect();
    }
    if second.len() * SKEW < first.len() {
        return by_search(second, first, key).map(|[b, a]| [a, b]).collect();
    }
    let mut shared = vec![[0; 2]; first.len().min(second.len()) + 1];
    let (mut a, mut b, mut found) = (0, 0, 0);
    // No branch depends on the keys, which a processor could not predict.
    while a < first.len() && b < second.len() {
        let (left, right) = (key(&first[a]), key(&second[b]));
        shared[found] = [a, b];
        found += usize::from(left == right);
        a += usize::from(left <= right);
        b += usize::from(right <= left);
    }
    shared.truncate(found);
    shared
}

fn by_search<T, Key: Ord>(
    short: &[T],
    long: &[T],
    key: impl Fn(&T) -> Key + Copy,
) -> impl Iterator<Item = [usize; 2]> {
    short
        .iter()
        .enumerate()
        .filter_map(move |(at, item)| Some([at, long.binary_search_by_key(&key(item), key).ok()?]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_any_lengths_share_their_common_multiples() {
        for (a, b) in [(2, 3), (1, 50), (75, 2), (7, 7), (1000, 3)] {
            let [first, second] = [a, b].map(|step| Vec::from_iter((0..600).step_by(step)));
            let expected: Vec<[usize; 2]> =
                (0..600).filter(|n| n % a == 0 && n % b == 0).map(|n| [n / a, n / b]).collect();
            assert_eq!(shared_positions([&first, &second], |&n: &usize| n), expected);
        }
    }
}
