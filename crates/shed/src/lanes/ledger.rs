//! Keeps the lanes supplied with the games of a batch, and enters what they count under the right block.
//!
//! A lane that finishes takes the next game at once, from whichever block that is in. So a long game
//! holds up nothing but its own lane.

use std::ops::Range;

use fearless_simd::{Level, Simd};
use oddsmith_core::sim::{Batch, StopFlag, Stopped};

use super::{
    fit::MAX_SEATS,
    games::{Counters, Games, saturated, task},
    layout::{Layout, Points},
    piles::Piles,
    rng::LaneRng,
    vector::{Bytes, MAX_LANES, Mask, each_lane},
};
use crate::{
    card_group,
    card_set::CardSet,
    chance::{GameSeed, SeedsAhead},
    deck::RequestKind,
    event::Ending,
    scorer::Scorer,
    scoresheet::{Column, GameCounts, GameResult, Scoresheet},
    series::Series,
    state::{self, CompiledRules},
};

pub struct Ledger<'a> {
    layout: &'a Layout,
    batch: &'a mut Batch,
    /// The index of the block that games are being taken from, and those of its games that are left.
    block: usize,
    waiting: Range<u64>,
    seeds: SeedsAhead,
    lanes: [Entry; MAX_LANES],
    /// By lane, if the games are played as matches.
    matches: Vec<Series>,
    piles: Piles,
}

/// The game in one lane, and what its counters have carried over.
#[derive(Clone, Copy, Default)]
struct Entry {
    block: usize,
    number: u64,
    turns: u32,
    counts: GameCounts,
}

impl<'a> Ledger<'a> {
    pub fn new(layout: &'a Layout, batch: &'a mut Batch) -> Self {
        let waiting = batch.blocks().first().map_or(0..0, |block| block.games.clone());
        let matches = layout.rules.match_end.map_or(0, |_| MAX_LANES);
        Self {
            layout,
            batch,
            block: 0,
            waiting,
            seeds: SeedsAhead::NONE,
            lanes: [Entry::default(); MAX_LANES],
            matches: vec![Series::new(&layout.rules, 0, 0); matches],
            piles: Piles::default(),
        }
    }

    /// Enters all that is still waiting, once every game is over.
    pub fn close<S: Simd>(mut self, games: &mut Games<S>) {
        (0..Bytes::<S>::LANES).for_each(|lane| self.enter_counters(games, lane));
        self.piles.enter_all(&self.layout.rules, self.batch);
    }

    /// Enters the games that are over, and starts new ones in every free lane. Returns whether there were
    /// enough for that.
    #[inline(always)]
    pub fn refill<S: Simd>(&mut self, games: &mut Games<S>, rng: &mut LaneRng<S>) -> bool {
        while let Some((lane, penalty)) = games.counters.rare_penalties.pop() {
            self.sheet(lane).penalties(penalty, 1);
        }
        while let Some((lane, options)) = games.detail.rare_options.pop() {
            self.sheet(lane).record(Column::Options, options.into(), 1);
        }
        let (free, mut started) = (games.task.at_most(task::UNFINISHED), 0);
        for lane in each_lane(free.bits()) {
            let match_goes_on = games.task[lane] != task::NONE && self.enter_game(games, lane);
            let next =
                if match_goes_on { Some(self.matches[lane].game) } else { self.take_next(games, lane) };
            let Some(seed) = next else { continue };
            let entry = &mut self.lanes[lane];
            (entry.turns, entry.counts) = (0, GameCounts::default());
            rng.seed(lane, seed.words);
            games.starter[lane] = seed.starter as u8;
            started |= 1 << lane;
        }
        games.task.set(free, task::NONE);
        games.restart(self.layout, Mask::from_bits(games.simd, started));
        started == free.bits()
    }

    /// Empties the counters of each lane in which one is half full.
    #[inline(always)]
    pub fn carry<S: Simd>(&mut self, games: &mut Games<S>) {
        for lane in each_lane((games.counters.half_full() | games.detail.half_full()).bits()) {
            games.detail.carry(lane);
            let (turns, counts) = self.totals(games, lane);
            (self.lanes[lane].turns, self.lanes[lane].counts) = (turns, counts);
            games.turn_limit[lane] = saturated(self.layout.rules.max_turns.saturating_sub(turns));
            let Counters { turns, plays, overrides, reshuffles, .. } = &mut games.counters;
            [turns[lane], plays[lane], overrides[lane], reshuffles[lane]] = [0; 4];
            self.enter_counters(games, lane);
        }
    }

