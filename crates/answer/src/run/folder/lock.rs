//! A locked folder. Every file is written through it, so that the manifest lists the file and no user's file is in the
//! way.

use std::{
    collections::BTreeMap,
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use oddsmith_core::error::{Error, Result, refuse};

use super::{
    backup::Backup,
    checksum::Checksum,
    draft::Draft,
    manifest::{Entry, Kind, Manifest},
    ownership::{in_the_way, is_there},
};
use crate::run::files::RUN;

const LOCK: &str = ".lock";

pub struct FolderLock {
    pub path: PathBuf,
    /// Set where the file system has no locks.
    pub warning: Option<String>,
    pub(super) manifest: Manifest,
    /// The manifest as it was when the folder was locked.
    found: Manifest,
    /// The newest entry of each file that was listed since then.
    newest: BTreeMap<&'static str, Entry>,
    /// The operating system releases the lock however the process ends.
    _lock: File,
}

impl FolderLock {
    /// Locks the folder, creating it if needed. `check` inspects the folder's content, once the lock keeps other runs
    /// from changing it.
    pub fn new(path: &Path, check: impl Fn(&Manifest) -> Result<()>) -> Result<Self> {
        let name = path.display();
        let unusable =
            |why: io::Error| Error::input(format!("cannot write in {name}: {why}; choose another ⟦out⟧"));
        // A refusal should leave nothing new in a folder that oddsmith has never used.
        if !is_there(path, LOCK) {
            check(&Manifest::read(path)?)?;
        }
        fs::create_dir_all(path).map_err(unusable)?;
        // Windows does not let a file be emptied while another process has it locked.
        let lock = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path.join(LOCK))
            .map_err(unusable)?;
        let warning = lock_warning(lock.try_lock(), path)?;
        let manifest = Manifest::read(path)?;
        Backup::recover(path, &manifest).map_err(unusable)?;
        check(&manifest)?;
        Draft::clear(path).map_err(unusable)?;
        Draft::begin(path, RUN).map_err(unusable)?;
        let found = manifest.clone();
        Ok(Self { path: path.into(), warning, manifest, found, newest: BTreeMap::new(), _lock: lock })
    }

    /// Writes the drafts and removes the `stale` files, or else leaves the folder as it was. Returns a warning if it
    /// kept any of the earlier files.
    pub fn replace(mut self, drafts: Vec<Draft>, stale: &[&'static str]) -> Result<Option<String>> {
        let mut names = Vec::from_iter(drafts.iter().map(|draft| draft.name));
        names.extend(stale);
        let backup = self.set_aside(&names)?;
        match self.add(drafts) {
            Ok(()) => self.settle(&backup),
            Err(error) => {
                // The first error says more than a failure to tidy up would.
                _ = self.restore(&backup, &names);
                Err(error)
            }
        }
    }

    /// Moves those of the named files that are oddsmith's own into a backup.
    pub(super) fn set_aside(&self, names: &[&str]) -> Result<Backup> {
        let mut own =
            Vec::from_iter(names.iter().copied().filter(|name| self.manifest.owns(&self.path, name)));
        own.sort_unstable();
        own.dedup();
        let backup = Backup::new(&self.path)?;
        backup.take(own)?;
        Ok(backup)
    }

    /// Puts the drafts in their places. Refuses, before it writes any, if a file of the user's is in the way of one.
    pub(super) fn add(&mut self, drafts: Vec<Draft>) -> Result<()> {
        self.add_as(Kind::Whole, drafts)
    }

    pub(super) fn add_as(&mut self, kind: Kind, drafts: Vec<Draft>) -> Result<()> {
        let mut needed = Vec::new();
        for draft in drafts {
            let file = self.path.join(draft.name);
            if !is_there(&self.path, draft.name) || self.manifest.owns(&self.path, draft.name) {
                needed.push(draft);
            } else if kind == Kind::Growing || Checksum::of_file(&file).ok() != Some(draft.checksum()) {
                return Err(in_the_way(&file));
            }
        }
        self.list(needed.iter().map(|draft| Entry { name: draft.name, kind, checksum: draft.checksum() }))?;
        needed.into_iter().try_for_each(Draft::commit)
    }

    /// Adds entries to the manifest. The earlier entries of their files stay valid until the folder is settled.
    pub(super) fn list(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        let mut is_changed = false;
        for entry in entries {
            self.newest.insert(entry.name, entry);
            is_changed |= self.manifest.entries.insert(entry);
        }
        if is_changed { self.manifest.save(&self.path) } else { Ok(()) }
    }

    /// Lists a file that has grown, in place of the entry for its shorter start.
    pub(super) fn list_grown(&mut self, entry: Entry) -> Result<()> {
        if let Some(shorter) = self.newest.get(entry.name) {
            self.manifest.entries.remove(shorter);
        }
        self.list([entry])
    }

    /// Gives up the backup, and leaves the manifest with only the files as they are now. Returns a warning if some
    /// files of the backup are kept.
    pub(super) fn settle(&mut self, backup: &Backup) -> Result<Option<String>> {
        let warning = backup.discard(&self.manifest);
        self.manifest.entries.retain(|entry| {
            is_there(&self.path, entry.name)
                && self.newest.get(entry.name).is_none_or(|newest| newest == entry)
        });
        self.manifest.save(&self.path)?;
        Ok(warning)
    }

    /// Leaves the named files as they were before the backup was made.
    pub(super) fn restore(&mut self, backup: &Backup, names: &[&str]) -> Result<()> {
        let failure = || Error::io(format!("restore {}", self.path.display()));
        for name in names {
            if self.newest.contains_key(name) && self.manifest.owns(&self.path, name) {
                fs::remove_file(self.path.join(name)).map_err(failure())?;
            }
        }
        backup.put_back().map_err(failure())?;
        self.manifest.entries.retain(|entry| !names.contains(&entry.name));
        self.manifest.entries.extend(&self.found.entries);
        self.manifest.save(&self.path)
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
