//! The turnout at which a hall breaks even, found by playing a few seasons with the same number of players on every night.

use oddsmith_core::sim::{Batch, Block, Method, Rules, SetId, StopFlag};

use crate::{rules::HallRules, scoresheet::Column, turnout::Turnout};

const SEED: u64 = u64::from_le_bytes(*b"breakevn");
/// For each turnout that is tried. That is right to about one player in a hundred.
const NIGHTS: u32 = 4000;
/// A large hall plays fewer nights, so that this stays a small part of a run.
const MOST_CARDS: u32 = 4_000_000;
/// The search gives up at this many times the fullest night.
const TIMES_FULLER: u32 = 4;

pub enum BreakEven {
    /// With this many players or more, a night makes no loss on average.
    From(u32),
    NotUpTo(u32),
}

/// `None` if the hall is too large to try.
pub fn find(rules: &HallRules) -> Option<BreakEven> {
    let fullest = (*rules.turnout.range().end()).max(1);
    let mut top = Trial::new(rules, fullest)?;
    // A tier that begins above the fullest night could still bring losses back.
    let past_tiers = rules.scales.tiers.last().map_or(0, |tier| tier.under);
    if top.profit < 0.0 || top.players < past_tiers {
        top = Trial::new(rules, (TIMES_FULLER * fullest).max(past_tiers))?;
    }
    if top.profit < 0.0 {
        return Some(BreakEven::NotUpTo(top.players));
    }
    // Profit rises with the turnout within a tier, but may drop where the next begins. So each is searched by itself.
    for least in rules.scales.tiers.iter().rev().map(|tier| tier.under).chain([1]) {
        let bottom = Trial::new(rules, least)?;
        if bottom.profit < 0.0 {
            return narrow(rules, bottom, top).map(BreakEven::From);
        }
        if least == 1 {
            break;
        }
        top = Trial::new(rules, least - 1)?;
        if top.profit < 0.0 {
            return Some(BreakEven::From(least));
        }
    }
    Some(BreakEven::From(1))
}

pub fn has_a_tier_that_pays_below(rules: &HallRules, players: u32) -> bool {
    let mut fullest_of_tiers = rules.scales.tiers.iter().map(|tier| tier.under - 1);
    fullest_of_tiers.any(|fullest| {
        (1..players).contains(&fullest) && Trial::new(rules, fullest).is_some_and(|trial| trial.profit >= 0.0)
    })
}

/// Profit is nearly a straight line, so a few guesses by interpolation close in on its zero.
fn narrow(rules: &HallRules, mut loss: Trial, mut gain: Trial) -> Option<u32> {
    while gain.players - loss.players > (gain.players / 200).max(1) {
        let share = loss.profit / (loss.profit - gain.profit);
        let guess = loss.players + (share * f64::from(gain.players - loss.players)).round() as u32;
        let margin = (gain.players / 200).max(1).min((gain.players - loss.players) / 2);
        let trial = Trial::new(rules, guess.clamp(loss.players + margin, gain.players - margin))?;
        *(if trial.profit < 0.0 { &mut loss } else { &mut gain }) = trial;
    }
    Some(gain.players)
}

#[derive(Clone, Copy)]
struct Trial {
    players: u32,
    /// Of an average night.
    profit: f64,
}

impl Trial {
    fn new(rules: &HallRules, players: u32) -> Option<Self> {
        let rules = rules.with_turnout(Turnout::steady(players))?;
        let nights = NIGHTS.min(MOST_CARDS / rules.most_cards.players);
        let seasons = u64::from(nights.div_ceil(rules.nights));
        let block =
            Block { seed: SEED, games: 0..seasons, set: SetId { seed: SEED, number: 0 }, replicate: 0 };
        let mut batch = Batch::new(vec![block], rules.metrics().len());
        rules.batch_worker(Method::default(), StopFlag::default())(&mut batch).ok()?;
        let cents = batch.finish().tally.sums(Column::Profit as usize)[0].total;
        Some(Self { players, profit: cents as f64 / (seasons * u64::from(rules.nights)) as f64 })
    }
}
