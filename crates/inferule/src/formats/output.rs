//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, Result};

/// A file that replaces its path only on [`commit`](Self::commit). Dropped, or with the process
/// killed, it leaves what was there.
pub struct OutputFile {
    path: PathBuf,
    target: BufWriter<Target>,
}

enum Target {
    Replacement(AtomicWriteFile),
    /// A pipe or a device, which must not be renamed over.
    Stream(File),
}

impl OutputFile {
    /// Starts a file. A symbolic link is followed, not replaced.
    pub fn create(path: &Path) -> Result<OutputFile> {
        let target = if path.exists() && !path.is_file() {
            File::create(path).map(Target::Stream)
        } else {
            let resolved = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            AtomicWriteFile::open(resolved).map(Target::Replacement)
        };
        Ok(OutputFile {
            path: path.to_owned(),
            target: BufWriter::new(target.map_err(Error::io(path))?),
        })
    }

    /// Puts the file in place, durably.
    pub fn commit(self) -> Result<()> {
        let committed = match self.target.into_inner() {
            Ok(Target::Replacement(file)) => file.commit(),
            Ok(Target::Stream(_)) => Ok(()),
            Err(error) => Err(error.into_error()),
        };
        committed.map_err(Error::io(&self.path))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.target.write(bytes)
    }

    /// Also waits for the disk, so that `commit` has less to wait for.
    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Target::Replacement(file) => file.write(bytes),
            Target::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Target::Replacement(file) => file.sync_data(),
            Target::Stream(file) => file.flush(),
        }
    }
}

/// Fails if `output` is one of `inputs`, under any name.
pub fn refuse_to_overwrite<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let Ok(resolved) = fs::canonicalize(output) else { return Ok(()) };
    let is_output = |input: &Path| fs::canonicalize(input).is_ok_and(|input| input == resolved);
    if resolved.is_file() && inputs.into_iter().any(is_output) {
        return Err(Error::in_file(
            output,
            "this is also an input, which would be lost; write to another file",
        ));
    }
    Ok(())
}
