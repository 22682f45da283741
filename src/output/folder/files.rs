//! The files of a run folder, and which of them each kind of run writes.

use std::{collections::BTreeMap, fs, path::Path};

use super::{Record, Status, Verb};
pub use crate::output::{
    cards::PAGES,
    csv::{CARD_WINS, COMPARE, DISTRIBUTIONS, SUMMARY, TUNE},
};

pub const RUN: &str = "run.toml";
pub const TALLIES: &str = "tallies.txt";
pub const REPORT: &str = "report.html";
pub const BEST: &str = "best.toml";
pub const CARDS: &str = "cards.csv";
pub const ALL: [&str; 11] =
    [RUN, TALLIES, REPORT, BEST, CARDS, PAGES, SUMMARY, DISTRIBUTIONS, COMPARE, TUNE, CARD_WINS];

/// The files that a run may write and that can be worked out again. Cards are not among these: they may have
/// been printed. `toml` is its `run.toml`.
pub fn results(verb: Verb, toml: &str) -> Vec<&'static str> {
    let is_per_card = toml.lines().any(|line| line == "per-card = true");
    match verb {
        Verb::Simulate if is_per_card => vec![TALLIES, REPORT, SUMMARY, DISTRIBUTIONS, CARD_WINS],
        Verb::Simulate | Verb::Sweep => vec![TALLIES, REPORT, SUMMARY, DISTRIBUTIONS],
        Verb::Compare => vec![TALLIES, REPORT, SUMMARY, DISTRIBUTIONS, COMPARE],
        Verb::Tune => vec![TALLIES, REPORT, TUNE, BEST],
        Verb::Odds => vec![REPORT, SUMMARY, DISTRIBUTIONS],
        Verb::Cards => vec![],
    }
}

/// The results that the run in a folder wrote; `None` if no run's `run.toml` is there.
pub fn results_in(folder: &Path) -> Option<Vec<&'static str>> {
    let toml = fs::read_to_string(folder.join(RUN)).ok()?;
    let Record { status, command, .. } = Record::from_toml(&toml, folder).ok()?;
    let (status, mut files) = (status?, results(Verb::named(&command?), &toml));
    files.retain(|&file| file != BEST || (status == Status::Complete && has_an_answer(&folder.join(TUNE))));
    Some(files)
}

/// Whether a `tune.csv` has a scenario that met every target. Only then was a `best.toml` written.
fn has_an_answer(table: &Path) -> bool {
    let mut scenarios: BTreeMap<String, bool> = BTreeMap::new();
    let rows = csv::Reader::from_path(table).into_iter().flat_map(csv::Reader::into_deserialize).flatten();
    for mut row in rows.map(|row: BTreeMap<String, String>| row) {
        let is_chosen =
            row.get("verdict").is_some_and(|verdict| ["meets", "nearest"].contains(&verdict.as_str()));
        *scenarios.entry(row.remove("scenario").unwrap_or_default()).or_insert(true) &= is_chosen;
    }
    scenarios.into_values().any(|is_chosen| is_chosen)
}
