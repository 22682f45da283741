//! Shed: the Crazy Eights family.
//!
//! Match the top card by suit or rank, and be first to empty your hand. Action cards give penalties,
//! make requests, skip and reverse. [`naive`] states the rules in full; [`fast`] plays the same games.
//!
//! An engine is generic over three things: where its cards come from ([`source`]), who decides
//! ([`Decider`]), and who watches ([`Watcher`]).

mod bots;
mod deck;
mod event;
mod fast;
mod keys;
mod naive;
mod powers;
mod rules;
mod scoresheet;
mod source;
#[cfg(test)]
mod tests;
mod view;
mod worker;

pub use bots::Bots;
pub use deck::{Card, Request, RequestKind};
pub use event::{Ending, Event, Fate, Watcher};
pub use rules::{ShedRules, Stacking};
pub use view::{Decider, Moment, Seat, View};
pub use worker::Luck;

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

    fn settle(&self, settings: &mut Settings) -> Result<()> {
        powers::drop_orphans(settings)
    }
}
