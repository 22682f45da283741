//! Finds what is covered by a given tick. With a bit for each game, one AND takes a cell of 256 games.

use fearless_simd::{prelude::*, u8x32};

use super::{
    compiled_prize::{CardChunk, Group, covered_at},
    lanes::{LANES, Row, VECTORS, WIDTH},
    shuffle::{Draw, Time},
    slot::Slot,
};
use crate::bingo::BALL_SLOTS;

/// A bit for each game.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Games([u8; WIDTH]);

/// What passes the sieve in some games: a group of a chunk, or a whole card if the prize needs several groups.
#[derive(Clone, Copy, Default)]
struct Find {
    games: Games,
    index: usize,
}

pub struct Sieve {
    /// The games in which each ball has been called. A blank cell counts as called in every game.
    called: [Games; BALL_SLOTS],
    playing: Games,
    finds: Vec<Find>,
}

impl Sieve {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            called: [Games([u8::MAX; WIDTH]); BALL_SLOTS],
            playing: Games::default(),
            finds: Vec::new(),
        })
    }

    /// From now on only what is covered by these ticks passes, and only in the first so many `games`.
    #[inline(always)]
    pub fn close_at<S: Simd>(&mut self, simd: S, draw: &Draw, bound: Row, games: usize) {
        self.playing = Games::first(games);
        for (ball, called) in (0..).map(Slot::of).zip(&mut self.called[..draw.balls]) {
            for vector in 0..VECTORS {
                let bits =
                    draw.ticks(ball).load(simd, vector).simd_le(bound.load(simd, vector)).to_bitmask() as u32;
                called.0[4 * vector..][..4].copy_from_slice(&bits.to_le_bytes());
            }
        }
    }

    /// The same, to the very call.
    #[inline(always)]
    pub fn close_exactly_at<S: Simd>(&mut self, simd: S, draw: &Draw, times: &[Time; LANES], games: usize) {
        self.playing = Games::first(games);
        draw.each_called(
            simd,
            times,
            #[inline(always)]
            |ball, vector, bits| {
                self.called[ball.index()].0[4 * vector..][..4].copy_from_slice(&bits.to_le_bytes())
            },
        );
    }

    /// The games in which one card passes, as a bit each.
    #[inline(always)]
    pub fn passes<S: Simd>(&self, simd: S, card: CardChunk) -> u8x32<S> {
        if card.compiled.needed > 1 {
            return self.several_covered(simd, card);
        }
        let mut games = u8x32::splat(simd, 0);
        for group in card.groups() {
            games |= self.covered(simd, group);
        }
        games
    }

    /// Calls `enter` with the game, the card and the exact time of every win that passes, card by card.
    /// The whole chunk is sifted first, with no branch on the outcome.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        draw: &Draw,
        chunk: CardChunk,
        mut enter: impl FnMut(usize, usize, Time),
    ) {
        let (mut finds, mut found) = (std::mem::take(&mut self.finds), 0);
        finds.resize(finds.len().max(chunk.compiled.groups_per_chunk()), Find::default());
        if chunk.compiled.needed == 1 {
            for (index, group) in chunk.groups().enumerate() {
                found += finds[found].fill(self.covered(simd, group), index);
            }
            for find in &finds[..found] {
                let (card, group) = (chunk.card_of(find.index), chunk.group(find.index));
                for game in find.games.iter(simd) {
                    enter(game, card, covered_at(group, |ball| draw.time(ball, game)));
                }
            }
        } else {
            for (index, card) in chunk.cards().enumerate() {
                found += finds[found].fill(self.several_covered(simd, card), index);
            }
            for find in &finds[..found] {
                for game in find.games.iter(simd) {
                    enter(game, find.index, chunk.card(find.index).won_at(|ball| draw.time(ball, game)));
                }
            }
        }
        self.finds = finds;
    }

    #[inline(always)]
    fn covered<S: Simd>(&self, simd: S, group: &Group) -> u8x32<S> {
        let mut games = u8x32::from_slice(simd, &self.playing.0);
        for five in group {
            for &ball in five {
                games &= u8x32::from_slice(simd, &self.called[ball.index()].0);
            }
        }
        games
    }

    #[inline(always)]
    fn several_covered<S: Simd>(&self, simd: S, card: CardChunk) -> u8x32<S> {
        let [mut once, mut twice, mut thrice] = [u8x32::splat(simd, 0); 3];
        for group in card.groups() {
            let covered = self.covered(simd, group);
            (once, twice, thrice) = (once | covered, twice | once & covered, thrice | twice & covered);
        }
        if card.compiled.needed == 2 { twice } else { thrice }
    }
}

impl Find {
    /// Returns 1 if it passes in any game, and otherwise 0, so that the caller can count it without a branch.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, games: u8x32<S>, index: usize) -> usize {
        *self = Self { games: Games(games.to_array()), index };
        usize::from(!games.simd_eq(0).all_true())
    }
}

impl Games {
    #[inline(always)]
    fn first(games: usize) -> Self {
        Self(std::array::from_fn(|byte| ((1_u32 << games.saturating_sub(8 * byte).min(8)) - 1) as u8))
    }

    /// One loop over all the bytes, so that only its end is mispredicted.
    #[inline(always)]
    fn iter<S: Simd>(mut self, simd: S) -> impl Iterator<Item = usize> {
        let mut occupied = !u8x32::from_slice(simd, &self.0).simd_eq(0).to_bitmask() as u32;
        std::iter::from_fn(move || {
            let place = std::num::NonZero::new(occupied)?.trailing_zeros() as usize;
            let byte = self.0[place];
            self.0[place] = byte & byte.wrapping_sub(1);
            occupied ^= u32::from(self.0[place] == 0) << place;
            Some(8 * place + byte.trailing_zeros() as usize % 8)
        })
    }
}
