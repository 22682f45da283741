//! The kernel's idea for one game, for sets on which too few are played to fill the lanes.

use oddsmith_core::sim::Dice;

use super::{
    board::Board,
    compiled_prize::{CardChunk, CompiledNeed, CompiledPrize, Group, unrolled},
};
use crate::{BALL_SLOTS, Ball, Pace, scoresheet::Win};

/// When each ball is called, counting from 1; 0 for a blank.
pub struct Calls {
    balls: usize,
    pub numbers: [u16; BALL_SLOTS],
}

impl Calls {
    pub fn shuffled(balls: usize, dice: &mut Dice) -> Self {
        let mut numbers = [0; BALL_SLOTS];
        numbers[..balls].iter_mut().zip(1..).for_each(|(place, number)| *place = number);
        dice.shuffle(&mut numbers[..balls]);
        Self { balls, numbers }
    }

    pub fn order(&self) -> Vec<Ball> {
        let mut order: Vec<Ball> = (0..self.balls as Ball).collect();
        order.sort_by_key(|&ball| self.numbers[usize::from(ball)]);
        order
    }

    /// Tells `visit` the round in which each card has the prize.
    pub fn each_card(
        &self,
        board: &Board,
        compiled: &mut CompiledPrize,
        pace: Pace,
        mut visit: impl FnMut(usize, u32),
    ) {
        for cards in compiled.chunks(board.all()) {
            for (number, card) in cards.clone().zip(compiled.chunk(board, cards).cards()) {
                visit(number, pace.round(self.won_at(card)));
            }
        }
    }

    /// The call with which a card has the prize.
    #[inline(always)]
    pub fn won_at(&self, card: CardChunk) -> u32 {
        if !card.compiled.is_simple() {
            return self.compound_won_at(card);
        }
        let mut earliest = [u32::MAX; 3];
        for group in card.groups() {
            let mut covered = self.covered_at(group);
            for earlier in &mut earliest {
                (*earlier, covered) = (covered.min(*earlier), covered.max(*earlier));
            }
        }
        earliest[card.compiled.needed - 1]
    }

    /// The call with which every ball of a group has come.
    #[inline(always)]
    fn covered_at(&self, group: &Group) -> u32 {
        // Floats order as their bits do, and their maximum is never compiled into a branch.
        let later = |one: f32, other: f32| if one > other { one } else { other };
        let mut latest = 0.0;
        for five in group {
            latest = five.iter().fold(latest, |latest, ball| {
                later(latest, f32::from_bits(self.numbers[ball.index() % BALL_SLOTS].into()))
            });
        }
        latest.to_bits()
    }

    fn compound_won_at(&self, card: CardChunk) -> u32 {
        let covered_at =
            |group| card.group(group).as_flattened().iter().map(|ball| self.numbers[ball.index()]).max();
        let met_at = |need: &CompiledNeed| {
            *Vec::from_iter(need.groups.clone().map(covered_at)).select_nth_unstable(need.needed - 1).1
        };
        let alternatives = card.compiled.alternatives.iter();
        alternatives.filter_map(|needs| needs.iter().filter_map(met_at).max()).min().map_or(0, u32::from)
    }

    /// The first round from `soonest` on in which some card completes the pattern, if there is one.
    pub fn next_win(
        &self,
        board: &Board,
        compiled: &mut CompiledPrize,
        pace: Pace,
        soonest: u32,
    ) -> Option<Win> {
        let (mut win, mut last) = (Win { round: u32::MAX, winners: 0 }, None);
        let mut enter = |card: usize, round: u32| {
            if (soonest..win.round).contains(&round) {
                (win, last) = (Win { round, winners: 0 }, None);
            }
            if round == win.round && last.replace(board.holders[card]) != Some(board.holders[card]) {
                win.winners += 1;
            }
            win.round
        };
        if compiled.needed == 1 && soonest == 0 {
            // Any one group wins, so it does not matter which card a group is on until it proves early enough.
            let mut last_call = u32::MAX;
            for cards in compiled.chunks(board.all()) {
                let chunk = compiled.chunk(board, cards.clone());
                unrolled!(chunk => for (index, group) in chunk.groups().enumerate() {
                    let call = self.covered_at(group);
                    if call <= last_call {
                        last_call = enter(cards.start + chunk.card_of(index), pace.round(call)) + pace.precalled;
                    }
                });
            }
        } else {
            self.each_card(board, compiled, pace, |card, round| _ = enter(card, round));
        }
        (win.winners > 0).then_some(win)
    }
}
