//! One metric's observations, replicate by replicate, and every estimate taken from them.

use super::{
    Cell, Confidence, Counts, Estimate, Interval, Quantile, Scale, Spread, Sums, Unit, clopper_pearson,
    jackknife::{self, Ratio},
    pooled::Pooled,
    reweighted::Pulls,
};

/// One value of a metric in its distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bin {
    /// The value. For an [amount](crate::Metric::amount) it only gives the order of the bins: read `amount` instead.
    pub value: u32,
    /// The value in the metric's unit. Amounts are rounded up to four significant digits.
    pub amount: f64,
    /// How often it was observed. An exact distribution has no count.
    pub count: Option<u64>,
    /// The chance of this value.
    pub probability: Estimate,
    /// The chance of this value or a smaller one.
    pub cumulative: Estimate,
}

/// The values that the rules allow a metric.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub least: u32,
    /// Without one, values far beyond those seen are taken to be too rare to move the mean.
    pub most: Option<u32>,
}

/// At least one observation of a metric, in independent replicates.
pub struct Sample<'a> {
    pub(super) replicates: Vec<&'a Counts>,
    pub(super) sizes: Vec<f64>,
    pub(super) pooled: Pooled,
    pub(super) confidence: Confidence,
    pub(super) t: Option<f64>,
    bounds: Bounds,
    /// Converts each observation before any figure is taken.
    scale: Scale,
    /// If it has these, the replicates count the [`Cell`]s of amounts and not whole values.
    amounts: Option<Amounts<'a>>,
}

/// What is known exactly of a sample of amounts.
struct Amounts<'a> {
    unit: &'a Unit,
    by_replicate: Vec<Sums>,
    all: Sums,
}

impl<'a> Sample<'a> {
    pub fn new(replicates: Vec<&'a Counts>, confidence: Confidence) -> Option<Self> {
        Some(Self {
            pooled: Pooled::new(&replicates)?,
            sizes: replicates.iter().map(|counts| counts.total() as f64).collect(),
            t: confidence.t(replicates.len()),
            replicates,
            confidence,
            bounds: Bounds::default(),
            scale: Scale::ONE,
            amounts: None,
        })
    }

    pub fn within(self, bounds: Bounds) -> Self {
        Self { bounds, ..self }
    }

    /// Reads the counts as cells of amounts, given the exact sums of each replicate.
    pub fn of_amounts(self, unit: &'a Unit, by_replicate: Vec<Sums>) -> Self {
        let mut all = Sums::default();
        by_replicate.iter().for_each(|sums| all.add(sums));
        let bounds = Bounds { least: Cell::of(unit.least).0, most: Some(Cell::of(unit.most).0) };
        Self { amounts: Some(Amounts { unit, by_replicate, all }), bounds, ..self }
    }

