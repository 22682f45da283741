//! Everything about a game at one moment, as plain data.

use super::{cards::Pack, masks::CompiledRules};
use crate::{
    action::Phase,
    card_set::{Card, CardSet},
    deck::{Face, Request, RequestKind},
    event::Ending,
    penalty::Penalty,
    rules::{Blocked, MAX_PLAYERS},
    seat::{Seat, alone_with_least},
    view::Class,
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
    /// Whether a roulette card has been played, and its suit is still to be named.
    pub roulette_waits: bool,
    /// A bit for each seat that is out of the game.
    pub seats_out: u16,
    /// How many are not.
    pub players_in: usize,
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
            roulette_waits: false,
            seats_out: 0,
            players_in: compiled.rules.players,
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
    pub fn is_out(&self, seat: Seat) -> bool {
        self.seats_out >> (seat % MAX_PLAYERS) & 1 == 1
    }

    /// The next seat in the order of play.
    #[inline(always)]
    pub fn seat_after(&self, seat: Seat, players: usize) -> Seat {
        self.next_in(seat, self.step, players)
    }

    /// Goes round the table, `step` seats at a time, to the first seat that is still in the game.
    #[inline(always)]
    pub fn next_in(&self, mut seat: Seat, step: usize, players: usize) -> Seat {
        loop {
            seat = (seat + step).min((seat + step).wrapping_sub(players));
            if self.seats_out == 0 || !self.is_out(seat) {
                return seat;
            }
        }
    }

    /// Gives each hand to the next seat in the order of play.
    pub fn rotate_hands(&mut self, players: usize) {
        let (mut seat, mut hand) = (self.seat, self.hand());
        for _ in 0..self.players_in {
            seat = self.seat_after(seat, players);
            hand = std::mem::replace(&mut self.hands[seat], hand);
        }
    }

    /// Whether everyone has passed, and the first of them twice.
    #[inline(always)]
    pub fn is_blocked(&self) -> bool {
        self.passes > self.players_in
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
        self.request
            .or(compiled.of(self.top).face.own_suit())
            .is_some_and(|request| request.kind == RequestKind::Suit && self.holds(compiled, request))
    }

    /// How the game ended. It must be over.
    #[inline(always)]
    pub fn ending(&self, compiled: &CompiledRules) -> Ending {
        let (rules, hands) = (&compiled.rules, &self.hands[..compiled.rules.players]);
        let winner = if self.is_blocked() && rules.blocked == Blocked::FewestPoints {
            let seats = (0..rules.players).filter(|&seat| !self.is_out(seat));
            alone_with_least(seats.map(|seat| (seat, compiled.points(hands[seat]))))
        } else {
            (self.hand().is_empty() || self.players_in == 1).then_some(self.seat)
        };
        let held = hands.iter().fold(CardSet::EMPTY, |held, &hand| held | hand);
        let points = match winner {
            Some(seat) => compiled.points(held & !hands[seat]),
            None => 0,
        };
        Ending { winner, turns: self.turns, points }
    }
}
