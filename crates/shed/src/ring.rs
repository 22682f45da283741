//! Who is still in the game, and whose turn comes next.

use crate::{
    event::{Event, Observer},
    rules::MAX_PLAYERS,
    seat::{Seat, Seats},
};

/// The seats round the table, as the state and the lanes follow them.
#[derive(Clone, Debug, PartialEq)]
pub struct Ring {
    pub seats_in: Seats,
    pub is_reversed: bool,
    /// The seats that have turns to miss, and by seat how many.
    missing: Seats,
    misses: [u32; MAX_PLAYERS],
}

impl Ring {
    #[inline(always)]
    pub fn new(players: usize) -> Self {
        Self {
            seats_in: Seats::all(players),
            is_reversed: false,
            missing: Seats::NONE,
            misses: [0; MAX_PLAYERS],
        }
    }

    #[inline(always)]
    pub fn has(&self, seat: Seat) -> bool {
        self.seats_in.has(seat)
    }

    #[inline(always)]
    pub fn players_in(&self) -> usize {
        self.seats_in.len()
    }

    /// The first of some seats that follows `seat` in the order of play. There must be one.
    #[inline(always)]
    pub fn first_after(&self, seat: Seat, among: Seats) -> Seat {
        if self.is_reversed { among.below(seat) } else { among.above(seat) }
    }

    #[inline(always)]
    pub fn after(&self, seat: Seat) -> Seat {
        self.first_after(seat, self.seats_in)
    }

    #[inline(always)]
    pub fn before(&self, seat: Seat) -> Seat {
        if self.is_reversed { self.seats_in.above(seat) } else { self.seats_in.below(seat) }
    }

    #[inline(always)]
    pub fn missing(&self) -> Seats {
        self.missing
    }

    pub fn turns_to_miss(&self, seat: Seat) -> u32 {
        self.misses[seat]
    }

    pub fn add_misses(&mut self, seat: Seat, turns: u32) {
        self.misses[seat] += turns;
        if turns > 0 {
            self.missing = self.missing.with(seat);
        }
    }

    pub fn remove(&mut self, seat: Seat) {
        self.seats_in = self.seats_in.without(seat);
        self.missing = self.missing.without(seat);
        self.misses[seat] = 0;
    }

    /// The seat that moves after `seat`, when `skips` seats are passed over.
    #[inline(always)]
    pub fn move_on(&mut self, seat: Seat, skips: u32, observer: &mut impl Observer) -> Seat {
        let mut seat = self.move_by_one(seat, observer);
        for _ in 0..skips {
            observer.see(Event::Skipped(seat));
            seat = self.move_by_one(seat, observer);
        }
        seat
    }

    /// Passes over each player who has turns to miss, which uses one of them up.
    #[inline(always)]
    fn move_by_one(&mut self, seat: Seat, observer: &mut impl Observer) -> Seat {
        let mut seat = self.after(seat);
        while self.missing.has(seat) {
            self.misses[seat] -= 1;
            if self.misses[seat] == 0 {
                self.missing = self.missing.without(seat);
            }
            observer.see(Event::MissedTurn(seat));
            seat = self.after(seat);
        }
        seat
    }

    /// Gives each seat's hand to the next seat in the order of play.
    pub fn rotate<Hand: Copy>(&self, hands: &mut [Hand]) {
        let mut seat = self.after(0);
        let mut passed_on = hands[seat];
        for _ in 0..self.players_in() {
            seat = self.after(seat);
            passed_on = std::mem::replace(&mut hands[seat], passed_on);
        }
    }
}
