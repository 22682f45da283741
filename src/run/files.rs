//! The names of a run's files, and which of them each kind of run has.

use std::io::{self, Write};

use super::Command;

pub use crate::sim::settings::RUN_MEGABYTES;

/// Writes one file.
pub type Content<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Printed cards, or a run's copy of the card file that it read.
pub const CARDS: &str = "cards.csv";
pub const FAULTS: &str = "faults.csv";
pub const SUMMARY: &str = "summary.csv";
pub const DISTRIBUTIONS: &str = "distributions.csv";
pub const COMPARE: &str = "compare.csv";
pub const EFFECTS: &str = "effects.csv";
pub const TUNE: &str = "tune.csv";
pub const CARD_WINS: &str = "card_wins.csv";
pub const CARD_POWER: &str = "card_power.csv";
pub const GAMES: &str = "games.csv";
pub const PAGES: &str = "cards.html";
pub const CALLER: &str = "caller.html";
pub const CALLS: &str = "calls.csv";
pub const CLAIMS: &str = "claims.csv";
pub const CALLS_PAGE: &str = "calls.html";
pub const RUN: &str = "run.toml";
pub const TALLIES: &str = "tallies.txt";
pub const REPORT: &str = "report.html";
pub const BEST: &str = "best.toml";
pub const BENCH: &str = "bench.csv";
/// What `calls` writes.
pub const CALL_ORDERS: [&str; 4] = [CALLS, CLAIMS, CALLER, CALLS_PAGE];
/// The files that belong to one run, and that the next run in the folder replaces or removes.
pub const OF_A_RUN: [&str; 12] = [
    RUN,
    TALLIES,
    REPORT,
    BEST,
    SUMMARY,
    DISTRIBUTIONS,
    COMPARE,
    EFFECTS,
    TUNE,
    CARD_WINS,
    CARD_POWER,
    GAMES,
];
pub const ALL: [&str; 20] = [
    FAULTS,
    EFFECTS,
    BENCH,
    RUN,
    TALLIES,
    REPORT,
    BEST,
    CARDS,
    PAGES,
    SUMMARY,
    DISTRIBUTIONS,
    COMPARE,
    TUNE,
    CARD_WINS,
    CARD_POWER,
    GAMES,
    CALLER,
    CALLS,
    CLAIMS,
    CALLS_PAGE,
];

pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Whether a file is saved with a byte-order mark. Without one, Excel takes a CSV file to be in a local encoding, and
/// garbles all but ASCII.
pub fn needs_mark(name: &str, is_ascii: bool) -> bool {
    is_table(name) && !is_ascii
}

pub fn is_table(name: &str) -> bool {
    name.ends_with(".csv")
}

/// Every file that a run may have. The page that the user should open comes last. `toml` is the text of the run's
/// `run.toml`.
pub fn of_run(command: Command, toml: &str) -> Vec<&'static str> {
    let if_set = |start, file| toml.lines().any(|line| line.starts_with(start)).then_some(file);
    let results = match command {
        Command::Simulate => {
            let of_each_card = if_set("game = \"shed\"", CARD_POWER).unwrap_or(CARD_WINS);
            let optional = [if_set("per-card = true", of_each_card), if_set("records = true", GAMES)];
            [TALLIES, SUMMARY, DISTRIBUTIONS].into_iter().chain(optional.into_iter().flatten()).collect()
        }
        Command::Sweep => {
            // The line has one `=` after `vary`, and one more for each varied key.
            let varies_several =
                toml.lines().any(|line| line.starts_with("vary = ") && line.matches('=').count() > 2);
            let effects = if_set("[run.scenarios]", EFFECTS).or(varies_several.then_some(EFFECTS));
            [TALLIES, SUMMARY, DISTRIBUTIONS].into_iter().chain(effects).collect()
        }
        Command::Compare => vec![TALLIES, COMPARE, SUMMARY, DISTRIBUTIONS],
        Command::Tune => vec![TALLIES, TUNE, BEST],
        Command::Odds => vec![SUMMARY, DISTRIBUTIONS],
        Command::Cards => return vec![RUN, CARDS, CALLER, PAGES],
        Command::Calls => return CALL_ORDERS.into(),
        Command::Check => return vec![FAULTS],
    };
    [RUN].into_iter().chain(if_set("checksum = ", CARDS)).chain(results).chain([REPORT]).collect()
}
