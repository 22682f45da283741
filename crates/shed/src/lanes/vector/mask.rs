//! A yes or no for each lane.

use fearless_simd::{Bytes as _, prelude::*};

use super::bytes::Bytes;

/// 255 for yes, and 0 for no. AVX-512 has registers for masks, but too few for a step.
#[derive(Clone, Copy)]
pub struct Mask<S: Simd>(pub(super) Bytes<S>);

operators!(Mask { 0 }: BitAnd bitand, BitOr bitor, !);

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub(super) fn new(first: S::mask8s, second: S::mask8s) -> Self {
        Self(Bytes(first.to_vector().bitcast(), second.to_vector().bitcast()))
    }

    #[inline(always)]
    pub fn all(simd: S, value: bool) -> Self {
        Self(Bytes::all(simd, if value { u8::MAX } else { 0 }))
    }

    #[inline(always)]
    pub fn from_bits(simd: S, bits: u128) -> Self {
        let (first, second) = (bits as u64, (bits >> S::u8s::LEN) as u64);
        Self::new(S::mask8s::from_bitmask(simd, first), S::mask8s::from_bitmask(simd, second))
    }

    #[inline(always)]
    pub fn bits(self) -> u128 {
        let Bytes(first, second) = self.0;
        u128::from(top_bits::<S>(first)) | u128::from(top_bits::<S>(second)) << S::u8s::LEN
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let Bytes(first, second) = self.0;
        top_bits::<S>(first | second) != 0
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, value: bool) {
        self.0[lane] = if value { u8::MAX } else { 0 };
    }

    /// These lanes if a rule is in force, and otherwise none.
    #[inline(always)]
    pub fn when(self, rule: bool) -> Self {
        self & Self::all(self.0.simd(), rule)
    }

    #[inline(always)]
    pub fn pick(self, yes: Bytes<S>, no: Bytes<S>) -> Bytes<S> {
        yes.only(self) | no.except(self)
    }
}

/// Comparing bytes, and changing them in some lanes only.
impl<S: Simd> Bytes<S> {
    #[inline(always)]
    pub fn is(self, value: u8) -> Mask<S> {
        self.equals(Self::all(self.simd(), value))
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask<S> {
        Mask::new(self.0.simd_eq(other.0), self.1.simd_eq(other.1))
    }

    #[inline(always)]
    pub fn at_most(self, value: u8) -> Mask<S> {
        Mask::new(self.0.simd_le(value), self.1.simd_le(value))
    }

    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<S> {
        Mask::new(self.0.simd_gt(other.0), self.1.simd_gt(other.1))
    }

    #[inline(always)]
    pub fn has_bit(self, bit: u8) -> Mask<S> {
        self.masked(bit).is(bit)
    }

    /// Zero in the other lanes.
    #[inline(always)]
    pub fn only(self, lanes: Mask<S>) -> Self {
        self & lanes.0
    }

    /// Zero in these lanes.
    #[inline(always)]
    pub fn except(self, lanes: Mask<S>) -> Self {
        self & !lanes.0
    }

    /// One more in these lanes.
    #[inline(always)]
    pub fn plus(self, lanes: Mask<S>) -> Self {
        self - lanes.0
    }

    /// One less in these lanes.
    #[inline(always)]
    pub fn minus(self, lanes: Mask<S>) -> Self {
        self + lanes.0
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<S>, value: u8) {
        *self = lanes.pick(Self::all(self.simd(), value), *self);
    }
}

#[inline(always)]
fn top_bits<S: Simd>(bytes: S::u8s) -> u64 {
    bytes.bitcast::<S::i8s>().simd_lt(0).to_bitmask()
}

/// The numbers of the lanes whose bits are set.
#[inline(always)]
pub fn each_lane(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}
