//! Shed, the Crazy Eights family, one move at a time: for a program that brings a bot of its own.
//!
//! [`Study::shed_games`](crate::Study::shed_games) deals the games. A [`State`] says whose decision it is, lists the
//! legal actions and applies one. A fair bot looks only at its [`SeatView`].
//!
//! ```
//! use oddsmith::{Shed, Study};
//!
//! // Player 1 never plays while there is a card to draw. Player 2 is the built-in `greedy`.
//! let mut wins = 0;
//! for mut game in Study::new(&Shed::new()).set("bots", "greedy")?.shed_games()?.take(100) {
//!     while let Some(seat) = game.to_move() {
//!         if game.player_at(seat) == 0 {
//!             let last = *game.legal_actions().last().expect("there is always an action");
//!             game.apply(last).expect("it is legal");
//!         } else {
//!             game.let_bot_move();
//!         }
//!     }
//!     let winner = game.ending().and_then(|ending| ending.winner);
//!     wins += u32::from(winner.is_some_and(|seat| game.player_at(seat) == 0));
//! }
//! assert!(wins < 5);
//! # Ok::<(), oddsmith::Error>(())
//! ```

// There are three engines:
// - `naive` keeps lists and reads like the rules. It is the reference for the others.
// - `state` holds one game as a value, on bitboards. It takes any rules.
// - `lanes` plays many games at once in vector registers: the very games that the state would.

mod action;
mod bots;
mod card_power;
mod chance;
mod deck;
mod detail;
mod event;
mod keys;
mod lanes;
mod limits;
pub(crate) mod naive;
mod powers;
mod record;
mod rules;
mod scorer;
mod scoresheet;
mod search;
mod series;
mod sheet;
mod source;
mod state;
mod strategy;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod view;
mod worker;

pub use action::{Action, IllegalAction, Phase};
pub(crate) use bots::Bot;
pub(crate) use card_power::{CardPower, CardWorth};
pub(crate) use chance::GameSeed;
pub use deck::{Card, Request, RequestKind};
pub(crate) use event::Observer;
pub use event::{Ending, Event, Fate};
pub(crate) use record::Record;
#[cfg(feature = "serve")]
pub(crate) use rules::Blocked;
pub(crate) use rules::{ShedRules, Stacking};
pub(crate) use series::{Sequel, Series};
pub(crate) use sheet::{Names, powers_in_words, rules_sheet};
pub(crate) use state::CompiledRules;
pub use state::{SeatView, State};
pub(crate) use strategy::known_bots;
pub(crate) use view::View;
pub use view::{Penalty, Seat};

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
}
