//! Many short lists or strings in two allocations, laid out as the model file stores them.

use std::ops::Range;

use rayon::prelude::*;

/// Lists, end to end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lists<T> {
    /// Where each list starts, and then where the last ends.
    pub offsets: Vec<u64>,
    pub items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Lists { offsets: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn get(&self, index: usize) -> &[T] {
        &self.items[span(&self.offsets, index)]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Puts each item in the list of its number, keeping their order. `entries` is run twice.
    pub fn grouped<Entries>(lists: usize, entries: impl Fn() -> Entries) -> Lists<T>
    where
        Entries: Iterator<Item = (usize, T)>,
        T: bytemuck::Pod,
    {
        let offsets = offsets(lists, entries().map(|(list, _)| list));
        let mut items = bytemuck::zeroed_vec(offsets[lists] as usize);
        let mut next = offsets.clone();
        entries().for_each(|(list, item)| {
            items[next[list] as usize] = item;
            next[list] += 1;
        });
        Lists { offsets, items }
    }
}

/// Maps the items of all parts into one list, on all threads. Each part is freed as it is done, and
/// unlike a parallel `collect`, this touches no memory but the result's.
pub(crate) fn map_parts<T: Send, U: bytemuck::Pod + Send>(
    parts: Vec<Vec<T>>,
    map: impl Fn(T) -> U + Sync,
) -> Vec<U> {
    let mut mapped = bytemuck::zeroed_vec(parts.iter().map(Vec::len).sum());
    let mut rest: &mut [U] = &mut mapped;
    let place = |part: Vec<T>| {
        (rest.split_off_mut(..part.len()).expect("room was made for every part"), part)
    };
    Vec::from_iter(parts.into_iter().map(place)).into_par_iter().for_each(|(places, part)| {
        places.iter_mut().zip(part).for_each(|(place, item)| *place = map(item));
    });
    mapped
}

/// The offsets of `lists` lists, given the list of each item.
pub(crate) fn offsets(lists: usize, members: impl Iterator<Item = usize>) -> Vec<u64> {
    let mut offsets = vec![0; lists + 1];
    members.for_each(|list| offsets[list + 1] += 1);
    for list in 0..lists {
        offsets[list + 1] += offsets[list];
    }
    offsets
}

#[inline]
pub(crate) fn span(offsets: &[u64], index: usize) -> Range<usize> {
    offsets[index] as usize..offsets[index + 1] as usize
}

/// Strings, end to end.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Strings {
    pub offsets: Vec<u64>,
    pub text: String,
}

impl Default for Strings {
    fn default() -> Self {
        Strings { offsets: vec![0], text: String::new() }
    }
}

impl Strings {
    pub fn len(&self) -> usize {
        self.offsets.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> &str {
        &self.text[span(&self.offsets, index)]
    }

    /// As [`get`](Self::get), for hot loops: it does not look at the text to find its ends.
    #[inline]
    pub fn bytes(&self, index: usize) -> &[u8] {
        &self.text.as_bytes()[span(&self.offsets, index)]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline]
    pub fn push(&mut self, string: &str) {
        self.text.push_str(string);
        self.offsets.push(self.text.len() as u64);
    }

    pub fn append(&mut self, other: &Strings) {
        let base = self.text.len() as u64;
        self.offsets.extend(other.offsets[1..].iter().map(|offset| base + offset));
        self.text.push_str(&other.text);
    }
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Strings {
        let mut packed = Strings::default();
        strings.into_iter().for_each(|string| packed.push(string.as_ref()));
        packed
    }
}
