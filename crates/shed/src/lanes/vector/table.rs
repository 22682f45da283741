//! Tables of sixteen entries, which every lane looks up in one instruction.

use fearless_simd::prelude::*;

use super::{
    bytes::{Bytes, WIDEST_VECTOR},
    mask::Mask,
};

/// Sixteen bytes, repeated to fill any vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Table([u8; WIDEST_VECTOR]);

/// Sixteen answers of yes or no.
#[derive(Clone, Copy)]
pub struct MaskTable(Table);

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
    pub(super) fn load<S: Simd>(&self, simd: S) -> Bytes<S> {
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

impl<S: Simd> Bytes<S> {
    /// The same as [`Self::is`], if the value and every lane are below 16. With AVX-512, a lookup is quicker than a comparison.
    #[inline(always)]
    pub fn is_small(self, value: impl Into<usize>) -> Mask<S> {
        MaskTable::only(value.into()).get(self)
    }
}
