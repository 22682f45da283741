//! A byte for each of 256 games: in memory, and in vector registers.

use fearless_simd::{prelude::*, u8x64};

/// Games played at once, on every CPU, so that results do not depend on the width of its vectors.
/// The rows of 90 balls then take 23 KB, inside the first-level cache.
pub const LANES: usize = 256;
/// That of the widest vectors. A CPU with narrower ones takes each in parts.
pub const WIDTH: usize = 64;
pub const VECTORS: usize = LANES / WIDTH;
/// Exact times take four bytes, and are worked out for so many games at once: an *octet*.
pub const OCTET: usize = 8;

pub type Row = [u8; LANES];

#[inline(always)]
pub fn load<S: Simd>(simd: S, row: &Row, vector: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &row[vector * WIDTH..][..WIDTH])
}

#[inline(always)]
pub fn store<S: Simd>(row: &mut Row, vector: usize, bytes: u8x64<S>) {
    bytes.store_slice(&mut row[vector * WIDTH..][..WIDTH]);
}
