//! The one rule for users' files: only a file that matches the folder's manifest is ever replaced or removed.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use oddsmith_core::error::{Error, Result, refuse};

use super::manifest::Manifest;
use crate::run::{
    Command,
    files::{
        self, BYTE_ORDER_MARK, CALL_ORDERS, CALLER, CALLS, CALLS_PAGE, CARDS, CLAIMS, PAGES, RUN,
        WORD_SOURCES,
    },
};

/// A run that wants a folder.
pub struct Newcomer<'a> {
    pub command: Command,
    pub writes: Vec<&'static str>,
    /// The files that it read.
    pub inputs: BTreeSet<PathBuf>,
    /// The content of its copy of a card file.
    pub cards: Option<&'a [u8]>,
}

impl Newcomer<'_> {
    /// Refuses if the run would overwrite one of its own inputs, a file of the user's, or, unless `may_replace` is set,
    /// any file at all.
    pub fn check(&self, folder: &Path, manifest: &Manifest, may_replace: bool) -> Result<()> {
        self.check_card_copy(folder)?;
        // A run may be repeated from its own `run.toml`, and its own copy of the cards.
        let may_be_read = |name: &str| {
            name == CARDS || ([RUN, WORD_SOURCES].contains(&name) && manifest.owns(folder, name))
        };
        if let Some(name) = self.writes.iter().find(|name| self.reads(folder, name) && !may_be_read(name)) {
            refuse!(
                "the run would write over {}, which it reads; move that file, or choose another ⟦out⟧",
                folder.join(name).display()
            );
        }
        check_writable(folder, &self.needed(folder), |name| manifest.owns(folder, name), may_replace)
    }

    /// Even `--force` does not write the copy of a card file over its original, or over cards that have printable pages.
    fn check_card_copy(&self, folder: &Path) -> Result<()> {
        let is_for_print = self.command != Command::Cards && is_there(folder, PAGES);
        let holds_others = self.cards.is_some() && is_there(folder, CARDS) && !self.finds_its_cards(folder);
        if self.writes.contains(&CARDS) && holds_others && (self.reads(folder, CARDS) || is_for_print) {
            refuse!(
                "the run would write over {}, which holds other cards or another form of them; choose another ⟦out⟧",
                folder.join(CARDS).display()
            );
        }
        Ok(())
    }

    /// Leaves the folder's `cards.csv` alone if it holds the run's cards already. If it is the user's, it stays theirs.
    pub fn spare_its_cards(&mut self, folder: &Path) {
        self.writes = self.needed(folder);
    }

    fn needed(&self, folder: &Path) -> Vec<&'static str> {
        self.writes.iter().copied().filter(|&name| name != CARDS || !self.finds_its_cards(folder)).collect()
    }

    /// The files of an earlier run that this one does not write, and that could be mistaken for this run's.
    pub fn stale(&self, folder: &Path, manifest: &Manifest) -> Vec<&'static str> {
        let mut names = match self.command {
            // These are not runs, and leave the folder's run as it is.
            Command::Check => Vec::new(),
            Command::Calls => files::all_playlists().collect(),
            // Call orders are valid only for the cards that they were found for.
            Command::Cards => {
                files::of_any_run().into_iter().chain(CALL_ORDERS).chain(files::all_playlists()).collect()
            }
            // People may have printed the folder's cards, so only other cards replace them.
            _ => files::of_any_run(),
        };
        names.retain(|name| {
            !self.writes.contains(name) && !self.reads(folder, name) && manifest.owns(folder, name)
        });
        names
    }

    fn reads(&self, folder: &Path, name: &str) -> bool {
        self.inputs.iter().any(|input| is_same_place(input, &folder.join(name)))
    }

    fn finds_its_cards(&self, folder: &Path) -> bool {
        self.cards.is_some_and(|cards| holds_cards(folder, cards))
    }
}

/// Checks that the files called `names` may be written. A file that already exists must be oddsmith's own, and the user
/// must have asked for that.
pub fn check_writable(
    folder: &Path,
    names: &[&str],
    is_own: impl Fn(&str) -> bool,
    may_replace: bool,
) -> Result<()> {
    let present = || names.iter().filter(|name| is_there(folder, name));
    if let Some(name) = present().find(|name| !is_own(name)) {
        return Err(in_the_way(&folder.join(name)).reworded(|why| format!("{why}, or choose another ⟦out⟧")));
    }
    let is_unfinished =
        || fs::read_to_string(folder.join(RUN)).is_ok_and(|toml| toml.contains("\nstatus = \"partial\""));
    match present().next() {
        None => Ok(()),
        Some(_) if may_replace => Ok(()),
        Some(&RUN) if is_unfinished() => refuse!(
            "{} holds an unfinished run; give ⟦resume⟧ to go on with it, or ⟦force⟧ to replace it, or choose another ⟦out⟧",
            folder.display()
        ),
        Some(name) => refuse!(
            "{} already holds {name}; choose another ⟦out⟧, or give ⟦force⟧ to replace the files that oddsmith wrote there",
            folder.display()
        ),
    }
}

/// Checks that call orders may be written into `folder`. `card_file` is the content of the card file that the orders
/// are for, or `None` if the cards were dealt from the seed.
pub fn check_takes_orders(
    folder: &Path,
    manifest: &Manifest,
    card_file: Option<&[u8]>,
    may_replace: bool,
) -> Result<()> {
    let has_the_cards = card_file.is_some_and(|cards| holds_cards(folder, cards));
    if !has_the_cards && is_there(folder, CARDS) && is_there(folder, PAGES) {
        refuse!(
            "{} holds other cards, and its {CALLER} must keep matching those cards; leave out ⟦out⟧, or choose another folder",
            folder.display()
        );
    }
    let is_own = |name: &str| manifest.owns(folder, name);
    check_writable(folder, &[CALLS, CLAIMS, CALLS_PAGE], is_own, may_replace)?;
    // The `caller.html` that `cards` wrote for the same cards may always be replaced, since it only gains the call orders.
    check_writable(folder, &[CALLER], is_own, may_replace || has_the_cards)
}

/// Whether the folder has a `caller.html` that oddsmith wrote, even if it has been edited or copied since.
pub fn has_caller(folder: &Path) -> bool {
    let is_listed = Manifest::read(folder).is_ok_and(|manifest| manifest.lists(CALLER));
    (is_listed && is_there(folder, CALLER)) || crate::run::migration::files::is_recognised(folder, CALLER)
}

/// The refusal to write over a file that is not oddsmith's own.
pub fn in_the_way(file: &Path) -> Error {
    Error::input(format!(
        "this would write over {}, which the run there did not write, or which has been edited since, so it may be a file of yours; move that file",
        file.display()
    ))
}

/// A link is there even if it leads nowhere.
pub fn is_there(folder: &Path, name: &str) -> bool {
    folder.join(name).symlink_metadata().is_ok()
}

/// Whether both paths exist and lead to one file or folder.
pub fn is_same_place(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

fn holds_cards(folder: &Path, cards: &[u8]) -> bool {
    fs::read(folder.join(CARDS)).is_ok_and(|there| unmarked(&there) == unmarked(cards))
}

fn unmarked(table: &[u8]) -> &[u8] {
    table.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(table)
}
