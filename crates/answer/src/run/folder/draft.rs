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
        synced(self.file.get_ref().sync_all())?;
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

/// The result of waiting for the disk. Some network shares cannot be waited for, as most SMB shares on macOS. What was
/// written to them has been handed over all the same.
pub(super) fn synced(result: io::Result<()>) -> io::Result<()> {
    /// `ENOTTY` and `ENOTSUP` on macOS, which have no kind of their own.
    const CANNOT_ON_MACOS: [i32; 2] = [25, 45];
    let is_beyond_the_share = |why: &io::Error| {
        matches!(why.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || (cfg!(target_os = "macos")
                && why.raw_os_error().is_some_and(|code| CANNOT_ON_MACOS.contains(&code)))
    };
    result.or_else(|why| if is_beyond_the_share(&why) { Ok(()) } else { Err(why) })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_cannot_be_waited_for_is_no_failure_and_a_full_disk_is() {
        assert!(synced(Err(io::ErrorKind::Unsupported.into())).is_ok());
        assert!(synced(Err(io::ErrorKind::StorageFull.into())).is_err());
    }
}
