//! The tick in which some cards have a prize: a maximum over balls and a minimum over groups and cards,
//! for 32 games in each instruction.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use super::{
    board::{Board, Card, Goal},
    lanes::{LANES, Row, VECTORS},
    shuffle::Draw,
};

/// A tick for each game, in registers.
type Lanes<S> = [u8x32<S>; VECTORS];

/// Builds [`Lanes`] vector by vector. A closure would not inherit the instructions chosen at run time.
macro_rules! lanes {
    (|$vector:ident| $bytes:expr) => {
        lanes!(@ $vector, $bytes, 0 1 2 3 4 5 6 7)
    };
    (@ $vector:ident, $bytes:expr, $($index:literal)*) => {
        [$({ let $vector: usize = $index; $bytes }),*]
    };
}

#[inline(always)]
pub fn won_by<S: Simd>(simd: S, draw: &Draw, board: &Board, cards: Range<usize>, goal: &Goal) -> Row {
    let mut best = [u8x32::splat(simd, u8::MAX); VECTORS];
    for card in cards.map(|card| board.card(card)) {
        best = match goal.needed {
            1 => nth_covered::<S, 1>(simd, draw, card, goal, best),
            2 => nth_covered::<S, 2>(simd, draw, card, goal, best),
            _ => nth_covered::<S, 3>(simd, draw, card, goal, best),
        };
    }
    let mut row = Row([0; LANES]);
    for (vector, ticks) in best.into_iter().enumerate() {
        row.store(vector, ticks);
    }
    row
}

/// The tick in which `card` has `N` groups covered, or `limit` if that is earlier.
#[inline(always)]
fn nth_covered<S: Simd, const N: usize>(
    simd: S,
    draw: &Draw,
    card: &Card,
    goal: &Goal,
    limit: Lanes<S>,
) -> Lanes<S> {
    let mut earliest = [limit; N];
    for group in goal.groups() {
        let mut covered = [u8x32::splat(simd, 0); VECTORS];
        for &cell in group.as_flattened() {
            let called = draw.ticks(card[usize::from(cell)]);
            covered = lanes!(|v| covered[v].max(called.load(simd, v)));
        }
        // An insertion into a sorted list, in every lane at once.
        for earlier in &mut earliest {
            (*earlier, covered) =
                (lanes!(|v| earlier[v].min(covered[v])), lanes!(|v| earlier[v].max(covered[v])));
        }
    }
    earliest[N - 1]
}
