//! Everything about a game at one moment, as plain data.

use super::{
    CompiledRules,
    cards::{CardSet, Pack},
};
use crate::shed::{
    Card, Ending, Phase, Request, RequestKind, Seat,
    deck::Face,
    rules::{Blocked, MAX_PLAYERS},
    view::{Class, Penalty, alone_with_least},
};

#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub struct Table {
    pub hands: [CardSet; MAX_PLAYERS],
    /// It has no order: chance picks each card as it is drawn.
    pub pack: Pack,
    /// Those under the top card.
    pub discards: CardSet,
    /// What may be played once no penalty stands.
    pub allowed: CardSet,
    /// What may be played now.
    pub legal: CardSet,
    pub top: Card,
    /// The top card's powers that are in force, if its turn is not over and it has any.
    pub powers: Face,
    pub phase: Phase,
    /// Who decides; in a game that is won, the winner.
    pub seat: Seat,
    /// While others are asked to jump in: who played the top card.
    pub last_player: Seat,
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
            powers: Face::default(),
            seat: 0,
            last_player: 0,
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

    /// The cards of the hand that may be played in a phase. Of a card just drawn, only that one counts.
    #[inline(always)]
    pub fn playable(&self, compiled: &CompiledRules, phase: Phase) -> CardSet {
        let (hand, top) = (self.hand(), compiled.of(self.top));
        let allowed = match phase {
            Phase::PassOnOrTake => top.stackers,
            Phase::PlayAnotherOrKeep => top.multiples,
            Phase::JumpInOrKeep => top.twins,
            Phase::Request(_) | Phase::Swap | Phase::Over => CardSet::EMPTY,
            _ if (hand & compiled.restricted).is_empty() || !self.holds_suit_in_force(compiled) => {
                self.allowed
            }
            _ => self.allowed & !compiled.restricted,
        };
        if !compiled.rules.finish_on_action && hand.len() == 1 {
            hand & allowed & compiled.plain
        } else {
            hand & allowed
        }
    }

    #[inline(always)]
    pub fn holds(&self, compiled: &CompiledRules, request: Request) -> bool {
        !(self.hand() & compiled.class(Class::Meeting(request))).is_empty()
    }

    #[inline(always)]
    fn holds_suit_in_force(&self, compiled: &CompiledRules) -> bool {
        let printed = compiled.of(self.top).face.suit.map(|named| Request { kind: RequestKind::Suit, named });
        self.request
            .or(printed)
            .is_some_and(|request| request.kind == RequestKind::Suit && self.holds(compiled, request))
    }

    /// How the game ended. It must be over.
    #[inline(always)]
    pub fn ending(&self, compiled: &CompiledRules) -> Ending {
        let (rules, hands) = (&compiled.rules, &self.hands[..compiled.rules.players]);
        let winner = if self.passes > rules.players && rules.blocked == Blocked::FewestPoints {
            alone_with_least(&hands.iter().map(|&hand| compiled.points(hand)).collect::<Vec<_>>())
        } else {
            self.hand().is_empty().then_some(self.seat)
        };
        let held = hands.iter().fold(CardSet::EMPTY, |held, &hand| held | hand);
        let points = match winner {
            Some(seat) => compiled.points(held & !hands[seat]),
            None => 0,
        };
        Ending { winner, turns: self.turns, points }
    }
}
