//! A kind of card for each lane, and tables by kind. A deck may have more kinds than one [`Table`] has entries.

use fearless_simd::Simd;

use super::{bytes::Bytes, mask::Mask, set::NARROW, table::Table};

/// A member of a set of `W` bytes.
#[derive(Clone, Copy)]
pub struct Kind<S: Simd, const W: usize>(pub Bytes<S>);

impl<S: Simd, const W: usize> Kind<S, W> {
    /// Its entry in a table, and whether that is the second table.
    #[inline(always)]
    pub(super) fn split(self) -> (Bytes<S>, Mask<S>) {
        (self.0.masked(15), self.0.has_bit(16))
    }
}

#[derive(Clone, Copy)]
pub struct KindTable([Table; 2]);

/// A yes or no for each kind.
#[derive(Clone, Copy)]
pub struct KindTest(KindTable);

impl KindTable {
    pub fn new(entry: impl Fn(usize) -> u8) -> Self {
        Self([0, 16].map(|first| Table::new(|index| entry(first + index))))
    }

    #[inline(always)]
    pub fn get<S: Simd, const W: usize>(&self, kind: Kind<S, W>) -> Bytes<S> {
        if W == NARROW {
            return self.0[0].get(kind.0);
        }
        let (index, is_late) = kind.split();
        is_late.pick(self.0[1].get(index), self.0[0].get(index))
    }
}

impl KindTest {
    pub fn new(test: impl Fn(usize) -> bool) -> Self {
        Self(KindTable::new(|kind| if test(kind) { u8::MAX } else { 0 }))
    }

    #[inline(always)]
    pub fn get<S: Simd, const W: usize>(&self, kind: Kind<S, W>) -> Mask<S> {
        Mask(self.0.get(kind))
    }
}
