//! One figure compared.

use oddsmith_core::{
    sim::{Metric, Stat},
    stats::{Confidence, Estimate, Interval, holm},
};

/// The z-score for a power of 80%. A test detects a difference four times in five if the true difference lies this many
/// standard errors beyond the test's threshold.
const POWER: f64 = 0.8416;

/// One figure of one variant, against the baseline's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// Which variant, from 0.
    pub variant: usize,
    /// As in `compare.csv`: a metric, for its mean; a statistic; or `gap(METRIC)`.
    pub name: String,
    /// The baseline's figure.
    pub baseline: f64,
    /// The variant's figure.
    pub estimate: f64,
    /// The confidence interval of the variant's figure minus the baseline's.
    pub interval: Option<Interval>,
    /// The chance of a difference at least this large if nothing had changed.
    pub p_value: Option<f64>,
    /// The p-value, adjusted by Holm's method for all the tests of the comparison.
    pub p_adjusted: Option<f64>,
    /// Whether the difference is statistically significant.
    pub is_significant: bool,
    /// The index of the [case](super::Case) that this change belongs to.
    #[doc(hidden)]
    pub case: usize,
    #[doc(hidden)]
    pub metric: Metric,
    #[doc(hidden)]
    pub aspect: Aspect,
    /// The baseline's figure and the variant's, each with its own interval.
    #[doc(hidden)]
    pub sides: [Estimate; 2],
    /// The least difference that the run would probably have found.
    #[doc(hidden)]
    pub detectable: Option<f64>,
    /// Whether over half of the interval's width is an allowance for a rare outcome that neither side has observed.
    #[doc(hidden)]
    pub is_mostly_unseen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aspect {
    /// A statistic that was asked for.
    Asked(Stat),
    /// A statistic that is reported by default: a mean, one that stands in for a mean, or the share of one choice of a
    /// category.
    Usual(Stat),
    /// The two cumulative distributions, compared at this value, where they are furthest apart.
    Shape(u32),
}

impl Change {
    /// The variant's figure minus the baseline's.
    pub fn difference(&self) -> f64 {
        self.estimate - self.baseline
    }
}

#[doc(hidden)]
impl Change {
    /// The difference as a share of the baseline's size, so that a rise is positive even from a loss. There is none for
    /// a change across zero, nor from a baseline that could lie on either side of zero.
    pub fn relative(&self) -> Option<f64> {
        let crosses_zero = self.baseline * self.estimate < 0.0;
        let straddles_zero = self.sides[0].interval.is_some_and(|band| band.low < 0.0 && band.high > 0.0);
        if self.baseline == 0.0 || crosses_zero || straddles_zero || self.stat().is_none() {
            return None;
        }
        Some(self.difference() / self.baseline.abs())
    }

    /// The difference, with its interval.
    pub fn shift(&self) -> Estimate {
        Estimate::bare(self.difference()).with_interval(self.interval)
    }

    pub fn stat(&self) -> Option<&Stat> {
        match &self.aspect {
            Aspect::Asked(stat) | Aspect::Usual(stat) => Some(stat),
            Aspect::Shape(_) => None,
        }
    }

    /// Whether this change is shown anywhere besides the CSV file.
    pub fn is_listed(&self) -> bool {
        match &self.aspect {
            Aspect::Asked(_) => true,
            Aspect::Usual(stat) => !self.metric.is_unlisted && !self.metric.is_replaced(stat),
            Aspect::Shape(_) => !self.metric.is_unlisted,
        }
    }

    pub fn is_share(&self) -> bool {
        self.stat().is_none_or(|stat| stat.is_share(&self.metric))
    }
}

/// Decides which changes are statistically significant, correcting for the number of tests.
pub fn adjust(changes: &mut [Change], confidence: Confidence) {
    let p_values: Vec<f64> = changes.iter().filter_map(|change| change.p_value).collect();
    let strictest = confidence.shared_among(p_values.len().max(1));
    for (change, adjusted) in
        changes.iter_mut().filter(|change| change.p_value.is_some()).zip(holm(&p_values))
    {
        change.p_adjusted = Some(adjusted);
        change.is_significant = adjusted < confidence.risk();
        change.detectable =
            change.interval.map(|interval| interval.half_width() * (strictest.z() + POWER) / confidence.z());
    }
}
