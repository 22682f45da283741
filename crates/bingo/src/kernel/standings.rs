//! The earliest win so far in each game, and how many players share it.

use fearless_simd::{prelude::*, u32x8};

use super::{
    lanes::{LANES, OCTET, Row},
    shuffle::{Time, tick_of},
};

/// Takes what the sieve finds.
pub trait Scoreboard {
    /// Enters when a card has the prize in each game of an octet. A player's cards must come one after another.
    fn enter<S: Simd>(&mut self, simd: S, octet: usize, card: usize, player: u32, time: u32x8<S>);
}

#[repr(align(64))]
pub struct Standings {
    pub times: [Time; LANES],
    pub winners: [u32; LANES],
    /// The winner who was entered last. If another of their lines wins at the same time, they count only once.
    players: [u32; LANES],
}

impl Standings {
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self { times: [Time::MAX; LANES], winners: [0; LANES], players: [0; LANES] }
    }

    /// The ticks by which the games are now known to be won.
    #[inline(always)]
    pub fn tighten(&self, bound: &mut Row) {
        bound.iter_mut().zip(&self.times).for_each(|(tick, &time)| *tick = tick_of(time).min(*tick));
    }
}

impl Scoreboard for Standings {
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, octet: usize, _: usize, player: u32, time: u32x8<S>) {
        let first = octet * OCTET % LANES;
        let (times, winners, players) = (
            &mut self.times[first..][..OCTET],
            &mut self.winners[first..][..OCTET],
            &mut self.players[first..][..OCTET],
        );
        let (best, last) = (u32x8::from_slice(simd, times), u32x8::from_slice(simd, players));
        let earliest = best.min(time);
        let (wins, stands) = (time.simd_eq(earliest), best.simd_eq(earliest));
        let is_new = wins & !(stands & last.simd_eq(player));
        let earlier = stands.select(u32x8::from_slice(simd, winners), u32x8::splat(simd, 0));
        is_new.select(earlier + 1, earlier).store_slice(winners);
        wins.select(u32x8::splat(simd, player), last).store_slice(players);
        earliest.store_slice(times);
    }
}
