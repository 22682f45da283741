//! Keeps the lanes supplied with the games of a batch, and enters what they count under the right block.
//!
//! A lane that finishes takes the next game at once, from whichever block that is in. So a long game
//! holds up nothing but its own lane.

use std::{ops::Range, sync::Arc};

use fearless_simd::{Level, Simd};

use super::{
    games::{Games, saturated, task},
    layout::{Layout, Points},
    rng::LaneRng,
    vector::{Bytes, MAX_LANES, Mask, each_lane},
};
use crate::{
    shed::{
        CompiledRules, Ending, RequestKind, Series,
        rules::Blocked,
        scorer::Scorer,
        scoresheet::{GameCounts, Scoresheet},
        state,
    },
    sim::Batch,
};

pub struct Ledger<'a> {
    layout: &'a Layout,
    compiled: &'a Arc<CompiledRules>,
    batch: &'a mut Batch,
    /// The index of the block that games are being taken from, and those of its games that are left.
    block: usize,
    waiting: Range<u64>,
    lanes: [Entry; MAX_LANES],
}

/// The game or match in one lane, and what its counters have carried over.
#[derive(Clone)]
struct Entry {
    block: usize,
    series: Series,
    turns: u32,
    counts: GameCounts,
}

impl<'a> Ledger<'a> {
    pub fn new(layout: &'a Layout, compiled: &'a Arc<CompiledRules>, batch: &'a mut Batch) -> Self {
        let waiting = batch.blocks().first().map_or(0..0, |block| block.games.clone());
        let unused = Entry {
            block: 0,
            series: Series::new(&layout.rules, 0, 0),
            turns: 0,
            counts: GameCounts::default(),
        };
        Self { layout, compiled, batch, block: 0, waiting, lanes: std::array::from_fn(|_| unused.clone()) }
    }

    /// Enters the games that are over, and starts new ones in every free lane. Returns whether there were
    /// enough for that.
    #[inline(always)]
    pub fn refill<S: Simd>(&mut self, games: &mut Games<S>, rng: &mut LaneRng<S>) -> bool {
        while let Some((lane, penalty)) = games.counters.rare_penalties.pop() {
            self.sheet(lane).0.penalties(penalty, 1);
        }
        let (free, mut started) = (games.task.at_most(task::UNFINISHED), 0);
        for lane in each_lane(free.bits()) {
            let match_goes_on = games.task[lane] != task::NONE && self.enter_game(games, lane);
            if !match_goes_on && !self.take_next(games, lane) {
                continue;
            }
            let entry = &mut self.lanes[lane];
            (entry.turns, entry.counts) = (0, GameCounts::default());
            let seed = entry.series.game;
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
            (self.lanes[lane].turns, self.lanes[lane].counts) = (turns, counts);
            games.turn_limit[lane] = saturated(self.layout.rules.max_turns.saturating_sub(turns));
            self.enter_counters(games, lane);
        }
        let (counters, zero) = (&mut games.counters, Bytes::all(games.simd, 0));
        [counters.turns, counters.plays, counters.overrides, counters.reshuffles] = [zero; 4];
    }

    /// Frees the lanes that are between two turns, by having the state finish their games and matches.
    #[inline(always)]
    pub fn hand_over<S: Simd>(&mut self, games: &mut Games<S>) {
        for lane in each_lane(games.task.is(task::BEGIN_TURN).bits()) {
            let mut entered_turns = self.totals(games, lane).0;
            while self.replay(games.simd.level(), lane, std::mem::take(&mut entered_turns)) {}
            games.task[lane] = task::NONE;
        }
    }

    /// Plays a lane's game from its start on the state, which enters all but the penalties and requests that the
    /// lane has counted. Returns whether its match goes on.
    fn replay(&mut self, level: Level, lane: usize, entered_turns: u32) -> bool {
        let (compiled, (mut sheet, series)) = (self.compiled, self.sheet(lane));
        state::score(compiled, level, None, series, Scorer::new(&mut sheet, entered_turns))
    }

    /// Gives a lane the batch's next game or match, if there is one.
    #[inline(always)]
    fn take_next<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) -> bool {
        while self.waiting.is_empty() {
            let Some(block) = self.batch.blocks().get(self.block + 1) else { return false };
            (self.block, self.waiting) = (self.block + 1, block.games.clone());
        }
        if self.lanes[lane].block != self.block {
            self.enter_counters(games, lane);
            self.lanes[lane].block = self.block;
        }
        self.lanes[lane].series =
            Series::new(&self.layout.rules, self.batch.blocks()[self.block].seed, self.waiting.start);
        self.waiting.start += 1;
        true
    }

    /// Returns whether the game's match goes on.
    #[inline(always)]
    fn enter_game<S: Simd>(&mut self, games: &Games<S>, lane: usize) -> bool {
        let (turns, counts) = self.totals(games, lane);
        let ending = match games.task[lane] {
            task::WON => {
                Ending { winner: Some(games.seat[lane].into()), turns, points: self.points_held(games, lane) }
            }
            // Few games are blocked, so the state is left to score them.
            _ if self.layout.rules.blocked == Blocked::FewestPoints => {
                return self.replay(games.simd.level(), lane, turns);
            }
            _ => Ending { winner: None, turns, points: 0 },
        };
        let (mut sheet, series) = self.sheet(lane);
        sheet.game(series, ending, counts)
    }

    #[inline(always)]
    fn points_held<S: Simd>(&self, games: &Games<S>, lane: usize) -> u32 {
        match &self.layout.points {
            Points::Each(points) => {
                let on_the_table = u32::from(games.in_pack[lane]) + u32::from(games.discarded[lane]) + 1;
                points * (self.layout.rules.deck.len() as u32 - on_the_table)
            }
            Points::ByKind(halves) => {
                let mut points = 0;
                for run in 0..self.layout.runs.len() {
                    let [low, high] = games.cards.in_hands(run, lane).to_le_bytes();
                    points += halves[0][usize::from(low)] + halves[1][usize::from(high)];
                }
                points
            }
        }
    }

    /// Enters the counters that run on from game to game, and empties them.
    fn enter_counters<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) {
        let (common_penalties, (mut sheet, _)) = (&self.layout.common_penalties, self.sheet(lane));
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
        let (Entry { turns, counts, .. }, counters) = (&self.lanes[lane], &games.counters);
        let counts = GameCounts {
            plays: counts.plays + u32::from(counters.plays[lane]),
            overrides: counts.overrides + u32::from(counters.overrides[lane]),
            reshuffles: counts.reshuffles + u32::from(counters.reshuffles[lane]),
        };
        (turns + u32::from(counters.turns[lane]), counts)
    }

    /// The sheet of a lane's block, and the lane's series.
    #[inline(always)]
    fn sheet(&mut self, lane: usize) -> (Scoresheet<'_>, &mut Series) {
        let Entry { block, series, .. } = &mut self.lanes[lane];
        (Scoresheet { rules: &self.layout.rules, recorder: self.batch.recorder(*block) }, series)
    }
}
