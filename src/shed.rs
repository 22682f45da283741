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

pub use oddsmith_shed::{
    Action, Card, Ending, Event, Fate, IllegalAction, Penalty, Phase, Request, RequestKind, Seat, SeatView,
    State, Transfer,
};
