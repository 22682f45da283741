//! The pooled totals of a metric, with exact moments and quantiles.

use hdrhistogram::Histogram;

use super::Counts;

/// The largest value that a metric may take: the last that `hdrhistogram` keeps exactly.
pub const LARGEST_VALUE: u32 = 262_143;

/// A place in a distribution, in millionths, so that quantiles are worked out in integers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantile(u32);

impl Quantile {
    pub const MEDIAN: Self = Self(500_000);

    pub fn percent(percent: f64) -> Self {
        Self((percent * 1e4).round() as u32)
    }

    pub fn share(self) -> f64 {
        f64::from(self.0) / 1e6
    }

    fn is_reached(self, cumulative: u64, total: u64) -> bool {
        u128::from(cumulative) * 1_000_000 >= u128::from(total) * u128::from(self.0)
    }
}

/// How widely a metric's values lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    pub sd: Option<f64>,
    pub min: f64,
    pub p05: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl Spread {
    pub fn new(sd: Option<f64>, min: f64, max: f64, quantile: impl Fn(Quantile) -> f64) -> Self {
        let [p05, p25, median, p75, p95, p99] =
            [5.0, 25.0, 50.0, 75.0, 95.0, 99.0].map(|p| quantile(Quantile::percent(p)));
        Self { sd, min, p05, p25, median, p75, p95, p99, max }
    }
}

/// Every observation of a metric; at least one.
pub struct Pooled {
    histogram: Histogram<u64>,
    /// Each observed value with its count. A summary goes through them many times, which is slow in the histogram.
    recorded: Vec<(u32, u64)>,
}

impl Pooled {
    pub fn new(replicates: &[&Counts]) -> Option<Self> {
        let mut sum = Counts::default();
        replicates.iter().for_each(|counts| sum.add(counts));
        // The fewest significant figures at which every value has a bucket of its own.
        let figures = match sum.iter().last()?.0 {
            0..256 => 2,
            256..2_048 => 3,
            2_048..32_768 => 4,
            _ => 5,
        };
        let mut histogram = Histogram::new(figures).expect("five figures are allowed");
        for (value, count) in sum.iter() {
            histogram.record_n(value.into(), count).expect("the histogram grows as needed");
        }
        let recorded = histogram
            .iter_recorded()
            .map(|bucket| (bucket.value_iterated_to() as u32, bucket.count_at_value()));
        Some(Self { recorded: recorded.collect(), histogram })
    }

    pub fn total(&self) -> u64 {
        self.histogram.len()
    }

    pub fn min(&self) -> u32 {
        self.histogram.min() as u32
    }

    pub fn max(&self) -> u32 {
        self.histogram.max() as u32
    }

    /// Each observed value with its count, in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> {
        self.recorded.iter().copied()
    }

    /// The least value whose cumulative count reaches `quantile`.
    pub fn quantile(&self, quantile: Quantile) -> u32 {
        let mut cumulative = 0;
        let reached = self.iter().find(|&(_, count)| {
            cumulative += count;
            quantile.is_reached(cumulative, self.total())
        });
        reached.map_or(self.max(), |(value, _)| value)
    }

    pub fn sd(&self) -> Option<f64> {
        let total = self.total() as f64;
        let sum = |term: &dyn Fn(f64) -> f64| {
            self.iter().map(|(value, count)| term(value.into()) * count as f64).sum::<f64>()
        };
        let mean = sum(&|value| value) / total;
        (total > 1.0).then(|| (sum(&|value| (value - mean).powi(2)) / (total - 1.0)).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_worked_out_in_integers() {
        let pooled = Pooled::new(&[&(1..=100).collect()]).unwrap();
        for percent in 1..=100 {
            assert_eq!(pooled.quantile(Quantile::percent(percent.into())), percent);
        }
        assert!((pooled.sd().unwrap() - 29.011_491_975_882).abs() < 1e-9);
    }

    #[test]
    fn values_stay_exact_at_each_change_of_precision() {
        for top in [255, 256, 2_047, 2_048, 32_767, 32_768, LARGEST_VALUE] {
            let pooled = Pooled::new(&[&[0, top - 1, top].into_iter().collect()]).unwrap();
            assert!(pooled.iter().eq([(0, 1), (top - 1, 1), (top, 1)]), "{top}");
            assert_eq!((pooled.min(), pooled.max()), (0, top));
        }
    }
}
