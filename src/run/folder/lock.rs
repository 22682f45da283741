//! An exclusive lock on a folder, and atomic writes that never leave half a file.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use crate::{
    error::{Error, Result, refuse},
    run::files::{self, Content, RUN},
};

const LOCK: &str = ".lock";

pub struct FolderLock {
    pub path: PathBuf,
    /// Set where the file system has no locks.
    pub warning: Option<String>,
    /// The operating system releases the lock however the process ends.
    _lock: File,
}

impl FolderLock {
    /// Locks the folder, creating it if needed. `check` inspects the folder's content, and is called twice: before
    /// anything is created, and again once the lock keeps other runs from changing the folder.
    pub fn new(path: &Path, check: impl Fn() -> Result<()>) -> Result<Self> {
        let name = path.display();
        let unusable =
            |why: io::Error| Error::Input(format!("cannot write in {name}: {why}; choose another ⟦out⟧"));
        check()?;
        fs::create_dir_all(path).map_err(unusable)?;
        // Windows does not let a file be emptied while another process has it locked.
        let lock = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.join(LOCK))
            .map_err(unusable)?;
        let warning = lock_warning(lock.try_lock(), path)?;
        check()?;
        clear_temporary_files(path).map_err(unusable)?;
        AtomicWriteFile::open(path.join(RUN)).and_then(AtomicWriteFile::discard).map_err(unusable)?;
        Ok(Self { path: path.into(), warning, _lock: lock })
    }

    pub fn write(&self, name: &str, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        write_atomically(&self.path.join(name), content)
    }

    /// Writes files that only make sense together. None is replaced until all are safely on the disk.
    pub fn write_together(&self, files: Vec<(&str, Content)>) -> Result<()> {
        let mut drafts = Vec::new();
        for (name, content) in files {
            let path = self.path.join(name);
            let draft = draft(&path, content).and_then(|file| file.sync_all().map(|()| file));
            drafts.push((draft.map_err(failure(&path))?, path));
        }
        drafts.into_iter().try_for_each(|(draft, path)| draft.commit().map_err(failure(&path)))
    }
}

/// Returns a warning if the folder cannot be locked at all, as on some cluster file systems.
fn lock_warning(locked: Result<(), TryLockError>, path: &Path) -> Result<Option<String>> {
    let name = path.display();
    match locked {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => {
            refuse!("another run is writing in {name}; wait for it, or choose another ⟦out⟧")
        }
        Err(TryLockError::Error(why)) => Ok(Some(format!(
            "{name} cannot be locked ({why}), so take care that no other run writes there meanwhile"
        ))),
    }
}

/// Removes the temporary files that a killed run may leave: `.NAME.XXXXXX`, with six random letters and digits. An
/// ending of only lower-case letters or only digits, as in `.NAME.backup` or `.NAME.251231`, is taken to mark a user's
/// file, which is kept.
fn clear_temporary_files(folder: &Path) -> io::Result<()> {
    let is_random = |tail: &[u8]| {
        let is_plain = tail.iter().all(u8::is_ascii_lowercase) || tail.iter().all(u8::is_ascii_digit);
        tail.len() == 6 && tail.iter().all(u8::is_ascii_alphanumeric) && !is_plain
    };
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        let parts = name.to_str().and_then(|name| name.strip_prefix('.')?.rsplit_once('.'));
        if parts.is_some_and(|(file, tail)| files::ALL.contains(&file) && is_random(tail.as_bytes())) {
            fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}

pub fn write_atomically(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    draft(path, content).and_then(AtomicWriteFile::commit).map_err(failure(path))
}

/// The new content of a file, which takes the file's place when it is committed.
fn draft(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<AtomicWriteFile> {
    let mut out = BufWriter::new(AtomicWriteFile::open(path)?);
    content(&mut out)?;
    Ok(out.into_inner()?)
}

fn failure(path: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::io(format!("write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_without_locks_gets_a_warning_and_a_held_lock_a_refusal() {
        let unsupported = Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
        assert!(
            lock_warning(unsupported, Path::new("out")).unwrap().unwrap().contains("out cannot be locked")
        );
        assert!(lock_warning(Err(TryLockError::WouldBlock), Path::new("out")).is_err());
    }
}
