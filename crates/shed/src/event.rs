//! What happens in a game, for whoever watches: the scoresheet, or a game's history.

use crate::{
    card_set::Card,
    deck::{Request, RequestKind},
    penalty::Penalty,
    rules::MAX_PLAYERS,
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
    /// The card just played opens this suit, for the rest of the turn.
    Opened(Request),
    /// The cards under the one just played lose their penalty and skips, since it has another rank.
    PowersLost,
    /// The player aims the top card at this seat.
    Chose(Seat),
    /// For an effect, a seat puts a card under the top card.
    PutAway(Seat, Card),
    /// For an effect, a card of one hand is given to another.
    Gave(Transfer),
    /// For an effect, a card of one hand is taken by another, at random.
    Took(Transfer),
    /// A seat gets this many more turns to miss.
    WillMiss(Seat, u32),
    /// Play passes over a seat that has a turn to miss.
    MissedTurn(Seat),
    /// This seat takes the next turn, and faces the penalty.
    PenaltySent(Seat),
    /// The player accepts the skips that stand, and so loses this turn.
    AcceptedSkip,
    /// The player challenges the card of a seat.
    Challenged {
        /// Who played the card.
        seat: Seat,
        /// Whether that player held the suit in force.
        had_cheated: bool,
    },
    /// The player calls their last card.
    Called,
    /// The player forgets to call their last card, and is fined.
    Forgot,
    /// The same as [`Event::WentOut`], for a seat whose turn it is not.
    PutOut(Seat),
    /// The player has no cards left, and leaves the game while the others play on.
    Left,
}

/// A card that passes from one hand to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transfer {
    /// The seat that held it.
    pub from: Seat,
    /// The seat that gets it.
    pub to: Seat,
    /// It is `None` for all but those two seats.
    pub card: Option<Card>,
}

impl Transfer {
    fn seen_by(self, viewer: Option<Seat>) -> Self {
        if viewer == Some(self.from) || viewer == Some(self.to) { self } else { Self { card: None, ..self } }
    }
}

impl Event {
    /// The seat whose turn begins with it, in order or out of it.
    #[doc(hidden)]
    pub fn begins_turn_of(self) -> Option<Seat> {
        if let Self::Turn(seat) | Self::JumpedIn(seat) = self { Some(seat) } else { None }
    }

    /// The event for a seat that is knocked out in the turn of `player`.
    pub(crate) fn knock_out(seat: Seat, player: Seat) -> Self {
        if seat == player { Self::WentOut } else { Self::PutOut(seat) }
    }

    /// The event without any card that `viewer` may not see. With no viewer, it is what everyone sees.
    #[doc(hidden)]
    pub fn seen_by(self, viewer: Option<Seat>) -> Self {
        match self {
            Self::Dealt(seat, _) if Some(seat) != viewer => Self::Dealt(seat, None),
            Self::Drew(seat, _) if Some(seat) != viewer => Self::Drew(seat, None),
            Self::Gave(transfer) => Self::Gave(transfer.seen_by(viewer)),
            Self::Took(transfer) => Self::Took(transfer.seen_by(viewer)),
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
    /// The points in the other hands at the moment of the win, if somebody won.
    pub points: u32,
    /// With `play-on`: the seat that was left over, if somebody won.
    pub loser: Option<Seat>,
    /// The turns up to the win, if there was one. They are fewer than `turns` only with `play-on`.
    pub turns_to_win: u32,
    /// By seat, if somebody won: the points in its hand at that moment, or when it was knocked out.
    #[doc(hidden)]
    pub points_held: [u32; MAX_PLAYERS],
}

impl Ending {
    #[doc(hidden)]
    pub fn new(winner: Option<Seat>, turns: u32, points: u32) -> Self {
        let turns_to_win = if winner.is_some() { turns } else { 0 };
        Self { winner, turns, points, loser: None, turns_to_win, points_held: [0; MAX_PLAYERS] }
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
