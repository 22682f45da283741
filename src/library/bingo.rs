//! What only bingo can be asked: exact odds, and cards.

use oddsmith_answer::bingo::Deal;
use oddsmith_core::{
    error::Result,
    sim::{Distribution, Metric, Stat, StopFlag},
    stats::Bin,
};

/// Bingo's exact distributions: of `rounds`, and of `rounds_2`, … for later prizes.
#[derive(Clone, Debug)]
pub struct Odds(pub(super) Vec<Distribution>);

impl Odds {
    /// The exact value of a statistic, such as `"P(rounds<=40)"`.
    pub fn value(&self, stat: &str) -> Result<f64> {
        let stat: Stat = stat.parse()?;
        Ok(Distribution::exact_estimate(&self.0, &stat)?.expect("an exact figure always has a value").value)
    }

    /// The distribution of a metric, in ascending order of value.
    pub fn distribution(&self, metric: &str) -> Result<&[Bin]> {
        Ok(&self.0[Metric::find(metric, &self.metrics())?].bins)
    }

    fn metrics(&self) -> Vec<Metric> {
        self.0.iter().map(|distribution| distribution.metric.clone()).collect()
    }
}

/// One card of a set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BingoCard {
    /// Its number, or its name in a card file.
    pub name: String,
    /// Who holds it.
    pub player: String,
    /// What each cell shows: a number or a word, `FREE`, or nothing for a gap.
    pub rows: Vec<Vec<String>>,
}

pub fn cards_of(Deal { rules, cards, .. }: &Deal, stop: &StopFlag) -> Result<Vec<BingoCard>> {
    let each = cards.names.iter().cloned().zip(cards.set.cards());
    each.map(|(holding, balls)| {
        stop.check()?;
        Ok(BingoCard { name: holding.card, player: holding.player, rows: rules.format.labels_by_row(balls) })
    })
    .collect()
}
