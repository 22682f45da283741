//! A generator for each lane: the vector twin of [`GameRng`](crate::chance::GameRng).

use fearless_simd::{Bytes as _, prelude::*};

use super::vector::{Bytes, each_lane};
use crate::chance::is_fair;

/// For each of the two vectors of lanes, the four words of xoshiro128++. A word is four times as wide as a
/// lane, so lane `l` of a vector has its words in quarter `l % 4`, at `l / 4`.
pub struct LaneRng<S: Simd>([[[S::u32s; 4]; 4]; 2]);

/// Sixteen random bits for each lane.
pub struct Numbers<S: Simd>([VectorNumbers<S>; 2]);

/// Those of one vector.
struct VectorNumbers<S: Simd> {
    even_lanes: S::u16s,
    odd_lanes: S::u16s,
}

impl<S: Simd> LaneRng<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self([[[S::u32s::splat(simd, 0); 4]; 4]; 2])
    }

    #[inline(always)]
    pub fn seed(&mut self, lane: usize, words: [u32; 4]) {
        for (vector, word) in self.0[lane / S::u8s::LEN % 2][lane % 4].iter_mut().zip(words) {
            vector[lane / 4 % S::u32s::LEN] = word;
        }
    }

    /// The low and then the high half of each lane's next word.
    #[inline(always)]
    pub fn next_two(&mut self) -> [Numbers<S>; 2] {
        let [first_low, first_high] = next_numbers(&mut self.0[0]);
        let [second_low, second_high] = next_numbers(&mut self.0[1]);
        [Numbers([first_low, second_low]), Numbers([first_high, second_high])]
    }
}

#[inline(always)]
fn next_numbers<S: Simd>([first, second, third, fourth]: &mut [[S::u32s; 4]; 4]) -> [VectorNumbers<S>; 2] {
    let (even_low, even_high) = halves::<S>(next_word::<S>(first), next_word::<S>(third));
    let (odd_low, odd_high) = halves::<S>(next_word::<S>(second), next_word::<S>(fourth));
    [
        VectorNumbers { even_lanes: even_low, odd_lanes: odd_low },
        VectorNumbers { even_lanes: even_high, odd_lanes: odd_high },
    ]
}

#[inline(always)]
fn next_word<S: Simd>(state: &mut [S::u32s; 4]) -> S::u32s {
    let [a, b, c, d] = *state;
    let (sum, c, d) = (a + d, c ^ a, d ^ b);
    *state = [a ^ d, b ^ c, c ^ b << 9, d << 11 | d >> 21];
    (sum << 7 | sum >> 25) + a
}

/// The low halves of two vectors of words, in turn; and the high halves.
#[inline(always)]
fn halves<S: Simd>(one: S::u32s, other: S::u32s) -> (S::u16s, S::u16s) {
    ((one & 0xFFFF | other << 16).bitcast(), (one >> 16 | other & 0xFFFF_0000).bitcast())
}

impl<S: Simd> Numbers<S> {
    /// A number below each lane's bound, or 0 where the bound is 0; and a bit for each lane whose number is
    /// unfair, and must not be used.
    #[inline(always)]
    pub fn below(&self, bound: Bytes<S>) -> (Bytes<S>, u128) {
        let ((first, first_doubt), (second, second_doubt)) =
            (self.0[0].below(bound.0), self.0[1].below(bound.1));
        let mut unfair = 0;
        for lane in each_lane((!Bytes::<S>(first_doubt, second_doubt).is(0)).bits()) {
            let VectorNumbers { even_lanes, odd_lanes } = &self.0[lane / S::u8s::LEN % 2];
            let number = (if lane % 2 == 0 { even_lanes } else { odd_lanes })[lane / 2 % S::u16s::LEN];
            unfair |= u128::from(!is_fair(number, bound[lane].into())) << lane;
        }
        (Bytes(first, second), unfair)
    }
}

impl<S: Simd> VectorNumbers<S> {
    /// A number below each bound; and a byte that is not 0 if it may be unfair.
    #[inline(always)]
    fn below(&self, bounds: S::u8s) -> (S::u8s, S::u8s) {
        let bounds: S::u16s = bounds.bitcast();
        let (even, even_doubt) = scale::<S>(self.even_lanes, bounds & 0xFF);
        let (odd, odd_doubt) = scale::<S>(self.odd_lanes, bounds >> 8);
        ((even >> 8 | odd & 0xFF00).bitcast(), (even_doubt | odd_doubt << 8).bitcast())
    }
}

/// The top sixteen of the 24 bits of `number * bound`; and a byte that is not 0 if the number may be unfair.
#[inline(always)]
fn scale<S: Simd>(number: S::u16s, bound: S::u16s) -> (S::u16s, S::u16s) {
    ((number >> 8) * bound + (((number & 0xFF) * bound) >> 8), bound.saturating_sub(number * bound))
}
