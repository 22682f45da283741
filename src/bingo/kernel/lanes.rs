//! A byte for each of 256 games: in memory, and in vector registers.

use fearless_simd::{prelude::*, u8x32};

/// Games played at once, on every CPU, so that results do not depend on the width of its vectors.
/// The rows of 90 balls then take 23 KB, inside the first-level cache.
pub const LANES: usize = 256;
pub const WIDTH: usize = 32;
pub const VECTORS: usize = LANES / WIDTH;

#[derive(Clone, Copy, Debug, PartialEq)]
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
