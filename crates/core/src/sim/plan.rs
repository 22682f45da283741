//! How a run's games are cut into numbered blocks, and how the blocks are assigned to replicates.

use std::ops::Range;

use super::{Dice, Purpose, Rules};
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
    #[doc(hidden)]
    pub seed: u64,
    pub games: Range<u64>,
    /// Blocks of one set share what was dealt for the set. They are not independent, so they go into the same replicate.
    #[doc(hidden)]
    pub set: SetId,
    #[doc(hidden)]
    pub replicate: usize,
}

/// Identifies a set, and seeds the dice that deal it.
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
    /// The dice of each game to play. They depend on the seed and the game's number alone.
    pub fn games(&self) -> impl Iterator<Item = Dice> + use<> {
        let seed = self.seed;
        self.games.clone().map(move |game| Dice::new(seed, Purpose::Game, game))
    }

    /// The dice that deal what this block's games share. Every block of one [set](crate::sim::Rules::sets) gets the same
    /// dice, and the confidence intervals allow for the games of a set being correlated.
    pub fn set_dice(&self) -> Dice {
        self.set.dice()
    }
}

#[doc(hidden)]
impl Block {
    /// The most games in one block.
    pub const GAMES: u64 = 1024;
    /// The most blocks that may share one set, unless the number of sets is given.
    const MOST_IN_A_SET: u64 = 32;

    pub fn len(&self) -> u64 {
        self.games.end - self.games.start
    }
}

/// The blocks of one scenario.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    seed: u64,
    /// The seed that deals the sets. It equals `seed`, except when new games are played on the single set of another
    /// plan: see [`Self::with_luck`].
    set_seed: u64,
    games: u64,
    sets: Option<u64>,
    block_games: u64,
    /// A short run is still cut into this many blocks, so that it has this many replicates.
    fewest_blocks: u64,
    reuse: Option<ReusedSets>,
}

/// The layout of a run in which each set is reused for several blocks.
///
/// The run's blocks are cut into *stages*. Each stage is split evenly between the replicates, and each replicate's part
/// of a stage is split into sets. A game's replicate therefore does not depend on how many blocks share a set, so two
/// scenarios can be compared replicate by replicate.
#[derive(Clone, Copy, Debug)]
struct ReusedSets {
    most_blocks: u64,
    /// If the run may stop early, the stages start short and grow, so that all replicates have the same number of
    /// blocks at every look.
    may_stop_early: bool,
}

impl ReusedSets {
    /// The range of blocks that share a set with `block`, and their replicate. The run has `blocks` blocks in all.
    fn place(self, block: u64, blocks: u64) -> (Range<u64>, u64) {
        let longest = REPLICATES * Block::MOST_IN_A_SET;
        let length = if self.may_stop_early {
            (1 << block.max(2).ilog2() >> 1).clamp(REPLICATES, longest)
        } else {
            longest
        };
        let start = block - block % length;
        let (share, replicate) = part_containing(block, start..blocks.min(start + length), REPLICATES);
        let sets = (share.end - share.start).div_ceil(self.most_blocks);
        (part_containing(block, share, sets).0, replicate)
    }
}

