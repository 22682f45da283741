//! The one rule for users' files: only what oddsmith wrote for a folder's own run is ever replaced or removed.
//!
//! A folder's `run.toml` says which files its run wrote. Printed cards and call orders stay when a later run
//! takes the folder over, and benchmarks have no `run.toml`, so those files are recognised by their content.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Read,
    path::Path,
};

use crate::{
    error::{Result, refuse},
    run::{
        Command, RunTable, Status,
        files::{
            self, BENCH, BEST, CALL_ORDERS, CALLER, CALLS, CALLS_PAGE, CARDS, CLAIMS, EFFECTS, PAGES, RUN,
            TUNE,
        },
    },
};

/// The files that the run in a folder wrote. Both lists are empty if the folder holds no run.
#[derive(Default)]
pub struct OwnFiles {
    /// Results. Any run that takes over the folder removes them, because they can be worked out again.
    pub results: Vec<&'static str>,
    /// Cards, their pages and their call orders. People may have printed these, so only other cards replace them.
    pub cards: Vec<&'static str>,
}

impl OwnFiles {
    pub fn of(folder: &Path) -> Self {
        Self::read(folder).unwrap_or_default()
    }

    fn read(folder: &Path) -> Option<Self> {
        let toml = fs::read_to_string(folder.join(RUN)).ok()?;
        // The `[run]` table comes last. Reading it alone tells which run wrote the files, even if the settings above it
        // are damaged.
        let header = RunTable::from_toml(&toml[toml.rfind("[run]\n").unwrap_or(0)..], folder)
            .or_else(|_| RunTable::from_toml(&toml, folder))
            .ok()?
            .header;
        let (status, command) = (header.status?, Command::from_word(&header.command?, &header.game?)?);
        let mut results = files::of_run(command, &toml);
        let has_best = || status == Status::Complete && has_an_answer(&folder.join(TUNE));
        results.retain(|&file| ![CARDS, PAGES, CALLER].contains(&file) && (file != BEST || has_best()));
        // Sweeps of earlier releases did not write this file.
        results.retain(|&file| file != EFFECTS || is_recognised(folder, file));
        let mut cards = Vec::from_iter(header.checksum.map(|_| CARDS));
        if command == Command::Cards || is_recognised(folder, PAGES) {
            cards = [CARDS, PAGES]
                .into_iter()
                .chain(CALL_ORDERS)
                .filter(|name| is_recognised(folder, name))
                .collect();
        }
        Some(Self { results, cards })
    }

    pub fn includes(&self, name: &str) -> bool {
        self.results.contains(&name) || self.cards.contains(&name)
    }
}

/// Checks that the files called `names` may be written. A file that already exists must be one that oddsmith wrote,
/// according to `is_own`, and the user must have asked to replace it.
pub fn check_writable(
    folder: &Path,
    names: &[&str],
    is_own: impl Fn(&str) -> bool,
    may_replace: bool,
) -> Result<()> {
    let present = || names.iter().filter(|name| folder.join(name).symlink_metadata().is_ok());
    if let Some(name) = present().find(|name| !is_own(name)) {
        refuse!(
            "this would write over {}, which the run there did not write, so it may be a file of yours; move that file, or choose another ⟦out⟧",
            folder.join(name).display()
        );
    }
    let is_unfinished =
        || fs::read_to_string(folder.join(RUN)).is_ok_and(|toml| toml.contains("\nstatus = \"partial\""));
    match present().next().filter(|_| !may_replace) {
        Some(&RUN) if is_unfinished() => refuse!(
            "{} holds an unfinished run; give ⟦resume⟧ to go on with it, or ⟦force⟧ to replace it, or choose another ⟦out⟧",
            folder.display()
        ),
        Some(name) => refuse!(
            "{} already holds {name}; choose another ⟦out⟧, or give ⟦force⟧ to replace the files that oddsmith wrote there",
            folder.display()
        ),
        None => Ok(()),
    }
}

/// Checks that call orders may be written into `folder`. `card_file` is the content of the card file that the orders
/// are for, or `None` if the cards were dealt from the seed.
pub fn check_takes_orders(folder: &Path, card_file: Option<&[u8]>, may_replace: bool) -> Result<()> {
    let has_the_cards =
        card_file.is_some_and(|cards| fs::read(folder.join(CARDS)).is_ok_and(|there| there == cards));
    if !has_the_cards && folder.join(CARDS).exists() && folder.join(PAGES).exists() {
        refuse!(
            "{} holds other cards, and its {CALLER} must keep matching those cards; leave out ⟦out⟧, or choose another folder",
            folder.display()
        );
    }
    let is_own = |name: &str| is_recognised(folder, name);
    check_writable(folder, &[CALLS, CLAIMS, CALLS_PAGE], is_own, may_replace)?;
    // The `caller.html` that `cards` wrote for the same cards may always be replaced, since it only gains the call orders.
    check_writable(folder, &[CALLER], is_own, may_replace || has_the_cards)
}

/// Whether a file's content looks like what oddsmith writes under that name. This is for files that no `run.toml`
/// accounts for.
pub fn is_recognised(folder: &Path, name: &str) -> bool {
    const SEARCHED_BYTES: u64 = 1 << 20;
    let mut start = Vec::new();
    let read =
        File::open(folder.join(name)).and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    read.is_ok()
        && match name {
            CARDS => start.starts_with("card,player,r1c1"),
            PAGES => start.starts_with("<!DOCTYPE html><meta") && start.contains(".page { --across: "),
            EFFECTS => start.starts_with("metric,key,share"),
            CALLS => start.starts_with("draw,round,ball\n"),
            CLAIMS => start.starts_with("draw,card,player,prize,round\n"),
            BENCH => start.starts_with("work,unit,naive_per_second,"),
            CALLS_PAGE => start.contains("</bdi>: draw 1 of "),
            CALLER => start.contains(r#"type="application/json" data-checksum="#),
            _ => false,
        }
}

/// Whether a `tune.csv` has a scenario that met every target. Only then was a `best.toml` written.
fn has_an_answer(table: &Path) -> bool {
    let mut scenarios: BTreeMap<String, bool> = BTreeMap::new();
    let rows = csv::Reader::from_path(table).into_iter().flat_map(csv::Reader::into_deserialize).flatten();
    for mut row in rows.map(|row: BTreeMap<String, String>| row) {
        let is_chosen = row
            .get("verdict")
            .is_some_and(|verdict| ["meets", "nearest", "best"].contains(&verdict.as_str()));
        *scenarios.entry(row.remove("scenario").unwrap_or_default()).or_insert(true) &= is_chosen;
    }
    scenarios.into_values().any(|is_chosen| is_chosen)
}
