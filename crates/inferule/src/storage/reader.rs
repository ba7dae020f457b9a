//! Maps a container, and checks each block when it is first read.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use bytemuck::Pod;
use memmap2::{Mmap, MmapMut};

use super::{
    Array, BLOCK_BYTES, Entry, FORMAT_VERSION, Header, ListsSection, ListsView, MAGIC, Section,
    StringsSection, StringsView, Trailer,
};
use crate::{Error, ModelFault, Result};

/// Whether a path is a regular file that starts as a model does. A pipe is left unread.
pub(crate) fn is_model(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == MAGIC
}

pub(crate) struct MappedFile {
    path: PathBuf,
    map: Mmap,
    footer: Footer,
    verified: Vec<AtomicBool>,
}

struct Footer {
    /// The length of the header and sections.
    body: usize,
    contents: Vec<Entry>,
    checksums: Vec<u32>,
}

impl MappedFile {
    #[allow(unsafe_code)]
    pub fn open(path: &Path) -> Result<MappedFile> {
        let file = File::open(path).map_err(Error::io(path))?;
        if !path.is_file() {
            return Err(Error::Model { path: path.to_owned(), fault: ModelFault::NotAModel });
        }
        // SAFETY: a model is never changed in place. `learn` renames a new file over it, which
        // leaves this mapping with the old one.
        let map = unsafe { Mmap::map(&file) }.map_err(Error::io(path))?;
        MappedFile::new(path, map)
    }

    /// A container that was written to memory. `name` stands for it in messages.
    pub fn from_bytes(name: &Path, bytes: &[u8]) -> Result<MappedFile> {
        let map = MmapMut::map_anon(bytes.len()).and_then(|mut map| {
            map.copy_from_slice(bytes);
            map.make_read_only()
        });
        MappedFile::new(name, map.map_err(Error::io(name))?)
    }

    fn new(path: &Path, map: Mmap) -> Result<MappedFile> {
        let path = path.to_owned();
        match Footer::parse(&map) {
            Ok(footer) => {
                let verified = footer.checksums.iter().map(|_| AtomicBool::new(false)).collect();
                Ok(MappedFile { path, map, footer, verified })
            }
            Err(fault) => Err(Error::Model { path, fault }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn bytes(&self) -> usize {
        self.map.len()
    }

    pub fn fingerprint(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.footer.checksums))
    }

    pub fn array<T: Pod>(&self, section: &Section<T>) -> Result<Array<'_, T>> {
        let find = || {
            let entry =
                self.footer.contents.iter().find(|entry| entry.number == u64::from(section.0))?;
            let start = entry.offset as usize;
            let bytes = self.map[..self.footer.body].get(start..)?.get(..entry.length as usize)?;
            Some(Array::new(self, start, bytemuck::try_cast_slice(bytes).ok()?))
        };
        find().ok_or_else(|| self.damaged())
    }

    pub fn lists<T: Pod>(&self, section: &ListsSection<T>) -> Result<ListsView<'_, T>> {
        Ok(ListsView::new(self.array(&section.offsets)?, self.array(&section.items)?))
    }

    pub fn strings(&self, section: &StringsSection) -> Result<StringsView<'_>> {
        self.lists(section).map(StringsView)
    }

    pub fn verify_all(&self) -> Result<()> {
        self.verify(0..self.footer.body)
    }

    #[inline]
    pub(super) fn verify(&self, bytes: Range<usize>) -> Result<()> {
        for block in bytes.start / BLOCK_BYTES..bytes.end.div_ceil(BLOCK_BYTES) {
            if !self.verified[block].load(Ordering::Relaxed) {
                self.verify_block(block)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn verify_block(&self, block: usize) -> Result<()> {
        let start = block * BLOCK_BYTES;
        let bytes = &self.map[start..self.footer.body.min(start + BLOCK_BYTES)];
        if crc32fast::hash(bytes) != self.footer.checksums[block] {
            return Err(self.damaged());
        }
        self.verified[block].store(true, Ordering::Relaxed);
        Ok(())
    }

    #[cold]
    pub fn damaged(&self) -> Error {
        Error::Model { path: self.path.clone(), fault: ModelFault::Damaged }
    }
}

impl Footer {
    fn parse(file: &[u8]) -> Result<Footer, ModelFault> {
        if !file.starts_with(&MAGIC) {
            return Err(ModelFault::NotAModel);
        }
        if file.len() < size_of::<Header>() + size_of::<Trailer>() {
            return Err(ModelFault::Truncated);
        }
        let header: Header = bytemuck::pod_read_unaligned(&file[..size_of::<Header>()]);
        if header.version != FORMAT_VERSION {
            return Err(ModelFault::Version(header.version));
        }
        let (rest, trailer) = file.split_at(file.len() - size_of::<Trailer>());
        let trailer: Trailer = bytemuck::pod_read_unaligned(trailer);
        if trailer.magic != MAGIC {
            return Err(ModelFault::Truncated);
        }

        let body = trailer.contents_offset as usize;
        let footer = rest.get(body..).filter(|footer| crc32fast::hash(footer) == trailer.checksum);
        let (contents, checksums) = footer
            .and_then(|footer| {
                footer.split_at_checked(trailer.sections as usize * size_of::<Entry>())
            })
            .filter(|(_, checksums)| {
                checksums.len() == body.div_ceil(BLOCK_BYTES) * size_of::<u32>()
            })
            .ok_or(ModelFault::Damaged)?;
        Ok(Footer {
            body,
            contents: bytemuck::pod_collect_to_vec(contents),
            checksums: bytemuck::pod_collect_to_vec(checksums),
        })
    }
}
