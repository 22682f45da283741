//! The fast engine: 256 games at once, one lane for each.
//!
//! No ball is ever called. Each is given a random time, and the order of the times is the order of the
//! calls ([`shuffle`]). A group of cells is then covered at the latest time of its balls, and a prize is
//! won at the earliest such time on any card. Three steps find it, each dearer and rarer than the last:
//!
//! 1. With a byte for each game, a few cards give a time by which each game is surely won ([`bound`]).
//! 2. With a bit for each game, all the cards are sifted for what is covered by then ([`sieve`]).
//! 3. The little that passes is timed exactly, game by game, which lowers the bound for later cards.
//!
//! The round of the win is the number of balls whose time has come.

mod board;
mod bound;
mod compiled_prize;
mod lanes;
mod shuffle;
mod sieve;
mod single;
mod standings;
#[cfg(test)]
mod tests;

use board::Board;
use compiled_prize::CompiledPrize;
use fearless_simd::{Level, Simd, dispatch};
use lanes::{LANES, Row};
use shuffle::Draw;
use sieve::Sieve;
use single::Rounds;
use standings::Standings;

use super::{Ball, BingoRules, CardSet, scoresheet};
use crate::sim::{Block, Dice, Purpose, Recorder};

/// Fewer games than this are played one by one, rather than in lanes that would mostly be idle.
const FEW_GAMES: u64 = 8;
/// How many groups (or cards, for a prize of several groups) give the first bound. A tighter bound from more of
/// them would cost more than it saves.
const LEAD: usize = 160;

pub struct Kernel<'a> {
    rules: &'a BingoRules,
    level: Level,
    board: Board,
    prizes: Vec<CompiledPrize>,
    draw: Box<Draw>,
    sieve: Box<Sieve>,
}

/// The order in which the kernel calls the balls in one game of a block.
pub fn call_order(balls: usize, block: &Block, game: u64) -> Vec<Ball> {
    let mut order: Vec<Ball> = (0..balls as Ball).collect();
    if block.len() < FEW_GAMES {
        let rounds = Rounds::shuffled(balls, &mut Dice::new(block.seed, Purpose::Game, game));
        order.sort_by_key(|&ball| rounds.0[usize::from(ball)]);
    } else {
        let (lane, mut draw) = ((game - block.games.start) % LANES as u64, Draw::new(balls));
        draw.shuffle(Level::new(), &mut Dice::new(block.seed, Purpose::Batch, game - lane));
        order.sort_by_key(|&ball| draw.time(ball, lane as usize));
    }
    order
}

impl<'a> Kernel<'a> {
    pub fn new(rules: &'a BingoRules, level: Level) -> Self {
        Self {
            rules,
            level,
            board: Board::default(),
            prizes: Vec::new(),
            draw: Draw::new(rules.format.balls),
            sieve: Sieve::new(),
        }
    }

    /// Must come before playing on another set.
    pub fn prepare(&mut self, set: &CardSet) {
        let Self { rules, board, prizes, .. } = self;
        board.prepare(rules, set);
        if prizes.is_empty() {
            prizes.extend(
                rules
                    .prizes
                    .iter()
                    .map(|prize| CompiledPrize::new(prize, |cell| cell % rules.format.columns < board.width)),
            );
        }
        prizes.iter_mut().for_each(CompiledPrize::forget);
    }

    pub fn play(&mut self, block: &Block, recorder: &mut Recorder) {
        if block.len() < FEW_GAMES {
            return self.play_one_by_one(block, recorder);
        }
        for first in block.games.clone().step_by(LANES) {
            let games = LANES.min((block.games.end - first) as usize);
            self.draw.shuffle(self.level, &mut Dice::new(block.seed, Purpose::Batch, first));
            for prize in 0..self.prizes.len() {
                let standings = dispatch!(self.level, simd => self.first_wins(simd, prize, games));
                let rounds = self.draw.rounds(self.level, &standings.times);
                scoresheet::record(
                    recorder,
                    prize,
                    &rounds.0[..games],
                    &standings.winners[..games],
                    self.board.players,
                );
                if prize == 0 && self.rules.per_card {
                    dispatch!(self.level, simd => self.credit(simd, &standings, games, recorder));
                }
            }
        }
    }

    #[inline(always)]
    fn first_wins<S: Simd>(&mut self, simd: S, prize: usize, games: usize) -> Standings {
        let Self { board, prizes, draw, sieve, .. } = self;
        let (compiled, mut standings) = (&mut prizes[prize], Standings::new());
        let lead = LEAD
            .div_ceil(if compiled.needed == 1 { compiled.groups_per_card } else { 1 })
            .min(board.all().end);
        let mut bound = bound::won_by(simd, draw, compiled.chunk(board, 0..lead));
        for stage in board.stages(lead) {
            sieve.close_at(simd, draw, bound, games);
            for cards in compiled.chunks(stage) {
                let holders = &board.holders[cards.clone()];
                sieve.sift(
                    simd,
                    draw,
                    compiled.chunk(board, cards),
                    #[inline(always)]
                    |game, card, time| standings.enter(game, holders[card], time),
                );
            }
            bound = standings.tighten(bound);
        }
        standings
    }

    /// Credits each card with the games in which it has the first prize at the winning time.
    #[inline(always)]
    fn credit<S: Simd>(&mut self, simd: S, standings: &Standings, games: usize, recorder: &mut Recorder) {
        let Self { board, prizes, draw, sieve, .. } = self;
        sieve.close_at(simd, draw, standings.tighten(Row([u8::MAX; LANES])), games);
        for cards in prizes[0].chunks(board.all()) {
            let (first, mut credited) = (cards.start, [usize::MAX; LANES]);
            sieve.sift(simd, draw, prizes[0].chunk(board, cards), |game, card, time| {
                if time == standings.times[game] && std::mem::replace(&mut credited[game], card) != card {
                    recorder.count_aside((first + card) as u32, 1);
                }
            });
        }
    }

    fn play_one_by_one(&mut self, block: &Block, recorder: &mut Recorder) {
        let Self { rules, board, prizes, .. } = self;
        for mut dice in block.games() {
            let rounds = Rounds::shuffled(rules.format.balls, &mut dice);
            for (prize, compiled) in prizes.iter_mut().enumerate() {
                let win = rounds.first_win(board, compiled);
                scoresheet::record(recorder, prize, &[win.round], &[win.winners], board.players);
                if prize == 0 && rules.per_card {
                    rounds.each_card(board, compiled, |card, round| {
                        recorder.count_aside(card as u32, (round == win.round).into())
                    });
                }
            }
        }
    }
}
