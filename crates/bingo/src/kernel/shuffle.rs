//! Shuffles 256 games at once, by giving every ball a time.
//!
//! A time is a random byte, the *tick*, and a tie-break that orders the balls of one tick: the ball's place in one
//! shuffled list. Ticks that are independent, with ties broken by a uniform order, make an exactly uniform order.

use fearless_simd::{Level, dispatch, mask8x64, prelude::*, u8x32, u8x64, u32x8, u64x4, u64x8};
use oddsmith_core::sim::Dice;

use super::{
    lanes::{LANES, OCTET, Row, VECTORS, load, store},
    slot::{ByBall, Lookup, Slot},
};
use crate::{BALL_SLOTS, Ball};

/// From the top: the tick, and sixteen bits for the place, from 1. The time of a blank cell is 0.
pub type Time = u32;

/// So that places can be compared and counted in bytes, the list is gone through in pages.
const PAGE: usize = 255;

#[inline(always)]
pub fn tick_of(time: Time) -> u8 {
    (time >> 16) as u8
}

/// The order of the calls in each game.
pub struct Draw {
    pub balls: usize,
    ticks: ByBall<LANES>,
    /// By ball. There is one for every slot.
    places: Box<[Time; 2 * BALL_SLOTS]>,
    /// The balls, by place.
    list: Vec<Slot>,
}

/// The time of each ball in each game.
#[derive(Clone, Copy)]
pub struct Times<'a> {
    pub ticks: Lookup<'a, LANES>,
    places: &'a [Time; 2 * BALL_SLOTS],
}

/// Times as bytes, to be compared with those of the balls on one page of the list.
struct Deadline {
    ticks: Row,
    /// How many of the page's balls come in time if they have that very tick.
    ties: Row,
}

impl Draw {
    pub fn new(balls: usize) -> Self {
        Self { balls, ticks: ByBall::new(), places: Box::new([0; _]), list: vec![Slot::default(); balls] }
    }

    pub fn shuffle(&mut self, level: Level, dice: &mut Dice) {
        dispatch!(level, simd => self.roll(simd, dice));
        self.list.iter_mut().zip(0..).for_each(|(slot, ball)| *slot = Slot::of(ball));
        dice.shuffle(&mut self.list);
        self.list.iter().zip(1..).for_each(|(ball, place)| self.places[ball.index()] = place);
    }

    #[inline(always)]
    fn roll<S: Simd>(&mut self, simd: S, dice: &mut Dice) {
        let mut dice = VectorDice::new(simd, dice);
        for row in &mut self.ticks.entries()[..self.balls] {
            for vector in 0..VECTORS {
                store(row, vector, dice.words().bitcast());
            }
        }
    }

    #[inline(always)]
    pub fn times(&self) -> Times<'_> {
        Times { ticks: self.ticks.lookup(), places: &self.places }
    }

    #[inline]
    pub fn time(&self, ball: Slot, game: usize) -> Time {
        Time::from(self.ticks.lookup().of(ball)[game]) << 16 | self.places[ball.index()]
    }

    /// The balls of one game, in the order in which they are called.
    pub fn order(&self, game: usize) -> Vec<Ball> {
        let mut order: Vec<Ball> = (0..self.balls as Ball).collect();
        order.sort_by_cached_key(|&ball| self.time(Slot::of(ball), game));
        order
    }

    /// The time of the nth call of one game, counting from 1.
    pub fn time_of_call(&self, nth: u32, game: usize) -> Time {
        let mut times: Vec<Time> = self.list.iter().map(|&ball| self.time(ball, game)).collect();
        *times.select_nth_unstable(nth as usize - 1).1
    }

    /// How many balls have been called by these times.
    pub fn calls(&self, level: Level, times: &[Time; LANES]) -> [u32; LANES] {
        dispatch!(level, simd => self.count(simd, times))
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, times: &[Time; LANES]) -> [u32; LANES] {
        let (mut calls, ticks) = ([0; LANES], self.ticks.lookup());
        for (page, balls) in self.list.chunks(PAGE).enumerate() {
            let (deadline, mut on_page) = (Deadline::new(times, page), [0; LANES]);
            for vector in 0..VECTORS {
                let (mut called, mut clock) = (u8x64::splat(simd, 0), deadline.clock(simd, vector));
                for &ball in balls {
                    // A true comparison is −1.
                    called -=
                        clock.admits_next(load(simd, ticks.of(ball), vector)).to_vector().cast_unsigned();
                }
                store(&mut on_page, vector, called);
            }
            calls.iter_mut().zip(on_page).for_each(|(calls, more)| *calls += u32::from(more));
        }
        calls
    }

    /// Tells `visit` of each ball and vector, with a bit for each of its games in which the ball has been called
    /// by these times.
    #[inline(always)]
    pub fn each_called<S: Simd>(
        &self,
        simd: S,
        times: &[Time; LANES],
        mut visit: impl FnMut(Slot, usize, u64),
    ) {
        for (page, balls) in self.list.chunks(PAGE).enumerate() {
            let deadline = Deadline::new(times, page);
            for vector in 0..VECTORS {
                let mut clock = deadline.clock(simd, vector);
                for &ball in balls {
                    visit(
                        ball,
                        vector,
                        clock.admits_next(load(simd, self.ticks.lookup().of(ball), vector)).to_bitmask(),
                    );
                }
            }
        }
    }
}

