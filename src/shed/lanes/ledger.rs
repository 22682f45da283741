//! Keeps the lanes supplied with the games of a batch, and enters what they count under the right block.
//!
//! A lane that finishes takes the next game at once, from whichever block that is in. So a long game
//! holds up nothing but its own lane.

use std::{ops::Range, sync::Arc};

use fearless_simd::Simd;

use super::{
    games::{Games, saturated, task},
    layout::Layout,
    rng::LaneRng,
    vector::{Bytes, MAX_LANES, Mask, each_lane},
};
use crate::{
    shed::{
        CompiledRules, Ending, GameSeed, RequestKind,
        scoresheet::{GameCounts, Scorer, Scoresheet},
        state,
    },
    sim::Batch,
};

pub struct Ledger<'a> {
    layout: &'a Layout,
    batch: &'a mut Batch,
    /// The index of the block that games are being taken from, and those of its games that are left.
    block: usize,
    waiting: Range<u64>,
    lanes: [Entry; MAX_LANES],
}

/// The game in one lane, and what its counters have carried over.
#[derive(Clone, Copy, Default)]
struct Entry {
    block: usize,
    game: u64,
    turns: u32,
    counts: GameCounts,
}

impl<'a> Ledger<'a> {
    pub fn new(layout: &'a Layout, batch: &'a mut Batch) -> Self {
        let waiting = batch.blocks().first().map_or(0..0, |block| block.games.clone());
        Self { layout, batch, block: 0, waiting, lanes: [Entry::default(); MAX_LANES] }
    }

    /// Enters the games that are over, and starts new ones in every free lane. Returns whether there were
    /// enough for that.
    #[inline(always)]
    pub fn refill<S: Simd>(&mut self, games: &mut Games<S>, rng: &mut LaneRng<S>) -> bool {
        while let Some((lane, penalty)) = games.counters.rare_penalties.pop() {
            self.sheet(lane).penalties(penalty, 1);
        }
        let (free, mut started) = (games.task.at_most(task::UNFINISHED), 0);
        for lane in each_lane(free.bits()) {
            if games.task[lane] != task::NONE {
                self.enter_game(games, lane);
            }
            let Some(game) = self.next_game() else { continue };
            if self.lanes[lane].block != self.block {
                self.enter_counters(games, lane);
            }
            self.lanes[lane] = Entry { block: self.block, game, ..Entry::default() };
            let seed = self.seed_of(lane);
            rng.seed(lane, seed.words);
            games.starter[lane] = seed.starter as u8;
            started |= 1 << lane;
        }
        games.task.set(free, task::NONE);
        games.restart(self.layout, Mask::from_bits(games.simd, started));
        started == free.bits()
    }

    /// Empties every counter, before one can overflow.
    #[inline(always)]
    pub fn carry<S: Simd>(&mut self, games: &mut Games<S>) {
        for lane in 0..Bytes::<S>::LANES {
            let (turns, counts) = self.totals(games, lane);
            self.lanes[lane] = Entry { turns, counts, ..self.lanes[lane] };
            games.turn_limit[lane] = saturated(self.layout.rules.max_turns.saturating_sub(turns));
            self.enter_counters(games, lane);
        }
        let (counters, zero) = (&mut games.counters, Bytes::all(games.simd, 0));
        [counters.turns, counters.plays, counters.overrides, counters.reshuffles] = [zero; 4];
    }

    /// Frees the lanes that are between two turns, by playing their games again, whole, on the state.
    #[inline(always)]
    pub fn hand_over<S: Simd>(&mut self, games: &mut Games<S>, compiled: &Arc<CompiledRules>) {
        for lane in each_lane(games.task.is(task::BEGIN_TURN).bits()) {
            let (seed, (turns, _)) = (self.seed_of(lane), self.totals(games, lane));
            state::score(compiled, games.simd.level(), seed, Scorer::new(&mut self.sheet(lane), turns));
            games.task[lane] = task::NONE;
        }
    }

    #[inline(always)]
    fn next_game(&mut self) -> Option<u64> {
        while self.waiting.is_empty() {
            self.waiting = self.batch.blocks().get(self.block + 1)?.games.clone();
            self.block += 1;
        }
        self.waiting.next()
    }

    #[inline(always)]
    fn enter_game<S: Simd>(&mut self, games: &Games<S>, lane: usize) {
        let (rules, (turns, counts)) = (&self.layout.rules, self.totals(games, lane));
        let winner = (games.task[lane] == task::WON).then_some(games.seat[lane].into());
        self.sheet(lane).game(rules, games.starter[lane].into(), Ending { winner, turns }, counts);
    }

    /// Enters the counters that run on from game to game, and empties them.
    fn enter_counters<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) {
        let (common_penalties, mut sheet) = (&self.layout.common_penalties, self.sheet(lane));
        let take = |counter: &mut Bytes<S>| u64::from(std::mem::take(&mut counter[lane]));
        for (kind, [others, overridden]) in
            [RequestKind::Suit, RequestKind::Rank].into_iter().zip(&mut games.counters.requests)
        {
            sheet.requests(kind, false, take(others));
            sheet.requests(kind, true, take(overridden));
        }
        for (&penalty, counter) in common_penalties.iter().zip(&mut games.counters.penalties) {
            sheet.penalties(penalty, take(counter));
        }
    }

    /// The turns and other counts of a lane's game so far.
    #[inline(always)]
    fn totals<S: Simd>(&self, games: &Games<S>, lane: usize) -> (u32, GameCounts) {
        let (Entry { turns, counts, .. }, counters) = (self.lanes[lane], &games.counters);
        let counts = GameCounts {
            plays: counts.plays + u32::from(counters.plays[lane]),
            overrides: counts.overrides + u32::from(counters.overrides[lane]),
            reshuffles: counts.reshuffles + u32::from(counters.reshuffles[lane]),
        };
        (turns + u32::from(counters.turns[lane]), counts)
    }

    #[inline(always)]
    fn seed_of(&self, lane: usize) -> GameSeed {
        let Entry { block, game, .. } = self.lanes[lane];
        GameSeed::new(self.batch.blocks()[block].seed, game, self.layout.rules.players)
    }

    #[inline(always)]
    fn sheet(&mut self, lane: usize) -> Scoresheet<'_> {
        Scoresheet(self.batch.recorder(self.lanes[lane].block))
    }
}
