//! How often each card of one set wins.

use crate::{
    sim::{Holding, Outcome},
    stats::{Estimate, clopper_pearson},
};

pub struct Fairness {
    pub cards: Vec<CardShare>,
    /// The best card and the worst, by index, if intervals that hold for all cards at once separate them.
    pub extremes: Option<[usize; 2]>,
}

pub struct CardShare {
    pub holding: Holding,
    /// Of the games that it wins or ties for.
    pub share: Estimate,
}

impl Fairness {
    /// Games on one set are independent, so Clopper–Pearson is exact for them.
    pub fn new(holdings: Vec<Holding>, outcome: &Outcome) -> Option<Self> {
        let games = Some(outcome.games()).filter(|&games| games > 0)?;
        let wins = |card: usize| outcome.tally.credits().count(card as u32);
        let best = (0..holdings.len()).rev().max_by_key(|&card| wins(card))?;
        let worst = (0..holdings.len()).min_by_key(|&card| wins(card))?;
        let together = outcome.confidence.shared_among(holdings.len());
        let [of_best, of_worst] = [best, worst].map(|card| clopper_pearson(wins(card), games, together));
        let share = |(card, holding)| {
            let interval = Some(clopper_pearson(wins(card), games, outcome.confidence));
            CardShare {
                holding,
                share: Estimate { interval, ..Estimate::bare(wins(card) as f64 / games as f64) },
            }
        };
        Some(Self {
            cards: holdings.into_iter().enumerate().map(share).collect(),
            extremes: (of_best.low > of_worst.high).then_some([best, worst]),
        })
    }
}
