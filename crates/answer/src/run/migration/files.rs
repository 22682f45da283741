//! Recognises the files that oddsmith wrote in a folder that has no manifest.
//!
//! Content shows that oddsmith began a file, but not that nobody has edited it since. So these files are only
//! *presumed* to be oddsmith's own: a run may take their place, but never deletes them.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Read,
    path::Path,
};

use oddsmith_bingo::section::CARD_WINS;
use oddsmith_shed::section::CARD_POWER;

use crate::run::{
    Command, RunTable, Status,
    files::{
        self, BENCH, BEST, CALL_ORDERS, CALLER, CALLS, CALLS_PAGE, CARDS, CLAIMS, COMPARE, DISTRIBUTIONS,
        EFFECTS, GAMES, PAGES, REPORT, RUN, SUMMARY, TALLIES, TUNE,
    },
};

/// The names of the folder's files that a release of format 1 seems to have written.
pub fn presumed_own(folder: &Path) -> Vec<&'static str> {
    let mut names = of_saved_run(folder).unwrap_or_default();
    // These have no `run.toml`, or stay when a later run takes the folder over.
    names.extend([BENCH, PAGES].into_iter().chain(CALL_ORDERS));
    if is_recognised(folder, PAGES) {
        names.push(CARDS);
    }
    names.retain(|&name| name == RUN || is_recognised(folder, name));
    names
}

/// The files that the folder's run may have written, if it holds a run of format 1.
fn of_saved_run(folder: &Path) -> Option<Vec<&'static str>> {
    let toml = fs::read_to_string(folder.join(RUN)).ok()?;
    // The `[run]` table comes last. Reading it alone tells which run wrote the files, even if the settings above it
    // are damaged.
    let table = RunTable::from_toml(&toml[toml.rfind("[run]\n").unwrap_or(0)..], folder);
    let header = table.or_else(|_| RunTable::from_toml(&toml, folder)).ok()?.header;
    let command = Command::from_word(&header.command?, &header.game?)?;
    let is_a_lone_copy = command.plays_games() && !is_recognised(folder, TALLIES);
    if header.format != Some(1) || is_a_lone_copy {
        return None;
    }
    let mut names = files::of_run(command, &toml);
    if header.status? == Status::Partial || !has_an_answer(&folder.join(TUNE)) {
        names.retain(|&name| name != BEST);
    }
    Some(names)
}

/// Whether a file's content looks like what format 1 has under that name.
pub fn is_recognised(folder: &Path, name: &str) -> bool {
    const SEARCHED_BYTES: u64 = 1 << 20;
    let mut start = Vec::new();
    let read =
        File::open(folder.join(name)).and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let heading = start.lines().next().unwrap_or_default();
    read.is_ok()
        && match name {
            SUMMARY => heading.contains(",metric,n,mean,std_err,"),
            DISTRIBUTIONS => heading.contains(",metric,value,count,probability,"),
            COMPARE => heading.contains("variant,metric,baseline,estimate,"),
            TUNE => heading.contains(",target,estimate,ci_low,"),
            EFFECTS => heading.starts_with("metric,key,share"),
            CARD_WINS => heading.starts_with("card,player,share,"),
            CARD_POWER => heading.starts_with("card,dealt,wins_with,"),
            GAMES => heading.starts_with("game,"),
            TALLIES => heading.starts_with("oddsmith tallies "),
            BEST => heading.starts_with("# ") && start.contains("\npreset = "),
            REPORT => heading.starts_with("<!DOCTYPE html>") && start.contains("oddsmith"),
            CARDS => heading.starts_with("card,player,r1c1"),
            PAGES => heading.starts_with("<!DOCTYPE html><meta") && start.contains(".page { --across: "),
            CALLS => heading == "draw,round,ball",
            CLAIMS => heading == "draw,card,player,prize,round",
            BENCH => heading.starts_with("work,unit,naive_per_second,"),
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
