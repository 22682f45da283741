//! Everything about a game at one moment, as plain data.

use super::{
    CompiledRules,
    cards::{CardSet, Pack},
};
use crate::shed::{
    Card, Ending, Phase, Request, Seat,
    rules::MAX_PLAYERS,
    view::{Class, Penalty},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub hands: [CardSet; MAX_PLAYERS],
    /// It has no order: chance picks each card as it is drawn.
    pub pack: Pack,
    /// Those under the top card.
    pub discards: CardSet,
    pub top: Card,
    /// What may be played once no penalty stands.
    pub allowed: CardSet,
    /// What may be played now.
    pub legal: CardSet,
    pub phase: Phase,
    /// Who decides; in a game that is won, the winner.
    pub seat: Seat,
    /// Seats to the next player: 1, or all but one.
    pub step: usize,
    /// Seats to pass over when this turn ends.
    pub skips: u32,
    pub penalty: Penalty,
    pub request: Option<Request>,
    pub turns: u32,
    /// Turns begun since a card was last played or drawn.
    pub passes: usize,
}

impl Table {
    /// The table before the deal.
    #[inline(always)]
    pub fn new(compiled: &CompiledRules) -> Self {
        Self {
            hands: [CardSet::EMPTY; MAX_PLAYERS],
            pack: compiled.full_pack,
            discards: CardSet::EMPTY,
            top: Card(0),
            allowed: CardSet::EMPTY,
            legal: CardSet::EMPTY,
            phase: Phase::Over,
            seat: 0,
            step: 1,
            skips: 0,
            penalty: Penalty::default(),
            request: None,
            turns: 0,
            passes: 0,
        }
    }

    /// The hand of the player who decides.
    #[inline(always)]
    pub fn hand(&self) -> CardSet {
        self.hands[self.seat % MAX_PLAYERS]
    }

    #[inline(always)]
    pub fn set_hand(&mut self, hand: CardSet) {
        self.hands[self.seat % MAX_PLAYERS] = hand;
    }

    #[inline(always)]
    pub fn seat_after(&self, seat: Seat, players: usize) -> Seat {
        let next = seat + self.step;
        next.min(next.wrapping_sub(players))
    }

    /// The cards of the hand that may be played, if those `allowed` go on the top card.
    #[inline(always)]
    pub fn playable(&self, compiled: &CompiledRules, allowed: CardSet) -> CardSet {
        let hand = self.hand();
        if !compiled.rules.finish_on_action && hand.len() == 1 {
            hand & allowed & compiled.class(Class::Plain)
        } else {
            hand & allowed
        }
    }

    #[inline(always)]
    pub fn ending(&self) -> Option<Ending> {
        let winner = self.hand().is_empty().then_some(self.seat);
        (self.phase == Phase::Over).then_some(Ending { winner, turns: self.turns })
    }
}
