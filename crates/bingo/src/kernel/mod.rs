//! The fast engine: 256 games at once, one lane for each.
//!
//! No ball is ever called. Each is given a random time, and the order of the times is the order of the
//! calls ([`shuffle`]). A group of cells is then covered at the latest time of its balls, and a prize is
//! won at the earliest such time on any card. Three steps find it, each more expensive and rarer than the last:
//!
//! 1. With a byte for each game, a few cards give a time by which each game is surely won ([`bound`]).
//! 2. With a bit for each game, all the cards are sifted for what is covered by then ([`sieve`]).
//! 3. The little that passes is timed exactly, eight games at a time, which lowers the bound for later cards.
//!
//! The round of the win is the number of balls whose time has come.
//!
//! The usual prizes need only a count of their winners. The others, and a hall, use the same steps in a [`contest`].

mod board;
mod bound;
mod compiled_prize;
mod compound;
mod contest;
mod first_card;
mod headcount;
mod lanes;
mod shuffle;
mod sieve;
mod single;
mod slot;
mod standings;

use board::Board;
use compiled_prize::CompiledPrize;
use contest::Contest;
use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x32};
use first_card::FirstCard;
use headcount::Headcount;
pub use lanes::LANES;
use shuffle::Time;
pub use shuffle::{Draw, VectorDice};
use sieve::Sieve;
pub use single::Calls;
pub use slot::Slot;
pub use standings::Standings;

use crate::{
    Ball, BingoRules, CardSet,
    scoresheet::{self, Win},
};
use oddsmith_core::{
    error::Result,
    sim::{Block, Dice, Purpose, Recorder, StopFlag},
};

/// Fewer games than this are played one by one, rather than in lanes that would mostly be idle.
const FEW_GAMES: u64 = 8;
/// How many groups (or cards, for a prize of several groups) give the first bound. A tighter bound from more of
/// them would cost more than it saves.
const LEAD: usize = 200;

/// Above this many winners in a game, plus one for every 256 groups, counting them in a second sifting is faster than
/// timing each.
const CROWD: usize = 5;

pub struct Kernel<'a> {
    rules: &'a BingoRules,
    pub level: Level,
    board: Board,
    prizes: Vec<CompiledPrize>,
    /// By prize: whether so many shared it in the last games that they are better counted than timed. No result
    /// depends on that.
    pub is_crowded: Vec<bool>,
    pub draw: Draw,
    sieve: Sieve,
    contest: Contest,
    pub first_card: FirstCard,
}

/// The order in which the kernel calls the balls in one game of a block.
pub fn call_order(balls: usize, block: &Block, game: u64) -> Vec<Ball> {
    if block.len() < FEW_GAMES {
        return Calls::shuffled(balls, &mut Dice::new(block.seed, Purpose::Game, game)).order();
    }
    let (lane, mut draw) = ((game - block.games.start) % LANES as u64, Draw::new(balls));
    draw.shuffle(Level::new(), &mut Dice::new(block.seed, Purpose::Batch, game - lane));
    draw.order(lane as usize)
}

impl<'a> Kernel<'a> {
    pub fn new(rules: &'a BingoRules, level: Level) -> Self {
        Self {
            rules,
            level,
            board: Board::default(),
            prizes: Vec::new(),
            is_crowded: vec![false; rules.prizes.len()],
            draw: Draw::new(rules.format.balls),
            sieve: Sieve::new(),
            contest: Contest::new(),
            first_card: FirstCard::default(),
        }
    }

    /// Must come before playing on another set.
    pub fn prepare(&mut self, set: &CardSet) {
        let Self { rules, board, prizes, .. } = self;
        board.prepare(rules, set);
        if prizes.is_empty() {
            let is_on_the_board = |cell| cell % rules.format.columns < board.width;
            prizes.extend(rules.prizes.iter().map(|prize| CompiledPrize::new(prize, is_on_the_board)));
        }
        prizes.iter_mut().for_each(CompiledPrize::forget);
        if rules.awards.is_in_use() {
            self.first_card.prepare(rules, set);
        }
    }

    /// Draws the order of the calls in every lane.
    pub fn shuffle(&mut self, dice: &mut Dice) {
        self.draw.shuffle(self.level, dice);
    }

