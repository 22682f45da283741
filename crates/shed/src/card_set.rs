//! A set of cards, with a bit for each card of the deck.

use std::{
    hint::select_unpredictable,
    ops::{BitAnd, BitOr, Not},
};

pub const MAX_CARDS: usize = 256;
pub const WORDS: usize = MAX_CARDS / 64;

/// One physical card. Cards are numbered as in new decks laid end to end: by copy, then suit, then rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card(#[doc(hidden)] pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardSet(pub [u64; WORDS]);

impl CardSet {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set that has just this member. Every word is computed, because indexing by a variable would move the set
    /// from registers to memory.
    #[inline(always)]
    pub fn only(member: u8) -> Self {
        Self(std::array::from_fn(|word| u64::from(usize::from(member >> 6) % WORDS == word) << (member & 63)))
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn holds(&self, card: Card) -> bool {
        self.0[usize::from(card.0 / 64)] >> (card.0 % 64) & 1 == 1
    }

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

/// x86 has an instruction for this, `pdep`, but on the first generation of Zen it takes longer.
#[inline(always)]
pub fn nth_bit(mut word: u64, n: u32) -> u32 {
    // A hand seldom has more than four legal cards, and those take no branch.
    let without_lowest = |word: u64| word & word.wrapping_sub(1);
    for step in 0..3 {
        word = select_unpredictable(step < n, without_lowest(word), word);
    }
    (3..n).fold(word, |word, _| without_lowest(word)).trailing_zeros()
}

impl FromIterator<u8> for CardSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for CardSet {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word]))
    }
}
