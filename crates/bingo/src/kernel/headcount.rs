//! Counts, in each of 256 games, how many players have a prize.

use fearless_simd::{prelude::*, u8x32};

use super::lanes::LANES;

const PLANES: usize = 8;

/// Each bit of the counts has a vector of its own, so that adding a player to all games is a ripple of carries.
pub struct Headcount<S: Simd> {
    planes: [u8x32<S>; PLANES],
    /// Players added since the planes were emptied into the totals.
    added: u8,
    totals: [u32; LANES],
}

impl<S: Simd> Headcount<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { planes: [u8x32::splat(simd, 0); PLANES], added: 0, totals: [0; LANES] }
    }

    /// Adds one in the games whose bits are set.
    #[inline(always)]
    pub fn add(&mut self, mut games: u8x32<S>) {
        for plane in &mut self.planes {
            (*plane, games) = (*plane ^ games, *plane & games);
        }
        self.added += 1;
        if self.added == u8::MAX {
            self.empty();
        }
    }

    #[inline(always)]
    pub fn finish(mut self) -> [u32; LANES] {
        self.empty();
        self.totals
    }

    #[inline(always)]
    fn empty(&mut self) {
        for (power, plane) in self.planes.iter_mut().enumerate() {
            let bytes = plane.to_array();
            for (totals, word) in self.totals.as_chunks_mut::<32>().0.iter_mut().zip(bytes.as_chunks::<4>().0)
            {
                let word = u32::from_le_bytes(*word);
                totals.iter_mut().enumerate().for_each(|(bit, total)| *total += (word >> bit & 1) << power);
            }
            *plane ^= *plane;
        }
        self.added = 0;
    }
}
