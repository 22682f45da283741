//! One game, call by call, on to the last line.

use oddsmith_core::{
    error::Result,
    sim::{Dice, Engine, Plan, Purpose},
};

use crate::{Ball, BingoRules, CardSet, NamedSet, format::Line, kernel, naive, set::balls_in};

/// What one call brings about.
pub struct Call<'a> {
    pub ball: Ball,
    pub lines: Vec<Completed<'a>>,
    pub prizes: Vec<Claim<'a>>,
}

pub struct Completed<'a> {
    pub card: usize,
    pub line: &'a Line,
}

pub struct Claim<'a> {
    pub prize: &'a str,
    pub cards: Vec<usize>,
}

/// The cards and the order of the calls in one game of a run, counting from 0.
pub fn game_of_run(
    rules: &BingoRules,
    plan: &Plan,
    engine: Engine,
    game: u64,
) -> Result<(NamedSet, Vec<Ball>)> {
    let (block, balls) = (plan.block_of(game), rules.format.balls);
    let order = match engine {
        Engine::Fast => kernel::call_order(balls, &block, game),
        Engine::Naive => naive::call_order(balls, &mut Dice::new(block.seed, Purpose::Game, game)).collect(),
    };
    Ok((rules.set(block.set, &Default::default())?, order))
}

/// `order` holds every ball once. The calls end with the last that completes anything.
pub fn replay<'a>(rules: &'a BingoRules, lines: &'a [Line], set: &CardSet, order: &[Ball]) -> Vec<Call<'a>> {
    let mut rounds = vec![0_u32; order.len()];
    order.iter().zip(1..).for_each(|(&ball, round)| rounds[usize::from(ball)] = round);
    let covered = |card, cells| balls_in(card, cells).map(|ball| rounds[usize::from(ball)]).max();
    let mut calls: Vec<Call> =
        order.iter().map(|&ball| Call { ball, lines: Vec::new(), prizes: Vec::new() }).collect();
    for (index, card) in set.cards().enumerate() {
        for line in lines {
            if let Some(round) = covered(card, &line.cells) {
                calls[round as usize - 1].lines.push(Completed { card: index, line });
            }
        }
    }
    for (prize, claim) in rules.prizes.iter().zip(naive::play(rules, set, order.iter().copied())) {
        if claim.win.winners > 0 {
            let call = &mut calls[(rules.pace.precalled + claim.win.round) as usize - 1];
            call.prizes.push(Claim { prize: &prize.name, cards: claim.cards });
        }
    }
    while calls.last().is_some_and(|call| call.lines.is_empty() && call.prizes.is_empty()) {
        calls.pop();
    }
    calls
}
