//! A set of small numbers, one bit each.

use std::ops::BitOr;

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set that has just this member. Every word is computed, because indexing by a variable would move the set
    /// from registers to memory.
    #[inline(always)]
    pub fn only(member: u8) -> Self {
        Self(std::array::from_fn(|word| u64::from(usize::from(member >> 6) % WORDS == word) << (member & 63)))
    }
}

impl<const WORDS: usize> FromIterator<u8> for Bits<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
