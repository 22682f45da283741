//! Shuffles 256 games at once, with no gather.
//!
//! Each ball in turn picks a *slot*: its place among the rounds that earlier balls have left free.
//! Going back through the earlier balls turns a slot into a round, since each one at or before it pushes
//! it one later. That is a compare and a subtract, the same in every lane.

use fearless_simd::{i8x32, prelude::*, u8x32, u16x16, u64x4};

use super::lanes::{Table, VECTORS, lanes};
use crate::{bingo::Ball, sim::Dice};

/// x86 compares only signed bytes, so slots and rounds are held with their top bit flipped.
const SIGN: u8 = 0x80;

/// Gives each of `balls` a round from 1 to `pool`, as an exactly uniform order of the whole pool would.
#[inline(always)]
pub fn shuffle<S: Simd>(simd: S, table: &mut Table, balls: &[Ball], pool: usize, dice: &mut Dice) {
    let mut dice = [VectorDice::new(simd, dice), VectorDice::new(simd, dice)];
    for (earlier, &ball) in balls.iter().enumerate() {
        let free = (pool - earlier) as u16;
        let row = table.row_mut(ball);
        for vector in 0..VECTORS {
            row.store(vector, slots(simd, &mut dice, free) ^ SIGN);
        }
    }
    // From the last ball back, so that a round can overwrite its slot.
    for (earlier, &ball) in balls.iter().enumerate().rev() {
        let mut rounds = lanes!(|v| signed(table.row(ball).load(simd, v)) + 1);
        for &other in balls[..earlier].iter().rev() {
            let slots = table.row(other);
            // A true comparison is −1.
            rounds = lanes!(|v| rounds[v] - rounds[v].simd_gt(signed(slots.load(simd, v))).to_vector());
        }
        for (vector, rounds) in rounds.into_iter().enumerate() {
            table.row_mut(ball).store(vector, rounds.cast_unsigned() ^ SIGN);
        }
    }
}

#[inline(always)]
fn signed<S: Simd>(bytes: u8x32<S>) -> i8x32<S> {
    bytes.cast_signed()
}

/// 32 exactly uniform numbers below `bound`, by Lemire's method on 16 bits. If any lane is rejected all
/// are drawn again, which keeps them independent.
#[inline(always)]
fn slots<S: Simd>(simd: S, dice: &mut [VectorDice<S>; 2], bound: u16) -> u8x32<S> {
    let last_rejected = (bound.wrapping_neg() % bound).checked_sub(1);
    loop {
        let (even, odd): (u16x16<S>, u16x16<S>) = (dice[0].next().bitcast(), dice[1].next().bitcast());
        let lowest = (even * bound).min(odd * bound);
        if last_rejected.is_none() || !lowest.simd_le(last_rejected.unwrap_or(0)).any_true() {
            return (high_product(simd, even, bound) | high_product(simd, odd, bound) << 8).bitcast();
        }
    }
}

/// Compiles to one instruction.
#[inline(always)]
fn high_product<S: Simd>(simd: S, numbers: u16x16<S>, factor: u16) -> u16x16<S> {
    let mut numbers = numbers.to_array();
    for number in &mut numbers {
        *number = ((u32::from(*number) * u32::from(factor)) >> 16) as u16;
    }
    numbers.simd_into(simd)
}

/// Four xoshiro256++ generators, side by side.
pub(super) struct VectorDice<S: Simd>([u64x4<S>; 4]);

impl<S: Simd> VectorDice<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, dice: &mut Dice) -> Self {
        let mut state = [u64x4::splat(simd, 0); 4];
        for words in &mut state {
            *words = [dice.word(), dice.word(), dice.word(), dice.word()].simd_into(simd);
        }
        Self(state)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> u64x4<S> {
        let [a, b, c, d] = self.0;
        let (sum, c, d) = (a + d, c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ b << 17, d << 45 | d >> 19];
        (sum << 23 | sum >> 41) + a
    }
}
