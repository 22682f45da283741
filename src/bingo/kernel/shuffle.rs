//! Shuffles 256 games at once, by giving every ball a time.
//!
//! A time is a random byte, the *tick*, and a second byte that orders the balls of one tick. That byte
//! is the ball's place in one shuffled list, scrambled by the game's *salt*, so no two balls have the
//! same. Ticks that are independent, with ties broken by a uniform order, make an exactly uniform order.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u64x4};

use super::lanes::{LANES, Row, VECTORS};
use crate::{bingo::Ball, sim::Dice};

/// The tick in bits 8 to 15, and the tie-break below it. A blank cell lacks [`IS_BALL`], and so comes first.
pub type Time = u32;
const IS_BALL: Time = 1 << 16;

/// The order of the calls in each game. Any byte indexes its tables without a check.
pub struct Draw {
    pub balls: usize,
    /// The row of a blank cell stays 0: covered from the start.
    ticks: [Row; 256],
    places: [Time; 256],
    salts: Row,
}

impl Draw {
    pub fn new(balls: usize) -> Box<Self> {
        Box::new(Self { balls, ticks: [Row([0; LANES]); 256], places: [0; 256], salts: Row([0; LANES]) })
    }

    pub fn shuffle(&mut self, level: Level, dice: &mut Dice) {
        dispatch!(level, simd => self.roll(simd, dice));
        let places = &mut self.places[..self.balls];
        places.iter_mut().zip(IS_BALL..).for_each(|(place, number)| *place = number);
        dice.shuffle(places);
    }

    #[inline(always)]
    fn roll<S: Simd>(&mut self, simd: S, dice: &mut Dice) {
        let mut dice = VectorDice::new(simd, dice);
        dice.fill(&mut self.salts);
        for row in &mut self.ticks[..self.balls] {
            dice.fill(row);
        }
    }

    #[inline(always)]
    pub fn ticks(&self, ball: Ball) -> &Row {
        &self.ticks[usize::from(ball)]
    }

    #[inline(always)]
    pub fn time(&self, ball: Ball, game: usize) -> Time {
        Time::from(self.ticks(ball).0[game]) << 8
            | self.places[usize::from(ball)] ^ Time::from(self.salts.0[game])
    }

    /// How many balls have been called by these times.
    pub fn rounds(&self, level: Level, times: &[Time; LANES]) -> Row {
        dispatch!(level, simd => self.count(simd, times))
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S, times: &[Time; LANES]) -> Row {
        let (ticks, ties) = (Row(times.map(|time| (time >> 8) as u8)), Row(times.map(|time| time as u8)));
        let mut rounds = Row([0; LANES]);
        for vector in 0..VECTORS {
            let (tick, tie, salt) =
                (ticks.load(simd, vector), ties.load(simd, vector), self.salts.load(simd, vector));
            let mut called = u8x32::splat(simd, 0);
            for (row, &place) in self.ticks[..self.balls].iter().zip(&self.places) {
                let own = row.load(simd, vector);
                let is_called = own.simd_le(tick) & (!own.simd_eq(tick) | (salt ^ place as u8).simd_le(tie));
                // A true comparison is −1.
                called -= is_called.to_vector().cast_unsigned();
            }
            rounds.store(vector, called);
        }
        rounds
    }
}

/// Four xoshiro256++ generators, side by side.
pub(super) struct VectorDice<S: Simd>([u64x4<S>; 4]);

impl<S: Simd> VectorDice<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, dice: &mut Dice) -> Self {
        let mut state = [u64x4::splat(simd, 0); 4];
        for words in &mut state {
            *words = [dice.word(), dice.word(), dice.word(), dice.word()].simd_into(simd);
        }
        Self(state)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> u64x4<S> {
        let [a, b, c, d] = self.0;
        let (sum, c, d) = (a + d, c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ b << 17, d << 45 | d >> 19];
        (sum << 23 | sum >> 41) + a
    }

    #[inline(always)]
    fn fill(&mut self, row: &mut Row) {
        for vector in 0..VECTORS {
            let bytes: u8x32<S> = self.next().bitcast();
            row.store(vector, bytes);
        }
    }
}
