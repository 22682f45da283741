//! Counts by replicate. Tallies hold only integers, so the result does not depend on the order in which they are added.

use serde::{Deserialize, Serialize};

use super::{
    Block,
    game_log::{GameLog, MISSING},
};
use crate::stats::{Cell, Counts, LARGEST_AMOUNT, LARGEST_VALUE, Sums};

/// Everything observed in some blocks of one scenario.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    replicates: Vec<Replicate>,
    /// An extra histogram for the game's own use. It is too large to keep for each replicate, so there is one for the
    /// whole tally.
    #[serde(rename = "credits")]
    side_counts: Counts,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Replicate {
    games: u64,
    /// One histogram for each metric. Empty until a block is played.
    counts: Vec<Counts>,
    /// Exact sums, indexed by metric. The list ends at the last metric that has amounts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sums: Vec<Sums>,
    /// A few more counters, for a game's own use.
    #[serde(default, skip_serializing_if = "Counts::is_empty")]
    side_counts: Counts,
}

impl Tally {
    /// Counts the games of `block`, and makes room for their observations.
    pub fn count_games(&mut self, block: &Block, metrics: usize) {
        Replicate::at(&mut self.replicates, block.replicate, metrics).games += block.len();
    }

    /// The recorder for a block. [`Self::count_games`] must have been called for the block first.
    #[inline]
    pub fn recorder(&mut self, block: &Block) -> Recorder<'_> {
        let Replicate { counts, sums, side_counts, .. } = &mut self.replicates[block.replicate];
        Recorder {
            counts,
            sums,
            side_counts: &mut self.side_counts,
            replicate_side_counts: side_counts,
            log: None,
        }
    }

    pub fn add(&mut self, other: &Self) {
        for (index, more) in other.replicates.iter().enumerate().filter(|(_, more)| more.games > 0) {
            let replicate = Replicate::at(&mut self.replicates, index, more.counts.len());
            replicate.games += more.games;
            replicate.side_counts.add(&more.side_counts);
            replicate.counts.iter_mut().zip(&more.counts).for_each(|(counts, more)| counts.add(more));
            for (metric, more) in more.sums.iter().enumerate() {
                sums_at(&mut replicate.sums, metric).add(more);
            }
        }
        self.side_counts.add(&other.side_counts);
    }

    /// The same as [`Self::add`], but into an empty tally nothing has to be copied.
    pub fn absorb(&mut self, other: Self) {
        if self.replicates.is_empty() && self.side_counts.is_empty() {
            *self = other
        } else {
            self.add(&other)
        }
    }

    /// A reduced tally that has only these metrics, with all replicates merged into one. It gives no confidence
    /// intervals, but is small enough to keep for thousands of scenarios.
    pub fn sketch(mut self, metrics: &[usize]) -> Self {
        let mut sketch = Self::default();
        let count = self.replicates.iter().map(|replicate| replicate.counts.len()).max().unwrap_or(0);
        self.rearrange(&Vec::from_iter((0..count).map(|metric| metrics.contains(&metric).then_some(metric))));
        for replicate in self.replicates {
            sketch.add(&Self { replicates: vec![replicate], ..Self::default() });
        }
        sketch
    }

    /// Reorders the metrics. `places[i]` is the current index of the metric that is to have index `i`, or `None` for a
    /// new metric with no counts.
    pub fn rearrange(&mut self, places: &[Option<usize>]) {
        for replicate in self.replicates.iter_mut().filter(|replicate| !replicate.counts.is_empty()) {
            let mut counts = std::mem::take(&mut replicate.counts);
            let take =
                |place: &Option<usize>| place.and_then(|place| counts.get_mut(place)).map(std::mem::take);
            replicate.counts = places.iter().map(take).map(Option::unwrap_or_default).collect();
            let sums = std::mem::take(&mut replicate.sums);
            for (metric, place) in places.iter().enumerate() {
                if let Some(sums) = place.and_then(|place| sums.get(place)) {
                    *sums_at(&mut replicate.sums, metric) = *sums;
                }
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.replicates.iter().map(|replicate| replicate.games).sum()
    }

    /// One metric's counts in each replicate that has games.
    pub fn replicates(&self, metric: usize) -> Vec<&Counts> {
        let played = self.replicates.iter().filter(|replicate| replicate.games > 0);
        played.filter_map(|replicate| replicate.counts.get(metric)).collect()
    }

    /// The sums of one metric's amounts in each replicate that has games.
    pub fn sums(&self, metric: usize) -> Vec<Sums> {
        let played = self.replicates.iter().filter(|replicate| replicate.games > 0);
        played.map(|replicate| replicate.sums.get(metric).copied().unwrap_or_default()).collect()
    }

    pub fn side_counts(&self) -> &Counts {
        &self.side_counts
    }

    /// The side counts of each replicate that has games.
    pub fn side_counts_by_replicate(&self) -> Vec<&Counts> {
        self.replicates
            .iter()
            .filter(|replicate| replicate.games > 0)
            .map(|replicate| &replicate.side_counts)
            .collect()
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

fn sums_at(sums: &mut Vec<Sums>, metric: usize) -> &mut Sums {
    sums.resize(sums.len().max(metric + 1), Sums::default());
    &mut sums[metric]
}

/// Where a game writes what it observes.
pub struct Recorder<'a> {
    counts: &'a mut [Counts],
    sums: &'a mut Vec<Sums>,
    side_counts: &'a mut Counts,
    replicate_side_counts: &'a mut Counts,
    log: Option<&'a mut GameLog>,
}

impl<'a> Recorder<'a> {
    /// Observes one value of the metric at this index of [`Rules::metrics`](crate::sim::Rules::metrics).
    ///
    /// # Panics
    /// If there is no such metric, or the value is above 262,143.
    #[inline(always)]
    pub fn record(&mut self, metric: usize, value: u32) {
        self.record_many(metric, value, 1);
    }

    /// Observes one value of an [amount](crate::sim::Metric::amount), as a whole number of steps: with two decimals,
    /// `-1250` is −12.50.
    ///
    /// # Panics
    /// If there is no such metric, or the value is more than 10¹² steps from zero.
    pub fn record_amount(&mut self, metric: usize, steps: i64) {
        self.record_amounts(metric, steps, 1);
    }
}

#[doc(hidden)]
impl<'a> Recorder<'a> {
    pub fn record_amounts(&mut self, metric: usize, steps: i64, times: u64) {
        if times == 0 {
            return;
        }
        assert!(
            (-LARGEST_AMOUNT..=LARGEST_AMOUNT).contains(&steps),
            "an amount must be within 10^12 steps of zero"
        );
        self.counts[metric].record(Cell::of(steps).0, times);
        sums_at(self.sums, metric).add(&Sums::of(steps, times));
    }

    #[inline(always)]
    pub fn record_many(&mut self, metric: usize, value: u32, times: u64) {
        assert!(value <= LARGEST_VALUE, "a metric's values must not exceed 262,143");
        self.counts[metric].record(value, times);
    }

    /// Records one value of a metric for each of the block's next games. The values are not checked, and must be in range.
    #[inline(always)]
    pub fn record_games(&mut self, metric: usize, values: impl Iterator<Item = u32> + Clone) {
        if let Some(log) = &mut self.log {
            log.extend(metric, values.clone());
        }
        let counts = &mut self.counts[metric];
        values.for_each(|value| counts.record(value, 1));
    }

    /// Records the value of a metric in the block's next game, or `None` if that game has no value.
    pub fn record_next_game(&mut self, metric: usize, value: Option<u32>) {
        if let Some(log) = &mut self.log {
            log.extend(metric, [value.unwrap_or(MISSING)].into_iter());
        }
        value.into_iter().for_each(|value| self.counts[metric].record(value, 1));
    }

    /// Like [`Self::record_games`], for a metric that nearly always has one of the two `usual` values. Those two are
    /// counted with vector instructions.
    #[inline(always)]
    pub fn record_games_mostly(&mut self, metric: usize, values: &[u32], usual: [u32; 2]) {
        if let Some(log) = &mut self.log {
            log.extend(metric, values.iter().copied());
        }
        let counts = &mut self.counts[metric];
        for usual in usual {
            counts.record(usual, values.iter().map(|&value| u32::from(value == usual)).sum::<u32>().into());
        }
        for part in values
            .chunks(16)
            .filter(|part| part.iter().fold(false, |any, value| any | !usual.contains(value)))
        {
            part.iter().for_each(|&value| counts.record(value, (!usual.contains(&value)).into()));
        }
    }

    /// Records a value for the current game, whose number is given afterwards by [`Self::end_game`].
    #[inline(always)]
    pub fn record_figure(&mut self, metric: usize, value: u32) {
        self.record(metric, value);
        if let Some(log) = &mut self.log {
            log.note(metric, value);
        }
    }

    #[inline(always)]
    pub fn end_game(&mut self, number: u64) {
        if let Some(log) = &mut self.log {
            log.end_game(number);
        }
    }

    #[inline(always)]
    pub(super) fn with_log(self, log: Option<&'a mut GameLog>) -> Self {
        Self { log, ..self }
    }

    pub fn reborrow(&mut self) -> Recorder<'_> {
        Recorder {
            counts: self.counts,
            sums: self.sums,
            side_counts: self.side_counts,
            replicate_side_counts: self.replicate_side_counts,
            log: self.log.as_deref_mut(),
        }
    }

    pub fn count_aside(&mut self, value: u32, times: u64) {
        self.side_counts.record(value, times);
    }

    /// Like [`Self::count_aside`], but counted per replicate, for a figure whose confidence interval must come from the
    /// spread between replicates.
    #[inline(always)]
    pub fn count_aside_in_replicate(&mut self, value: u32, times: u64) {
        self.replicate_side_counts.record(value, times);
    }
}
