//! Finds what is covered by a given tick. With a bit for each game, one AND takes a cell of 256 games.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use super::{
    board::{Board, Card, Goal, Group, covered_at},
    lanes::{Row, VECTORS, WIDTH},
    shuffle::{Draw, Time},
};
use crate::bingo::Ball;

/// About so many groups are sifted, with no branch on the outcome, before those that passed are timed.
const GROUPS_AT_ONCE: usize = 256;

/// A bit for each game.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Games([u8; WIDTH]);

/// A card that has the prize in some games: by this group, if one is enough.
#[derive(Clone, Copy, Default)]
struct Find {
    games: Games,
    card: usize,
    group: usize,
}

pub struct Sieve {
    /// The games in which each ball has been called. A blank has been in all.
    called: [Games; 256],
    playing: Games,
    finds: Vec<Find>,
}

impl Sieve {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            called: [Games([u8::MAX; WIDTH]); 256],
            playing: Games::default(),
            finds: Vec::new(),
        })
    }

    /// From now on only what is covered by these ticks passes, and only in the first so many `games`.
    #[inline(always)]
    pub fn close_at<S: Simd>(&mut self, simd: S, draw: &Draw, bound: Row, games: usize) {
        self.playing.0 =
            std::array::from_fn(|byte| ((1_u32 << games.saturating_sub(8 * byte).min(8)) - 1) as u8);
        for (ball, called) in (0..=Ball::MAX).zip(&mut self.called[..draw.balls]) {
            for vector in 0..VECTORS {
                let bits =
                    draw.ticks(ball).load(simd, vector).simd_le(bound.load(simd, vector)).to_bitmask() as u32;
                called.0[4 * vector..][..4].copy_from_slice(&bits.to_le_bytes());
            }
        }
    }

    /// Calls `enter` with the game, the card and the exact time of every win that passes, card by card.
    #[inline(always)]
    pub fn sift<S: Simd>(
        &mut self,
        simd: S,
        draw: &Draw,
        board: &Board,
        cards: Range<usize>,
        goal: &Goal,
        mut enter: impl FnMut(usize, usize, Time),
    ) {
        let mut finds = std::mem::take(&mut self.finds);
        let at_once = GROUPS_AT_ONCE.div_ceil(goal.groups().count());
        finds.resize(finds.len().max(at_once * goal.groups().count()), Find::default());
        for first in cards.clone().step_by(at_once) {
            let found = self.find(simd, board, first..cards.end.min(first + at_once), goal, &mut finds);
            for find in &finds[..found] {
                let (card, group) = (board.card(find.card), goal.group(find.group));
                for game in find.games.iter(simd) {
                    let called = |ball| draw.time(ball, game);
                    enter(
                        game,
                        find.card,
                        if goal.needed == 1 {
                            covered_at(card, group, called)
                        } else {
                            goal.won_at(card, called)
                        },
                    );
                }
            }
        }
        self.finds = finds;
    }

    /// Returns how many of the `finds` it has filled.
    #[inline(always)]
    fn find<S: Simd>(
        &self,
        simd: S,
        board: &Board,
        cards: Range<usize>,
        goal: &Goal,
        finds: &mut [Find],
    ) -> usize {
        let mut found = 0;
        for card in cards {
            let balls = board.card(card);
            if goal.needed == 1 {
                for (group, cells) in goal.groups().enumerate() {
                    found += finds[found].fill(self.covered(simd, balls, cells), card, group);
                }
            } else {
                let [mut once, mut twice, mut thrice] = [u8x32::splat(simd, 0); 3];
                for cells in goal.groups() {
                    let covered = self.covered(simd, balls, cells);
                    (once, twice, thrice) =
                        (once | covered, twice | once & covered, thrice | twice & covered);
                }
                found += finds[found].fill(if goal.needed == 2 { twice } else { thrice }, card, 0);
            }
        }
        found
    }

    #[inline(always)]
    fn covered<S: Simd>(&self, simd: S, card: &Card, group: &Group) -> u8x32<S> {
        let mut games = u8x32::from_slice(simd, &self.playing.0);
        for five in group {
            for &cell in five {
                games &= u8x32::from_slice(simd, &self.called[usize::from(card[usize::from(cell)])].0);
            }
        }
        games
    }
}

impl Find {
    /// Returns 1 if it is worth keeping.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, games: u8x32<S>, card: usize, group: usize) -> usize {
        *self = Self { games: Games(games.to_array()), card, group };
        usize::from(!games.simd_eq(0).all_true())
    }
}

impl Games {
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
