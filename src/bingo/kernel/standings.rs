//! The earliest win so far in each game, and how many players share it.

use std::hint::select_unpredictable;

use super::{
    lanes::{LANES, Row},
    shuffle::{Time, tick_of},
};

pub struct Standings {
    pub times: [Time; LANES],
    pub winners: [u32; LANES],
    /// The winner who was entered last. If another of their lines wins at the same time, they count only once.
    players: [u32; LANES],
}

impl Standings {
    pub fn new() -> Self {
        Self { times: [Time::MAX; LANES], winners: [0; LANES], players: [0; LANES] }
    }

    /// In each game, a player's wins must be entered one after another.
    #[inline(always)]
    pub fn enter(&mut self, game: usize, player: u32, time: Time) {
        let (best, last) = (self.times[game], self.players[game]);
        let shares = u32::from((time == best) & (player != last));
        self.winners[game] = select_unpredictable(time < best, 1, self.winners[game] + shares);
        self.players[game] = select_unpredictable(time <= best, player, last);
        self.times[game] = best.min(time);
    }

    /// The ticks by which the games are now known to be won.
    #[inline(always)]
    pub fn tighten(&self, mut bound: Row) -> Row {
        bound.0.iter_mut().zip(self.times).for_each(|(tick, time)| *tick = tick_of(time).min(*tick));
        bound
    }
}
