//! The tick in which some cards have a prize: a maximum over balls and a minimum over groups and cards,
//! for up to 64 games in each instruction.

use fearless_simd::{prelude::*, u8x64};

use super::{
    compiled_prize::{CardChunk, unrolled},
    lanes::{LANES, Row, VECTORS, load, store},
    slot::Lookup,
};

/// A tick for each game, in registers.
type Lanes<S> = [u8x64<S>; VECTORS];

/// Builds [`Lanes`] vector by vector. A closure would not inherit the instructions chosen at run time.
macro_rules! lanes {
    (|$vector:ident| $bytes:expr) => {
        lanes!(@ $vector, $bytes, 0 1 2 3)
    };
    (@ $vector:ident, $bytes:expr, $($index:literal)*) => {
        [$({ let $vector: usize = $index; $bytes }),*]
    };
}

#[inline(always)]
pub fn won_by<S: Simd>(simd: S, ticks: Lookup<LANES>, chunk: CardChunk) -> Row {
    let mut best = [u8x64::splat(simd, u8::MAX); VECTORS];
    if chunk.compiled.needed == 1 {
        unrolled!(chunk => best = nth_covered::<S, 1>(simd, ticks, chunk, best));
    } else {
        for card in chunk.cards() {
            best = match chunk.compiled.needed {
                2 => nth_covered::<S, 2>(simd, ticks, card, best),
                _ => nth_covered::<S, 3>(simd, ticks, card, best),
            };
        }
    }
    let mut row = [0; LANES];
    for (vector, ticks) in best.into_iter().enumerate() {
        store(&mut row, vector, ticks);
    }
    row
}

/// The tick in which `N` groups are covered, or `limit` if that is earlier.
#[inline(always)]
fn nth_covered<S: Simd, const N: usize>(
    simd: S,
    ticks: Lookup<LANES>,
    chunk: CardChunk,
    limit: Lanes<S>,
) -> Lanes<S> {
    let mut earliest = [limit; N];
    for group in chunk.groups() {
        let mut covered = [u8x64::splat(simd, 0); VECTORS];
        for &ball in group.as_flattened() {
            let called = ticks.of(ball);
            covered = lanes!(|v| covered[v].max(load(simd, called, v)));
        }
        // An insertion into a sorted list, in every lane at once.
        for earlier in &mut earliest {
            (*earlier, covered) =
                (lanes!(|v| earlier[v].min(covered[v])), lanes!(|v| earlier[v].max(covered[v])));
        }
    }
    earliest[N - 1]
}