    /// The order of the calls in one lane of the last shuffle.
    pub fn order(&self, game: usize) -> Vec<Ball> {
        self.draw.order(game)
    }

    pub fn play(&mut self, block: &Block, recorder: &mut Recorder, stop: &StopFlag) -> Result<()> {
        if block.len() < FEW_GAMES {
            return self.play_one_by_one(block, recorder, stop);
        }
        for first in block.games.clone().step_by(LANES) {
            let games = LANES.min((block.games.end - first) as usize);
            self.shuffle(&mut Dice::new(block.seed, Purpose::Batch, first));
            let awards = &self.rules.awards;
            if awards.is_in_use() {
                awards.record(recorder, &self.first_card.paid(awards, self.level, &self.draw, games));
            }
            for prize in 0..self.prizes.len() {
                stop.check()?;
                if !self.has_quick_count(prize) {
                    self.record_claims(prize, games, recorder);
                    continue;
                }
                let standings = &mut Standings::new();
                let rounds = self.wins(prize, games, standings);
                let winners = &standings.winners[..games];
                scoresheet::record(
                    self.rules,
                    recorder,
                    prize,
                    &rounds[..games],
                    winners,
                    self.board.players,
                );
                if prize == 0 && self.rules.per_card {
                    self.count_holders(prize, &standings.times, games, &mut |card, wins| {
                        recorder.count_aside(card as u32, wins.into())
                    });
                }
            }
        }
        Ok(())
    }

    /// Whether [`Self::wins`] can play for a prize.
    pub fn has_quick_count(&self, prize: usize) -> bool {
        self.prizes[prize].is_simple() && self.rules.prizes[prize].nth == 1
    }

    fn record_claims(&mut self, prize: usize, games: usize, recorder: &mut Recorder) {
        let (rounds, _) = self.claims(prize, &vec![self.board.all().end as u32; games]);
        let (Self { rules, board, .. }, cards) = (&*self, &self.contest.cards[..games]);
        let is_one_player = |&a: &u32, &b: &u32| board.holders[a as usize] == board.holders[b as usize];
        let winners = Vec::from_iter(cards.iter().map(|cards| cards.chunk_by(is_one_player).count() as u32));
        scoresheet::record(rules, recorder, prize, &rounds[..games], &winners, board.players);
        if prize == 0 && rules.per_card {
            cards.iter().flatten().for_each(|&card| recorder.count_aside(card, 1));
        }
    }

    /// The round in which a prize is won in each game. New `standings` are told when, and by how many.
    pub fn wins(&mut self, prize: usize, games: usize, standings: &mut Standings) -> [u32; LANES] {
        let is_crowded = self.is_crowded[prize];
        if is_crowded {
            dispatch!(self.level, simd => self.first_times(simd, prize, standings));
        } else {
            dispatch!(self.level, simd => self.first_wins(simd, prize, games, standings));
        }
        let (mut calls, pace) = (self.draw.calls(self.level, &standings.times), self.rules.pace);
        // What is complete before play begins is shared by all who have it by then.
        let is_won_early = pace.precalled > 0 && calls[..games].iter().any(|&calls| calls < pace.precalled);
        for game in (0..games).filter(|&game| is_won_early && calls[game] < pace.precalled) {
            standings.times[game] = self.draw.time_of_call(pace.precalled, game);
        }
        if is_won_early || is_crowded {
            standings.winners = self.count_holders(prize, &standings.times, games, &mut |_, _| {});
        }
        let groups = self.board.all().end * self.prizes[prize].groups_per_card;
        self.is_crowded[prize] = standings.winners.iter().sum::<u32>() as usize > CROWD * games + groups;
        calls.iter_mut().for_each(|calls| *calls = pace.round(*calls));
        calls
    }

    #[inline(always)]
    fn first_wins<S: Simd>(&mut self, simd: S, prize: usize, games: usize, standings: &mut Standings) {
        let Self { board, prizes, draw, sieve, .. } = self;
        let compiled = &mut prizes[prize];
        let lead = LEAD
            .div_ceil(if compiled.needed == 1 { compiled.groups_per_card } else { 1 })
            .min(board.all().end);
        let mut bound = bound::won_by(simd, draw.times().ticks, compiled.chunk(board, 0..lead));
        // Next to nothing then passes in the lanes that have no game.
        bound[games..].fill(0);
        for stage in board.stages(lead) {
            sieve.close_at(simd, draw, &bound);
            sieve.sift_cards(simd, draw.times(), board, compiled, stage, standings);
            standings.tighten(&mut bound);
        }
    }

