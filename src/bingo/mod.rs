//! Bingo.
//!
//! Each player holds one or more cards. A caller draws balls without replacement, and each call is
//! a round. A player wins a prize in the first round in which one of their cards covers its pattern.

mod deal;
mod format;
mod kernel;
mod keys;
mod naive;
mod prize;
mod rules;
mod scoresheet;
mod set;
#[cfg(test)]
mod testing;
mod worker;

pub use deal::Dealer;
pub use format::{BLANK, Ball, Format, Layout};
pub use naive::{call_order, is_covered};
pub use rules::BingoRules;
pub use set::CardSet;

use crate::{
    error::Result,
    sim::{
        Game, Rules,
        settings::{Key, Preset, Settings},
    },
};

/// Bingo, from plain grids to hall formats. `oddsmith preset bingo classic` lists its settings.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Bingo {}

impl Bingo {
    /// The game.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<BingoRules> {
        BingoRules::new(settings)
    }
}

impl Game for Bingo {
    fn name(&self) -> &'static str {
        "bingo"
    }

    fn keys(&self) -> &'static [Key] {
        keys::KEYS
    }

    fn presets(&self) -> &'static [Preset] {
        keys::PRESETS
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(self.check(settings)?))
    }
}

/// The rules that `KEY=VALUE` pairs give.
#[cfg(test)]
fn rules_of(assignments: &str) -> Result<BingoRules> {
    let game = Bingo::new();
    game.check(&Settings::of(&game, assignments)?)
}
