//! The naive way to play: the reference for every test, and the baseline of every benchmark.

use std::borrow::Cow;

use oddsmith_core::sim::Dice;
use rand::RngExt;

use crate::{
    Ball, BingoRules, CardSet,
    prize::{Need, Prize},
    scoresheet::Win,
    set::balls_in,
};

/// Every ball, picked one at a time from a list of those that remain.
pub fn call_order(balls: usize, dice: &mut Dice) -> impl Iterator<Item = Ball> {
    let mut remaining: Vec<Ball> = (0..balls).map(|ball| ball as Ball).collect();
    (1..=balls).rev().map(move |left| remaining.remove(dice.rng().random_range(0..left)))
}

/// Whether every ball in `cells` is in the list of called balls.
fn is_covered(card: &[Ball], cells: &[u8], called: &[Ball]) -> bool {
    balls_in(card, cells).all(|ball| called.contains(&ball))
}

/// Whether a packed card has completed the pattern of a prize after these calls.
pub fn completes(card: &[Ball], prize: &Prize, called: &[Ball]) -> bool {
    let is_met = |need: &Need| {
        need.groups.iter().filter(|group| is_covered(card, group, called)).count() >= need.needed
    };
    prize.alternatives.iter().any(|needs| needs.iter().all(is_met))
}

/// A prize as it was won. One that is never won has no cards, and the last round.
pub struct Claim {
    pub win: Win,
    pub cards: Vec<usize>,
}

/// Calls balls until every prize is won, scanning every card after each call.
pub fn play(rules: &BingoRules, set: &CardSet, mut calls: impl Iterator<Item = Ball>) -> Vec<Claim> {
    let (prizes, precalled) = (&rules.prizes, rules.pace.precalled as usize);
    let mut claims: Vec<Option<Claim>> = prizes.iter().map(|_| None).collect();
    // By prize: the cards that have completed its pattern, round by round.
    let mut earlier: Vec<Vec<Vec<usize>>> = vec![Vec::new(); prizes.len()];
    let mut called = Vec::new();
    while claims.iter().any(Option::is_none) {
        let Some(ball) = calls.next() else { break };
        called.push(ball);
        if called.len() < precalled {
            continue;
        }
        for ((prize, claim), earlier) in prizes.iter().zip(&mut claims).zip(&mut earlier) {
            if claim.is_some() {
                continue;
            }
            let complete = set
                .cards()
                .enumerate()
                .filter(|(_, card)| completes(&as_read(rules, prize, card), prize, &called));
            let is_new = |card: &usize| earlier.iter().all(|cards| cards.binary_search(card).is_err());
            let cards: Vec<usize> = complete.map(|(index, _)| index).filter(is_new).collect();
            if !cards.is_empty() && earlier.len() + 1 < prize.nth {
                earlier.push(cards);
            } else if !cards.is_empty() {
                let holders: Vec<usize> = set.holders().collect();
                let winners = cards.chunk_by(|&a, &b| holders[a] == holders[b]).count() as u32;
                *claim =
                    Some(Claim { win: Win { round: (called.len() - precalled) as u32, winners }, cards });
            }
        }
    }
    let never = || Claim { win: Win::never(rules), cards: Vec::new() };
    claims.into_iter().map(|claim| claim.unwrap_or_else(never)).collect()
}

/// Packing a ticket makes no difference to a prize of whole rows.
fn as_read<'a>(rules: &BingoRules, prize: &Prize, card: &'a [Ball]) -> Cow<'a, [Ball]> {
    if prize.needs_whole_rows { rules.format.packed(card) } else { card.into() }
}
