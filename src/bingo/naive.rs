//! The naive way to play: the reference for every test, and the baseline of every benchmark.

use rand::RngExt;

use super::{Ball, BingoRules, CardSet, prize::Prize, scoresheet::Win, set::balls_in};
use crate::sim::Dice;

/// Every ball, picked one at a time from a list of those that remain.
pub fn call_order(balls: usize, dice: &mut Dice) -> impl Iterator<Item = Ball> {
    let mut remaining: Vec<Ball> = (0..balls).map(|ball| ball as Ball).collect();
    (1..=balls).rev().map(move |left| remaining.remove(dice.rng().random_range(0..left)))
}

/// Whether every ball in `cells` is in the list of called balls.
fn is_covered(card: &[Ball], cells: &[u8], called: &[Ball]) -> bool {
    balls_in(card, cells).all(|ball| called.contains(&ball))
}

/// The cards, by index, that have `prize` after these calls.
fn winning_cards(set: &CardSet, prize: &Prize, called: &[Ball]) -> Vec<usize> {
    let wins =
        |card| prize.groups.iter().filter(|group| is_covered(card, group, called)).count() >= prize.needed;
    set.cards().enumerate().filter(|&(_, card)| wins(card)).map(|(index, _)| index).collect()
}

/// A prize as it was won.
pub struct Claim {
    pub win: Win,
    pub cards: Vec<usize>,
}

/// Calls balls until every prize is won, scanning every card after each call.
pub fn play(rules: &BingoRules, set: &CardSet, mut calls: impl Iterator<Item = Ball>) -> Vec<Claim> {
    let (prizes, precalled) = (&rules.prizes, rules.pace.precalled as usize);
    let mut claims: Vec<Option<Claim>> = prizes.iter().map(|_| None).collect();
    let mut called = Vec::new();
    while claims.iter().any(Option::is_none) {
        called.push(calls.next().expect("every prize is won by the last ball"));
        if called.len() < precalled {
            continue;
        }
        for (prize, claim) in prizes.iter().zip(&mut claims).filter(|(_, claim)| claim.is_none()) {
            let cards = winning_cards(set, prize, &called);
            if !cards.is_empty() {
                let holders: Vec<usize> = set.holders().collect();
                let winners = cards.chunk_by(|&a, &b| holders[a] == holders[b]).count() as u32;
                *claim =
                    Some(Claim { win: Win { round: (called.len() - precalled) as u32, winners }, cards });
            }
        }
    }
    claims.into_iter().flatten().collect()
}
