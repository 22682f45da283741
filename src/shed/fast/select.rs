//! Finding the nth card of a bitboard.
//!
//! x86 has an instruction for it, `pdep`, but the first two generations of Zen take longer over that
//! than over all of this.

use std::hint::select_unpredictable;

use crate::{shed::Card, sim::Bits};

/// Counts from 0. There must be so many.
#[inline(always)]
pub fn nth<const WORDS: usize>(cards: Bits<WORDS>, n: u32) -> Card {
    let (mut word, mut base, mut within) = (cards.0[0], 0, n);
    let mut before = 0;
    for index in 1..WORDS {
        before += cards.0[index - 1].count_ones();
        let is_later = n >= before;
        word = select_unpredictable(is_later, cards.0[index], word);
        base = select_unpredictable(is_later, 64 * index as u32, base);
        within = select_unpredictable(is_later, n.wrapping_sub(before), within);
    }
    Card((base + nth_bit(word, within)) as u8)
}

#[inline(always)]
fn nth_bit(mut word: u64, n: u32) -> u32 {
    // There are seldom more than four legal cards, and those take no branch.
    let without_lowest = |word: u64| word & word.wrapping_sub(1);
    for step in 0..3 {
        word = select_unpredictable(step < n, without_lowest(word), word);
    }
    (3..n).fold(word, |word, _| without_lowest(word)).trailing_zeros()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn the_nth_card_is_the_nth_in_a_list(words: [u64; 4]) {
            let list = (0..=u8::MAX).filter(|&card| words[usize::from(card / 64)] >> (card % 64) & 1 == 1);
            for (card, n) in list.zip(0..) {
                prop_assert_eq!(nth(Bits(words), n), Card(card));
            }
        }
    }
}