/// Cuts `range` into `parts` nearly equal parts, and returns the part that contains `number`, with that part's index.
fn part_containing(number: u64, range: Range<u64>, parts: u64) -> (Range<u64>, u64) {
    let length = range.end - range.start;
    let (part, edge) =
        ((number - range.start) * parts / length, |part: u64| range.start + (part * length).div_ceil(parts));
    (edge(part)..edge(part + 1), part)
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
        Ok(Self {
            seed,
            set_seed: seed,
            games,
            sets,
            block_games: Block::GAMES,
            fewest_blocks: REPLICATES,
            reuse: None,
        })
    }

    /// The plan for a run of `rules`. The rules say how many sets are dealt, or how many games may share one.
    pub fn of(rules: &dyn Rules, seed: u64, games: u64, may_stop_early: bool) -> Result<Self> {
        let reuse = rules.games_per_set().filter(|_| rules.sets().is_none());
        let reuse = reuse
            .map(|games| ReusedSets { most_blocks: games.div_ceil(Block::GAMES).max(1), may_stop_early });
        Ok(Self { reuse, fewest_blocks: rules.fewest_blocks(), ..Self::new(seed, games, rules.sets())? })
    }

    /// For games that are slow.
    pub fn with_small_blocks(self) -> Self {
        Self { block_games: 8, ..self }
    }

    /// The same plan with a new seed, and so with different games. The sets change too, unless the run has exactly one
    /// set, since its figures are then about that particular set.
    pub fn with_luck(self, seed: u64) -> Self {
        Self { seed, set_seed: if self.sets == Some(1) { self.set_seed } else { seed }, ..self }
    }

    /// Whether the first blocks alone are an unbiased, shorter run. They are not if the games are split between a given
    /// number of sets, other than one.
    pub fn can_stop_early(&self) -> bool {
        self.several_sets().is_none()
    }

    pub fn blocks(&self) -> u64 {
        match self.several_sets() {
            Some(sets) => sets * self.blocks_per_set(sets),
            None => self.games.div_ceil(self.block_games).max(self.fewest_blocks.min(self.games)),
        }
    }

    pub fn block(&self, number: u64) -> Block {
        // `unit` numbers the groups of games that are independent of each other: the sets, or the blocks if there is
        // only one set.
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
        let (set, replicate) = match self.reuse.map(|reuse| reuse.place(number, self.blocks())) {
            Some((blocks, replicate)) => (blocks.start, replicate),
            None => (if self.sets == Some(1) { 0 } else { unit }, unit % REPLICATES),
        };
        Block {
            seed: self.seed,
            games,
            set: SetId { seed: self.set_seed, number: set },
            replicate: replicate as usize,
        }
    }

    /// The games in each block of a long run.
    pub fn full_block_games(&self) -> u64 {
        self.block_games
    }

    /// A short run is cut into small blocks. This is how many of them hold as many games as one block of a long run.
    pub fn blocks_in_a_full_block(&self) -> u64 {
        (self.block_games / self.games.div_ceil(self.blocks())).max(1)
    }

    /// The number of games in the first `blocks` blocks. `blocks` must be at least 1.
    pub fn games_in(&self, blocks: u64) -> u64 {
        self.block(blocks - 1).games.end
    }

    /// The end (exclusive) of the blocks that are best played together with `block`, so that their set is dealt only once.
    pub fn end_of_set(&self, block: u64) -> u64 {
        self.reuse.map_or(block + 1, |reuse| reuse.place(block, self.blocks()).0.end)
    }

    /// The block that contains the game with this number. Games are numbered from 0.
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

/// Cuts `0..total` into `parts` ranges whose lengths differ by at most one, and returns the range at index `part`.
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
    fn reused_sets_keep_to_one_replicate_and_the_replicates_are_even_at_every_look() {
        for (blocks, may_stop_early) in
            [(1, false), (64, false), (977, false), (5000, false), (977, true), (9000, true)]
        {
            let places = |most_blocks| {
                Vec::from_iter(
                    (0..blocks).map(|block| ReusedSets { most_blocks, may_stop_early }.place(block, blocks)),
                )
            };
            let (short, long, mut per_replicate) = (places(1), places(7), [0; REPLICATES as usize]);
            for (block, (set, replicate)) in (0..).zip(&long) {
                assert_eq!(short[block as usize], (block..block + 1, *replicate));
                assert!(
                    set.contains(&block)
                        && set.end - set.start <= 7
                        && long[set.start as usize] == (set.clone(), *replicate)
                );
                per_replicate[*replicate as usize] += 1;
                if block + 1 == blocks
                    || may_stop_early && [64, 128, 192, 256, 384, 512, 768, 3072, 6144].contains(&(block + 1))
                {
                    assert!(
                        per_replicate
                            .iter()
                            .all(|&count: &u64| count.abs_diff((block + 1) / REPLICATES) <= 1)
                    );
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