    /// Frees the lanes that are between two turns, by having the state finish their games and matches.
    #[inline(always)]
    pub fn hand_over<S: Simd>(&mut self, games: &mut Games<S>, stop: &StopFlag) -> Result<(), Stopped> {
        for lane in each_lane(games.task.is(task::BEGIN_TURN).bits()) {
            let mut entered_turns = Some(self.totals(games, lane).0);
            while self.replay(games.simd.level(), lane, entered_turns.take()) {
                stop.check()?;
            }
            games.task[lane] = task::NONE;
        }
        Ok(())
    }

    /// Plays a lane's game from its start on the state, which enters everything but what the lane has counted
    /// during its `entered_turns`. Returns whether its match goes on.
    fn replay(&mut self, level: Level, lane: usize, entered_turns: Option<u32>) -> bool {
        let (rules, Entry { block, number, .. }) = (&self.layout.rules, self.lanes[lane]);
        let mut single = Series::new(rules, self.batch.blocks()[block].seed, number);
        let series = self.matches.get_mut(lane).unwrap_or(&mut single);
        let mut sheet = Scoresheet { rules, recorder: self.batch.recorder(block) };
        let compiled = self.layout.compiled.get_or_init(|| CompiledRules::new(rules));
        state::score(compiled, level, None, series, Scorer::new(&mut sheet, entered_turns))
    }

    /// Gives a lane the batch's next game or match, if there is one.
    #[inline(always)]
    fn take_next<S: Simd>(&mut self, games: &mut Games<S>, lane: usize) -> Option<GameSeed> {
        while self.waiting.is_empty() {
            let block = self.batch.blocks().get(self.block + 1)?;
            (self.block, self.waiting) = (self.block + 1, block.games.clone());
        }
        if self.lanes[lane].block != self.block {
            self.enter_counters(games, lane);
            self.lanes[lane].block = self.block;
        }
        let (rules, seed, number) =
            (&self.layout.rules, self.batch.blocks()[self.block].seed, self.waiting.next()?);
        self.lanes[lane].number = number;
        if let Some(series) = self.matches.get_mut(lane) {
            *series = Series::new(rules, seed, number);
            return Some(series.game);
        }
        Some(self.seeds.get(seed, number, rules.players))
    }

    /// Returns whether the game's match goes on.
    #[inline(always)]
    fn enter_game<S: Simd>(&mut self, games: &Games<S>, lane: usize) -> bool {
        let (turns, counts) = self.totals(games, lane);
        let ending = match games.task[lane] {
            task::WON => Ending::new(Some(games.seat[lane].into()), turns, self.points_held(games, lane)),
            // Few games are blocked, so the state is left to score them.
            _ if self.layout.scores_blocked_games => {
                return self.replay(games.simd.level(), lane, Some(turns));
            }
            _ => Ending::new(None, turns, 0),
        };
        let (rules, Entry { block, number, .. }) = (&self.layout.rules, self.lanes[lane]);
        if let Some(winner) = ending.winner.filter(|_| !rules.card_groups.is_empty()) {
            let hands = &mut [CardSet::EMPTY; MAX_SEATS][..rules.players];
            games.cards.dealt_hands(self.layout, lane, hands);
            card_group::record(&self.layout.card_groups, hands, winner, &mut self.batch.recorder(block));
        }
        if rules.detail {
            games.detail.figures(lane, ending.winner).enter(&mut self.sheet(lane));
        }
        if let Some(series) = self.matches.get_mut(lane) {
            return Scoresheet { rules, recorder: self.batch.recorder(block) }.game(series, &ending, counts);
        }
        let game = GameResult {
            number,
            starter: games.starter[lane].into(),
            winner: ending.winner,
            turns,
            points: ending.points,
            counts,
        };
        if rules.detail {
            // The game's other figures must follow at once, to be logged as the same game's.
            self.sheet(lane).single_games(&[game]);
        } else {
            self.piles.add(rules, self.batch, block, game);
        }
        false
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
        if sheet.rules.detail {
            games.detail.enter_counters(lane, &mut sheet);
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

    /// The sheet of a lane's block.
    #[inline(always)]
    fn sheet(&mut self, lane: usize) -> Scoresheet<'_> {
        Scoresheet { rules: &self.layout.rules, recorder: self.batch.recorder(self.lanes[lane].block) }
    }
}