impl Times<'_> {
    /// Those of one ball in one octet of games.
    #[inline(always)]
    pub fn of<S: Simd>(self, simd: S, ball: Slot, octet: usize) -> u32x8<S> {
        let ticks = self.ticks.of(ball).as_chunks::<OCTET>().0[octet % (LANES / OCTET)];
        let ticks: u8x32<S> = u64x4::splat(simd, u64::from_le_bytes(ticks)).bitcast();
        let one_each = u8x32::simd_from(simd, std::array::from_fn(|byte| byte as u8 / 4));
        let spread: u32x8<S> = ticks.swizzle_dyn_within_blocks(one_each).bitcast();
        spread & 0xFF_0000 | self.places[ball.index()]
    }
}

impl Deadline {
    #[inline(always)]
    fn new(times: &[Time; LANES], page: usize) -> Self {
        let mut deadline = Self { ticks: [0; LANES], ties: [0; LANES] };
        for (game, &time) in times.iter().enumerate() {
            deadline.ticks[game] = tick_of(time);
            deadline.ties[game] = (time as u16).saturating_sub((page * PAGE) as u16).min(PAGE as u16) as u8;
        }
        deadline
    }

    #[inline(always)]
    fn clock<S: Simd>(&self, simd: S, vector: usize) -> Clock<S> {
        Clock { tick: load(simd, &self.ticks, vector), ties: load(simd, &self.ties, vector) }
    }
}

/// One vector of a deadline, as it goes down its page.
struct Clock<S: Simd> {
    tick: u8x64<S>,
    ties: u8x64<S>,
}

impl<S: Simd> Clock<S> {
    /// Whether the page's next ball, which has these ticks, comes in time.
    #[inline(always)]
    fn admits_next(&mut self, own: u8x64<S>) -> mask8x64<S> {
        let loses_tie = own.simd_eq(self.tick) & self.ties.simd_eq(0);
        self.ties = self.ties.saturating_sub(1);
        own.simd_le(self.tick) & !loses_tie
    }
}

/// Eight xoshiro256++ generators, side by side.
pub struct VectorDice<S: Simd>([u64x8<S>; 4]);

impl<S: Simd> VectorDice<S> {
    #[inline(always)]
    pub fn new(simd: S, dice: &mut Dice) -> Self {
        let mut state = [u64x8::splat(simd, 0); 4];
        for words in &mut state {
            *words = std::array::from_fn(|_| dice.word()).simd_into(simd);
        }
        Self(state)
    }

    #[inline(always)]
    pub fn words(&mut self) -> u64x8<S> {
        let [a, b, c, d] = self.0;
        let (sum, c, d) = (a + d, c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ b << 17, d << 45 | d >> 19];
        (sum << 23 | sum >> 41) + a
    }
}
