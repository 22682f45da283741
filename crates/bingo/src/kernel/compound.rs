//! Any prize at all, judged card by card: `any-N`, `A&B`, and alternatives of those.

use fearless_simd::{prelude::*, u8x32, u32x8};

use super::{
    compiled_prize::{CardChunk, CompiledNeed},
    shuffle::{Time, Times},
    sieve::{Sieve, covered_at},
};

/// The games in which a card passes the sieve, as a bit each.
#[inline(always)]
pub fn passes<S: Simd>(simd: S, sieve: &Sieve, card: CardChunk) -> u8x32<S> {
    let mut any = u8x32::splat(simd, 0);
    for needs in &card.compiled.alternatives {
        let mut all = u8x32::splat(simd, u8::MAX);
        for need in needs {
            all &= meets(simd, sieve, card, need);
        }
        any |= all;
    }
    any
}

/// Counts the covered groups in binary, with a vector for each bit. The count starts so high that it overflows
/// just when it reaches what is needed.
#[inline(always)]
fn meets<S: Simd>(simd: S, sieve: &Sieve, card: CardChunk, need: &CompiledNeed) -> u8x32<S> {
    let (overflow, mut met) = (need.needed.next_power_of_two(), u8x32::splat(simd, 0));
    let mut bits = [met; u8::BITS as usize];
    let bits = &mut bits[..overflow.ilog2() as usize];
    for (power, bit) in bits.iter_mut().enumerate() {
        *bit = u8x32::splat(simd, if (overflow - need.needed) >> power & 1 == 1 { u8::MAX } else { 0 });
    }
    for group in need.groups.clone() {
        let mut carry = sieve.covers(simd, card.group(group));
        for bit in bits.iter_mut() {
            (*bit, carry) = (*bit ^ carry, *bit & carry);
        }
        met |= carry;
    }
    met
}

/// When a card completes the pattern, in each game of an octet. `earliest` is space to work in.
#[inline(always)]
pub fn completed_at<S: Simd>(
    simd: S,
    times: Times,
    card: CardChunk,
    octet: usize,
    earliest: &mut Vec<u32x8<S>>,
) -> u32x8<S> {
    let never = u32x8::splat(simd, Time::MAX);
    let mut any = never;
    for needs in &card.compiled.alternatives {
        let mut all = u32x8::splat(simd, 0);
        for need in needs {
            earliest.clear();
            earliest.resize(need.needed, never);
            for group in need.groups.clone() {
                // An insertion into a sorted list, in every game at once.
                let mut time = covered_at(simd, times, card.group(group), octet);
                for earlier in earliest.iter_mut() {
                    (*earlier, time) = (time.min(*earlier), time.max(*earlier));
                }
            }
            all = all.max(earliest[need.needed - 1]);
        }
        any = any.min(all);
    }
    any
}
