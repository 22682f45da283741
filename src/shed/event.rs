//! What happens in a game, for whoever watches: the scoresheet, or a game's history.

use super::{Card, Request, RequestKind, Seat, view::Penalty};

/// Unless it names a seat, an event is about the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The card is `None` for those who may not see it.
    Dealt(Seat, Option<Card>),
    TurnedUp(Card),
    Turn(Seat),
    Played(Card),
    /// The card is `None` for those who may not see it.
    Drew(Seat, Option<Card>),
    Passed,
    Reshuffled,
    PenaltyTaken(Penalty),
    Requested(Seat, Request),
    RequestEnded(RequestKind, Fate),
    Reversed,
    Skipped(Seat),
}

impl Event {
    /// The event without any card that `viewer` may not see.
    pub fn seen_by(self, viewer: Seat) -> Self {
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
    Met,
    Overridden,
    Lapsed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ending {
    /// An unfinished game has none.
    pub winner: Option<Seat>,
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
