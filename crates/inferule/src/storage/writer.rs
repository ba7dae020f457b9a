//! Streams sections into a container, checksumming as they pass.

use std::io::{self, Write};
use std::mem;

use bytemuck::Pod;

use super::{
    ALIGNMENT, BLOCK_BYTES, Entry, FORMAT_VERSION, Header, ListsSection, MAGIC, Section,
    StringsSection, Trailer,
};
use crate::packed::{Lists, Strings};

pub(crate) struct Writer<W> {
    output: W,
    position: usize,
    contents: Vec<Entry>,
    checksums: Vec<u32>,
    block: crc32fast::Hasher,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = Writer {
            output,
            position: 0,
            contents: Vec::new(),
            checksums: Vec::new(),
            block: crc32fast::Hasher::new(),
        };
        writer.append(bytemuck::bytes_of(&Header { magic: MAGIC, version: FORMAT_VERSION }))?;
        Ok(writer)
    }

    pub fn array<T: Pod>(&mut self, section: &Section<T>, items: &[T]) -> io::Result<()> {
        self.align()?;
        let (offset, length) = (self.position as u64, size_of_val(items) as u64);
        self.contents.push(Entry { number: section.0.into(), offset, length });
        self.append(bytemuck::cast_slice(items))
    }

    pub fn lists<T: Pod>(&mut self, section: &ListsSection<T>, lists: &Lists<T>) -> io::Result<()> {
        self.array(&section.offsets, &lists.offsets)?;
        self.array(&section.items, &lists.items)
    }

    pub fn strings(&mut self, section: &StringsSection, strings: &Strings) -> io::Result<()> {
        self.array(&section.offsets, &strings.offsets)?;
        self.array(&section.items, strings.text.as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.align()?;
        if !self.position.is_multiple_of(BLOCK_BYTES) {
            self.checksums.push(self.block.finalize());
        }
        let footer: Vec<u8> =
            [bytemuck::cast_slice(&self.contents), bytemuck::cast_slice(&self.checksums)].concat();
        let trailer = Trailer {
            contents_offset: self.position as u64,
            sections: self.contents.len() as u32,
            checksum: crc32fast::hash(&footer),
            magic: MAGIC,
        };
        self.output.write_all(&footer)?;
        self.output.write_all(bytemuck::bytes_of(&trailer))?;
        Ok(self.output)
    }

    fn align(&mut self) -> io::Result<()> {
        self.append(&[0; ALIGNMENT][..self.position.next_multiple_of(ALIGNMENT) - self.position])
    }

    fn append(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        self.output.write_all(bytes)?;
        while !bytes.is_empty() {
            let room = BLOCK_BYTES - self.position % BLOCK_BYTES;
            let part;
            (part, bytes) = bytes.split_at(room.min(bytes.len()));
            self.block.update(part);
            self.position += part.len();
            if part.len() == room {
                self.checksums.push(mem::take(&mut self.block).finalize());
            }
        }
        Ok(())
    }
}
