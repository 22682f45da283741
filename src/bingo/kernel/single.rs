//! The kernel's idea for one game, for sets on which too few are played to fill the lanes.

use super::{board::Board, compiled_prize::CompiledPrize};
use crate::{bingo::scoresheet::Win, sim::Dice};

/// The round in which each ball is called; 0 for a blank.
pub struct Rounds(pub [u8; 256]);

impl Rounds {
    pub fn shuffled(balls: usize, dice: &mut Dice) -> Self {
        let mut rounds = std::array::from_fn(|ball| (ball as u8).wrapping_add(1));
        dice.shuffle(&mut rounds[..balls]);
        Self(rounds)
    }

    /// Tells `visit` the round in which each card has the prize.
    pub fn each_card(&self, board: &Board, compiled: &mut CompiledPrize, mut visit: impl FnMut(usize, u8)) {
        for cards in compiled.chunks(board.all()) {
            for (number, card) in cards.clone().zip(compiled.chunk(board, cards).cards()) {
                visit(number, card.won_at(|ball| self.0[usize::from(ball)].into()) as u8);
            }
        }
    }

    pub fn first_win(&self, board: &Board, compiled: &mut CompiledPrize) -> Win {
        let (mut win, mut last) = (Win { round: u8::MAX, winners: 0 }, None);
        self.each_card(board, compiled, |card, round| {
            if round < win.round {
                (win, last) = (Win { round, winners: 0 }, None);
            }
            if round == win.round && last.replace(board.holders[card]) != Some(board.holders[card]) {
                win.winners += 1;
            }
        });
        win
    }
}
