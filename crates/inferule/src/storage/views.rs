//! Typed views of sections. No read returns a byte whose block has not passed its checksum.

use std::cmp::Ordering;
use std::ops::Range;

use bytemuck::Pod;

use super::MappedFile;
use crate::Result;
use crate::packed::{self, Strings};

#[derive(Clone, Copy)]
pub(crate) struct Array<'m, T> {
    file: &'m MappedFile,
    offset: usize,
    items: &'m [T],
}

impl<'m, T: Pod> Array<'m, T> {
    pub(super) fn new(file: &'m MappedFile, offset: usize, items: &'m [T]) -> Self {
        Array { file, offset, items }
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Result<&'m [T]> {
        let items = self.items.get(range.clone()).ok_or_else(|| self.file.damaged())?;
        let start = self.offset + range.start * size_of::<T>();
        self.file.verify(start..start + size_of_val(items))?;
        Ok(items)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Result<T> {
        Ok(self.slice(index..index + 1)?[0])
    }

    pub fn all(&self) -> Result<&'m [T]> {
        self.slice(0..self.len())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ListsView<'m, T> {
    offsets: Array<'m, u64>,
    items: Array<'m, T>,
}

impl<'m, T: Pod> ListsView<'m, T> {
    pub(super) fn new(offsets: Array<'m, u64>, items: Array<'m, T>) -> Self {
        ListsView { offsets, items }
    }

    pub fn len(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    /// All the lists, end to end.
    pub fn items(&self) -> Array<'m, T> {
        self.items
    }

    #[inline]
    pub fn get(&self, index: usize) -> Result<&'m [T]> {
        self.items.slice(self.span(index)?)
    }

    /// Where a list is among the [`items`](Self::items).
    #[inline]
    pub fn span(&self, index: usize) -> Result<Range<usize>> {
        Ok(packed::span(self.offsets.slice(index..index + 2)?, 0))
    }

    /// The offsets and the items, checked at once, for a pass over all the lists.
    pub fn all(&self) -> Result<(&'m [u64], &'m [T])> {
        Ok((self.offsets.all()?, self.items.all()?))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct StringsView<'m>(pub(super) ListsView<'m, u8>);

impl<'m> StringsView<'m> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, index: usize) -> Result<&'m str> {
        str::from_utf8(self.0.get(index)?).map_err(|_| self.0.items.file.damaged())
    }

    pub fn to_owned(self) -> Result<Strings> {
        (0..self.len()).map(|index| self.get(index)).collect()
    }

    /// The index of a string, where they are stored in order.
    pub fn find(&self, wanted: &str) -> Result<Option<usize>> {
        self.find_in_order(wanted, Ok)
    }

    /// The index of a string, where `index_at` gives the index of the n-th in order.
    pub fn find_in_order(
        &self,
        wanted: &str,
        index_at: impl Fn(usize) -> Result<usize>,
    ) -> Result<Option<usize>> {
        let mut ranks = 0..self.len();
        while !ranks.is_empty() {
            let middle = ranks.start.midpoint(ranks.end);
            let index = index_at(middle)?;
            match self.0.get(index)?.cmp(wanted.as_bytes()) {
                Ordering::Less => ranks.start = middle + 1,
                Ordering::Greater => ranks.end = middle,
                Ordering::Equal => return Ok(Some(index)),
            }
        }
        Ok(None)
    }
}
