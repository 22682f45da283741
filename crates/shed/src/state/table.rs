//! Everything about a game at one moment, as plain data.

use super::{cards::Pack, masks::CompiledRules};
use crate::{
    action::Phase,
    aftermath::{Aftermath, Hit},
    card_set::{Card, CardSet},
    deck::{Face, Request, RequestKind},
    event::Ending,
    penalty::Penalty,
    ring::Ring,
    rules::{Blocked, MAX_PLAYERS},
    seat::{Seat, Seats, alone_with_least},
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
    /// Who decides.
    pub seat: Seat,
    pub ring: Ring,
    /// The skips of the turn so far; or as a turn begins, those that its player faces.
    pub skips: u32,
    pub penalty: Penalty,
    pub request: Option<Request>,
    /// Whether a roulette card has been played, and its suit is still to be named.
    pub roulette_waits: bool,
    pub turn: Turn,
    /// What is left to do after the turn's last card. It names the turn's player while others decide.
    pub aftermath: Aftermath,
    /// While cards are discarded or given: the effect, with the cards that are still to go.
    pub parting: Option<Hit>,
    /// The seats that have yet to be asked whether they will jump in.
    pub may_jump_in: Seats,
    /// The player of a top card that may be challenged.
    pub suspect: Option<Suspect>,
    /// The seats whose last decision a person made, and those of them who have called in this turn.
    pub people: Seats,
    pub callers: Seats,
    pub turns: u32,
    /// Whether a turn has begun in order, and nothing has been decided in it yet.
    pub is_new_turn: bool,
    /// Turns begun since a card was last played or drawn.
    pub passes: usize,
    /// The first to empty their hand, and the turns up to then.
    pub winner: Option<Seat>,
    pub turns_to_win: u32,
    /// By seat: the points in its hand when it was knocked out, or with `play-on` when the game was won.
    pub points_held: [u32; MAX_PLAYERS],
}

/// What a turn's further cards depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    /// Whether its first card was played with no penalty or skip standing.
    pub is_free: bool,
    pub was_reversed: bool,
    pub open_suit: Option<Request>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suspect {
    pub seat: Seat,
    /// The suit that was in force when the card was played.
    pub suit: Option<Request>,
    pub has_cheated: bool,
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
            ring: Ring::new(compiled.rules.players),
            skips: 0,
            penalty: Penalty::default(),
            request: None,
            roulette_waits: false,
            turn: Turn::default(),
            aftermath: Aftermath::default(),
            parting: None,
            may_jump_in: Seats::NONE,
            suspect: None,
            people: Seats::NONE,
            callers: Seats::NONE,
            winner: None,
            turns_to_win: 0,
            points_held: [0; MAX_PLAYERS],
            turns: 0,
            is_new_turn: false,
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

    /// Whether everyone has passed, and the first of them twice.
    #[inline(always)]
    pub fn is_blocked(&self) -> bool {
        self.passes > self.ring.players_in()
    }

    /// The cards of the hand that may be played in a phase. Of a card just drawn, only that one counts.
    #[inline(always)]
    pub fn playable(&self, compiled: &CompiledRules, phase: Phase) -> CardSet {
        let (hand, top) = (self.hand(), compiled.of(self.top));
        let allowed = match phase {
            Phase::PassOnOrTake => top.stackers,
            Phase::PassOnOrMiss => {
                let rank = Request { kind: RequestKind::Rank, named: top.face.rank };
                let skipping = compiled.skipping[usize::from(self.ring.players_in() == 2)];
                compiled.class(Class::Meeting(rank)) & skipping & !top.shunning
            }
            Phase::PlayAnotherOrKeep => match self.turn.open_suit {
                Some(suit) => compiled.class(Class::Meeting(suit)) & !top.shunning,
                None if self.turn.is_free => top.multiples | top.in_run,
                None => top.multiples,
            },
            Phase::JumpInOrKeep => top.twins,
            Phase::Discard | Phase::Give => return hand,
            Phase::Request(_) | Phase::Swap | Phase::Choose | Phase::ChallengeOrAccept | Phase::Over => {
                CardSet::EMPTY
            }
            Phase::PlayOrDraw | Phase::PlayOrPass | Phase::PlayDrawnOrKeep => {
                match compiled.rules.challenge {
                    true => self.allowed,
                    false => self.allowed & !self.cheats(compiled),
                }
            }
        };
        match compiled.finishers {
            Some(finishers) if hand.len() == 1 => hand & allowed & finishers,
            _ => hand & allowed,
        }
    }

    /// The restricted cards, if the hand has any and has the suit in force too.
    #[inline(always)]
    pub fn cheats(&self, compiled: &CompiledRules) -> CardSet {
        let is_restricted = !(self.hand() & compiled.restricted).is_empty()
            && self.suit_in_force(compiled).is_some_and(|suit| self.holds(compiled, suit));
        if is_restricted { compiled.restricted } else { CardSet::EMPTY }
    }

    #[inline(always)]
    pub fn holds(&self, compiled: &CompiledRules, request: Request) -> bool {
        !(self.hand() & compiled.class(Class::Meeting(request))).is_empty()
    }

    #[inline(always)]
    pub fn suit_in_force(&self, compiled: &CompiledRules) -> Option<Request> {
        self.request
            .or(compiled.of(self.top).face.own_suit())
            .filter(|request| request.kind == RequestKind::Suit)
    }

    /// By seat: the points in its hand now, or when it was knocked out.
    #[inline(always)]
    pub fn count_points(&self, compiled: &CompiledRules) -> [u32; MAX_PLAYERS] {
        let mut points = self.points_held;
        for seat in self.ring.seats_in.iter() {
            points[seat] = compiled.points(self.hands[seat]);
        }
        points
    }

    /// How the game ended. It must be over.
    #[inline(always)]
    pub fn ending(&self, compiled: &CompiledRules) -> Ending {
        let (rules, seats_in) = (&compiled.rules, self.ring.seats_in);
        let last_left = if seats_in.len() == 1 { seats_in.iter().next() } else { None };
        let unfinished = Ending::new(None, self.turns, 0);
        if rules.play_on {
            let Self { winner, turns_to_win, points_held, .. } = *self;
            let won = Ending {
                winner,
                loser: last_left,
                points: points_held.iter().sum(),
                turns_to_win,
                points_held,
                ..unfinished
            };
            return if last_left.is_some() { won } else { unfinished };
        }
        let points_held = self.count_points(compiled);
        let winner = match self.is_blocked() && rules.blocked == Blocked::FewestPoints {
            true => alone_with_least(seats_in.iter().map(|seat| (seat, points_held[seat]))),
            false => self.winner.or(last_left),
        };
        let Some(seat) = winner else { return unfinished };
        let points = seats_in.without(seat).iter().map(|seat| points_held[seat]).sum();
        Ending { points_held, ..Ending::new(winner, self.turns, points) }
    }
}
