//! Saving an answer that was worked out without a folder.

use std::path::Path;

use oddsmith_core::error::Result;

use super::{
    Draft, FolderLock,
    ownership::{Newcomer, check_takes_orders},
};
use crate::run::{Command, files::Content};

/// Writes an answer's files, under the rule of every run folder: only oddsmith's own files are ever replaced.
pub fn keep(
    path: &Path,
    mut newcomer: Newcomer,
    files: Vec<(&'static str, Content)>,
    may_replace: bool,
) -> Result<()> {
    let lock = FolderLock::new(path, |manifest| match newcomer.command {
        Command::Calls => check_takes_orders(path, manifest, newcomer.cards, may_replace),
        _ => newcomer.check(path, manifest, may_replace),
    })?;
    newcomer.spare_its_cards(path);
    let stale = if may_replace { newcomer.stale(path, &lock.manifest) } else { Vec::new() };
    let files = files.into_iter().filter(|(name, _)| newcomer.writes.contains(name));
    let drafts = files.map(|(name, content)| Draft::of(path, name, content)).collect::<Result<_>>()?;
    lock.replace(drafts, &stale).map(drop)
}
