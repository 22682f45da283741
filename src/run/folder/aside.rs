//! The files of an earlier run, kept out of the way until the run that replaces them is worth keeping.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use crate::run::files;

const ASIDE: &str = ".replaced";

pub struct Aside {
    folder: PathBuf,
    /// Whatever the new run may write or has displaced, whether or not it was there.
    names: Vec<&'static str>,
}

impl Aside {
    /// Moves these files aside, in place of any that a killed run left there.
    pub fn new(folder: &Path, names: Vec<&'static str>) -> io::Result<Self> {
        let aside = Self { folder: folder.into(), names };
        aside.discard()?;
        fs::create_dir_all(folder.join(ASIDE))?;
        for name in &aside.names {
            if_there(fs::rename(folder.join(name), folder.join(ASIDE).join(name)))?;
        }
        Ok(aside)
    }

    pub fn discard(&self) -> io::Result<()> {
        let aside = self.folder.join(ASIDE);
        files::ALL.iter().try_for_each(|name| if_there(fs::remove_file(aside.join(name))))?;
        // Any other file in it is the user's.
        let removed = if_there(fs::remove_dir(aside));
        removed
            .or_else(|error| if error.kind() == ErrorKind::DirectoryNotEmpty { Ok(()) } else { Err(error) })
    }

    /// Leaves the folder as the new run found it.
    pub fn restore(&self) -> io::Result<()> {
        for name in &self.names {
            if_there(fs::remove_file(self.folder.join(name)))?;
            if_there(fs::rename(self.folder.join(ASIDE).join(name), self.folder.join(name)))?;
        }
        self.discard()
    }
}

fn if_there(done: io::Result<()>) -> io::Result<()> {
    done.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