    /// The same without the winners, for a prize that many share: only what beats the best time so far is timed.
    #[inline(always)]
    fn first_times<S: Simd>(&mut self, simd: S, prize: usize, standings: &mut Standings) {
        let Self { board, prizes, draw, sieve, .. } = self;
        for stage in board.stages(1) {
            sieve.close_exactly_at(simd, draw, &standings.times.map(|time| time.saturating_sub(1)));
            sieve.sift_cards(simd, draw.times(), board, &mut prizes[prize], stage, standings);
        }
    }

    /// How many players have a prize by these times. It tells `credit` in how many games each card has it.
    pub fn count_holders(
        &mut self,
        prize: usize,
        times: &[Time; LANES],
        games: usize,
        credit: &mut dyn FnMut(usize, u32),
    ) -> [u32; LANES] {
        dispatch!(self.level, simd => self.holders(simd, prize, times, games, credit))
    }

    #[inline(always)]
    fn holders<S: Simd>(
        &mut self,
        simd: S,
        prize: usize,
        times: &[Time; LANES],
        games: usize,
        credit: &mut dyn FnMut(usize, u32),
    ) -> [u32; LANES] {
        let Self { rules, board, prizes, draw, sieve, .. } = self;
        sieve.close_exactly_at(simd, draw, times);
        let playing: [u8; 32] =
            std::array::from_fn(|octet| ((1_u32 << games.saturating_sub(8 * octet).min(8)) - 1) as u8);
        let (mut headcount, mut of_player) = (Headcount::new(simd), u8x32::splat(simd, 0));
        for cards in prizes[prize].chunks(board.all()) {
            for (number, card) in cards.clone().zip(prizes[prize].chunk(board, cards).cards()) {
                let passes = sieve.passes(simd, card) & u8x32::from_slice(simd, &playing);
                if rules.per_card {
                    let bytes = passes.to_array();
                    let words = bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
                    credit(number, words.map(u64::count_ones).sum());
                }
                of_player |= passes;
                if board.holders.get(number + 1) != Some(&board.holders[number]) {
                    headcount.add(std::mem::replace(&mut of_player, u8x32::splat(simd, 0)));
                }
            }
        }
        headcount.finish()
    }

    /// How one prize is won in one game.
    pub fn win(&mut self, calls: &Calls, prize: usize) -> Win {
        let Self { rules, board, prizes, .. } = self;
        let mut from = |soonest| calls.next_win(board, &mut prizes[prize], rules.pace, soonest);
        let first = from(0);
        let nth = (1..rules.prizes[prize].nth).fold(first, |earlier, _| from(earlier?.round + 1));
        nth.unwrap_or_else(|| Win::never(rules))
    }

    /// The cards that share a win of one game.
    pub fn winning_cards(&mut self, calls: &Calls, prize: usize, win: Win) -> Vec<usize> {
        let mut cards = Vec::new();
        calls.each_card(&self.board, &mut self.prizes[prize], self.rules.pace, |card, own| {
            cards.extend((win.winners > 0 && own == win.round).then_some(card))
        });
        cards
    }

    fn play_one_by_one(&mut self, block: &Block, recorder: &mut Recorder, stop: &StopFlag) -> Result<()> {
        let rules = self.rules;
        for mut dice in block.games() {
            let calls = Calls::shuffled(rules.format.balls, &mut dice);
            if rules.awards.is_in_use() {
                rules.awards.record(recorder, &[self.first_card.paid_in(&rules.awards, &calls)]);
            }
            for prize in 0..self.prizes.len() {
                stop.check()?;
                let win = self.win(&calls, prize);
                scoresheet::record(rules, recorder, prize, &[win.round], &[win.winners], self.board.players);
                if prize == 0 && rules.per_card {
                    self.winning_cards(&calls, prize, win)
                        .into_iter()
                        .for_each(|card| recorder.count_aside(card as u32, 1));
                }
            }
        }
        Ok(())
    }
}
