//! Counts by replicate. Tallies add as integers, so the order of adding never shows.

use serde::{Deserialize, Serialize};

use super::Block;
use crate::stats::{Counts, LARGEST_VALUE};

/// Everything observed in some blocks of one scenario.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    replicates: Vec<Replicate>,
    /// Games won by each card of one set. Those games are independent, so they need no replicates.
    credits: Counts,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Replicate {
    games: u64,
    /// By metric. Empty until a block is played.
    counts: Vec<Counts>,
}

impl Tally {
    /// Counts the games of `block`, and makes room for their observations.
    pub fn count_games(&mut self, block: &Block, metrics: usize) {
        Replicate::at(&mut self.replicates, block.replicate, metrics).games += block.len();
    }

    /// The place for the observations of a block whose games have been counted.
    #[inline]
    pub fn recorder(&mut self, block: &Block) -> Recorder<'_> {
        Recorder { counts: &mut self.replicates[block.replicate].counts, credits: &mut self.credits }
    }

    pub fn add(&mut self, other: &Self) {
        for (index, more) in other.replicates.iter().enumerate().filter(|(_, more)| more.games > 0) {
            let replicate = Replicate::at(&mut self.replicates, index, more.counts.len());
            replicate.games += more.games;
            replicate.counts.iter_mut().zip(&more.counts).for_each(|(counts, more)| counts.add(more));
        }
        self.credits.add(&other.credits);
    }

    pub fn games(&self) -> u64 {
        self.replicates.iter().map(|replicate| replicate.games).sum()
    }

    /// One metric's counts in each replicate that has games.
    pub fn replicates(&self, metric: usize) -> Vec<&Counts> {
        let played = self.replicates.iter().filter(|replicate| replicate.games > 0);
        played.filter_map(|replicate| replicate.counts.get(metric)).collect()
    }

    pub fn credits(&self) -> &Counts {
        &self.credits
    }
}

impl Replicate {
    fn at(replicates: &mut Vec<Self>, index: usize, metrics: usize) -> &mut Self {
        if replicates.len() <= index {
            replicates.resize_with(index + 1, Self::default);
        }
        replicates[index].counts.resize_with(metrics, Counts::default);
        &mut replicates[index]
    }
}

/// Where a game writes what it observes.
pub struct Recorder<'a> {
    counts: &'a mut [Counts],
    credits: &'a mut Counts,
}

impl Recorder<'_> {
    /// Observes one value of the metric at this index of [`Rules::metrics`](crate::Rules::metrics).
    ///
    /// # Panics
    /// If there is no such metric, or the value is above 262,143.
    #[inline(always)]
    pub fn record(&mut self, metric: usize, value: u32) {
        self.record_many(metric, value, 1);
    }

    #[inline(always)]
    pub(crate) fn record_many(&mut self, metric: usize, value: u32, times: u64) {
        assert!(value <= LARGEST_VALUE, "a metric's values must not exceed 262,143");
        self.counts[metric].record(value, times);
    }

    /// For a game that knows its values to be in range.
    #[inline(always)]
    pub(crate) fn record_all(&mut self, metric: usize, values: impl Iterator<Item = u32>) {
        let counts = &mut self.counts[metric];
        values.for_each(|value| counts.record(value, 1));
    }

    pub(crate) fn reborrow(&mut self) -> Recorder<'_> {
        Recorder { counts: self.counts, credits: self.credits }
    }

    pub(crate) fn credit(&mut self, card: u32, games: u64) {
        self.credits.record(card, games);
    }
}
