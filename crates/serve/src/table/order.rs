//! What a page may tell its table.

use oddsmith_shed::{Action, Card, Phase, Request, State};
use serde::{Deserialize, Serialize};

/// A page's first message. The token is its own secret, by which it is known again after a reload.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Greeting {
    pub token: String,
}

/// Players count from 0, and keep their numbers from game to game.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Order {
    /// Takes a free seat. With the name of a player who is away, it takes their seat back.
    Sit {
        name: String,
    },
    Ready {
        on: bool,
    },
    /// Leaves the seat to its bot: for good between games, and otherwise until [`Order::Return`].
    Leave,
    Return,
    /// Does the same to another player.
    HandToBot {
        player: usize,
    },
    /// The ticket names the decision, so that a second click cannot answer the next.
    Move {
        ticket: u32,
        choice: Choice,
        /// Whether the player calls their last card with it.
        #[serde(default)]
        calls: bool,
    },
    Hint,
    Host(HostOrder),
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "to", rename_all = "kebab-case")]
pub enum HostOrder {
    Deal,
    ChooseBot { player: usize, bot: String },
    AllowHints { on: bool },
    HurryBots { on: bool },
    SendRecord,
    Close,
}

/// An action, as a page names it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Choice {
    Play(u8),
    Draw,
    Take,
    Keep,
    Pass,
    Request(u8),
    Swap(usize),
    Choose(usize),
    Challenge,
    Accept,
}

impl Choice {
    pub fn of(action: Action) -> Self {
        match action {
            Action::Play(card) => Self::Play(card.0),
            Action::Draw => Self::Draw,
            Action::TakePenalty => Self::Take,
            Action::Keep => Self::Keep,
            Action::Pass => Self::Pass,
            Action::Request(request) => Self::Request(request.named),
            Action::Swap(seat) => Self::Swap(seat),
            Action::Choose(seat) => Self::Choose(seat),
            Action::Challenge => Self::Challenge,
            Action::Accept => Self::Accept,
            other => unreachable!("the table offers no {other:?}"),
        }
    }

    /// It may be illegal: that is for the game to say.
    pub fn action(self, game: &State) -> Option<Action> {
        Some(match (self, game.phase()) {
            (Self::Play(card), _) => Action::Play(Card(card)),
            (Self::Draw, _) => Action::Draw,
            (Self::Take, _) => Action::TakePenalty,
            (Self::Keep, _) => Action::Keep,
            (Self::Pass, _) => Action::Pass,
            (Self::Request(named), Phase::Request(kind)) => Action::Request(Request { kind, named }),
            (Self::Request(_), _) => return None,
            (Self::Swap(seat), _) => Action::Swap(seat),
            (Self::Choose(seat), _) => Action::Choose(seat),
            (Self::Challenge, _) => Action::Challenge,
            (Self::Accept, _) => Action::Accept,
        })
    }
}
