//! The three types that the kernel is written in: a byte, a yes or no, and a small set, for each lane.
//!
//! Each is as wide as the CPU's vectors. Arithmetic wraps.

use std::ops::{Add, BitAnd, BitOr, BitXor, Index, IndexMut, Not, Sub};

use fearless_simd::{Bytes as _, prelude::*};

/// The most lanes that any CPU has.
pub const MAX_LANES: usize = 64;

#[derive(Clone, Copy)]
pub struct Bytes<S: Simd>(pub S::u8s);

#[derive(Clone, Copy)]
pub struct Mask<S: Simd>(S::mask8s);

/// A set of numbers below 16: of kinds of card, suits or ranks.
#[derive(Clone, Copy)]
pub struct Set<S: Simd> {
    low: Bytes<S>,
    high: Bytes<S>,
}

/// Sixteen bytes, to be looked up in one instruction. They are repeated to fill any vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Table([u8; MAX_LANES]);

/// Sixteen sets.
#[derive(Clone, Copy)]
pub struct SetTable([Table; 2]);

/// One set for every lane, written out so that a vector loads it.
#[derive(Clone, Copy)]
pub struct FixedSet(SetTable);

impl<S: Simd> Bytes<S> {
    pub const LANES: usize = S::u8s::LEN;

    #[inline(always)]
    pub fn all(simd: S, value: u8) -> Self {
        Self(S::u8s::splat(simd, value))
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn is(self, value: u8) -> Mask<S> {
        Mask(self.0.simd_eq(value))
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Mask<S> {
        Mask(self.0.simd_eq(other.0))
    }

    #[inline(always)]
    pub fn at_most(self, value: u8) -> Mask<S> {
        Mask(self.0.simd_le(value))
    }

    #[inline(always)]
    pub fn exceeds(self, other: Self) -> Mask<S> {
        Mask(self.0.simd_gt(other.0))
    }

    #[inline(always)]
    pub fn has_bit(self, bit: u8) -> Mask<S> {
        Self(self.0 & bit).is(bit)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    /// Zero in the other lanes.
    #[inline(always)]
    pub fn only(self, lanes: Mask<S>) -> Self {
        self & lanes.ones()
    }

    /// Zero in these lanes.
    #[inline(always)]
    pub fn except(self, lanes: Mask<S>) -> Self {
        self & !lanes.ones()
    }

    /// One more in these lanes.
    #[inline(always)]
    pub fn plus(self, lanes: Mask<S>) -> Self {
        self - lanes.ones()
    }

    /// One less in these lanes.
    #[inline(always)]
    pub fn minus(self, lanes: Mask<S>) -> Self {
        self + lanes.ones()
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<S>, value: u8) {
        *self = lanes.pick(Self::all(self.simd(), value), *self);
    }

    /// The remainder, for values below twice the modulus.
    #[inline(always)]
    pub fn wrap(self, modulus: u8) -> Self {
        self.min(self - Self::all(self.simd(), modulus))
    }

    /// The place of the nth bit, counting both from 0.
    #[inline(always)]
    fn nth_bit(self, n: Self) -> Self {
        /// The places of a nibble's bits, two bits each.
        static PLACES: Table = Table::of([0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228]);
        static NTH_FIELD: Table = Table::of([3, 12, 48, 192, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        static EITHER_FIELD: Table = Table::of([0, 1, 2, 3, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0]);
        static BITS: Table = Table::of([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        let (low, high) = (Self(self.0 & 15), Self(self.0 >> 4));
        let (n, is_high) = n.skip(BITS.get(low));
        let field = PLACES.get(is_high.pick(high, low)) & NTH_FIELD.get(Self(n.0 & 3));
        EITHER_FIELD.get(Self((field.0 | field.0 >> 4) & 15)) | Self::all(self.simd(), 4).only(is_high)
    }

    /// Where the nth item lies beyond the first `count`: its place among the rest, and those lanes.
    #[inline(always)]
    fn skip(self, count: Self) -> (Self, Mask<S>) {
        // A difference that wraps round is larger than the number that it was taken from.
        let rest = self.min(self - count);
        (rest, rest.equals(self - count))
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn all(simd: S, value: bool) -> Self {
        Self(S::mask8s::splat(simd, value))
    }

    #[inline(always)]
    pub fn from_bits(simd: S, bits: u64) -> Self {
        Self(S::mask8s::from_bitmask(simd, bits))
    }

    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.to_bitmask()
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any_true()
    }

    /// These lanes if a rule is in force, and otherwise none.
    #[inline(always)]
    pub fn when(self, rule: bool) -> Self {
        self & Self::all(self.0.token(), rule)
    }

    #[inline(always)]
    pub fn pick(self, yes: Bytes<S>, no: Bytes<S>) -> Bytes<S> {
        Bytes(self.0.select(yes.0, no.0))
    }

    #[inline(always)]
    pub fn pick_set(self, yes: Set<S>, no: Set<S>) -> Set<S> {
        Set { low: self.pick(yes.low, no.low), high: self.pick(yes.high, no.high) }
    }

    /// 255 in these lanes, and 0 in the others.
    #[inline(always)]
    fn ones(self) -> Bytes<S> {
        Bytes(self.0.to_vector().bitcast())
    }
}

/// The numbers of the lanes whose bits are set.
#[inline(always)]
pub fn each_lane(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

impl<S: Simd> Set<S> {
    #[inline(always)]
    pub fn all(simd: S, members: u16) -> Self {
        let [low, high] = members.to_le_bytes();
        Self { low: Bytes::all(simd, low), high: Bytes::all(simd, high) }
    }

    /// The set of one member.
    #[inline(always)]
    pub fn of(member: Bytes<S>) -> Self {
        static SINGLES: SetTable = SetTable([
            Table::of([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]),
            Table::of([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]),
        ]);
        SINGLES.get(member)
    }

    #[inline(always)]
    pub fn is_empty(self) -> Mask<S> {
        (self.low | self.high).is(0)
    }

    #[inline(always)]
    pub fn len(self) -> Bytes<S> {
        Bytes(self.low.0.count_ones() + self.high.0.count_ones())
    }

    /// The nth member, counting from 0. Where there is none, it is some number below 16.
    #[inline(always)]
    pub fn nth(self, n: Bytes<S>) -> Bytes<S> {
        let (n, is_high) = n.skip(Bytes(self.low.0.count_ones()));
        is_high.pick(self.high, self.low).nth_bit(n) | Bytes::all(n.simd(), 8).only(is_high)
    }

    /// The set of its least member.
    #[inline(always)]
    pub fn least(self) -> Self {
        let zero = Bytes::all(self.low.simd(), 0);
        Self {
            low: self.low & (zero - self.low),
            high: (self.high & (zero - self.high)).only(self.low.is(0)),
        }
    }

    /// Empty in the other lanes.
    #[inline(always)]
    pub fn only(self, lanes: Mask<S>) -> Self {
        Self { low: self.low.only(lanes), high: self.high.only(lanes) }
    }

    /// The complement in these lanes.
    #[inline(always)]
    pub fn flip(self, lanes: Mask<S>) -> Self {
        Self { low: self.low ^ lanes.ones(), high: self.high ^ lanes.ones() }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u16 {
        u16::from_le_bytes([self.low[lane], self.high[lane]])
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, members: u16) {
        [self.low[lane], self.high[lane]] = members.to_le_bytes();
    }
}

impl Table {
    const fn of(entries: [u8; 16]) -> Self {
        let (mut bytes, mut place) = ([0; MAX_LANES], 0);
        while place < MAX_LANES {
            bytes[place] = entries[place % 16];
            place += 1;
        }
        Self(bytes)
    }

    pub fn new(entry: impl Fn(usize) -> u8) -> Self {
        Self::of(std::array::from_fn(entry))
    }

    /// Every index must be below 16.
    #[inline(always)]
    pub fn get<S: Simd>(&self, index: Bytes<S>) -> Bytes<S> {
        debug_assert!(index.0.simd_le(15).all_true());
        Bytes(self.load(index.simd()).0.swizzle_dyn_within_blocks(index.0))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Bytes<S> {
        Bytes(S::u8s::from_slice(simd, &self.0[..S::u8s::LEN]))
    }
}

impl SetTable {
    pub fn new(entry: impl Fn(usize) -> u16) -> Self {
        let entries: [u16; 16] = std::array::from_fn(entry);
        Self([0, 1].map(|half| Table::new(|index| entries[index].to_le_bytes()[half])))
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, index: Bytes<S>) -> Set<S> {
        Set { low: self.0[0].get(index), high: self.0[1].get(index) }
    }
}

impl FixedSet {
    pub fn new(members: u16) -> Self {
        Self(SetTable::new(|_| members))
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Set<S> {
        Set { low: self.0.0[0].load(simd), high: self.0.0[1].load(simd) }
    }
}

impl<S: Simd> Index<usize> for Bytes<S> {
    type Output = u8;

    #[inline(always)]
    fn index(&self, lane: usize) -> &u8 {
        &self.0[lane % Self::LANES]
    }
}

impl<S: Simd> IndexMut<usize> for Bytes<S> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u8 {
        &mut self.0[lane % Self::LANES]
    }
}

/// Implements operators field by field.
macro_rules! operators {
    ($type:ident { $($field:tt),+ }: !) => {
        impl<S: Simd> Not for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self { $($field: !self.$field),+ }
            }
        }
    };
    ($type:ident { $($field:tt),+ }: $operator:ident $method:ident, $($rest:tt)+) => {
        impl<S: Simd> $operator for $type<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { $($field: self.$field.$method(other.$field)),+ }
            }
        }
        operators!($type { $($field),+ }: $($rest)+);
    };
}

operators!(Bytes { 0 }: Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor, !);
operators!(Mask { 0 }: BitAnd bitand, BitOr bitor, !);
operators!(Set { low, high }: BitAnd bitand, BitOr bitor, BitXor bitxor, !);

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn every_member_of_every_set_is_found_in_its_place() {
        dispatch!(Level::new(), simd => for members in 1..=u16::MAX {
            let mut places = Bytes::all(simd, 0);
            (0..16).for_each(|lane| places[lane] = lane as u8);
            let set = Set::all(simd, members);
            let (found, list) = (set.nth(places), Vec::from_iter(each_lane(members.into())));
            assert!(list.iter().enumerate().all(|(n, &member)| usize::from(found[n]) == member));
            assert_eq!((usize::from(set.len()[0]), set.least().lane(0)), (list.len(), 1 << list[0]));
        });
    }
}