    /// The same observations in another unit.
    pub fn scaled(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    pub fn size(&self) -> u64 {
        self.pooled.total()
    }

    pub fn spread(&self) -> Spread {
        let sd = match &self.amounts {
            Some(Amounts { unit, all, .. }) => all.sd().map(|sd| sd / unit.steps_per_unit()),
            None => self.pooled.sd(),
        };
        let seen = self.seen();
        Spread::new(sd.map(|sd| self.scale.apply(sd)), seen.low, seen.high, |quantile| {
            self.value_at(quantile)
        })
    }

    pub fn mean(&self) -> Estimate {
        let totals = self.totals();
        let value = match &self.amounts {
            // Adding the replicates as floats would lose digits where gains and losses cancel.
            Some(Amounts { unit, all, .. }) => {
                self.scale.apply(all.total as f64 / (all.count as f64 * unit.steps_per_unit()))
            }
            None => totals.value(),
        };
        let estimate = self.mean_within(&totals, value, Interval { low: self.least(), high: self.most() });
        let certain = self.is_constant().then(|| Interval::around(value, 0.0));
        Estimate { interval: certain.or(estimate.interval), ..estimate }
    }

    /// The estimate of a mean whose `value` is that of `totals`, and whose observations lie in the `allowed` range.
    ///
    /// Student's t fails where rare values are far out, seen or not, so take the outer bounds of that
    /// and of the [reweighted](super::reweighted) interval.
    pub(super) fn mean_within(&self, totals: &Ratio, value: f64, allowed: Interval) -> Estimate {
        let even = self.jackknife(totals);
        let one_more = [value - allowed.low, allowed.high - value].map(|way| way / self.size() as f64);
        let skewed =
            totals.shifts().map(|shifts| Pulls::new(&shifts).interval(value, one_more, self.confidence));
        let most = if self.bounds.most.is_some() { allowed.high } else { f64::INFINITY };
        let interval =
            even.interval.zip(skewed).map(|(even, skewed)| even.hull(skewed).clamp(allowed.low, most));
        Estimate { value, std_err: even.std_err, interval }
    }

    /// The share of observations that pass `test`.
    pub fn share(&self, test: impl Fn(f64) -> bool) -> Estimate {
        let test = |value| test(self.number(value));
        let hits = self.pooled.iter().filter(|&(value, _)| test(value)).map(|(_, count)| count).sum();
        let share = self.share_of(hits, &self.ratio(|value| test(value).into()));
        let certain = self.is_certain(|value| test(value).into()).then(|| Interval::around(share.value, 0.0));
        Estimate { interval: certain.or(share.interval), ..share }
    }

    /// For a category of `1..=n`: its largest share, less an even share.
    ///
    /// The largest of several estimates tends to be too large, so its own interval would not hold. The shares' intervals
    /// are widened to hold all together. The true largest share then lies between the highest lower end and the
    /// highest upper end.
    pub fn edge(&self) -> Estimate {
        let choices = self.bounds.most.unwrap_or(1);
        let together = Self::new(self.replicates.clone(), self.confidence.shared_among(choices as usize));
        let together = together.expect("it has the same observations").within(self.bounds);
        let shares =
            Vec::from_iter((1..=choices).map(|choice| together.share(|value| value == f64::from(choice))));
        let (even, largest) =
            (1.0 / f64::from(choices), shares.iter().map(|share| share.value).fold(0.0, f64::max));
        let highest = shares
            .iter()
            .map(|share| share.interval)
            .reduce(|a, b| Some(a?.each_end(b?, f64::max)))
            .flatten();
        let interval = highest
            .map(|Interval { low, high }| Interval { low: low - even, high: high - even }.clamp(0.0, 1.0));
        Estimate { interval, ..Estimate::bare((largest - even).max(0.0)) }
    }

    /// A quantile, with the interval in which the band of the cumulative curve crosses its level.
    pub fn quantile(&self, quantile: Quantile) -> Estimate {
        let bins = self.distribution(self.values());
        let first = |end: fn(Interval) -> f64| {
            let reaches =
                |bin: &&Bin| bin.cumulative.interval.is_some_and(|band| end(band) >= quantile.share());
            bins.iter().find(reaches).copied()
        };
        let below_all = clopper_pearson(0, self.size(), self.confidence).high >= quantile.share();
        let seen = self.seen();
        let unrounded = |bin: Bin| match &self.amounts {
            Some(Amounts { unit, .. }) => {
                self.scale.apply(unit.amount(Cell(bin.value).rounded_up_from())).max(seen.low)
            }
            None => bin.amount,
        };
        let low = if below_all { Some(self.least()) } else { first(|band| band.high).map(unrounded) };
        let most = self.bounds.most.and(self.t).map(|_| self.most());
        let high = first(|band| band.low).map(|bin| bin.amount.min(seen.high)).or(most);
        let interval = low.zip(high).map(|(low, high)| Interval { low, high });
        Estimate { interval, ..Estimate::bare(self.value_at(quantile)) }
    }

    /// The observed values, ascending. For amounts, they are the cells of the amounts rounded up.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        let mut values: Vec<u32> = self.pooled.iter().map(|(value, _)| self.rounded_up(value)).collect();
        values.dedup();
        values.into_iter()
    }

