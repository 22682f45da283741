//! A small set for each lane.

use fearless_simd::Simd;

use super::{
    bytes::Bytes,
    kind::{Kind, KindTable},
    mask::Mask,
    table::Table,
};

/// The bytes of a set that serve most decks, and those that serve decks of more than 16 kinds.
pub const NARROW: usize = 2;
pub const WIDE: usize = 3;

/// A set of `W` bytes: of kinds of card, suits, ranks or seats.
#[derive(Clone, Copy)]
pub struct Set<S: Simd, const W: usize>([Bytes<S>; W]);

/// A set like `$set`, with each byte worked out by an expression. A closure might not be inlined.
macro_rules! each_byte {
    ($set:expr, $byte:ident => $value:expr) => {{
        let mut set = $set;
        for $byte in 0..W {
            set.0[$byte] = $value;
        }
        set
    }};
}

macro_rules! set_operators {
    ($($operator:ident $method:ident),+) => {$(
        impl<S: Simd, const W: usize> std::ops::$operator for Set<S, W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                each_byte!(self, byte => self.0[byte].$method(other.0[byte]))
            }
        }
    )+};
}

set_operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<S: Simd, const W: usize> std::ops::Not for Set<S, W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        each_byte!(self, byte => !self.0[byte])
    }
}

static IN_FIRST_BYTE: Table = Table::of([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
static IN_SECOND_BYTE: Table = Table::of([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);

impl<S: Simd, const W: usize> Set<S, W> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self([Bytes::all(simd, 0); W])
    }

    #[inline(always)]
    pub fn every(simd: S) -> Self {
        !Self::none(simd)
    }

    /// The set of one member, which must be below 16.
    #[inline(always)]
    pub fn of(member: Bytes<S>) -> Self {
        let mut set = Self::none(member.simd());
        (set.0[0], set.0[1]) = (IN_FIRST_BYTE.get(member), IN_SECOND_BYTE.get(member));
        set
    }

    #[inline(always)]
    pub fn of_kind(kind: Kind<S, W>) -> Self {
        if W == NARROW {
            return Self::of(kind.0);
        }
        let (index, is_late) = kind.split();
        let early = Self::of(index);
        let mut set = early.only(!is_late);
        set.0[W - 1] = early.0[0].only(is_late);
        set
    }

    #[inline(always)]
    pub fn is_empty(self) -> Mask<S> {
        let mut any = self.0[0];
        for byte in 1..W {
            any = any | self.0[byte];
        }
        any.is(0)
    }

    /// The lanes in which the two sets share a member.
    #[inline(always)]
    pub fn meets(self, other: Self) -> Mask<S> {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> Bytes<S> {
        let mut count = self.0[0].count_ones();
        for byte in 1..W {
            count = count + self.0[byte].count_ones();
        }
        count
    }

    /// The nth member, counting from 0. Where there is none, it is some number that the set could hold.
    #[inline(always)]
    pub fn nth(self, mut n: Bytes<S>) -> Bytes<S> {
        let simd = n.simd();
        let (mut bits, mut first) = (self.0[0], Bytes::all(simd, 0));
        for byte in 1..W {
            let is_later;
            (n, is_later) = skip(n, bits.count_ones());
            bits = is_later.pick(self.0[byte], bits);
            first = first + Bytes::all(simd, 8).only(is_later);
        }
        nth_bit(bits, n) | first
    }

    /// The set of its least member.
    #[inline(always)]
    pub fn least(mut self) -> Self {
        let zero = Bytes::all(self.0[0].simd(), 0);
        let mut earlier = zero;
        for bits in &mut self.0 {
            (*bits, earlier) = ((*bits & (zero - *bits)).only(earlier.is(0)), earlier | *bits);
        }
        self
    }

    /// Empty in the other lanes.
    #[inline(always)]
    pub fn only(self, lanes: Mask<S>) -> Self {
        each_byte!(self, byte => self.0[byte].only(lanes))
    }

    /// The complement in these lanes.
    #[inline(always)]
    pub fn flip(self, lanes: Mask<S>) -> Self {
        each_byte!(self, byte => self.0[byte] ^ lanes.0)
    }

    /// The members that are `wanted`; or where there are none, all.
    #[inline(always)]
    pub fn preferring(self, wanted: Self) -> Self {
        (self & wanted).is_empty().pick_set(self, self & wanted)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> u32 {
        (0..W).fold(0, |members, byte| members | u32::from(self.0[byte][lane]) << (8 * byte))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, lane: usize, members: u32) {
        for byte in 0..W {
            self.0[byte][lane] = members.to_le_bytes()[byte];
        }
    }
}

impl<S: Simd> Mask<S> {
    #[inline(always)]
    pub fn pick_set<const W: usize>(self, yes: Set<S, W>, no: Set<S, W>) -> Set<S, W> {
        each_byte!(no, byte => self.pick(yes.0[byte], no.0[byte]))
    }
}

/// Sixteen sets.
#[derive(Clone, Copy)]
pub struct SetTable([Table; WIDE]);

/// A set for each kind of card.
#[derive(Clone, Copy)]
pub struct KindSets([KindTable; WIDE]);

/// One set for every lane, written out so that a vector loads it.
#[derive(Clone, Copy)]
pub struct FixedSet {
    tables: SetTable,
    pub members: u32,
}

impl SetTable {
    pub fn new(entry: impl Fn(usize) -> u32) -> Self {
        let entries: [u32; 16] = std::array::from_fn(entry);
        Self(std::array::from_fn(|byte| Table::new(|index| entries[index].to_le_bytes()[byte])))
    }

    #[inline(always)]
    pub fn get<S: Simd, const W: usize>(&self, index: Bytes<S>) -> Set<S, W> {
        each_byte!(Set::<S, W>::none(index.simd()), byte => self.0[byte].get(index))
    }
}

impl KindSets {
    pub fn new(entry: impl Fn(usize) -> u32) -> Self {
        let entries: [u32; 32] = std::array::from_fn(entry);
        Self(std::array::from_fn(|byte| KindTable::new(|kind| entries[kind].to_le_bytes()[byte])))
    }

    #[inline(always)]
    pub fn get<S: Simd, const W: usize>(&self, kind: Kind<S, W>) -> Set<S, W> {
        each_byte!(Set::<S, W>::none(kind.0.simd()), byte => self.0[byte].get(kind))
    }
}

impl FixedSet {
    pub fn new(members: u32) -> Self {
        Self { tables: SetTable::new(|_| members), members }
    }

    #[inline(always)]
    pub fn load<S: Simd, const W: usize>(&self, simd: S) -> Set<S, W> {
        each_byte!(Set::<S, W>::none(simd), byte => self.tables.0[byte].load(simd))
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
