//! Keeps the lanes supplied with the games of a batch, and enters what they count under the right block.
//!
//! A lane that finishes takes the next game at once, from whichever block that is in. So a long game
//! holds up nothing but its own lane.

use std::ops::Range;

use fearless_simd::{Level, Simd};
use oddsmith_core::sim::{Batch, DealtCards, StopFlag, Stopped};

use super::{
    extras::Extras,
    fit::{MAX_ENTRIES, MAX_SEATS},
    games::{Counters, Games, saturated, task},
    layout::Layout,
    piles::Piles,
    rare::Notes,
    rng::LaneRng,
    vector::{Bytes, MAX_LANES, Mask, each_lane},
};
use crate::{
    chance::{GameSeed, SeedsAhead},
    deck::RequestKind,
    event::Ending,
    rules::Scoring,
    scorer::Scorer,
    scoresheet::{Column, GameCounts, GameResult, Scoresheet},
    seat::Seat,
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
    pub fn close<S: Simd, const W: usize>(mut self, games: &mut Games<S, W>) {
        (0..Bytes::<S>::LANES).for_each(|lane| self.enter_counters(games, lane));
        self.piles.enter_all(&self.layout.rules, self.batch);
    }

    /// Enters the games that are over, and starts new ones in every free lane. Returns whether there were
    /// enough for that.
    #[inline(always)]
    pub fn refill<S: Simd, const W: usize>(&mut self, games: &mut Games<S, W>, rng: &mut LaneRng<S>) -> bool {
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
    pub fn carry<S: Simd, const W: usize>(&mut self, games: &mut Games<S, W>) {
        for lane in each_lane((games.counters.half_full() | games.detail.half_full()).bits()) {
            games.detail.carry(lane);
            let (turns, counts) = self.totals(games, lane);
            (self.lanes[lane].turns, self.lanes[lane].counts) = (turns, counts);
            if let Some(notes) = games.rare.notes.get_mut(lane) {
                notes.carried_turns = turns;
            }
            games.turn_limit[lane] = saturated(self.layout.rules.max_turns.saturating_sub(turns));
            let Counters { turns, plays, overrides, reshuffles, .. } = &mut games.counters;
            [turns[lane], plays[lane], overrides[lane], reshuffles[lane]] = [0; 4];
            self.enter_counters(games, lane);
        }
    }

    /// Frees the lanes that are between two turns, by having the state finish their games and matches.
    #[inline(always)]
    pub fn hand_over<S: Simd, const W: usize>(
        &mut self,
        games: &mut Games<S, W>,
        stop: &StopFlag,
    ) -> Result<(), Stopped> {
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
    fn take_next<S: Simd, const W: usize>(
        &mut self,
        games: &mut Games<S, W>,
        lane: usize,
    ) -> Option<GameSeed> {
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
    fn enter_game<S: Simd, const W: usize>(&mut self, games: &Games<S, W>, lane: usize) -> bool {
        let (layout, (turns, mut counts)) = (self.layout, self.totals(games, lane));
        let is_won = games.task[lane] == task::WON;
        // Few games are blocked, so the state is left to score them. Still fewer outgrow a byte.
        if !is_won && (layout.scores_blocked_games || games.has_outgrown_a_byte(layout, lane)) {
            return self.replay(games.simd.level(), lane, Some(turns));
        }
        let (rules, Entry { block, number, .. }) = (&layout.rules, self.lanes[lane]);
        let starter = games.starter[lane].into();
        if layout.extras == Extras::NONE && self.matches.is_empty() {
            let winner = is_won.then(|| games.seat_in(lane));
            let points = games.points_in_all_hands(layout, lane);
            self.piles.add(
                rules,
                self.batch,
                block,
                GameResult { number, starter, winner, turns, points, counts },
            );
            return false;
        }
        let ending = if is_won { won(games, layout, lane, turns) } else { Ending::new(None, turns, 0) };
        if let Some(winner) = ending.winner
            && layout.extras.per_card
        {
            self.enter_deal(games, lane, winner);
        }
        if rules.detail {
            games.detail.figures(lane, ending.winner).enter(&mut self.sheet(lane));
        }
        if let Some(notes) = games.rare.notes.get(lane) {
            counts.plays += notes.shed_cards;
            self.sheet(lane).rare_figures(&ending, notes.counts);
        }
        if let Some(series) = self.matches.get_mut(lane) {
            return Scoresheet { rules, recorder: self.batch.recorder(block) }.game(series, &ending, counts);
        }
        let game =
            GameResult { number, starter, winner: ending.winner, turns, points: ending.points, counts };
        if rules.detail || layout.extras.refereed {
            // The game's other figures must follow at once, to be logged as the same game's.
            self.sheet(lane).single_games(&[game]);
        } else {
            self.piles.add(rules, self.batch, block, game);
        }
        false
    }

    /// For `per-card`, enters who was dealt what.
    #[inline(always)]
    fn enter_deal<S: Simd, const W: usize>(&mut self, games: &Games<S, W>, lane: usize, winner: Seat) {
        let (layout, players) = (self.layout, self.layout.rules.players);
        let mut in_all = [0; MAX_SEATS];
        let mut by_suit = [[0; MAX_SEATS]; MAX_ENTRIES];
        for run in 0..layout.runs.len() {
            let dealt_to = games.cards.dealt_kinds(run, lane);
            for seat in 0..players {
                in_all[seat] |= dealt_to(seat as u8);
                by_suit[usize::from(layout.runs[run].suit)][seat] |= dealt_to(seat as u8);
            }
        }
        let mut recorder = self.batch.recorder(self.lanes[lane].block);
        for (index, group) in layout.card_groups.iter().enumerate() {
            let hands = group.suit.map_or(&in_all, |suit| &by_suit[usize::from(suit)]);
            let has_one = |hand: &u32| hand & group.kinds != 0;
            let dealt = hands[..players].iter().filter(|hand| has_one(hand)).count();
            DealtCards::count(index, dealt, has_one(&hands[winner]), &mut recorder);
        }
    }

    /// Enters the counters that run on from game to game, and empties them.
    fn enter_counters<S: Simd, const W: usize>(&mut self, games: &mut Games<S, W>, lane: usize) {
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
    fn totals<S: Simd, const W: usize>(&self, games: &Games<S, W>, lane: usize) -> (u32, GameCounts) {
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

/// How the game in a lane was won.
#[inline(always)]
fn won<S: Simd, const W: usize>(games: &Games<S, W>, layout: &Layout, lane: usize, turns: u32) -> Ending {
    let (seat, notes) = (games.seat_in(lane), games.rare.notes.get(lane));
    if let Some(&Notes { winner, turns_to_win, points_held, .. }) = notes.filter(|_| layout.extras.play_on) {
        return Ending {
            winner,
            loser: Some(seat),
            points: points_held.iter().sum(),
            turns,
            turns_to_win,
            points_held,
        };
    }
    let is_last_left = games.rare.players_in[lane] == 1;
    let mut ending = Ending::new(
        Some(seat),
        turns,
        if is_last_left { 0 } else { games.points_in_all_hands(layout, lane) },
    );
    if layout.rules.scoring == Scoring::Own && layout.rules.match_end.is_some() {
        ending.points_held = notes.map_or(ending.points_held, |notes| notes.points_held);
        games.count_points_by_seat(layout, lane, &mut ending.points_held);
    }
    ending
}
