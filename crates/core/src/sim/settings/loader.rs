//! How the files that settings name are read. The front end decides what may be read, and from where.

use std::{
    any::Any,
    collections::{BTreeMap, BTreeSet},
    fmt::{Debug, Display},
    panic::RefUnwindSafe,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use crate::{
    error::{Result, refuse},
    text,
};

/// The size limit of a whole settings file. The settings themselves may take only 1 MB, but the `run.toml` of a sweep
/// can end in a long table of scenarios.
pub const RUN_MEGABYTES: u64 = 20;

pub trait Loader: Debug + Send + Sync + RefUnwindSafe {
    fn has(&self, path: &Path) -> bool;

    /// The content of a file of at most `megabytes`.
    fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>>;
}

/// This machine's files.
#[derive(Debug)]
pub struct Disk;

impl Loader for Disk {
    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>> {
        text::read_bytes(path, megabytes)
    }
}

/// A loader, and what one run has read through it.
#[derive(Debug)]
pub struct Files {
    loader: Box<dyn Loader>,
    paths: Mutex<BTreeSet<PathBuf>>,
    /// Each remark once, and whether the user has been told of it.
    remarks: Mutex<BTreeMap<Remark, bool>>,
    last_parsed: Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

/// A message for the user about a file that was read.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    Note(String),
    Warning(String),
}

impl Files {
    pub fn new(loader: impl Loader + 'static) -> Arc<Self> {
        let (paths, remarks, last_parsed) = Default::default();
        Arc::new(Self { loader: Box::new(loader), paths, remarks, last_parsed })
    }

    pub fn has(&self, path: &Path) -> bool {
        self.loader.has(path)
    }

    pub fn read_bytes(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>> {
        self.paths.lock().expect("inserting does not panic").insert(path.into());
        self.loader.read(path, megabytes)
    }

    /// The text of a file.
    pub fn read(&self, path: &Path, megabytes: u64) -> Result<String> {
        text::decode(&self.read_bytes(path, megabytes)?, path)
    }

    /// Records information about a file, which does not suggest a problem. The user is told once, however often the
    /// file is read.
    pub fn note(&self, path: &Path, note: impl Display) {
        self.remark(Remark::Note(format!("{}: {note}", path.display())));
    }

    /// Records a warning that a file may have been misread, or that part of it was ignored.
    pub fn warn(&self, path: &Path, warning: impl Display) {
        self.remark(Remark::Warning(format!("{}: {warning}", path.display())));
    }

    fn remark(&self, remark: Remark) {
        self.remarks.lock().expect("inserting does not panic").entry(remark).or_insert(false);
    }

    /// The remarks that have been made since this was last called.
    pub fn new_remarks(&self) -> Vec<Remark> {
        let mut remarks = self.remarks.lock().expect("inserting does not panic");
        remarks
            .iter_mut()
            .filter_map(|(remark, is_told)| (!std::mem::replace(is_told, true)).then(|| remark.clone()))
            .collect()
    }

    pub fn read_settings(&self, path: &Path) -> Result<String> {
        let toml = self.read(path, RUN_MEGABYTES)?;
        text::check_size(path, toml.find("\n[run.scenarios]\n").unwrap_or(toml.len()) as u64, 1)?;
        if toml.trim().is_empty() {
            refuse!("{} is empty; `oddsmith preset` prints settings to start from", path.display());
        }
        Ok(toml)
    }

    /// Every file that has been read.
    pub fn paths(&self) -> BTreeSet<PathBuf> {
        self.paths.lock().expect("inserting does not panic").clone()
    }

    /// Returns the previous result of parsing if `is_reusable` accepts it, and otherwise calls `parse`. This lets the
    /// scenarios of a study share one large file.
    pub fn parse_once<T: Any + Send + Sync>(
        &self,
        is_reusable: impl FnOnce(&T) -> bool,
        parse: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let mut last = self.last_parsed.lock().expect("parsing does not panic");
        let parsed = match last.take().and_then(|last| last.downcast().ok()).filter(|last| is_reusable(last))
        {
            Some(parsed) => parsed,
            None => Arc::new(parse()?),
        };
        *last = Some(parsed.clone());
        Ok(parsed)
    }
}
