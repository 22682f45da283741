//! Shed: Crazy Eights and its kin.
//!
//! There are three engines:
//! - `naive` keeps lists and reads like the rules. It is the reference for the others.
//! - `state` holds one game as a value, on bitboards. It takes any rules.
//! - `lanes` plays many games at once in vector registers: the very games that the state would.

mod action;
mod advice;
mod aftermath;
mod bots;
mod card_group;
mod card_kind;
mod card_power;
mod card_set;
mod card_table;
mod chance;
mod deck;
mod detail;
mod effect;
mod event;
mod fitted;
mod keys;
mod lanes;
mod limits;
pub mod naive;
mod names;
mod pace;
mod penalty;
mod powers;
pub mod prompt;
mod record;
mod review;
mod ring;
mod rules;
mod scorer;
mod scoresheet;
mod search;
mod seat;
pub mod section;
mod series;
mod sheet;
mod source;
mod state;
mod strategy;
mod style;
pub mod tables;
pub mod transcript;
mod view;
mod worker;

pub use action::{Action, IllegalAction, Phase};
pub use card_set::Card;
pub use chance::GameSeed;
pub use deck::{Request, RequestKind};
pub use event::{Ending, Event, Fate, Observer, Transfer};
pub use names::Names;
pub use penalty::Penalty;
pub use record::Record;
pub use rules::{Blocked, Scoring, ShedRules, Stacking};
pub use seat::Seat;
pub use series::{MatchEnd, Sequel, Series};
pub use sheet::{card_text, players_in_words, powers_in_words, printed_sheet, rules_sheet};
pub use state::{CompiledRules, SeatView, State};
pub use strategy::known_bots;
pub use style::Bot;
pub use view::View;

/// The parts that only the tests take by themselves.
pub mod internals {
    pub use crate::{
        card_kind::CardKind,
        card_set::CardSet,
        chance::{GameRng, SeedsAhead, is_fair},
        keys::KEYS,
        lanes::{
            Layout,
            vector::{Bytes, Set, each_lane},
        },
        rules::PlayDrawn,
        search::Searcher,
        source::Source,
        state::{Chance, DiscardCounts, Encoding, Pack, Referee, Search, Table},
        view::Exposed,
    };
}

use oddsmith_core::{
    error::Result,
    sim::{
        Game, Reviewer, Rules,
        settings::{Key, Preset, Settings},
    },
};

/// Shedding games, from Crazy Eights to UNO. `oddsmith preset shed classic` lists their settings.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Shed {}

impl Shed {
    /// The game.
    pub const fn new() -> Self {
        Self {}
    }
}

impl Game for Shed {
    fn name(&self) -> &'static str {
        "shed"
    }

    fn keys(&self) -> &'static [Key] {
        keys::KEYS
    }

    fn presets(&self) -> &'static [Preset] {
        keys::PRESETS
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(ShedRules::new(settings)?))
    }

    fn reviewer(&self) -> Option<&'static Reviewer> {
        Some(&review::REVIEWER)
    }

    fn stream_version(&self) -> u32 {
        2
    }
}
