//! A backup of an earlier run's files, kept until the run that replaces them has saved something worth keeping.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::run::files;

const BACKUP_FOLDER: &str = ".replaced";

pub struct Backup {
    folder: PathBuf,
    /// The files that the new run may write or has moved into the backup, including any that did not exist before.
    names: Vec<&'static str>,
}

impl Backup {
    /// Moves these files into the backup folder, after deleting any backup that a killed run left there.
    pub fn new(folder: &Path, names: Vec<&'static str>) -> io::Result<Self> {
        let backup = Self { folder: folder.into(), names };
        backup.discard()?;
        fs::create_dir_all(folder.join(BACKUP_FOLDER))?;
        for name in &backup.names {
            if_there(fs::rename(folder.join(name), folder.join(BACKUP_FOLDER).join(name)))?;
        }
        Ok(backup)
    }

    pub fn discard(&self) -> io::Result<()> {
        let backup = self.folder.join(BACKUP_FOLDER);
        files::ALL.iter().try_for_each(|name| if_there(fs::remove_file(backup.join(name))))?;
        // Any other file in the backup folder is the user's, so the folder is removed only if it is empty.
        let removed = if_there(fs::remove_dir(backup));
        removed
            .or_else(|error| if error.kind() == ErrorKind::DirectoryNotEmpty { Ok(()) } else { Err(error) })
    }

    /// Leaves the folder as the new run found it.
    pub fn restore(&self) -> io::Result<()> {
        for name in &self.names {
            if_there(fs::remove_file(self.folder.join(name)))?;
            if_there(fs::rename(self.folder.join(BACKUP_FOLDER).join(name), self.folder.join(name)))?;
        }
        self.discard()
    }
}

fn if_there(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
