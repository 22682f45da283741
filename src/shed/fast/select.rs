//! Finding the nth card of a bitboard.

use std::hint::select_unpredictable;

use crate::{shed::Card, sim::Bits};

pub trait Select: Copy {
    /// The place of the `n`th set bit, from 0. There must be one.
    fn nth_bit(self, word: u64, n: u32) -> u32;

    #[inline(always)]
    fn nth<const WORDS: usize>(self, cards: Bits<WORDS>, n: u32) -> Card {
        let (mut word, mut base, mut within) = (cards.0[0], 0, n);
        let mut before = 0;
        for index in 1..WORDS {
            before += cards.0[index - 1].count_ones();
            let is_later = n >= before;
            word = select_unpredictable(is_later, cards.0[index], word);
            base = select_unpredictable(is_later, 64 * index as u32, base);
            within = select_unpredictable(is_later, n.wrapping_sub(before), within);
        }
        Card((base + self.nth_bit(word, within)) as u8)
    }
}

/// For any CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Select for Portable {
    #[inline(always)]
    fn nth_bit(self, mut word: u64, n: u32) -> u32 {
        // There are seldom more than four legal cards, and those take no branch.
        let without_lowest = |word: u64| word & word.wrapping_sub(1);
        for step in 0..3 {
            word = select_unpredictable(step < n, without_lowest(word), word);
        }
        (3..n).fold(word, |word, _| without_lowest(word)).trailing_zeros()
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use fearless_simd::Avx2;

    fearless_simd::kernel!(
        #[inline(always)]
        fn deposit(avx2: Avx2, bits: u64, mask: u64) -> u64 {
            core::arch::x86_64::_pdep_u64(bits, mask)
        }
    );

    impl super::Select for Avx2 {
        #[inline(always)]
        fn nth_bit(self, word: u64, n: u32) -> u32 {
            deposit(self, 1 << (n & 63), word).trailing_zeros()
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_nth_card_is_the_nth_in_a_list(words: [u64; 4]) {
            for (card, n) in Bits(words).iter().zip(0..) {
                prop_assert_eq!(Portable.nth(Bits(words), n), Card(card));
                #[cfg(target_arch = "x86_64")]
                if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
                    prop_assert_eq!(avx2.nth(Bits(words), n), Card(card));
                }
            }
        }
    }
}
