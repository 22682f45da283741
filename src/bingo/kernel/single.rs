//! The kernel's idea for one game, for sets on which too few are played to fill the lanes.

use crate::{
    bingo::{Ball, CardSet, prize::Prize, scoresheet::Win},
    sim::Dice,
};

/// The round in which each ball is called; 0 for a blank.
pub type Rounds = [u8; 256];

pub fn shuffle(balls: usize, dice: &mut Dice) -> Rounds {
    let mut rounds = std::array::from_fn(|ball| (ball as u8).wrapping_add(1));
    dice.shuffle(&mut rounds[..balls]);
    rounds
}

pub fn first_win(rounds: &Rounds, set: &CardSet, prize: &Prize) -> Win {
    let mut win = Win { round: u8::MAX, winners: 0 };
    let mut cards = set.cards();
    for &held in &set.holdings {
        let own = cards.by_ref().take(held as usize);
        let round = own.fold(u8::MAX, |round, card| round.min(card_wins(rounds, card, prize)));
        if round < win.round {
            win = Win { round, winners: 0 };
        }
        win.winners += u32::from(round == win.round);
    }
    win
}

#[inline]
pub fn card_wins(rounds: &Rounds, card: &[Ball], prize: &Prize) -> u8 {
    let mut earliest = [u8::MAX; 3];
    for group in &prize.groups {
        let mut covered =
            group.iter().fold(0, |round, &cell| round.max(rounds[usize::from(card[usize::from(cell)])]));
        for earlier in &mut earliest {
            (*earlier, covered) = (covered.min(*earlier), covered.max(*earlier));
        }
    }
    earliest[prize.needed - 1]
}
