//! The state of a game on bitboards.

use super::{masks::Masks, select};
use crate::{
    shed::{
        Card, Request, Seat, ShedRules, View,
        deck::MOST_CARDS,
        rules::MOST_PLAYERS,
        view::{Class, Penalty},
    },
    sim::Bits,
};

/// What is indexed by a variable, kept apart so that the rest of the state can live in registers.
pub struct Piles<const WORDS: usize> {
    pub hands: [Bits<WORDS>; MOST_PLAYERS],
    /// In no order: a draw picks a random place, and the last card fills the gap.
    pub pack: [Card; MOST_CARDS],
    pub discards: [Card; MOST_CARDS],
}

impl<const WORDS: usize> Piles<WORDS> {
    pub fn new() -> Self {
        Self {
            hands: [Bits::EMPTY; MOST_PLAYERS],
            pack: [Card(0); MOST_CARDS],
            discards: [Card(0); MOST_CARDS],
        }
    }
}

pub struct Table<'a, const WORDS: usize> {
    pub rules: &'a ShedRules,
    pub masks: &'a Masks<WORDS>,
    pub piles: &'a mut Piles<WORDS>,
    pub in_pack: usize,
    pub discarded: usize,
    pub top: Card,
    /// What may be played once no penalty stands.
    pub allowed: Bits<WORDS>,
    pub seat: Seat,
    /// Seats to the next player: 1, or all but one.
    pub step: usize,
    pub penalty: Penalty,
    pub request: Option<Request>,
}

impl<const WORDS: usize> Table<'_, WORDS> {
    #[inline(always)]
    pub fn hand_mut(&mut self) -> &mut Bits<WORDS> {
        &mut self.piles.hands[self.seat % MOST_PLAYERS]
    }

    #[inline(always)]
    pub fn legal(&self, allowed: Bits<WORDS>) -> Bits<WORDS> {
        let hand = *self.hand();
        if !self.rules.finish_on_action && hand.len() == 1 {
            hand & allowed & self.masks.class(Class::Plain)
        } else {
            hand & allowed
        }
    }

    #[inline(always)]
    pub fn can_reshuffle(&self) -> bool {
        self.rules.reshuffles && self.discarded > 0
    }

    #[inline(always)]
    pub fn pack(&self) -> &[Card] {
        &self.piles.pack[..self.in_pack]
    }

    #[inline(always)]
    pub fn take_from_pack(&mut self, place: usize) -> Card {
        self.in_pack -= 1;
        let last = self.piles.pack[self.in_pack % MOST_CARDS];
        std::mem::replace(&mut self.piles.pack[place % MOST_CARDS], last)
    }

    /// Makes `card` the top card, counting as printed.
    #[inline(always)]
    pub fn show(&mut self, card: Card) {
        (self.top, self.allowed) = (card, self.masks.of(card).followers);
    }
}

impl<const WORDS: usize> View for Table<'_, WORDS> {
    type Cards = Bits<WORDS>;

    #[inline(always)]
    fn rules(&self) -> &ShedRules {
        self.rules
    }

    #[inline(always)]
    fn seat(&self) -> Seat {
        self.seat
    }

    #[inline(always)]
    fn next_seat(&self) -> Seat {
        let next = self.seat + self.step;
        next.min(next.wrapping_sub(self.rules.players))
    }

    #[inline(always)]
    fn hand(&self) -> &Bits<WORDS> {
        &self.piles.hands[self.seat % MOST_PLAYERS]
    }

    #[inline(always)]
    fn held_by(&self, seat: Seat) -> u32 {
        self.piles.hands[seat % MOST_PLAYERS].len()
    }

    fn top(&self) -> Card {
        self.top
    }

    #[inline(always)]
    fn penalty(&self) -> Penalty {
        self.penalty
    }

    fn request(&self) -> Option<Request> {
        self.request
    }

    #[inline(always)]
    fn count(&self, cards: &Bits<WORDS>) -> u32 {
        cards.len()
    }

    #[inline(always)]
    fn is_empty(&self, cards: &Bits<WORDS>) -> bool {
        cards.is_empty()
    }

    #[inline(always)]
    fn nth(&self, cards: &Bits<WORDS>, n: u32) -> Card {
        select::nth(*cards, n)
    }

    #[inline(always)]
    fn first(&self, cards: &Bits<WORDS>) -> Card {
        self.nth(cards, 0)
    }

    #[inline(always)]
    fn only(&self, cards: &Bits<WORDS>, class: Class) -> Bits<WORDS> {
        *cards & self.masks.class(class)
    }

    #[cfg(test)]
    fn piles(&self) -> Vec<Vec<Card>> {
        let hands = self.piles.hands[..self.rules.players].iter().map(|hand| self.sorted(hand));
        let mut piles: Vec<_> =
            hands.chain([self.pack().to_vec(), self.piles.discards[..self.discarded].to_vec()]).collect();
        piles.iter_mut().for_each(|pile| pile.sort_unstable());
        piles
    }
}
