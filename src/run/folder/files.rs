//! The files of a run folder, and which of them each kind of run writes.

use crate::run::Command;
pub use crate::run::checked::CARDS;

pub const SUMMARY: &str = "summary.csv";
pub const DISTRIBUTIONS: &str = "distributions.csv";
pub const COMPARE: &str = "compare.csv";
pub const TUNE: &str = "tune.csv";
pub const CARD_WINS: &str = "card_wins.csv";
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
pub const ORDERS: [&str; 4] = [CALLS, CLAIMS, CALLS_PAGE, CALLER];
pub const ALL: [&str; 17] = [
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
    GAMES,
    CALLER,
    CALLS,
    CLAIMS,
    CALLS_PAGE,
];

/// The files that a run may write and that can be worked out again. Cards are not among these: they may have
/// been printed. `toml` is its `run.toml`.
pub fn results(command: Command, toml: &str) -> Vec<&'static str> {
    let if_set = |setting, file| toml.lines().any(|line| line == setting).then_some(file);
    let optional =
        [if_set("per-card = true", CARD_WINS), if_set("records = true", GAMES)].into_iter().flatten();
    match command {
        Command::Simulate => [TALLIES, REPORT, SUMMARY, DISTRIBUTIONS].into_iter().chain(optional).collect(),
        Command::Sweep => vec![TALLIES, REPORT, SUMMARY, DISTRIBUTIONS],
        Command::Compare => vec![TALLIES, REPORT, SUMMARY, DISTRIBUTIONS, COMPARE],
        Command::Tune => vec![TALLIES, REPORT, TUNE, BEST],
        Command::Odds => vec![REPORT, SUMMARY, DISTRIBUTIONS],
        Command::Cards => vec![],
    }
}
