//! What happens in a game, for whoever watches: the scoresheet, or a game's history.

use super::{Card, Request, RequestKind, Seat, view::Penalty};

/// Unless it names a seat, an event is about the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The card is `None` for those who may not see it.
    Dealt(Seat, Option<Card>),
    /// The first top card.
    TurnedUp(Card),
    /// A turn begins.
    Turn(Seat),
    /// A card is played.
    Played(Card),
    /// The card is `None` for those who may not see it.
    Drew(Seat, Option<Card>),
    /// The turn ends with no card played or drawn.
    Passed,
    /// The discards become the pack.
    Reshuffled,
    /// The player takes a penalty.
    PenaltyTaken(Penalty),
    /// A suit or a rank is named.
    Requested(Seat, Request),
    /// The request that stood is over.
    RequestEnded(RequestKind, Fate),
    /// The order of play turns round.
    Reversed,
    /// A seat misses its turn.
    Skipped(Seat),
}

impl Event {
    /// The event without any card that `viewer` may not see.
    pub(crate) fn seen_by(self, viewer: Seat) -> Self {
        match self {
            Self::Dealt(seat, _) if seat != viewer => Self::Dealt(seat, None),
            Self::Drew(seat, _) if seat != viewer => Self::Drew(seat, None),
            public => public,
        }
    }
}

/// How a request ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// A card met it.
    Met,
    /// A card overrode it.
    Overridden,
    /// Its one turn passed with no card played.
    Lapsed,
}

/// How a game ended.
#[non_exhaustive]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    /// An unfinished game has none.
    pub winner: Option<Seat>,
    /// The turns taken.
    pub turns: u32,
}

pub trait Observer {
    fn see(&mut self, event: Event);
}

impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
