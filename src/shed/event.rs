//! What happens in a game, for whoever watches: the scoresheet, or a transcript.

use super::{Card, Request, RequestKind, Seat, view::Penalty};

/// Unless it names a seat, an event is about the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Dealt(Seat, Card),
    TurnedUp(Card),
    Turn(Seat),
    Played(Card),
    Drew(Card),
    Passed,
    Reshuffled,
    PenaltyTaken(Penalty),
    Requested(Seat, Request),
    RequestEnded(RequestKind, Fate),
    Reversed,
    Skipped(Seat),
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

pub trait Watcher {
    fn see(&mut self, event: Event);
}
