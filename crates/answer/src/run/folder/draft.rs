//! A file's new content, which takes the file's place only once it is whole and on the disk.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use oddsmith_core::error::{Error, Result};

use super::checksum::Checksum;
use crate::run::files::{BYTE_ORDER_MARK, needs_mark};

/// No file of a user's has this extension.
const ENDING: &str = "oddsmith-draft";

/// A draft that is dropped leaves nothing behind.
pub struct Draft {
    pub name: &'static str,
    file: BufWriter<File>,
    /// Declared after `file`, since Windows cannot remove a file that is open.
    place: Place,
    checksum: Checksum,
    is_ascii: bool,
}

/// Where a draft lies until it is committed.
struct Place(PathBuf);

impl Drop for Place {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

impl Draft {
    /// A draft with all its content.
    pub fn of(
        folder: &Path,
        name: &'static str,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let write = || {
            let mut draft = Self::begin(folder, name)?;
            content(&mut draft)?;
            draft.finish()
        };
        write().map_err(Error::io(format_args!("write {}", folder.join(name).display())))
    }

    /// An empty draft, to be written to and then [finished](Self::finish).
    pub fn begin(folder: &Path, name: &'static str) -> io::Result<Self> {
        Self::at(folder.join(format!(".{name}.{ENDING}")), name)
    }

    /// Removes the drafts that a killed run left.
    pub(super) fn clear(folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|ending| ending == ENDING) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    fn at(path: PathBuf, name: &'static str) -> io::Result<Self> {
        let file =
            BufWriter::new(File::options().read(true).write(true).create(true).truncate(true).open(&path)?);
        Ok(Self { name, file, place: Place(path), checksum: Checksum::default(), is_ascii: true })
    }

    /// A draft with what `edit` makes of this one's content.
    pub fn edited(
        self,
        edit: impl FnOnce(&mut dyn BufRead, &mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut file = self.file.into_inner()?;
        file.rewind()?;
        let mut edited = Self::at(self.place.0.with_extension(format!("edited.{ENDING}")), self.name)?;
        edit(&mut BufReader::new(file), &mut edited)?;
        Ok(edited)
    }

    /// Adds a byte-order mark if the content needs one, and waits for the disk.
    pub fn finish(mut self) -> io::Result<Self> {
        if needs_mark(self.name, self.is_ascii) {
            self = self.edited(|content, out| {
                out.write_all(BYTE_ORDER_MARK.as_bytes())?;
                io::copy(content, out).map(drop)
            })?;
        }
        self.file.flush()?;
        self.file.get_ref().sync_all()?;
        Ok(self)
    }

    pub(super) fn checksum(&self) -> Checksum {
        self.checksum
    }

    pub(super) fn commit(self) -> Result<()> {
        let path = self.place.0.with_file_name(self.name);
        drop(self.file);
        fs::rename(&self.place.0, &path).map_err(Error::io(format_args!("write {}", path.display())))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_all(bytes)?;
        self.checksum.add(bytes);
        self.is_ascii &= bytes.is_ascii();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
