//! One figure compared.

use crate::{
    sim::{Metric, Stat},
    stats::{Confidence, Interval, holm},
};

/// Standard errors beyond the threshold at which a test finds a difference four times in five.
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
    /// The interval of the variant's figure less the baseline's.
    pub interval: Option<Interval>,
    /// The chance of so large a difference if nothing had changed.
    pub p_value: Option<f64>,
    /// The same, adjusted by Holm's method for every test of the comparison.
    pub p_adjusted: Option<f64>,
    /// Whether the difference is beyond chance.
    pub is_significant: bool,
    /// The index of the case that it belongs to.
    pub(crate) case: usize,
    pub(crate) metric: Metric,
    pub(crate) aspect: Aspect,
    /// The least difference that the run would probably have found.
    pub(crate) detectable: Option<f64>,
    /// Whether over half of the interval is room for a game that neither side has seen.
    pub(crate) is_mostly_unseen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Aspect {
    /// A statistic that was asked for.
    Asked(Stat),
    /// A mean, or one share of a category.
    Usual(Stat),
    /// The cumulative curves, at the value where they are furthest apart.
    Shape(u32),
}

impl Change {
    /// The variant's figure less the baseline's.
    pub fn difference(&self) -> f64 {
        self.estimate - self.baseline
    }

    pub(crate) fn relative(&self) -> Option<f64> {
        (self.baseline != 0.0 && self.stat().is_some()).then(|| self.difference() / self.baseline.abs())
    }

    pub(crate) fn stat(&self) -> Option<&Stat> {
        match &self.aspect {
            Aspect::Asked(stat) | Aspect::Usual(stat) => Some(stat),
            Aspect::Shape(_) => None,
        }
    }

    /// Whether it has a place outside the CSV file.
    pub(crate) fn is_listed(&self) -> bool {
        !self.metric.is_unlisted || matches!(self.aspect, Aspect::Asked(_))
    }

    pub(crate) fn is_share(&self) -> bool {
        self.stat().is_none_or(|stat| stat.is_share(&self.metric))
    }
}

/// Decides which changes are beyond chance, taking all the tests together.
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
