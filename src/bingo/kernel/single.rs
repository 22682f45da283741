//! The kernel's idea for one game, for sets on which too few are played to fill the lanes.

use super::board::{Board, Goal};
use crate::{bingo::scoresheet::Win, sim::Dice};

/// The round in which each ball is called; 0 for a blank.
pub struct Rounds(pub [u8; 256]);

impl Rounds {
    pub fn shuffled(balls: usize, dice: &mut Dice) -> Self {
        let mut rounds = std::array::from_fn(|ball| (ball as u8).wrapping_add(1));
        dice.shuffle(&mut rounds[..balls]);
        Self(rounds)
    }

    #[inline]
    pub fn card_wins(&self, board: &Board, card: usize, goal: &Goal) -> u8 {
        goal.won_at(board.card(card), |ball| self.0[usize::from(ball)].into()) as u8
    }

    pub fn first_win(&self, board: &Board, goal: &Goal) -> Win {
        let (mut win, mut last) = (Win { round: u8::MAX, winners: 0 }, None);
        for (card, &player) in board.holders.iter().enumerate() {
            let round = self.card_wins(board, card, goal);
            if round < win.round {
                (win, last) = (Win { round, winners: 0 }, None);
            }
            if round == win.round && last.replace(player) != Some(player) {
                win.winners += 1;
            }
        }
        win
    }
}
