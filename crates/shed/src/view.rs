//! What a player may see.

use crate::{
    action::Phase,
    card_set::{Card, CardSet},
    deck::{Face, Hands, Request},
    penalty::Penalty,
    rules::ShedRules,
    seat::Seat,
};

/// A kind of card that a bot looks for.
#[derive(Clone, Copy, Debug)]
pub enum Class {
    /// It moves hands in this way.
    Moving(Hands),
    ShedsSuit,
    Meeting(Request),
}

impl Class {
    pub fn includes(self, face: Face) -> bool {
        match self {
            Self::Moving(how) => face.hands == how,
            Self::ShedsSuit => face.sheds_suit,
            Self::Meeting(request) => face.meets(request),
        }
    }
}

/// The table as one player sees it: their own hand, and what is public. Each engine holds
/// cards in its own way, so the view also does the looking through them.
#[doc(hidden)]
pub trait View {
    type Cards: Clone;

    fn rules(&self) -> &ShedRules;
    fn seat(&self) -> Seat;
    fn next_seat(&self) -> Seat;
    /// The seat before, in the order of play.
    fn previous_seat(&self) -> Seat;
    fn hand(&self) -> &Self::Cards;
    /// A seat that is out of the game holds no cards.
    fn held_by(&self, seat: Seat) -> u32;
    fn penalty(&self) -> Penalty;
    fn top(&self) -> Card;
    /// The requested suit, or if there is no request the top card's.
    fn suit_in_force(&self) -> Option<Request>;
    /// The cards that it would be cheating to play in this phase.
    fn cheats(&self, phase: Phase) -> CardSet;

    fn count(&self, cards: &Self::Cards) -> u32;
    /// In an order of the engine's own.
    fn nth(&self, cards: &Self::Cards, n: u32) -> Card;
    /// Of those of the first rank, the first in the deck's order.
    fn lowest(&self, cards: &Self::Cards) -> Card;
    fn only(&self, cards: &Self::Cards, class: Class) -> Self::Cards;
    fn among(&self, cards: &Self::Cards, wanted: CardSet) -> Self::Cards;

    /// The other seats that are still in the game, beginning with the one after this seat's number.
    fn rivals(&self) -> impl Iterator<Item = Seat> + Clone {
        let players = self.rules().players;
        (self.seat() + 1..players).chain(0..self.seat()).filter(|&seat| self.held_by(seat) > 0)
    }

    #[inline(always)]
    fn is_empty(&self, cards: &Self::Cards) -> bool {
        self.count(cards) == 0
    }
}

/// The whole table, by which one engine is checked against another. No bot sees it.
#[doc(hidden)]
pub trait Exposed: View {
    fn request(&self) -> Option<Request>;
    /// Each hand, then the pack, then the discards under the top card; each in the deck's order.
    fn piles(&self) -> Vec<Vec<Card>>;
}
