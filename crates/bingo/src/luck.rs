//! How often each card of one set wins.

use oddsmith_core::{
    sim::Outcome,
    stats::{Estimate, clopper_pearson},
};

use crate::Holding;

pub struct CardLuck {
    pub cards: Vec<CardShare>,
}

pub struct CardShare {
    pub holding: Holding,
    /// Of the games that it wins or ties for.
    pub share: Estimate,
    /// False if intervals that hold for all the cards at once put another card above it.
    pub could_be_best: bool,
}

impl CardLuck {
    /// Games on one set are independent, so Clopper–Pearson is exact for them.
    pub fn new(holdings: Vec<Holding>, outcome: &Outcome) -> Option<Self> {
        let games = Some(outcome.games()).filter(|&games| games > 0)?;
        let wins = |card: usize| outcome.tally.side_counts().count(card as u32);
        let most_wins = (0..holdings.len()).map(wins).max()?;
        let together = outcome.confidence.shared_among(holdings.len());
        let to_reach = clopper_pearson(most_wins, games, together).low;
        let share = |(card, holding)| CardShare {
            holding,
            share: Estimate::of_trials(wins(card), games, outcome.confidence),
            could_be_best: clopper_pearson(wins(card), games, together).high >= to_reach,
        };
        Some(Self { cards: holdings.into_iter().enumerate().map(share).collect() })
    }
}
