//! The difference between the shares of two groups that each replicate is split into.

use super::{
    Confidence, Estimate, Interval, clopper_pearson,
    jackknife::{self, Ratio},
};

/// How many of some observations were hits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trials {
    pub hits: u64,
    pub size: u64,
}

impl Trials {
    pub fn share(self) -> Option<f64> {
        (self.size > 0).then(|| self.hits as f64 / self.size as f64)
    }
}

/// Observations with some property, and those without it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Split {
    pub with: Trials,
    pub without: Trials,
}

/// How much larger the share of hits is with a property than without it. It has a split for each replicate.
pub struct Gain(Vec<Split>);

impl Gain {
    pub fn new(replicates: Vec<Split>) -> Self {
        Self(replicates)
    }

    pub fn total(&self) -> Split {
        let add = |a: Trials, b: Trials| Trials { hits: a.hits + b.hits, size: a.size + b.size };
        self.0.iter().fold(Split::default(), |sum, more| Split {
            with: add(sum.with, more.with),
            without: add(sum.without, more.without),
        })
    }

    /// The observations of one game depend on each other, which the jackknife allows for. It fails where a group
    /// is small, so the interval also covers the one that Newcombe's method makes from each group's exact interval.
    pub fn estimate(&self, confidence: Confidence) -> Option<Estimate> {
        let Split { with, without } = self.total();
        let shares = [with.share()?, without.share()?];
        let value = shares[0] - shares[1];
        let std_err = self.shifts().map(|shifts| jackknife::std_err(&shifts));
        let [one, other] = [with, without].map(|group| clopper_pearson(group.hits, group.size, confidence));
        let newcombe = Interval {
            low: value - (shares[0] - one.low).hypot(other.high - shares[1]),
            high: value + (one.high - shares[0]).hypot(shares[1] - other.low),
        };
        let around =
            |(error, t): (f64, f64)| Interval::around(value, t * error).hull(newcombe).clamp(-1.0, 1.0);
        Some(Estimate { value, std_err, interval: std_err.zip(confidence.t(self.0.len())).map(around) })
    }

    /// How far the gain moves when each replicate in turn is left out.
    fn shifts(&self) -> Option<Vec<f64>> {
        let shifts = |group: fn(&Split) -> Trials| {
            let (sums, sizes): (_, Vec<f64>) =
                self.0.iter().map(group).map(|trials| (trials.hits as f64, trials.size as f64)).unzip();
            Ratio { sums, sizes: &sizes }.shifts()
        };
        let (with, without) = (shifts(|split| split.with)?, shifts(|split| split.without)?);
        Some(with.iter().zip(without).map(|(with, without)| with - without).collect())
    }
}
