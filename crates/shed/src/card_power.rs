//! `per-card`: how much being dealt each card changes a player's chance of winning.

use oddsmith_core::{
    sim::Outcome,
    stats::{Estimate, Gain, Interval, Split, Trials},
};

/// What each card is worth, in the order of the deck.
pub struct CardPower {
    pub cards: Vec<CardWorth>,
}

/// The figures of one [`CardGroup`](crate::card_group::CardGroup), over the players of won games.
pub struct CardWorth {
    pub name: String,
    /// The share of players who were dealt at least one such card.
    pub dealt: Option<f64>,
    /// The share of those players who won, and the share of the other players who won.
    pub wins_with: Option<f64>,
    pub wins_without: Option<f64>,
    /// There is none if every player was dealt such a card, or nobody was.
    pub difference: Option<Estimate>,
    /// The difference again, with a wider interval that holds for all the cards together.
    pub joint_difference: Option<Estimate>,
}

impl CardWorth {
    pub fn joint_interval(&self) -> Option<Interval> {
        self.joint_difference?.interval
    }

    /// Whether its worth differs from zero by more than chance, given the number of cards.
    pub fn matters(&self) -> bool {
        self.joint_interval().is_some_and(|interval| !interval.contains(0.0))
    }
}

impl CardPower {
    pub fn new(outcome: &Outcome) -> Self {
        let names =
            outcome.metrics.iter().flat_map(|metric| &metric.dealt_cards).flat_map(|cards| &cards.names);
        let gains = outcome.gains();
        let together = outcome.confidence.shared_among(gains.len().max(1));
        let worth = |(name, gain): (&String, &Gain)| {
            let Split { with, without } = gain.total();
            CardWorth {
                name: name.clone(),
                dealt: Trials { hits: with.size, size: with.size + without.size }.share(),
                wins_with: with.share(),
                wins_without: without.share(),
                difference: gain.estimate(outcome.confidence),
                joint_difference: gain.estimate(together),
            }
        };
        Self { cards: names.zip(&gains).map(worth).collect() }
    }

    /// The cards that have a difference, with the strongest first.
    pub fn ranked(&self) -> Vec<(&CardWorth, Estimate)> {
        let mut ranked = Vec::from_iter(self.cards.iter().filter_map(|card| Some((card, card.difference?))));
        ranked.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
        ranked
    }
}
