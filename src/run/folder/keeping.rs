//! Saving an answer that was worked out without a folder.

use std::{fs, path::Path};

use super::{
    FolderLock,
    ownership::{OwnFiles, check_takes_orders, check_writable},
};
use crate::{
    error::{Error, Result},
    run::{Command, RunInfo, files::Content},
};

/// Writes an answer's files, under the rule of every run folder: only oddsmith's own files are ever replaced.
pub fn keep(
    path: &Path,
    run: &RunInfo,
    files: Vec<(&'static str, Content)>,
    may_replace: bool,
) -> Result<()> {
    if run.command == Command::Calls {
        let check = || check_takes_orders(path, run.card_copy.as_deref(), may_replace);
        return FolderLock::new(path, check)?.write_together(files);
    }
    let names = Vec::from_iter(files.iter().map(|&(name, _)| name));
    let lock = FolderLock::new(path, || {
        let own = OwnFiles::of(path);
        check_writable(path, &names, |name| own.includes(name), may_replace)
    })?;
    let OwnFiles { results, cards } = OwnFiles::of(path);
    lock.write_together(files)?;
    // Remove an earlier run's files, which could be mistaken for this run's. `check` is not a run, so it removes nothing.
    let earlier = results.into_iter().chain(cards.into_iter().filter(|_| run.command == Command::Cards));
    let stale = earlier.filter(|name| run.command != Command::Check && !names.contains(name));
    for file in stale.map(|name| path.join(name)).filter(|file| file.exists()) {
        fs::remove_file(&file).map_err(Error::io(format_args!("remove {}", file.display())))?;
    }
    Ok(())
}
