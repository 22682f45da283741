//! The registry. An entry here gives a game its own command, and a place in `sweep`, `tune`, `compare`, `preset`, the
//! page and Python.

use oddsmith_bingo::Bingo;
use oddsmith_core::sim::Game;
use oddsmith_hall::Hall;
use oddsmith_shed::Shed;

pub struct Entry {
    pub game: &'static dyn Game,
    /// What its command does.
    pub about: &'static str,
    /// Command lines for `--help`: at least one for its own command, and one for each study.
    pub examples: &'static [&'static str],
    /// The file of its section's listing, which a run has if it sets `per-card`.
    pub listing: Option<&'static str>,
    /// Whether a study has that file too, with the rows of all its scenarios.
    pub lists_in_studies: bool,
}

pub const GAMES: [Entry; 3] = [
    Entry {
        game: &Bingo::new(),
        about: "Play millions of games of bingo",
        examples: &[
            "bingo --players 100 --games 10M --show 'P(winners>1)' --out out/bingo",
            "sweep bingo --vary rows=3..6 --vary players=10,50,100 --show 'P(winners>1)'",
            "tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9'",
            "tune bingo --vary rows=1..9 --vary columns=3..10 --target 'median(rounds)~30'",
            "compare bingo --preset 75-ball --players 1000 --variant unique=none",
        ],
        listing: Some(oddsmith_bingo::section::CARD_WINS),
        lists_in_studies: false,
    },
    Entry {
        game: &Shed::new(),
        about: "Play millions of games of Crazy Eights and its kin",
        examples: &[
            "shed --preset uno --bots 'greedy,random*' --out out/shed",
            "sweep shed --vary players=2..8 --vary decks=1,2 --out out/tables",
            "tune shed --players 4 --vary hand=10..1 --target 'p95(turns)<100'",
            "tune shed --vary hand=3..9 --vary cards.2.copies=0..3 --for-all players=3..5 --target 'median(turns)<=50' --minimise 'edge(winner_seat)' --budget 2M",
            "compare shed --variant stacking=none --variant 'hand=7 decks=1'",
            "compare shed --players 4 --bots greedy --variant 'Hoarding: bots=hoarder,greedy*'",
            "compare shed --preset uno --variant stacking=upward --vary players=2..6",
            "review shed --config ferry.toml --for-all players=2..6 --out review",
        ],
        listing: Some(oddsmith_shed::section::CARD_POWER),
        lists_in_studies: true,
    },
    Entry {
        game: &Hall::new(),
        about: "Play thousands of seasons of a bingo hall, and count the money",
        examples: &[
            "hall --players 60 --turnout-spread 20 --costs 150 --out out/hall",
            "sweep hall --vary players=40..120:20 --show 'P(season_profit>0)'",
            "tune hall --vary players=40..200 --target 'P(season_profit>0)>=90%'",
            "compare hall --variant programme.coverall.within=55",
        ],
        listing: None,
        lists_in_studies: false,
    },
];

pub fn all() -> [&'static dyn Game; GAMES.len()] {
    GAMES.map(|entry| entry.game)
}
