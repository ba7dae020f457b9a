//! The container of a model: typed sections in one checksummed, mapped file.
//!
//! ```text
//! header     magic number, format version
//! sections   arrays of little-endian records, each aligned to 64 bytes
//! contents   number, offset and length of each section
//! checksums  a CRC-32 for each 64 KiB of the header and sections
//! trailer    where the contents start, how many, a CRC-32 of all since, the magic number again
//! ```
//!
//! The contents come last so that a section can be written as soon as it is ready.

mod reader;
mod views;
mod writer;

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

pub(crate) use reader::{MappedFile, is_model};
pub(crate) use views::{Array, ListsView, StringsView};
pub(crate) use writer::Writer;

/// The version of the container and of every section in it.
pub const FORMAT_VERSION: u32 = 1;

/// The first byte is not text, so that no corpus is taken for a model.
const MAGIC: [u8; 8] = *b"\x89INFRULE";
const ALIGNMENT: usize = 64;
const BLOCK_BYTES: usize = 1 << 16;

/// The number of a section that is an array of `T`.
pub(crate) struct Section<T>(u32, PhantomData<T>);

impl<T> Section<T> {
    pub const fn new(number: u32) -> Self {
        Section(number, PhantomData)
    }
}

/// Lists of `T`, in two sections with consecutive numbers.
pub(crate) struct ListsSection<T> {
    offsets: Section<u64>,
    items: Section<T>,
}

impl<T> ListsSection<T> {
    pub const fn new(first: u32) -> Self {
        ListsSection { offsets: Section::new(first), items: Section::new(first + 1) }
    }
}

pub(crate) type StringsSection = ListsSection<u8>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    number: u64,
    offset: u64,
    length: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Trailer {
    contents_offset: u64,
    sections: u32,
    checksum: u32,
    magic: [u8; 8],
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::{Error, ModelFault, Result};

    const SMALL: Section<u16> = Section::new(1);
    const LARGE: Section<u32> = Section::new(2);
    const LARGE_LENGTH: u32 = 100_000;

    fn image(large_length: u32) -> Vec<u8> {
        let mut writer = Writer::new(Vec::new()).unwrap();
        writer.array(&SMALL, &[1, 2, 3]).unwrap();
        writer.array(&LARGE, &Vec::from_iter(0..large_length)).unwrap();
        writer.finish().unwrap()
    }

    fn open(bytes: &[u8]) -> Result<MappedFile> {
        MappedFile::from_bytes(Path::new("test.model"), bytes)
    }

    fn fault<T>(result: Result<T>) -> Option<ModelFault> {
        match result {
            Err(Error::Model { fault, .. }) => Some(fault),
            _ => None,
        }
    }

    #[test]
    fn sections_come_back_as_written() {
        let file = open(&image(LARGE_LENGTH)).unwrap();
        assert_eq!(file.array(&SMALL).unwrap().all().unwrap(), [1, 2, 3]);
        assert_eq!(file.array(&LARGE).unwrap().all().unwrap(), Vec::from_iter(0..LARGE_LENGTH));
    }

    #[test]
    fn any_flipped_byte_or_cut_is_noticed() {
        let whole = image(10);
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 0x10;
            assert!(fault(open(&flipped).and_then(|file| file.verify_all())).is_some(), "{at}");
            assert!(fault(open(&whole[..at])).is_some(), "{at}");
        }
    }

    #[test]
    fn damage_fails_only_the_reads_that_touch_it() {
        let mut bytes = image(LARGE_LENGTH);
        bytes[3 * BLOCK_BYTES + 5] ^= 1;
        let file = open(&bytes).unwrap();
        let large = file.array(&LARGE).unwrap();
        assert_eq!(large.get(99_999).unwrap(), 99_999);
        for _ in 0..2 {
            assert_eq!(fault(large.get(3 * BLOCK_BYTES / 4)), Some(ModelFault::Damaged));
        }
    }

    #[test]
    fn a_newer_format_and_a_stranger_are_named() {
        let mut bytes = image(10);
        bytes[MAGIC.len()] += 1;
        assert_eq!(fault(open(&bytes)), Some(ModelFault::Version(FORMAT_VERSION + 1)));
        assert_eq!(fault(open(b"subject\tpredicate\tobject\n")), Some(ModelFault::NotAModel));
    }
}
