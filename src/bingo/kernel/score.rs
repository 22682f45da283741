//! Finds when each prize is won, and by how many, from the rounds of the balls.

use fearless_simd::{prelude::*, u8x32};

use super::lanes::{LANES, Lanes, Row, Table, VECTORS, lanes};
use crate::bingo::{Ball, CardSet, prize::Prize};

/// One prize in each of the games.
pub struct Wins {
    pub rounds: Row,
    pub winners: [u32; LANES],
}

impl Default for Wins {
    fn default() -> Self {
        Self { rounds: Row([u8::MAX; LANES]), winners: [0; LANES] }
    }
}

#[inline(always)]
pub fn first_wins<S: Simd>(simd: S, table: &Table, set: &CardSet, prize: &Prize, wins: &mut Wins) {
    *wins = Wins::default();
    let mut cards = set.cards();
    // So many players' ties fit a byte.
    for holdings in set.holdings.chunks(u8::MAX.into()) {
        let (mut best, mut ties) = (wins.rounds, Row([0; LANES]));
        for &held in holdings {
            let mut player = never(simd);
            for card in cards.by_ref().take(held as usize) {
                player = card_wins(simd, table, card, prize, player);
            }
            for (vector, player) in player.into_iter().enumerate() {
                let before = best.load(simd, vector);
                let after = before.min(player);
                let kept = ties.load(simd, vector) & after.simd_eq(before).to_vector().cast_unsigned();
                ties.store(vector, kept - after.simd_eq(player).to_vector().cast_unsigned());
                best.store(vector, after);
            }
        }
        for lane in 0..LANES {
            let kept = if best.0[lane] == wins.rounds.0[lane] { wins.winners[lane] } else { 0 };
            wins.winners[lane] = kept + u32::from(ties.0[lane]);
        }
        wins.rounds = best;
    }
}

/// In how many of the games, first won in these rounds, `card` is among the winners.
#[inline(always)]
pub fn games_won<S: Simd>(simd: S, table: &Table, card: &[Ball], prize: &Prize, first_won: &[u8]) -> u64 {
    let mut own = Row([0; LANES]);
    for (vector, rounds) in card_wins(simd, table, card, prize, never(simd)).into_iter().enumerate() {
        own.store(vector, rounds);
    }
    own.0.iter().zip(first_won).map(|(own, first)| u16::from(own == first)).sum::<u16>().into()
}

/// The round in which `card` has the prize, or `limit` if that is earlier.
#[inline(always)]
fn card_wins<S: Simd>(simd: S, table: &Table, card: &[Ball], prize: &Prize, limit: Lanes<S>) -> Lanes<S> {
    match prize.needed {
        1 => nth_covered::<S, 1>(simd, table, card, prize, limit),
        2 => nth_covered::<S, 2>(simd, table, card, prize, limit),
        _ => nth_covered::<S, 3>(simd, table, card, prize, limit),
    }
}

#[inline(always)]
fn nth_covered<S: Simd, const N: usize>(
    simd: S,
    table: &Table,
    card: &[Ball],
    prize: &Prize,
    limit: Lanes<S>,
) -> Lanes<S> {
    let mut earliest = [limit; N];
    for group in &prize.groups {
        let mut covered = [u8x32::splat(simd, 0); VECTORS];
        for &cell in group {
            let called = table.row(card[usize::from(cell)]);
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

#[inline(always)]
fn never<S: Simd>(simd: S) -> Lanes<S> {
    [u8x32::splat(simd, u8::MAX); VECTORS]
}
