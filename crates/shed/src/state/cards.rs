//! The pack as a bitboard, and the instructions that bitboards need.

use fearless_simd::Level;

use crate::card_set::{Card, CardSet, MAX_CARDS};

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
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn cards(&self) -> CardSet {
        CardSet(std::array::from_fn(|word| u64::from_le_bytes(self.bytes.as_chunks().0[word])))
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
