//! A bingo hall. One game of it is a season of nights.
//!
//! Each night some players turn up and buy a pack of cards each. Their cards play in every game of the programme,
//! except those that are sold separately, as extras.
//! A prize is divided among the cards that win it, and a jackpot that is not won grows for the next night.

mod advice;
mod attendance;
mod break_even;
mod budget;
mod currency;
mod extra;
mod keys;
mod naive;
mod night;
mod pack;
mod percentage;
mod programme;
mod rules;
mod scoresheet;
mod season;
mod section;
mod slips;
#[cfg(test)]
mod tests;
mod tiers;
mod turnout;
mod turnout_file;
mod worker;

pub use rules::HallRules;

use oddsmith_core::{
    error::Result,
    sim::{
        Game, Rules, UnitOfPlay,
        settings::{Key, Preset, Settings},
    },
};

/// A season in a bingo hall, in money. `oddsmith preset hall 75-ball` lists its settings.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Hall {}

impl Hall {
    /// The game.
    pub const fn new() -> Self {
        Self {}
    }
}

impl Game for Hall {
    fn name(&self) -> &'static str {
        "hall"
    }

    fn keys(&self) -> &'static [Key] {
        keys::KEYS
    }

    fn presets(&self) -> &'static [Preset] {
        keys::PRESETS
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(HallRules::new(settings)?))
    }

    fn stream_version(&self) -> u32 {
        3
    }

    fn unit_of_play(&self) -> UnitOfPlay {
        UnitOfPlay { noun: "season", by_default: 10_000 }
    }
}