    /// A bin for each of `values`, which ascend and include every observed one.
    pub fn distribution(&self, values: impl Iterator<Item = u32>) -> Vec<Bin> {
        let mut so_far = Ratio { sums: vec![0.0; self.sizes.len()], sizes: &self.sizes };
        let (mut cumulative, mut unread) =
            (0, Vec::from_iter(self.replicates.iter().map(|counts| counts.iter().peekable())));
        let bin = |value| {
            // A bin of amounts also has the cell before, whose amounts are rounded up to it.
            let counts = Vec::from_iter(unread.iter_mut().map(|cells| {
                std::iter::from_fn(|| cells.next_if(|&(cell, _)| cell <= value))
                    .map(|(_, count)| count)
                    .sum::<u64>()
            }));
            let here = Ratio { sums: counts.iter().map(|&count| count as f64).collect(), sizes: &self.sizes };
            so_far.sums.iter_mut().zip(&here.sums).for_each(|(sum, more)| *sum += more);
            let count = counts.iter().sum();
            cumulative += count;
            Bin {
                value,
                amount: self.number(value),
                count: Some(count),
                probability: self.share_of(count, &here),
                cumulative: self.share_of(cumulative, &so_far),
            }
        };
        values.map(bin).collect()
    }

    /// Whether the rules leave `score` only one value.
    pub(super) fn is_certain(&self, score: impl Fn(u32) -> f64) -> bool {
        let Bounds { least, most } = self.bounds;
        most.is_some_and(|most| (least..=most).all(|value| score(value) == score(least)))
    }

    /// Whether the rules allow only one value.
    pub(super) fn is_constant(&self) -> bool {
        self.bounds.most.is_some() && self.least() == self.most()
    }

    /// The smallest value that an observation can have.
    pub(super) fn least(&self) -> f64 {
        match &self.amounts {
            Some(Amounts { unit, .. }) => self.scale.apply(unit.amount(unit.least)).min(self.seen().low),
            None => self.number(self.bounds.least),
        }
    }

    /// The largest value that an observation is taken to be able to have.
    pub(super) fn most(&self) -> f64 {
        match &self.amounts {
            Some(Amounts { unit, .. }) => self.scale.apply(unit.amount(unit.most)).max(self.seen().high),
            None => self.number(self.bounds.most.unwrap_or(self.pooled.max() + self.pooled.max().max(1))),
        }
    }

    /// From the smallest observation to the largest.
    pub(super) fn seen(&self) -> Interval {
        let [low, high] = match &self.amounts {
            Some(Amounts { unit, all, .. }) => all.ends.unwrap_or_default().map(|steps| unit.amount(steps)),
            None => [self.pooled.min(), self.pooled.max()].map(f64::from),
        };
        Interval { low: self.scale.apply(low), high: self.scale.apply(high) }
    }

    /// The least by which two observations can differ.
    pub(super) fn step(&self) -> f64 {
        self.scale.apply(1.0 / self.steps_per_unit().unwrap_or(1.0))
    }

    /// For amounts: how many steps make one of their unit.
    pub(super) fn steps_per_unit(&self) -> Option<f64> {
        self.amounts.as_ref().map(|amounts| amounts.unit.steps_per_unit())
    }

    /// The number that a counted value stands for: itself, or the largest amount in its cell.
    pub(super) fn number(&self, value: u32) -> f64 {
        self.scale.apply(match &self.amounts {
            Some(Amounts { unit, .. }) => unit.amount(Cell(value).highest()),
            None => value.into(),
        })
    }

    /// How often one replicate has one of the [values](Self::values).
    pub(super) fn count(&self, replicate: &Counts, value: u32) -> u64 {
        replicate.count(value) + if self.amounts.is_some() { replicate.count(value - 1) } else { 0 }
    }

