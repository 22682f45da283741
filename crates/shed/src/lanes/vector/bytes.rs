//! A byte for each lane.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;

/// The bytes of the widest vector that any CPU has.
pub const WIDEST_VECTOR: usize = 64;
pub const MAX_LANES: usize = 2 * WIDEST_VECTOR;

/// The first half of the lanes, and the second.
#[derive(Clone, Copy)]
pub struct Bytes<S: Simd>(pub S::u8s, pub S::u8s);

operators!(Bytes { 0, 1 }: Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor, !);

impl<S: Simd> Bytes<S> {
    pub const LANES: usize = 2 * S::u8s::LEN;

    #[inline(always)]
    pub fn all(simd: S, value: u8) -> Self {
        Self(S::u8s::splat(simd, value), S::u8s::splat(simd, value))
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }

    /// Only these bits.
    #[inline(always)]
    pub fn masked(self, bits: u8) -> Self {
        self & Self::all(self.simd(), bits)
    }

    /// The low four bits, and the high four.
    #[inline(always)]
    pub fn nibbles(self) -> (Self, Self) {
        (self.masked(15), Self(self.0 >> 4, self.1 >> 4))
    }

    #[inline(always)]
    pub(super) fn count_ones(self) -> Self {
        Self(self.0.count_ones(), self.1.count_ones())
    }

    /// The remainder, for values below twice the modulus.
    #[inline(always)]
    pub fn wrap(self, modulus: u8) -> Self {
        self.min(self - Self::all(self.simd(), modulus))
    }
}

impl<S: Simd> Index<usize> for Bytes<S> {
    type Output = u8;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u8 {
        &(if lane < S::u8s::LEN { &self.0 } else { &self.1 })[lane % S::u8s::LEN]
    }
}

impl<S: Simd> IndexMut<usize> for Bytes<S> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u8 {
        &mut (if lane < S::u8s::LEN { &mut self.0 } else { &mut self.1 })[lane % S::u8s::LEN]
    }
}
