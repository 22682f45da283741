//! A byte for each of 256 games: in memory, and in vector registers.

use fearless_simd::{prelude::*, u8x32};

use crate::bingo::Ball;

/// Games played at once, on every CPU, so that results do not depend on the width of its vectors.
/// The rounds of 90 balls then take 23 KB, inside the first-level cache.
pub const LANES: usize = 256;
pub const WIDTH: usize = 32;
pub const VECTORS: usize = LANES / WIDTH;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [u8; LANES]);

impl Row {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, vector: usize) -> u8x32<S> {
        u8x32::from_slice(simd, &self.0[vector * WIDTH..][..WIDTH])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: usize, bytes: u8x32<S>) {
        bytes.store_slice(&mut self.0[vector * WIDTH..][..WIDTH]);
    }
}

/// The round in which each ball is called, in each game. Any byte indexes it without a check, and
/// the row of a blank cell stays 0: covered from the start.
pub struct Table([Row; 256]);

impl Table {
    pub fn new() -> Box<Self> {
        Box::new(Self([Row([0; LANES]); 256]))
    }

    #[inline(always)]
    pub fn row(&self, ball: Ball) -> &Row {
        &self.0[usize::from(ball)]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, ball: Ball) -> &mut Row {
        &mut self.0[usize::from(ball)]
    }
}

/// A round for each game, in registers.
pub type Lanes<S> = [u8x32<S>; VECTORS];

/// Builds [`Lanes`] vector by vector. A closure would not inherit the instructions chosen at run time.
macro_rules! lanes {
    (|$vector:ident| $bytes:expr) => {
        lanes!(@ $vector, $bytes, 0 1 2 3 4 5 6 7)
    };
    (@ $vector:ident, $bytes:expr, $($index:literal)*) => {
        [$({ let $vector: usize = $index; $bytes }),*]
    };
}

pub(super) use lanes;
