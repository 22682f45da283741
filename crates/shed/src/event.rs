//! What happens in a game, for whoever watches: the scoresheet, or a game's history.

use crate::{
    card_set::Card,
    deck::{Request, RequestKind},
    penalty::Penalty,
    seat::Seat,
};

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
    /// A turn begins out of order.
    JumpedIn(Seat),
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
    /// The card played clears a penalty.
    PenaltyCancelled(Penalty),
    /// The first seat swaps hands with the second.
    Swapped(Seat, Seat),
    /// Each hand goes to the next seat in the order of play.
    Rotated,
    /// A suit or a rank is named.
    Requested(Seat, Request),
    /// The request that stood is over.
    RequestEnded(RequestKind, Fate),
    /// The order of play turns round.
    Reversed,
    /// A seat misses its turn.
    Skipped(Seat),
    /// A card of the hand goes under the card just played, which sheds its suit.
    Discarded(Card),
    /// The hand has grown too large. It goes to the discards, and its player is out of the game.
    WentOut,
    /// The game is won, and this seat draws the penalty of the winning card.
    LastPenalty(Seat, Penalty),
}

impl Event {
    /// The seat whose turn begins with it, in order or out of it.
    #[doc(hidden)]
    pub fn begins_turn_of(self) -> Option<Seat> {
        if let Self::Turn(seat) | Self::JumpedIn(seat) = self { Some(seat) } else { None }
    }

    /// The event without any card that `viewer` may not see. With no viewer, it is what everyone sees.
    #[doc(hidden)]
    pub fn seen_by(self, viewer: Option<Seat>) -> Self {
        match self {
            Self::Dealt(seat, _) if Some(seat) != viewer => Self::Dealt(seat, None),
            Self::Drew(seat, _) if Some(seat) != viewer => Self::Drew(seat, None),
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
    /// The points in the other hands, if somebody won.
    pub points: u32,
}

impl Ending {
    #[doc(hidden)]
    pub fn new(winner: Option<Seat>, turns: u32, points: u32) -> Self {
        Self { winner, turns, points }
    }
}

pub trait Observer {
    fn see(&mut self, event: Event);

    /// Whether to be told what follows, which only the mover knows.
    fn looks_into_hands(&self) -> bool {
        false
    }

    /// A turn has begun, in order, with so many legal cards.
    fn see_options(&mut self, _legal_cards: u32) {}

    /// A request has been made, and the hand holds a card that meets it or does not.
    fn see_request_backed(&mut self, _is_backed: bool) {}
}

/// Nobody watches.
impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event) {}
}

impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
