//! `per-card`: how much being dealt each card changes a player's chance of winning.
//!
//! The deal is random, so players who were dealt a card differ from the others by that card alone, and by the
//! card whose place it took. Comparing their wins is a fair experiment.

use oddsmith_core::{
    sim::{Metric, Outcome, settings::Choice},
    stats::{Counts, Estimate, Gain, Interval, Split, Trials},
};

use crate::{
    card_group::{CardGroup, counters},
    rules::ShedRules,
    scoresheet::Column,
};

/// What each card is worth, in the order of the deck.
pub struct CardPower {
    pub cards: Vec<CardWorth>,
}

/// The figures of one [`CardGroup`], over the players of won games.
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
    pub fn new(rules: &ShedRules, outcome: &Outcome) -> Self {
        let winners =
            Metric::find(Column::WinnerSeat.name(), &outcome.metrics).expect("it is always measured");
        let wins = Vec::from_iter(outcome.tally.replicates(winners).into_iter().map(Counts::total));
        let counts = outcome.tally.side_counts_by_replicate();
        let worth = |(group, CardGroup { name, .. }): (usize, &CardGroup)| {
            let split = |(&wins, counts): (&u64, &&Counts)| {
                let [dealt, won] = counters(group).map(|counter| counts.count(counter));
                Split {
                    with: Trials { hits: won, size: dealt },
                    without: Trials { hits: wins - won, size: wins * rules.players as u64 - dealt },
                }
            };
            let gain = Gain::new(wins.iter().zip(&counts).map(split).collect());
            let (Split { with, without }, together) =
                (gain.total(), outcome.confidence.shared_among(rules.card_groups.len()));
            CardWorth {
                name: name.clone(),
                dealt: Trials { hits: with.size, size: with.size + without.size }.share(),
                wins_with: with.share(),
                wins_without: without.share(),
                difference: gain.estimate(outcome.confidence),
                joint_difference: gain.estimate(together),
            }
        };
        Self { cards: rules.card_groups.iter().enumerate().map(worth).collect() }
    }

    /// The cards that have a difference, with the strongest first.
    pub fn ranked(&self) -> Vec<(&CardWorth, Estimate)> {
        let mut ranked = Vec::from_iter(self.cards.iter().filter_map(|card| Some((card, card.difference?))));
        ranked.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
        ranked
    }
}
