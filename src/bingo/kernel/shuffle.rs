//! Shuffles 256 games at once, by giving every ball a time.
//!
//! A time is a random byte, the *tick*, and a tie-break that orders the balls of one tick. That is the ball's
//! place in one shuffled list, scrambled by the game's *salt*, so no two balls have the same. Ticks that are
//! independent, with ties broken by a uniform order, make an exactly uniform order.
//!
//! So that all this is done in bytes, the list is cut into *pages* of 255 places. A tie goes by the salted
//! place on the page, and then by the page.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u64x4};

use super::{
    lanes::{LANES, Row, VECTORS},
    slot::Slot,
};
use crate::{
    bingo::{BALL_SLOTS, Ball},
    sim::Dice,
};

/// From the top: [`IS_BALL`], and a byte each for the tick, the salted place and the page.
pub type Time = u32;
/// A blank cell lacks it, and so comes first.
const IS_BALL: Time = 1 << 24;
const PAGE: usize = 255;

#[inline(always)]
pub fn tick_of(time: Time) -> u8 {
    (time >> 16) as u8
}

/// The order of the calls in each game.
pub struct Draw {
    pub balls: usize,
    /// The row of a blank cell stays 0: covered from the start.
    ticks: Box<[Row; BALL_SLOTS]>,
    /// By ball: its time, without a tick or a salt.
    places: [Time; BALL_SLOTS],
    /// The balls, by place.
    list: Vec<Slot>,
    salts: Row,
}

/// Times as bytes, to be compared with those of the balls on one page of the list.
pub struct Deadline {
    ticks: Row,
    ties: Row,
    /// All ones, unless the time is before any on this page.
    open: Row,
}

impl Draw {
    pub fn new(balls: usize) -> Box<Self> {
        let ticks = vec![Row([0; LANES]); BALL_SLOTS].try_into().expect("it has that length");
        Box::new(Self {
            balls,
            ticks,
            places: [0; BALL_SLOTS],
            list: vec![Slot::default(); balls],
            salts: Row([0; LANES]),
        })
    }

    pub fn shuffle(&mut self, level: Level, dice: &mut Dice) {
        dispatch!(level, simd => self.roll(simd, dice));
        let places = &mut self.places[..self.balls];
        places.iter_mut().zip(0..).for_each(|(place, number)| *place = number);
        dice.shuffle(places);
        for (place, ball) in places.iter_mut().zip(0..) {
            self.list[*place as usize] = Slot::of(ball);
            *place = IS_BALL | (*place % PAGE as Time) << 8 | (*place / PAGE as Time);
        }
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
    pub fn ticks(&self, ball: Slot) -> &Row {
        &self.ticks[ball.index()]
    }

    #[inline(always)]
    pub fn time(&self, ball: Slot, game: usize) -> Time {
        Time::from(self.ticks(ball).0[game]) << 16
            | self.places[ball.index()] ^ Time::from(self.salts.0[game]) << 8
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
        let mut calls = [0; LANES];
        for (page, balls) in self.pages() {
            let (deadline, mut on_page) = (Deadline::new(times, page), Row([0; LANES]));
            for vector in 0..VECTORS {
                let mut called = u8x32::splat(simd, 0);
                for (place, &ball) in balls.iter().enumerate() {
                    // A true comparison is −1.
                    called -=
                        self.is_called(simd, &deadline, vector, place, ball).to_vector().cast_unsigned();
                }
                on_page.store(vector, called & deadline.open.load(simd, vector));
            }
            calls.iter_mut().zip(on_page.0).for_each(|(calls, more)| *calls += u32::from(more));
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
        mut visit: impl FnMut(Slot, usize, u32),
    ) {
        for (page, balls) in self.pages() {
            let deadline = Deadline::new(times, page);
            for vector in 0..VECTORS {
                let open = !deadline.open.load(simd, vector).simd_eq(0);
                for (place, &ball) in balls.iter().enumerate() {
                    visit(
                        ball,
                        vector,
                        (self.is_called(simd, &deadline, vector, place, ball) & open).to_bitmask() as u32,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn pages(&self) -> impl Iterator<Item = (Time, &[Slot])> {
        (0..).zip(self.list.chunks(PAGE))
    }

    #[inline(always)]
    fn is_called<S: Simd>(
        &self,
        simd: S,
        deadline: &Deadline,
        vector: usize,
        place: usize,
        ball: Slot,
    ) -> fearless_simd::mask8x32<S> {
        let (own, tick) = (self.ticks(ball).load(simd, vector), deadline.ticks.load(simd, vector));
        let wins_tie =
            (self.salts.load(simd, vector) ^ place as u8).simd_le(deadline.ties.load(simd, vector));
        own.simd_le(tick) & (!own.simd_eq(tick) | wins_tie)
    }
}

impl Deadline {
    /// Taking the page off a time borrows from its tie-break just where that page loses a tie.
    #[inline(always)]
    fn new(times: &[Time; LANES], page: Time) -> Self {
        let times = times.map(|time| time.saturating_sub(page));
        Self {
            ticks: Row(times.map(tick_of)),
            ties: Row(times.map(|time| (time >> 8) as u8)),
            open: Row(times.map(|time| if time >= IS_BALL { u8::MAX } else { 0 })),
        }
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
