//! Random streams. Each depends on the seed, a purpose and an index, and on nothing else.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// What a stream is for. With a separate stream for each purpose, two variants of a game get the same random numbers.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// Dealing a set.
    Set = 1,
    /// Games that a kernel plays together. The stream's index is the number of the first game.
    Batch = 2,
    /// One game.
    Game = 3,
    /// The seed of a game that has a generator of its own.
    GameSeed = 4,
    /// The seed of a variant that is played independently of the baseline.
    Variant = 5,
    /// The random sign flips of a permutation test.
    Signs = 6,
    /// Choosing which scenarios of a grid to play.
    Scenarios = 7,
    /// The seed of the fresh games that confirm what a search found.
    Confirmation = 8,
}

/// A stream of random numbers (xoshiro256++) that is the same on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// An exactly uniform number in `0..bound`, by Lemire's method. The bound must not be zero.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let (number, low) = scale(self.word(), bound);
            if low >= bound || is_kept(low, bound) {
                return number;
            }
        }
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[doc(hidden)]
impl Dice {
    /// No two pairs of seed and index give the same generator state, and the states of neighbouring seeds or indices
    /// have no 64-bit word in common.
    #[inline]
    pub fn new(seed: u64, purpose: Purpose, index: u64) -> Self {
        let mut state = [0; 32];
        for (bytes, word) in state.chunks_exact_mut(8).zip(first_state(seed, purpose, index)) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(Xoshiro256PlusPlus::from_seed(state))
    }

    /// The first `N` outputs of a stream. There is no branch, so that a loop over many streams can be vectorised.
    #[inline(always)]
    pub fn first_words<const N: usize>(seed: u64, purpose: Purpose, index: u64) -> [u64; N] {
        let ([mut a, mut b, mut c, mut d], mut words) = (first_state(seed, purpose, index), [0; N]);
        for word in &mut words {
            *word = a.wrapping_add(d).rotate_left(23).wrapping_add(a);
            [a, b, c, d] = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        }
        words
    }

    /// The number that [`Self::below`] would give for this random word, or `None` for the few words that it might reject.
    #[inline(always)]
    pub fn surely_below(word: u64, bound: u32) -> Option<u32> {
        let (number, low) = scale(word, bound);
        (low >= bound).then_some(number)
    }

    /// A uniform index into `length` things.
    #[inline(always)]
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    /// Like [`Self::index`], for a length that may not fit in 32 bits. The bias is at most the length ÷ 2⁶⁴.
    pub fn wide_index(&mut self, length: usize) -> usize {
        ((u128::from(self.word()) * length as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// The generator itself, for the naive engines, which draw with the ordinary methods of `rand`.
    pub fn rng(&mut self) -> &mut Xoshiro256PlusPlus {
        &mut self.0
    }
}

#[inline(always)]
fn first_state(seed: u64, purpose: Purpose, index: u64) -> [u64; 4] {
    let key = mix(mix(seed) ^ purpose as u64);
    let first = mix(key.wrapping_add(index.wrapping_mul(GOLDEN)));
    [first, mix(first ^ key), mix(first ^ key.rotate_left(21)), mix(!first ^ key.rotate_left(42))]
}

/// Multiplies the high 32 bits of `word` by `bound`. The high half of the product is a number below `bound`, and the
/// low half tells whether that number must be rejected to avoid bias.
#[inline(always)]
fn scale(word: u64, bound: u32) -> (u32, u32) {
    let product = (word >> 32) * u64::from(bound);
    ((product >> 32) as u32, product as u32)
}

#[cold]
fn is_kept(low: u32, bound: u32) -> bool {
    low >= bound.wrapping_neg() % bound
}

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;

/// One step of SplitMix64: a bijection in which every input bit affects every output bit.
#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(GOLDEN);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_bounded_draw_is_pinned() {
        let mut dice = Dice::new(1, Purpose::Set, 0);
        let draws = [6, 90, 255, 1_000_000, 3_000_000_000].map(|bound| dice.below(bound));
        assert_eq!(draws, [2, 19, 193, 76_759, 1_034_758_799], "raise every game's stream version");
    }

    #[test]
    fn neighbouring_seeds_indices_and_purposes_share_nothing() {
        let mut seen = HashSet::new();
        for seed in (0..20).chain((1..5).map(|step| GOLDEN.wrapping_mul(step))) {
            for purpose in [Purpose::Set, Purpose::Batch, Purpose::Game] {
                for index in 0..50 {
                    let mut dice = Dice::new(seed, purpose, index);
                    assert!((0..8).all(|_| seen.insert(dice.word())));
                }
            }
        }
    }

    #[test]
    fn a_bound_that_rejects_a_quarter_of_all_draws_is_still_uniform() {
        // Without the rejection, multiples of three would come up half the time.
        let (mut dice, draws) = (Dice::new(2, Purpose::Game, 0), 100_000.0_f64);
        let hits = (0..draws as u32).filter(|_| dice.below(3 << 30).is_multiple_of(3)).count();
        assert!((hits as f64 / draws - 1.0 / 3.0).abs() < 4.0 * (2.0 / 9.0 / draws).sqrt());
    }
}
