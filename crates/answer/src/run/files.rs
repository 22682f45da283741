//! The names of a run's files, and which of them each kind of run has.

use std::{
    io::{self, Write},
    sync::LazyLock,
};

use oddsmith_readers::word_list::PlaylistForm;

use super::Command;
use crate::games;

pub use oddsmith_core::{
    section::{DISTRIBUTIONS, SUMMARY},
    sim::settings::RUN_MEGABYTES,
};
pub use oddsmith_output::{COMPARE, TUNE};

/// Writes one file.
pub type Content<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Printed cards, or a run's copy of the card file that it read.
pub const CARDS: &str = "cards.csv";
pub const FAULTS: &str = "faults.csv";
pub const EFFECTS: &str = "effects.csv";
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
pub const FITTED: &str = "fitted.toml";
pub const DECK: &str = "deck.csv";
pub const DECK_PAGE: &str = "deck.html";
pub const RULES_PAGE: &str = "rules.html";
const KIT: [&str; 3] = [DECK, RULES_PAGE, DECK_PAGE];
pub const BENCH: &str = "bench.csv";
pub const WORD_SOURCES: &str = "word-sources.json";
/// What `calls` writes, besides playlists.
pub const CALL_ORDERS: [&str; 4] = [CALLS, CLAIMS, CALLER, CALLS_PAGE];
/// The most call orders that get a playlist. There is a limit because all their files are open at once.
pub const MAX_PLAYLISTS: usize = 100;

/// `playlist-1.csv`, `playlist-2.csv` and so on.
pub fn playlists(form: PlaylistForm) -> impl Iterator<Item = &'static str> {
    all_playlists().filter(move |name| name.rsplit('.').next() == Some(form.extension()))
}

pub fn all_playlists() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let of_draw = |draw| PlaylistForm::ALL.map(|form| format!("playlist-{draw}.{}", form.extension()));
        (1..=MAX_PLAYLISTS).flat_map(of_draw).collect()
    });
    NAMES.iter().map(String::as_str)
}

/// The files that belong to one run, and that the next run in the folder replaces or removes.
pub fn of_any_run() -> Vec<&'static str> {
    let common = [RUN, TALLIES, REPORT, BEST, FITTED, SUMMARY, DISTRIBUTIONS, COMPARE, EFFECTS, TUNE, GAMES];
    common
        .into_iter()
        .chain([WORD_SOURCES])
        .chain(KIT)
        .chain(games::GAMES.iter().filter_map(|entry| entry.listing))
        .collect()
}

/// Every file that oddsmith writes.
pub fn all() -> Vec<&'static str> {
    [&of_any_run()[..], &CALL_ORDERS, &[CARDS, PAGES, FAULTS, BENCH], &Vec::from_iter(all_playlists())]
        .concat()
}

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
    let if_set = |start: &str, file| toml.lines().any(|line| line.starts_with(start)).then_some(file);
    let is_listed = |entry: &&games::Entry| {
        command == Command::Simulate || (command.plays_games() && entry.lists_in_studies)
    };
    let listing = |entry: &games::Entry| if_set(&format!("game = \"{}\"", entry.game.name()), entry.listing?);
    let listing = games::GAMES
        .iter()
        .filter(is_listed)
        .find_map(listing)
        .and_then(|file| if_set("per-card = true", file));
    let may_learn = command == Command::Review || (command.plays_games() && toml.contains("fitted"));
    let word_sources = if_set("words = ", WORD_SOURCES);
    let results = match command {
        Command::Simulate => {
            [TALLIES, SUMMARY, DISTRIBUTIONS].into_iter().chain(if_set("records = true", GAMES)).collect()
        }
        Command::Review => {
            [TALLIES, SUMMARY, DISTRIBUTIONS].into_iter().chain(if_set("for-all = ", EFFECTS)).collect()
        }
        Command::Sweep => {
            // The line has one `=` after `vary`, and one more for each varied key.
            let varies_several =
                toml.lines().any(|line| line.starts_with("vary = ") && line.matches('=').count() > 2);
            let effects = if_set("[run.scenarios]", EFFECTS).or(varies_several.then_some(EFFECTS));
            [TALLIES, SUMMARY, DISTRIBUTIONS].into_iter().chain(effects).collect()
        }
        Command::Compare => vec![TALLIES, COMPARE, SUMMARY, DISTRIBUTIONS],
        Command::Tune => [TALLIES, TUNE, BEST].into_iter().chain(word_sources).collect(),
        Command::Odds => vec![SUMMARY, DISTRIBUTIONS],
        Command::Cards => {
            return [RUN, CARDS].into_iter().chain(word_sources).chain([CALLER, PAGES]).collect();
        }
        Command::Kit => return [&[RUN][..], &KIT].concat(),
        Command::Calls => return CALL_ORDERS.into(),
        Command::Check => return vec![FAULTS],
    };
    [RUN]
        .into_iter()
        .chain(if_set("checksum = ", CARDS))
        .chain(results)
        .chain(listing)
        .chain(may_learn.then_some(FITTED))
        .chain([REPORT])
        .collect()
}
