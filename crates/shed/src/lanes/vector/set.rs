//! A small set for each lane.

use fearless_simd::Simd;

use super::{bytes::Bytes, mask::Mask, table::Table};

/// A set of numbers below 16: of kinds of card, suits or ranks.
#[derive(Clone, Copy)]
pub struct Set<S: Simd> {
    pub(super) low: Bytes<S>,
    pub(super) high: Bytes<S>,
}

operators!(Set { low, high }: BitAnd bitand, BitOr bitor, BitXor bitxor, !);

impl<S: Simd> Set<S> {
    #[inline(always)]
    pub fn all(simd: S, members: u16) -> Self {
        let [low, high] = members.to_le_bytes();
        Self { low: Bytes::all(simd, low), high: Bytes::all(simd, high) }
    }

    /// The set of one member.
    #[inline(always)]
    pub fn of(member: Bytes<S>) -> Self {
        static LOW: Table = Table::of([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
        static HIGH: Table = Table::of([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        Self { low: LOW.get(member), high: HIGH.get(member) }
    }

    #[inline(always)]
    pub fn is_empty(self) -> Mask<S> {
        (self.low | self.high).is(0)
    }

    #[inline(always)]
    pub fn len(self) -> Bytes<S> {
        self.low.count_ones() + self.high.count_ones()
    }

    /// The nth member, counting from 0. Where there is none, it is some number below 16.
    #[inline(always)]
    pub fn nth(self, n: Bytes<S>) -> Bytes<S> {
        let (n, is_high) = skip(n, self.low.count_ones());
        nth_bit(is_high.pick(self.high, self.low), n) | Bytes::all(n.simd(), 8).only(is_high)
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
        Self { low: self.low ^ lanes.0, high: self.high ^ lanes.0 }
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

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn pick_set(self, yes: Set<S>, no: Set<S>) -> Set<S> {
        Set { low: self.pick(yes.low, no.low), high: self.pick(yes.high, no.high) }
    }
}

/// Sixteen sets.
#[derive(Clone, Copy)]
pub struct SetTable([Table; 2]);

/// One set for every lane, written out so that a vector loads it.
#[derive(Clone, Copy)]
pub struct FixedSet(SetTable);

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

/// The place of the nth bit, counting both from 0.
#[inline(always)]
fn nth_bit<S: Simd>(bits: Bytes<S>, n: Bytes<S>) -> Bytes<S> {
    /// The places of a nibble's bits, two bits each.
    static PLACES: Table = Table::of([0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228]);
    static NTH_FIELD: Table = Table::of([3, 12, 48, 192, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    static EITHER_FIELD: Table = Table::of([0, 1, 2, 3, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0]);
    static BITS: Table = Table::of([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
    let (low, high) = bits.nibbles();
    let (n, is_high) = skip(n, BITS.get(low));
    let (early, late) = (PLACES.get(is_high.pick(high, low)) & NTH_FIELD.get(n.masked(3))).nibbles();
    EITHER_FIELD.get(early | late) | Bytes::all(n.simd(), 4).only(is_high)
}

/// Where the nth item lies beyond the first `count`: its place among the rest, and those lanes.
#[inline(always)]
fn skip<S: Simd>(n: Bytes<S>, count: Bytes<S>) -> (Bytes<S>, Mask<S>) {
    // A difference that wraps round is larger than the number that it was taken from.
    let rest = n.min(n - count);
    (rest, rest.equals(n - count))
}
