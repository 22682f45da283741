//! How a run's games are cut into numbered blocks, and the blocks dealt into replicates.

use std::ops::Range;

use super::{Dice, Purpose};
use crate::{
    error::{Result, refuse},
    text::counted,
};

/// How many independent groups the games fall into. Intervals come from the spread between them.
pub const REPLICATES: u64 = 64;
/// The most games of one scenario. Counts by player and game must still fit 64 bits.
pub const MAX_GAMES: u64 = 1_000_000_000_000;

/// Some consecutive games of a run, to be played in one go.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub(crate) seed: u64,
    pub(crate) games: Range<u64>,
    /// Blocks of one set share what was dealt for it, and so fall into the same replicate.
    pub(crate) set: SetId,
    pub(crate) replicate: usize,
}

/// Names a set, and decides what is dealt for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SetId {
    pub seed: u64,
    pub number: u64,
}

impl SetId {
    pub fn dice(self) -> Dice {
        Dice::new(self.seed, Purpose::Set, self.number)
    }
}

impl Block {
    /// The most in one block.
    pub(crate) const GAMES: u64 = 1024;

    /// The dice of each game to play. They depend on the seed and the game's number alone.
    pub fn games(&self) -> impl Iterator<Item = Dice> + use<> {
        let seed = self.seed;
        self.games.clone().map(move |game| Dice::new(seed, Purpose::Game, game))
    }

    /// The dice that deal what this block's games share. Every block of one [set](crate::Rules::sets) has the
    /// same, and the intervals allow for the games of a set being alike.
    pub fn set_dice(&self) -> Dice {
        self.set.dice()
    }

    pub(crate) fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

/// The blocks of one scenario.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    seed: u64,
    /// The same, unless the games have luck of their own on the one set of another plan.
    set_seed: u64,
    games: u64,
    sets: Option<u64>,
    block_games: u64,
}

impl Plan {
    /// Unless the number of `sets` is given, each block is a set.
    pub fn new(seed: u64, games: u64, sets: Option<u64>) -> Result<Self> {
        if let Some(sets) = sets.filter(|&sets| sets > games) {
            refuse!(
                "{} cannot be spread over {}; raise ⟦games⟧ or lower ⟦sets⟧",
                counted(games, "game"),
                counted(sets, "set")
            );
        }
        Ok(Self { seed, set_seed: seed, games, sets, block_games: Block::GAMES })
    }

    /// For games that are slow.
    pub fn with_small_blocks(self) -> Self {
        Self { block_games: 8, ..self }
    }

    /// Other games, and other sets too, unless the figures are about one set.
    pub fn with_luck(self, seed: u64) -> Self {
        Self { seed, set_seed: if self.sets == Some(1) { self.set_seed } else { seed }, ..self }
    }

    /// Whether the first blocks alone make a fair, shorter run.
    pub fn can_stop_early(&self) -> bool {
        self.several_sets().is_none()
    }

    pub fn blocks(&self) -> u64 {
        match self.several_sets() {
            Some(sets) => sets * self.blocks_per_set(sets),
            None => self.games.div_ceil(self.block_games).max(REPLICATES.min(self.games)),
        }
    }

    pub fn block(&self, number: u64) -> Block {
        // The unit is what is independent of every other: a set, or a block if there is only one set.
        let (unit, games) = match self.several_sets() {
            Some(sets) => {
                let per_set = self.blocks_per_set(sets);
                (
                    number / per_set,
                    self.nth_block(even_share(self.games, sets, number / per_set), number % per_set),
                )
            }
            None if self.games < REPLICATES * self.block_games => {
                (number, even_share(self.games, self.blocks(), number))
            }
            None => (number, self.nth_block(0..self.games, number)),
        };
        let set = SetId { seed: self.set_seed, number: if self.sets == Some(1) { 0 } else { unit } };
        Block { seed: self.seed, games, set, replicate: (unit % REPLICATES) as usize }
    }

    /// The block that has a game, counting from 0.
    pub fn block_of(&self, game: u64) -> Block {
        let mut candidates = 0..self.blocks() - 1;
        while !candidates.is_empty() {
            let middle = candidates.start.midpoint(candidates.end);
            candidates = if self.block(middle).games.end > game {
                candidates.start..middle
            } else {
                middle + 1..candidates.end
            };
        }
        self.block(candidates.start)
    }

    fn several_sets(&self) -> Option<u64> {
        self.sets.filter(|&sets| sets > 1)
    }

    fn blocks_per_set(&self, sets: u64) -> u64 {
        self.games.div_ceil(sets).div_ceil(self.block_games)
    }

    fn nth_block(&self, games: Range<u64>, number: u64) -> Range<u64> {
        let edge = |number: u64| games.end.min(games.start + number * self.block_games);
        edge(number)..edge(number + 1)
    }
}

/// One of `parts` stretches of `0..total` whose lengths differ by at most one.
pub(super) fn even_share(total: u64, parts: u64, part: u64) -> Range<u64> {
    let edge = |part: u64| part * (total / parts) + part.min(total % parts);
    edge(part)..edge(part + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_hold_every_game_once_and_sets_are_even() {
        for games in [1, 63, 255, 2_049, 65_535, 65_536, 1_000_003] {
            for sets in [None, Some(1), Some(2), Some(10), Some(games)] {
                let Ok(plan) = Plan::new(0, games, sets) else { continue };
                let mut per_set = vec![0; plan.block(plan.blocks() - 1).set.number as usize + 1];
                let mut next = 0;
                for block in (0..plan.blocks()).map(|number| plan.block(number)) {
                    assert_eq!(block.games.start, next);
                    next = block.games.end;
                    per_set[block.set.number as usize] += block.len();
                }
                assert_eq!(next, games);
                if let Some(sets) = sets {
                    assert_eq!(per_set.len() as u64, sets);
                    assert!(per_set.iter().all(|played| played.abs_diff(games / sets) <= 1));
                }
            }
        }
    }

    #[test]
    fn a_longer_run_extends_a_shorter_one() {
        let [short, long] = [65_536, 1_000_000].map(|games| Plan::new(7, games, None).unwrap());
        assert!((0..short.blocks()).all(|number| short.block(number) == long.block(number)));
    }
}
