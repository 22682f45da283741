//! Finds what is covered by a given tick. With a bit for each game, one AND takes a cell of 256 games.

use std::{hint::select_unpredictable, num::NonZero, ops::Range};

use fearless_simd::{prelude::*, u8x32, u32x8, u32x16};

use super::{
    board::Board,
    compiled_prize::{CardChunk, CompiledPrize, Group, unrolled},
    lanes::{LANES, OCTET, Row, VECTORS, load},
    shuffle::{Draw, Time, Times},
    slot::{ByBall, Lookup, Slot},
    standings::Scoreboard,
};
use crate::BLANK;

/// With a bit for each game, each octet has a byte.
const OCTETS: usize = LANES / OCTET;

/// So many groups are sifted before any is timed; or cards, if the prize needs several groups.
const WINDOW: usize = 64;

/// For each group or card of a window: a bit for each octet in which it passes.
struct Finds([u32; WINDOW]);

pub struct Sieve {
    /// The games in which each ball has been called. A blank cell counts as called in every game.
    called: ByBall<OCTETS>,
}

impl Sieve {
    pub fn new() -> Self {
        let mut called = ByBall::new();
        called.entries()[usize::from(BLANK)].fill(u8::MAX);
        Self { called }
    }

    /// From now on only what is covered by these ticks passes.
    #[inline(always)]
    pub fn close_at<S: Simd>(&mut self, simd: S, draw: &Draw, bound: &Row) {
        let (ticks, bound) = (draw.times().ticks, *bound);
        for (ball, called) in (0..).map(Slot::of).zip(&mut self.called.entries()[..draw.balls]) {
            for vector in 0..VECTORS {
                let bits =
                    load(simd, ticks.of(ball), vector).simd_le(load(simd, &bound, vector)).to_bitmask();
                called.as_chunks_mut().0[vector] = bits.to_le_bytes();
            }
        }
    }

    /// The same, to the very call.
    #[inline(always)]
    pub fn close_exactly_at<S: Simd>(&mut self, simd: S, draw: &Draw, times: &[Time; LANES]) {
        let called = self.called.entries();
        draw.each_called(
            simd,
            times,
            #[inline(always)]
            |ball, vector, bits| called[ball.index()].as_chunks_mut().0[vector] = bits.to_le_bytes(),
        );
    }

    /// The games in which one card passes, as a bit each.
    #[inline(always)]
    pub fn passes<S: Simd>(&self, simd: S, card: CardChunk) -> u8x32<S> {
        card_covered(simd, self.called.lookup(), card)
    }

    /// The games in which one group is covered, as a bit each.
    #[inline(always)]
    pub fn covers<S: Simd>(&self, simd: S, group: &Group) -> u8x32<S> {
        covered(simd, self.called.lookup(), group)
    }

    /// For a simple prize: enters the exact time of all that passes, card by card.
    #[inline(always)]
    pub fn sift_cards<S: Simd>(
        &self,
        simd: S,
        times: Times,
        board: &Board,
        prize: &mut CompiledPrize,
        cards: Range<usize>,
        scores: &mut impl Scoreboard,
    ) {
        for cards in prize.chunks(cards) {
            self.sift(
                simd,
                times,
                prize.chunk(board, cards.clone()),
                cards.start,
                &board.holders[cards],
                scores,
            );
        }
    }

