//! What the lanes keep for the rules that most games do without.

use fearless_simd::Simd;

use super::{
    fit::MAX_SEATS,
    layout::{Layout, NO_SUIT},
    vector::{Bytes, Mask, NARROW, Set, each_lane},
};
use crate::{
    aftermath::Aftermath,
    ring::Ring,
    rules::MAX_PLAYERS,
    scoresheet::RareCounts,
    seat::{Seat, Seats},
};

/// What a lane whose task is [`ERRAND`](super::games::task::ERRAND) does. The referee then says what comes next.
pub mod errand {
    /// Picking a rival at random: to swap hands with, or to aim a card at.
    pub const SWAP: u8 = 0;
    pub const CHOOSE: u8 = 1;
    /// Tossing for whether the last card is called, and for whether the top card is challenged.
    pub const CALL: u8 = 2;
    pub const CHALLENGE: u8 = 3;
    /// From here on, errands move cards. Drawing for an effect or a fine, for having cheated, and for a roulette.
    pub const DRAW: u8 = 4;
    pub const DRAW_AS_CHEAT: u8 = 5;
    pub const DRAW_FOR_SUIT: u8 = 6;
    /// Cards leave the hand for the receiver: picked by their holder, or at random.
    pub const PART: u8 = 7;
    pub const LOSE: u8 = 8;
}

/// What is known of a top card that could be cheating. It is 0 for any other.
pub mod suspicion {
    pub const HONEST: u8 = 1;
    pub const CHEAT: u8 = 2;
    /// It was challenged, and the challenger's turn is about to go on.
    pub const PROVED_HONEST: u8 = 3;
    pub const PROVED_CHEAT: u8 = 4;
}

/// In place of a seat.
pub const NOBODY: u8 = u8::MAX;
/// The size of the hand of a seat that has left the game. It is never the smallest.
pub const OUT: u8 = u8::MAX;

pub struct Rare<S: Simd> {
    pub players_in: Bytes<S>,
    /// By seat: the nearest seats that are still in, going up in the low four bits and going down in the high four.
    pub neighbours: [Bytes<S>; MAX_SEATS],
    /// The seats that have turns to miss.
    pub missing: Set<S, NARROW>,
    /// The seat that has the next turn whatever the skips, or [`NOBODY`].
    pub sent_to: Bytes<S>,
    pub errand: Bytes<S>,
    /// For an errand that moves cards out of a hand: the seat that gets them, or the discards; and the place of that.
    pub receiver: Bytes<S>,
    pub receiving_place: Bytes<S>,
    /// Whether the turn's first card was played with no penalty or skip standing, and the step before that card.
    pub is_free: Mask<S>,
    pub step_before: Bytes<S>,
    pub open_suit: Bytes<S>,
    /// One of [`suspicion`], and the seat that played the card.
    pub suspicion: Bytes<S>,
    pub suspect: Bytes<S>,
    /// Whether a roulette card has been played, and its suit is still to be named.
    pub roulette_waits: Mask<S>,
    /// By lane. It is empty if no lane can need the referee.
    pub notes: Vec<Notes>,
}

/// What the referee knows of one lane's game. No vector instruction reads it.
#[derive(Clone)]
pub struct Notes {
    /// Its direction is brought up to date only when the referee needs it.
    pub ring: Ring,
    pub aftermath: Aftermath,
    pub counts: RareCounts,
    /// The cards that were shed with their suit, which count as played.
    pub shed_cards: u32,
    /// The turns that the ledger has taken out of the lane's counter.
    pub carried_turns: u32,
    /// With `play-on`: the first seat to leave, and the turns up to then.
    pub winner: Option<Seat>,
    pub turns_to_win: u32,
    /// By seat: the points in its hand when it was knocked out, or with `play-on` when the game was won.
    pub points_held: [u32; MAX_PLAYERS],
}

impl Notes {
    #[inline(always)]
    pub fn new(players: usize) -> Self {
        Self {
            ring: Ring::new(players),
            aftermath: Aftermath::default(),
            counts: RareCounts::default(),
            shed_cards: 0,
            carried_turns: 0,
            winner: None,
            turns_to_win: 0,
            points_held: [0; MAX_PLAYERS],
        }
    }
}

impl<S: Simd> Rare<S> {
    #[inline(always)]
    pub fn new(simd: S, layout: &Layout) -> Self {
        let (zero, no) = (Bytes::all(simd, 0), Mask::all(simd, false));
        let lanes = if layout.extras.refereed { Bytes::<S>::LANES } else { 0 };
        Self {
            players_in: Bytes::all(simd, layout.rules.players as u8),
            neighbours: [zero; MAX_SEATS],
            missing: Set::none(simd),
            sent_to: Bytes::all(simd, NOBODY),
            errand: zero,
            receiver: zero,
            receiving_place: zero,
            is_free: no,
            step_before: zero,
            open_suit: Bytes::all(simd, NO_SUIT),
            suspicion: zero,
            suspect: zero,
            roulette_waits: no,
            notes: vec![Notes::new(layout.rules.players); lanes],
        }
    }

    /// Forgets the last game of these lanes.
    #[inline(always)]
    pub fn restart(&mut self, layout: &Layout, lanes: Mask<S>) {
        let players = layout.rules.players;
        if layout.extras.leavers() {
            self.players_in.set(lanes, players as u8);
            for (seat, neighbours) in self.neighbours.iter_mut().take(players).enumerate() {
                neighbours.set(lanes, neighbours_of(seat, Seats::all(players)));
            }
        }
        self.missing = self.missing.only(!lanes);
        self.sent_to.set(lanes, NOBODY);
        self.suspicion = self.suspicion.except(lanes);
        self.roulette_waits = self.roulette_waits & !lanes;
        for lane in each_lane(lanes.bits()) {
            self.notes[lane] = Notes::new(players);
        }
    }

    /// Shows the vectors who is in one lane's ring, and who has turns to miss.
    #[inline(always)]
    pub fn show_ring(&mut self, lane: usize, players: usize) {
        let ring = &self.notes[lane].ring;
        self.players_in[lane] = ring.players_in() as u8;
        for (seat, neighbours) in self.neighbours.iter_mut().take(players).enumerate() {
            neighbours[lane] = neighbours_of(seat, ring.seats_in);
        }
        self.show_misses(lane);
    }

    #[inline(always)]
    pub fn show_misses(&mut self, lane: usize) {
        self.missing.set_lane(lane, self.notes[lane].ring.missing().0.into());
    }
}

#[inline(always)]
fn neighbours_of(seat: Seat, seats_in: Seats) -> u8 {
    (seats_in.above(seat) | seats_in.below(seat) << 4) as u8
}
