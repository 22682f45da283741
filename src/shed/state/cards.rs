//! Sets of cards as bitboards, and how to find the nth of one.
//!
//! x86 has an instruction for that, `pdep`, but on the first generation of Zen it takes longer than all of this.

use std::hint::select_unpredictable;

use fearless_simd::Level;

pub use crate::shed::deck::CardSet;
use crate::{
    shed::{Card, deck::MAX_CARDS},
    sim::Bits,
};

const WORDS: usize = MAX_CARDS / 64;
const BYTES: usize = MAX_CARDS / 8;

/// A CPU with AVX2 takes a set of cards in one instruction, and counts and finds bits in one too.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
#[inline(always)]
pub fn with_bit_instructions<T>(level: Level, work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = level.as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

impl CardSet {
    /// In the deck's order.
    #[inline(always)]
    pub fn cards(self) -> impl Iterator<Item = Card> {
        let (mut index, mut rest) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while rest == 0 {
                index += 1;
                rest = *self.0.get(index)?;
            }
            let card = Card((64 * index) as u8 + rest.trailing_zeros() as u8);
            rest &= rest - 1;
            Some(card)
        })
    }

    /// Counts from 0. The set must have more than `n` cards.
    #[inline(always)]
    pub fn nth(self, n: u32) -> Card {
        let (mut word, mut base, mut within) = (self.0[0], 0, n);
        let mut before = 0;
        for index in 1..WORDS {
            before += self.0[index - 1].count_ones();
            let is_later = n >= before;
            word = select_unpredictable(is_later, self.0[index], word);
            base = select_unpredictable(is_later, 64 * index as u32, base);
            within = select_unpredictable(is_later, n.wrapping_sub(before), within);
        }
        Card((base + nth_bit(word, within)) as u8)
    }
}

#[inline(always)]
fn nth_bit(mut word: u64, n: u32) -> u32 {
    // A hand seldom has more than four legal cards, and those take no branch.
    let without_lowest = |word: u64| word & word.wrapping_sub(1);
    for step in 0..3 {
        word = select_unpredictable(step < n, without_lowest(word), word);
    }
    (3..n).fold(word, |word, _| without_lowest(word)).trailing_zeros()
}

/// A large set from which the nth card is taken again and again. It keeps running totals, so that finding a
/// card is one comparison of 32 bytes, and one draw need not wait for the card of the last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(32))]
pub struct Pack {
    bytes: [u8; BYTES],
    /// The cards in all the bytes before each.
    before: [u8; BYTES],
    len: u32,
}

/// The place of the nth bit of each byte.
static NTH_BIT: [[u8; 8]; 256] = {
    let (mut table, mut entry) = ([[0; 8]; 256], 0);
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8_usize, entry % 8);
        if byte >> bit & 1 == 1 {
            table[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u8;
        }
        entry += 1;
    }
    table
};

impl Pack {
    #[inline(always)]
    pub fn new(cards: CardSet) -> Self {
        let bytes = std::array::from_fn(|byte| cards.0[byte / 8].to_le_bytes()[byte % 8]);
        let mut pack = Self { bytes, before: [0; BYTES], len: 0 };
        for (before, byte) in pack.before.iter_mut().zip(bytes) {
            *before = pack.len as u8;
            pack.len += byte.count_ones();
        }
        pack
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn cards(&self) -> CardSet {
        Bits(std::array::from_fn(|word| u64::from_le_bytes(self.bytes.as_chunks().0[word])))
    }

    /// Takes out the nth card, counting from 0.
    #[inline(always)]
    pub fn take(&mut self, n: u32) -> Card {
        debug_assert!(n < self.len);
        let (n, before) = (n as u8, self.before);
        let later: [u8; BYTES] = std::array::from_fn(|byte| u8::from(before[byte] > n));
        let byte =
            (BYTES - 1 - usize::from(later.iter().fold(0_u8, |sum, &one| sum.wrapping_add(one)))) % BYTES;
        let bit = NTH_BIT[usize::from(self.bytes[byte])][usize::from(n.wrapping_sub(before[byte])) % 8];
        self.bytes[byte] &= !(1 << (bit % 8));
        self.before = std::array::from_fn(|byte| before[byte].wrapping_sub(later[byte]));
        self.len -= 1;
        Card(8 * byte as u8 + bit)
    }

    /// How many of its cards come before this one.
    #[inline(always)]
    pub fn place_of(&self, card: Card) -> u32 {
        let byte = usize::from(card.0 / 8);
        u32::from(self.before[byte]) + (self.bytes[byte] & ((1 << (card.0 % 8)) - 1)).count_ones()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_set() -> impl Strategy<Value = CardSet> {
        prop::array::uniform4(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()]).prop_map(Bits)
    }

    fn list(set: CardSet) -> Vec<Card> {
        (0..=u8::MAX).map(Card).filter(|&card| set.holds(card)).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn the_nth_card_is_the_nth_in_a_list(set in any_set()) {
            prop_assert!(set.cards().eq(list(set)));
            prop_assert!((0..set.len()).map(|n| set.nth(n)).eq(list(set)));
        }

        #[test]
        fn a_pack_gives_up_the_cards_that_a_list_would(set in any_set(), picks: [usize; 32]) {
            let (mut pack, mut list) = (Pack::new(set), list(set));
            for pick in picks.into_iter().cycle().take(list.len()) {
                let n = pick % list.len();
                prop_assert_eq!(pack.place_of(list[n]), n as u32);
                prop_assert_eq!(pack.take(n as u32), list.remove(n));
                prop_assert_eq!(pack, Pack::new(list.iter().map(|card| card.0).collect()));
            }
        }
    }
}