    /// `holders` are those of the chunk's cards.
    #[inline(always)]
    fn sift<S: Simd>(
        &self,
        simd: S,
        times: Times,
        chunk: CardChunk,
        first_card: usize,
        holders: &[u32],
        scores: &mut impl Scoreboard,
    ) {
        let called = self.called.lookup();
        if chunk.compiled.needed == 1 {
            unrolled!(chunk => for first in (0..holders.len() * chunk.compiled.groups_per_card).step_by(WINDOW) {
                let (window, mut finds) = (chunk.without_groups(first), Finds([0; WINDOW]));
                for (octets, group) in finds.0.iter_mut().zip(window.groups()) {
                    *octets = octets_of(covered(simd, called, group));
                }
                for (index, octet) in finds.each(simd) {
                    let card = chunk.card_of(first + index);
                    scores.enter(simd, octet, first_card + card, holders[card], covered_at(simd, times, window.group(index), octet));
                }
            });
        } else {
            for first in (0..holders.len()).step_by(WINDOW) {
                let (window, mut finds) =
                    (chunk.without_groups(first * chunk.compiled.groups_per_card), Finds([0; WINDOW]));
                for (octets, card) in finds.0.iter_mut().zip(window.cards()) {
                    *octets = octets_of(card_covered(simd, called, card));
                }
                for (index, octet) in finds.each(simd) {
                    scores.enter(
                        simd,
                        octet,
                        first_card + first + index,
                        holders[first + index],
                        won_at(simd, times, window.card(index), octet),
                    );
                }
            }
        }
    }
}

#[inline(always)]
pub fn octets_of<S: Simd>(games: u8x32<S>) -> u32 {
    !games.simd_eq(0).to_bitmask() as u32
}

impl Finds {
    /// Each place in the window with each of its octets. It is one loop, so that only its end is mispredicted.
    #[inline(always)]
    fn each<S: Simd>(&self, simd: S) -> impl Iterator<Item = (usize, usize)> {
        let mut left = u64::MAX;
        for (part, octets) in self.0.as_chunks::<16>().0.iter().enumerate() {
            left ^= u32x16::from_slice(simd, octets).simd_eq(0).to_bitmask() << (16 * part);
        }
        let mut octets = self.0[left.trailing_zeros() as usize % WINDOW];
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let found = (NonZero::new(left)?.trailing_zeros() as usize, octets.trailing_zeros() as usize);
                let (later, rest) = (left & (left - 1), octets & octets.wrapping_sub(1));
                left = select_unpredictable(rest == 0, later, left);
                octets =
                    select_unpredictable(rest == 0, self.0[later.trailing_zeros() as usize % WINDOW], rest);
                Some(found)
            },
        )
    }
}

#[inline(always)]
fn covered<S: Simd>(simd: S, called: Lookup<OCTETS>, group: &Group) -> u8x32<S> {
    let mut games = u8x32::splat(simd, u8::MAX);
    for five in group {
        for &ball in five {
            games &= u8x32::from_slice(simd, called.of(ball));
        }
    }
    games
}

#[inline(always)]
fn card_covered<S: Simd>(simd: S, called: Lookup<OCTETS>, card: CardChunk) -> u8x32<S> {
    let [mut once, mut twice, mut thrice] = [u8x32::splat(simd, 0); 3];
    for group in card.groups() {
        let covered = covered(simd, called, group);
        (once, twice, thrice) = (once | covered, twice | once & covered, thrice | twice & covered);
    }
    match card.compiled.needed {
        1 => once,
        2 => twice,
        _ => thrice,
    }
}

#[inline(always)]
pub fn covered_at<S: Simd>(simd: S, times: Times, group: &Group, octet: usize) -> u32x8<S> {
    let mut latest = u32x8::splat(simd, 0);
    for five in group {
        for &ball in five {
            latest = latest.max(times.of(simd, ball, octet));
        }
    }
    latest
}

/// When a card has two or three groups covered.
#[inline(always)]
fn won_at<S: Simd>(simd: S, times: Times, card: CardChunk, octet: usize) -> u32x8<S> {
    let [mut first, mut second, mut third] = [u32x8::splat(simd, Time::MAX); 3];
    for group in card.groups() {
        let time = covered_at(simd, times, group, octet);
        (first, second, third) = (first.min(time), second.min(first.max(time)), third.min(second.max(time)));
    }
    if card.compiled.needed == 2 { second } else { third }
}
