//! Estimates, and how sure of them we are.

use std::cell::Cell;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// A confidence interval, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    /// Whether `value` lies inside.
    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// Half the distance between the ends.
    pub fn half_width(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

#[doc(hidden)]
impl Interval {
    pub fn around(centre: f64, half_width: f64) -> Self {
        Self { low: centre - half_width, high: centre + half_width }
    }

    /// The outer bounds of two intervals.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// `pick` chooses between the two lower ends, and between the two upper ends.
    pub fn each_end(self, other: Self, pick: fn(f64, f64) -> f64) -> Self {
        Self { low: pick(self.low, other.low), high: pick(self.high, other.high) }
    }

    pub fn clamp(self, low: f64, high: f64) -> Self {
        Self { low: self.low.clamp(low, high), high: self.high.clamp(low, high) }
    }
}

/// A figure with its uncertainty.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The figure itself.
    pub value: f64,
    /// Its standard error. Quantiles, exact figures and runs of one game have none.
    pub std_err: Option<f64>,
    /// Its confidence interval. Exact figures have none, nor have runs too short to give one.
    pub interval: Option<Interval>,
}

#[doc(hidden)]
impl Estimate {
    /// The share of independent trials that were hits, with its exact interval.
    pub fn of_trials(hits: u64, trials: u64, confidence: Confidence) -> Self {
        Self::bare(hits as f64 / trials as f64)
            .with_interval(Some(super::clopper_pearson(hits, trials, confidence)))
    }

    pub fn with_interval(self, interval: Option<Interval>) -> Self {
        Self { interval, ..self }
    }

    pub fn bare(value: f64) -> Self {
        Self { value, std_err: None, interval: None }
    }

    /// The same estimate in another unit. The factor is positive.
    pub fn times(self, factor: f64) -> Self {
        Self {
            value: self.value * factor,
            std_err: self.std_err.map(|error| error * factor),
            interval: self
                .interval
                .map(|Interval { low, high }| Interval { low: low * factor, high: high * factor }),
        }
    }

    /// Whether over half of the interval is room for rare, large values. Ordinary chance reaches as far up as
    /// down, so that room is how much further the interval reaches up.
    pub fn is_mostly_room_above(self) -> bool {
        self.interval.is_some_and(|interval| {
            (interval.high - self.value) - (self.value - interval.low) > interval.half_width()
        })
    }
}

/// The share of intervals that should hold the truth, kept as the share that may miss it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    risk: f64,
    z: f64,
}

impl Confidence {
    pub fn of(level: f64) -> Self {
        Self::at_risk(1.0 - level)
    }

    fn at_risk(risk: f64) -> Self {
        Self { risk, z: -Normal::standard().inverse_cdf(risk / 2.0) }
    }

    /// The confidence that each of `claims` needs for all to hold together (Bonferroni).
    pub fn shared_among(self, claims: usize) -> Self {
        Self::at_risk(self.risk / claims as f64)
    }

    pub fn risk(self) -> f64 {
        self.risk
    }

    /// The half-width of an interval, in known standard errors.
    pub fn z(self) -> f64 {
        self.z
    }

    /// The half-width of an interval, in standard errors estimated from `replicates`.
    pub fn t(self, replicates: usize) -> Option<f64> {
        thread_local! {
            /// Working it out is slow, and nearly every call asks for the same as the call before.
            static LAST: Cell<Option<(Confidence, usize, f64)>> = const { Cell::new(None) };
        }
        let t = match LAST.get() {
            Some((confidence, count, t)) if (confidence, count) == (self, replicates) => t,
            _ => -students_t(replicates)?.inverse_cdf(self.risk / 2.0),
        };
        LAST.set(Some((self, replicates, t)));
        Some(t)
    }
}

pub(super) fn students_t(replicates: usize) -> Option<StudentsT> {
    StudentsT::new(0.0, 1.0, replicates as f64 - 1.0).ok()
}
