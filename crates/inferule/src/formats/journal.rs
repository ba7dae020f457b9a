//! A file of JSON lines from which interrupted work is taken up again.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};

pub(crate) struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    /// Opens or starts the journal of `run`, and gives `replay` each whole entry that it has. Another
    /// run's journal is refused, since it may hold hours of work.
    pub fn open<Entry: DeserializeOwned>(
        path: &Path,
        run: &str,
        mut replay: impl FnMut(Entry) -> Result<()>,
    ) -> Result<Journal> {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(Error::io(path))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Error::in_file(path, "another run is writing to it"));
        }
        let (mut reader, mut line, mut whole) = (BufReader::new(&file), Vec::new(), 0);
        while reader.read_until(b'\n', &mut line).map_err(Error::io(path))? > 0
            && line.ends_with(b"\n")
        {
            if whole > 0 {
                let Ok(entry) = serde_json::from_slice(&line) else { break };
                replay(entry)?;
            } else if serde_json::from_slice::<String>(&line).ok().as_deref() != Some(run) {
                let cause = "this is from an unfinished run with another model or other options; repeat that run, or delete the file";
                return Err(Error::in_file(path, cause));
            }
            whole += line.len() as u64;
            line.clear();
        }

        // What follows was cut short as it was written.
        let mut journal = Journal { path: path.to_owned(), file };
        journal
            .file
            .set_len(whole)
            .and_then(|()| journal.file.seek(SeekFrom::End(0)))
            .map_err(Error::io(path))?;
        if whole == 0 {
            journal.append(&run)?;
        }
        Ok(journal)
    }

    pub fn append(&mut self, entry: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(entry).map_err(std::io::Error::from);
        line.and_then(|line| self.file.write_all((line + "\n").as_bytes()))
            .map_err(Error::io(&self.path))
    }
}
