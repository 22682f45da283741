//! How the files that settings name are read. The front end decides what may be read, and from where.

use std::{
    any::Any,
    collections::BTreeSet,
    fmt::Debug,
    panic::RefUnwindSafe,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use crate::{
    error::{Result, refuse},
    text,
};

pub trait Loader: Debug + Send + Sync + RefUnwindSafe {
    fn has(&self, path: &Path) -> bool;

    /// The text of a file of at most `megabytes`.
    fn read(&self, path: &Path, megabytes: u64) -> Result<String>;
}

/// This machine's files.
#[derive(Debug)]
pub struct Disk;

impl Loader for Disk {
    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path, megabytes: u64) -> Result<String> {
        text::read(path, megabytes)
    }
}

/// A loader, and what one run has read through it.
#[derive(Debug)]
pub struct Files {
    loader: Box<dyn Loader>,
    paths: Mutex<BTreeSet<PathBuf>>,
    last_parsed: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

impl Files {
    pub fn new(loader: impl Loader + 'static) -> Arc<Self> {
        Arc::new(Self { loader: Box::new(loader), paths: Mutex::default(), last_parsed: Mutex::default() })
    }

    pub fn has(&self, path: &Path) -> bool {
        self.loader.has(path)
    }

    pub fn read(&self, path: &Path, megabytes: u64) -> Result<String> {
        self.paths.lock().expect("inserting does not panic").insert(path.into());
        self.loader.read(path, megabytes)
    }

    pub fn read_settings(&self, path: &Path) -> Result<String> {
        let toml = self.read(path, 1)?;
        if toml.trim().is_empty() {
            refuse!("{} is empty; `oddsmith preset` prints settings to start from", path.display());
        }
        Ok(toml)
    }

    /// Every file that has been read.
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        self.paths.lock().expect("inserting does not panic").clone()
    }

    /// What `parse` made last time, if that `still_serves`. So the scenarios of a study share one large file.
    pub fn parse_once<T: Any + Send + Sync>(
        &self,
        still_serves: impl FnOnce(&T) -> bool,
        parse: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let mut last = self.last_parsed.lock().expect("parsing does not panic");
        let parsed = match last.take().and_then(|last| last.downcast().ok()).filter(|last| still_serves(last))
        {
            Some(parsed) => parsed,
            None => Arc::new(parse()?),
        };
        *last = Some(parsed.clone());
        Ok(parsed)
    }
}
