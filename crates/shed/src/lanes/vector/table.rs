//! Tables of sixteen entries, which every lane looks up in one instruction.

use fearless_simd::prelude::*;

use super::{Bytes, Mask, Set, WIDEST_VECTOR};

/// Sixteen bytes, repeated to fill any vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Table([u8; WIDEST_VECTOR]);

/// Sixteen answers of yes or no.
#[derive(Clone, Copy)]
pub struct MaskTable(Table);

/// Sixteen sets.
#[derive(Clone, Copy)]
pub struct SetTable([Table; 2]);

/// One set for every lane, written out so that a vector loads it.
#[derive(Clone, Copy)]
pub struct FixedSet(SetTable);

impl Table {
    pub(super) const fn of(entries: [u8; 16]) -> Self {
        let (mut bytes, mut place) = ([0; WIDEST_VECTOR], 0);
        while place < WIDEST_VECTOR {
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
        debug_assert!(!(!index.at_most(15)).any());
        let Bytes(table, _) = self.load(index.simd());
        Bytes(table.swizzle_dyn_within_blocks(index.0), table.swizzle_dyn_within_blocks(index.1))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Bytes<S> {
        let vector = S::u8s::from_slice(simd, &self.0[..S::u8s::LEN]);
        Bytes(vector, vector)
    }
}

impl MaskTable {
    /// Yes for the indices whose bits are set.
    pub const fn of(indices: u16) -> Self {
        let (mut entries, mut index) = ([0; 16], 0);
        while index < 16 {
            entries[index] = if indices >> index & 1 == 1 { u8::MAX } else { 0 };
            index += 1;
        }
        Self(Table::of(entries))
    }

    /// Yes for one index alone.
    #[inline(always)]
    pub(super) fn only(index: usize) -> &'static Self {
        static TABLES: [MaskTable; 16] = {
            let (mut tables, mut index) = ([MaskTable::of(0); 16], 0);
            while index < 16 {
                tables[index] = MaskTable::of(1 << index);
                index += 1;
            }
            tables
        };
        &TABLES[index % 16]
    }

    #[inline(always)]
    pub fn get<S: Simd>(&self, index: Bytes<S>) -> Mask<S> {
        Mask(self.0.get(index))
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
