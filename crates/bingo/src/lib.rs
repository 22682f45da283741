//! Bingo.
//!
//! Each player holds one or more cards. A caller draws balls without replacement, and each call is
//! a round. A player wins a prize in the first round in which one of their cards covers its pattern.

mod advice;
mod awards;
mod ball;
mod bits;
mod check;
mod deal;
mod draws;
pub mod file;
mod format;
mod kernel;
pub mod keys;
mod luck;
pub mod naive;
mod odds;
mod pace;
mod pattern;
mod prize;
mod replay;
mod rules;
mod scoresheet;
pub mod section;
mod set;
mod set_code;
mod words;
mod worker;

pub use awards::{Award, PayTable};
pub use ball::{BALL_SLOTS, BLANK, Ball, MAX_BALLS};
pub use check::{Fault, FaultKind, check};
pub use deal::{DealSpec, Dealer, Unique};
pub use draws::{CallOrder, DrawSearch, Draws};
pub use file::CardFile;
pub use format::{Format, Layout};
pub use kernel::{Kernel, LANES};
pub use naive::call_order;
pub use odds::{Odds, OddsQuestion};
pub use pace::Pace;
pub use prize::{Prize, Way};
pub use replay::{Call, game_of_run, replay};
pub use rules::{BingoRules, Supply};
pub use scoresheet::PrizeFigure;
pub use set::{CardSet, Holding, NamedSet};
pub use set_code::SetCode;

/// The parts that only the tests take by themselves.
pub mod internals {
    pub use crate::{
        kernel::{Calls, Draw, Slot, Standings, VectorDice},
        odds::{bins, by_round},
        scoresheet::Win,
        set::balls_in,
    };
}

use std::sync::Arc;

use oddsmith_core::{
    error::Result,
    sim::{
        CardSource, Game, Rules,
        settings::{Key, Preset, Settings},
    },
};

/// Bingo, from plain grids to hall formats. `oddsmith preset bingo classic` lists its settings.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Bingo {}

impl Bingo {
    /// The game.
    pub const fn new() -> Self {
        Self {}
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
        Ok(Box::new(BingoRules::new(settings)?))
    }

    fn card_file(&self, settings: &Settings) -> Result<Option<Arc<dyn CardSource>>> {
        Ok(CardFile::named_in(settings)?.map(|file| file as _))
    }

    fn stream_version(&self) -> u32 {
        2
    }
}