    fn rounded_up(&self, value: u32) -> u32 {
        if self.amounts.is_some() { Cell(value).rounded_up().0 } else { value }
    }

    fn value_at(&self, quantile: Quantile) -> f64 {
        self.number(self.rounded_up(self.pooled.quantile(quantile))).min(self.seen().high)
    }

    /// The mean of the observations, replicate by replicate.
    pub(super) fn totals(&self) -> Ratio<'_> {
        let Some(Amounts { unit, by_replicate, .. }) = &self.amounts else {
            return self.ratio(|value| self.number(value));
        };
        let total = |sums: &Sums| self.scale.apply(sums.total as f64 / unit.steps_per_unit());
        Ratio { sums: by_replicate.iter().map(total).collect(), sizes: &self.sizes }
    }

    /// The mean squared distance of the observations from `centre`, replicate by replicate.
    pub(super) fn squares_about(&self, centre: f64) -> Ratio<'_> {
        let Some(Amounts { by_replicate, .. }) = &self.amounts else {
            return self.ratio(|value| (self.number(value) - centre).powi(2));
        };
        let step = self.step();
        let squares = |sums: &Sums| sums.squares_about(centre / step) * step * step;
        Ratio { sums: by_replicate.iter().map(squares).collect(), sizes: &self.sizes }
    }

    /// The mean of `score` over the observations, replicate by replicate.
    pub(super) fn ratio(&self, score: impl Fn(u32) -> f64) -> Ratio<'_> {
        let sum = |counts: &&Counts| {
            counts.iter().fold(0.0, |sum, (value, count)| sum + score(value) * count as f64)
        };
        Ratio { sums: self.replicates.iter().map(sum).collect(), sizes: &self.sizes }
    }

    fn jackknife(&self, ratio: &Ratio) -> Estimate {
        let value = ratio.value();
        let std_err = ratio.shifts().map(|shifts| jackknife::std_err(&shifts));
        let interval = std_err.zip(self.t).map(|(error, t)| Interval::around(value, t * error));
        Estimate { value, std_err, interval }
    }

    /// The jackknife fails on rare events and Clopper–Pearson on clustered ones, so take the outer bounds.
    fn share_of(&self, hits: u64, ratio: &Ratio) -> Estimate {
        let estimate = self.jackknife(ratio);
        let exact = clopper_pearson(hits, self.size(), self.confidence);
        Estimate {
            interval: estimate.interval.map(|interval| interval.hull(exact).clamp(0.0, 1.0)),
            ..estimate
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use super::*;

    fn with_sample<T>(replicates: &[Counts], read: impl Fn(Sample) -> T) -> T {
        read(Sample::new(replicates.iter().collect(), Confidence::of(0.95)).unwrap())
    }

    #[test]
    fn a_share_never_seen_has_an_interval_wider_than_zero() {
        let zeros = vec![repeat_n(0, 100).collect(); 10];
        let interval = with_sample(&zeros, |sample| sample.mean().interval.unwrap());
        assert_eq!(interval.low, 0.0);
        assert!((interval.high / (1.0 - 0.025_f64.powf(0.001)) - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_clustered_share_takes_its_width_from_the_replicates() {
        let clusters: Vec<Counts> =
            (0..10).map(|replicate| repeat_n(replicate % 2, 1000).collect()).collect();
        let interval = with_sample(&clusters, |sample| sample.share(|value| value == 1.0).interval.unwrap());
        // Student's t for nine degrees of freedom, times the standard error of five zeros and five ones.
        assert!((interval.half_width() - 2.262_157_163 / 6.0).abs() < 1e-8);
    }

    #[test]
    fn a_median_is_bracketed_by_the_cumulative_band() {
        let median = with_sample(&vec![(1..=100).collect(); 4], |sample| sample.quantile(Quantile::MEDIAN));
        assert_eq!((median.value, median.interval), (50.0, Some(Interval { low: 45.0, high: 56.0 })));
    }
}
