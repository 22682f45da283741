//! Shed: the Crazy Eights family.
//!
//! Match the top card by suit or rank, and be first to empty your hand. Action cards give penalties,
//! make requests, skip and reverse. There are three engines:
//!
//! - [`naive`] keeps lists and reads like the rules. It is the reference for the others.
//! - [`state`] holds one game as a value, on bitboards. It takes any rules.
//! - [`lanes`] plays many games at once in vector registers: the very games that the state would.

mod action;
mod bots;
mod chance;
mod deck;
mod event;
mod keys;
mod lanes;
pub mod naive;
mod powers;
mod rules;
mod scoresheet;
mod source;
mod state;
#[cfg(test)]
mod tests;
mod view;
mod worker;

pub use action::{Action, IllegalAction, Phase};
pub use chance::GameSeed;
pub use deck::{Card, Request, RequestKind};
pub use event::{Ending, Event, Fate, Observer};
pub use rules::{ShedRules, Stacking};
pub use state::{CompiledRules, SeatView, State};
pub use view::{Seat, View};

use crate::{
    error::Result,
    sim::{
        Game, Rules,
        settings::{Key, Preset, Settings},
    },
};

/// Shedding games, from Crazy Eights to UNO. `oddsmith preset shed classic` lists their settings.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Shed {}

impl Shed {
    /// The game.
    pub fn new() -> Self {
        Self::default()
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

    fn stream_version(&self) -> u32 {
        2
    }

    fn settle(&self, settings: &mut Settings) -> Result<()> {
        powers::drop_orphans(settings)
    }
}
