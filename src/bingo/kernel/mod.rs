//! The fast engine: one byte lane for each game.
//!
//! No ball is ever called. Each is given the round in which it would be, so a group of cells is covered
//! at the maximum over its balls, and a prize is won at the minimum over groups and cards. With a row
//! of rounds for each ball, one vector instruction does that for 32 games.

mod board;
mod lanes;
mod score;
mod shuffle;
mod single;
#[cfg(test)]
mod tests;

use board::Board;
use fearless_simd::{Level, Simd, dispatch};
use lanes::{LANES, Table};
use score::Wins;
pub use single::{Rounds, card_wins};

use super::{BingoRules, CardSet, scoresheet};
use crate::sim::{Block, Dice, Purpose, Recorder};

/// Fewer games than this are played one by one, rather than in lanes that would mostly be idle.
const FEW_GAMES: u64 = 8;

pub struct Kernel<'a> {
    rules: &'a BingoRules,
    level: Level,
    board: Board,
    table: Box<Table>,
}

impl<'a> Kernel<'a> {
    pub fn new(rules: &'a BingoRules, level: Level) -> Self {
        Self { rules, level, board: Board::new(rules), table: Table::new() }
    }

    /// Must come before playing on another set.
    pub fn prepare(&mut self, set: &CardSet) {
        self.board.prepare(self.rules, set);
    }

    pub fn play(&mut self, set: &CardSet, block: &Block, recorder: &mut Recorder) {
        if block.len() < FEW_GAMES {
            self.play_one_by_one(set, block, recorder);
        } else {
            dispatch!(self.level, simd => self.play_in_lanes(simd, set, block, recorder));
        }
    }

    #[inline(always)]
    fn play_in_lanes<S: Simd>(&mut self, simd: S, set: &CardSet, block: &Block, recorder: &mut Recorder) {
        let mut wins = Wins::default();
        self.board.find_balls(set, self.rules.format.balls);
        let cards = self.board.cards(set);
        for first in block.games.clone().step_by(LANES) {
            let games = LANES.min((block.games.end - first) as usize);
            let mut dice = Dice::new(block.seed, Purpose::Calls, first);
            shuffle::shuffle(simd, &mut self.table, &self.board.balls, self.rules.format.balls, &mut dice);
            for (index, prize) in self.board.prizes.iter().enumerate() {
                score::first_wins(simd, &self.table, cards, prize, &mut wins);
                scoresheet::record(
                    recorder,
                    index,
                    &wins.rounds.0[..games],
                    &wins.winners[..games],
                    set.holdings.len(),
                );
                if index == 0 && self.rules.per_card {
                    for (number, card) in (0..).zip(cards.cards()) {
                        recorder.credit(
                            number,
                            score::games_won(simd, &self.table, card, prize, &wins.rounds.0[..games]),
                        );
                    }
                }
            }
        }
    }

    fn play_one_by_one(&self, set: &CardSet, block: &Block, recorder: &mut Recorder) {
        let cards = self.board.cards(set);
        for mut dice in block.games() {
            let rounds = single::shuffle(self.rules.format.balls, &mut dice);
            for (index, prize) in self.board.prizes.iter().enumerate() {
                let win = single::first_win(&rounds, cards, prize);
                scoresheet::record(recorder, index, &[win.round], &[win.winners], set.holdings.len());
                if index == 0 && self.rules.per_card {
                    for (number, card) in (0..).zip(cards.cards()) {
                        recorder
                            .credit(number, (single::card_wins(&rounds, card, prize) == win.round).into());
                    }
                }
            }
        }
    }
}
