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
mod lanes;
mod shuffle;
mod sieve;
mod single;
mod standings;
#[cfg(test)]
mod tests;

use board::{Board, Goal};
use fearless_simd::{Level, Simd, dispatch};
use lanes::{LANES, Row};
use shuffle::Draw;
use sieve::Sieve;
use single::Rounds;
use standings::Standings;

use super::{BingoRules, CardSet, scoresheet};
use crate::sim::{Block, Dice, Purpose, Recorder};

/// Fewer games than this are played one by one, rather than in lanes that would mostly be idle.
const FEW_GAMES: u64 = 8;
/// So many chances to win give the first bound. Past that, timing what a looser bound lets through is cheaper.
const LEAD: usize = 160;

pub struct Kernel<'a> {
    rules: &'a BingoRules,
    level: Level,
    board: Board,
    draw: Box<Draw>,
    sieve: Box<Sieve>,
}

impl<'a> Kernel<'a> {
    pub fn new(rules: &'a BingoRules, level: Level) -> Self {
        Self {
            rules,
            level,
            board: Board::default(),
            draw: Draw::new(rules.format.balls),
            sieve: Sieve::new(),
        }
    }

    /// Must come before playing on another set.
    pub fn prepare(&mut self, set: &CardSet) {
        self.board.prepare(self.rules, set);
    }

    pub fn play(&mut self, block: &Block, recorder: &mut Recorder) {
        if block.len() < FEW_GAMES {
            return self.play_one_by_one(block, recorder);
        }
        for first in block.games.clone().step_by(LANES) {
            let games = LANES.min((block.games.end - first) as usize);
            self.draw.shuffle(self.level, &mut Dice::new(block.seed, Purpose::Calls, first));
            for prize in 0..self.board.goals.len() {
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
        let Self { board, draw, sieve, .. } = self;
        let (goal, cards) = (&board.goals[prize], board.holders.len());
        let mut standings = Standings::new();
        let lead = lead(goal).min(cards);
        let mut bound = bound::won_by(simd, draw, board, 0..lead, goal);
        for stage in board.stages(lead) {
            sieve.close_at(simd, draw, bound, games);
            sieve.sift(
                simd,
                draw,
                board,
                stage,
                goal,
                #[inline(always)]
                |game, card, time| standings.enter(game, board.holders[card], time),
            );
            bound = standings.tighten(bound);
        }
        standings
    }

    /// Credits each card with the games in which it has the first prize at the winning time.
    #[inline(always)]
    fn credit<S: Simd>(&mut self, simd: S, standings: &Standings, games: usize, recorder: &mut Recorder) {
        let Self { board, draw, sieve, .. } = self;
        let mut credited = [usize::MAX; LANES];
        sieve.close_at(simd, draw, standings.tighten(Row([u8::MAX; LANES])), games);
        sieve.sift(simd, draw, board, board.all(), &board.goals[0], |game, card, time| {
            if time == standings.times[game] && std::mem::replace(&mut credited[game], card) != card {
                recorder.credit(card as u32, 1);
            }
        });
    }

    fn play_one_by_one(&self, block: &Block, recorder: &mut Recorder) {
        let board = &self.board;
        for mut dice in block.games() {
            let rounds = Rounds::shuffled(self.rules.format.balls, &mut dice);
            for (prize, goal) in board.goals.iter().enumerate() {
                let win = rounds.first_win(board, goal);
                scoresheet::record(recorder, prize, &[win.round], &[win.winners], board.players);
                if prize == 0 && self.rules.per_card {
                    board.all().for_each(|card| {
                        recorder
                            .credit(card as u32, (rounds.card_wins(board, card, goal) == win.round).into())
                    });
                }
            }
        }
    }
}

/// How many cards give the first bound.
fn lead(goal: &Goal) -> usize {
    LEAD.div_ceil(if goal.needed == 1 { goal.groups().count() } else { 1 })
}
