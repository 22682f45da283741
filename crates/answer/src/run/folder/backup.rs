//! The files that a run replaces, kept aside until it has saved something worth keeping.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use oddsmith_core::error::{Error, Result};

use super::{
    manifest::{Kind, Manifest},
    ownership::is_there,
};
use crate::run::files::{self, RUN};

const BACKUP_FOLDER: &str = ".replaced";

pub struct Backup {
    folder: PathBuf,
    /// A folder of its own, within `folder`.
    aside: PathBuf,
}

impl Backup {
    /// An empty backup, in a new folder.
    pub fn new(folder: &Path) -> Result<Self> {
        let mut aside = folder.join(BACKUP_FOLDER);
        for number in 2.. {
            match fs::create_dir(&aside) {
                Ok(()) => break,
                Err(why) if why.kind() == ErrorKind::AlreadyExists => {}
                Err(why) => return Err(Error::io(format_args!("write in {}", folder.display()))(why)),
            }
            aside = folder.join(format!("{BACKUP_FOLDER}-{number}"));
        }
        Ok(Self { folder: folder.into(), aside })
    }

    /// Moves all these files into the backup, or none.
    pub fn take(&self, mut names: Vec<&str>) -> Result<()> {
        // With `run.toml` first, a folder never claims to hold a run whose files are gone.
        names.sort_by_key(|&name| name != RUN);
        for name in names {
            let file = self.folder.join(name);
            if let Err(why) = fs::rename(&file, self.aside.join(name)) {
                let outcome = match self.put_back() {
                    Ok(()) => "The folder is as it was".into(),
                    Err(_) => format!("Some of the folder's files are now in {}", self.aside.display()),
                };
                let advice =
                    format!("{why}. {outcome}. If a program has that file open, close it and try again");
                let failure = Error::io(format!("replace {}", file.display()));
                return Err(failure(io::Error::new(why.kind(), advice)));
            }
        }
        Ok(())
    }

    /// Keeps a copy of a file that is about to be written over.
    pub fn copy(&self, name: &str) -> Result<()> {
        let file = self.folder.join(name);
        fs::copy(&file, self.aside.join(name)).map_err(Error::io(format_args!("copy {}", file.display())))?;
        Ok(())
    }

    /// Moves each file back, unless another has taken its place.
    pub fn put_back(&self) -> io::Result<()> {
        let mut names = files::all();
        names.sort_by_key(|&name| name == RUN);
        for name in names {
            if self.aside.join(name).is_file() && !is_there(&self.folder, name) {
                fs::rename(self.aside.join(name), self.folder.join(name))?;
            }
        }
        // This fails, as it should, if anything is left.
        _ = fs::remove_dir(&self.aside);
        Ok(())
    }

    /// Deletes the files that are certainly oddsmith's own. If others remain, returns a warning that says where.
    pub fn discard(&self, manifest: &Manifest) -> Option<String> {
        for name in files::all() {
            if matches!(manifest.kind_of(&self.aside, name), Some(Kind::Whole | Kind::Growing)) {
                _ = fs::remove_file(self.aside.join(name));
            }
        }
        fs::remove_dir(&self.aside).is_err().then(|| {
            format!(
                "oddsmith cannot tell whether you edited the files that it replaced, so it has kept them in {}; delete that folder if you do not need them",
                self.aside.display()
            )
        })
    }

    /// Deals with the backups that killed runs left. If such a run saved nothing, the run before it is put back.
    pub fn recover(folder: &Path, manifest: &Manifest) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let name = entry.file_name();
            let stem = name
                .to_str()
                .map(|name| name.trim_end_matches(|sign: char| sign == '-' || sign.is_ascii_digit()));
            if stem != Some(BACKUP_FOLDER) || !entry.file_type()?.is_dir() {
                continue;
            }
            let backup = Self { folder: folder.into(), aside: entry.path() };
            if !is_there(folder, RUN) && manifest.owns(&backup.aside, RUN) {
                backup.put_back()?;
            } else {
                backup.discard(manifest);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::files::{REPORT, SUMMARY, TALLIES};

    #[test]
    fn a_file_that_cannot_be_moved_is_named_and_the_others_are_put_back() {
        let folder = tempfile::tempdir().unwrap();
        let names = vec![RUN, TALLIES, SUMMARY, REPORT];
        names.iter().for_each(|name| fs::write(folder.path().join(name), name).unwrap());
        let backup = Backup::new(folder.path()).unwrap();
        // Only Windows refuses to move an open file, but no system moves a file onto a folder.
        fs::create_dir_all(backup.aside.join(SUMMARY).join("in the way")).unwrap();
        let message = backup.take(names.clone()).unwrap_err().to_string();
        assert!(message.contains(SUMMARY) && message.contains("close it"), "{message}");
        for name in names {
            assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), name);
        }
    }
}
