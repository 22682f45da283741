//! Bounds that hold for skewed figures, where Student's t does not.
//!
//! Give each replicate a random weight, exponential with mean 1, and add one imagined observation as far out as
//! any could be. The bound is a quantile of the weighted figure (Gaffke, 2005). For a rare event that is close
//! to the Poisson bound, and for a well-behaved mean to the normal one. The quantile is worked out by the
//! saddlepoint approximation (Barndorff-Nielsen's r*), so nothing here is random.

use statrs::distribution::{ContinuousCDF, Normal};

use super::{Confidence, Interval};

/// How far each replicate pulls a figure. The pulls add up to zero.
pub struct Pulls(Vec<f64>);

impl Pulls {
    /// From how far the figure moves when each replicate is left out.
    pub fn new(shifts: &[f64]) -> Self {
        let count = shifts.len() as f64;
        let centre = shifts.iter().sum::<f64>() / count;
        Self(shifts.iter().map(|shift| (centre - shift) * (count - 1.0) / count).collect())
    }

    /// `down` and `up` are how far one more observation could move the figure.
    pub fn interval(&self, figure: f64, [down, up]: [f64; 2], confidence: Confidence) -> Interval {
        let reach = |sum: WeightedSum| {
            let found = sum.solve(confidence.z() / sum.sd(), |point| point.z - confidence.z());
            found.map_or(0.0, |point| point.sum)
        };
        Interval { low: figure - reach(self.toward(-1.0, down)), high: figure + reach(self.toward(1.0, up)) }
    }

    /// The two-sided chance of so large a figure if the truth is zero.
    pub fn p_value(&self, figure: f64, one_more: f64) -> f64 {
        let sum = self.toward(-figure.signum(), one_more);
        let sd = sum.sd();
        let point = sum.solve(figure.abs() / (sd * sd), |point| (point.sum - figure.abs()) / sd);
        // The approximation loses its digits at the very middle, where the answer is 1 anyway.
        point.filter(|point| point.z > 0.0).map_or(1.0, |point| 2.0 * Normal::standard().sf(point.z))
    }

    fn toward(&self, sign: f64, one_more: f64) -> WeightedSum {
        WeightedSum(self.0.iter().map(|pull| sign * pull).chain([one_more]).collect())
    }
}

/// The sum of these terms, each times an exponential weight.
struct WeightedSum(Vec<f64>);

/// A value of the sum, and the normal deviate that is exceeded as often.
struct Point {
    sum: f64,
    z: f64,
}

impl WeightedSum {
    fn sd(&self) -> f64 {
        self.0.iter().map(|term| term * term).sum::<f64>().sqrt()
    }

    /// The point of the upper tail at which `excess` rises through zero, or none if the sum is never positive.
    /// The search begins at the tilt `guess`. It takes secant steps while they work, and otherwise bisects.
    fn solve(&self, guess: f64, excess: impl Fn(&Point) -> f64) -> Option<Point> {
        const SECANT_STEPS: usize = 16;
        const HALVINGS: usize = 50;
        let largest = self.0.iter().copied().reduce(f64::max).filter(|&largest| largest > 0.0)?;
        // These are tilts times the largest term.
        let (mut low, mut high) = (1e-4, 1.0 - 1e-9);
        let (mut next, mut last) = (guess * largest, None);
        for step in 0..SECANT_STEPS + HALVINGS {
            let here =
                if step < SECANT_STEPS && low < next && next < high { next } else { (low + high) / 2.0 };
            let error = excess(&self.at(here / largest));
            if error.abs() < 1e-13 {
                high = here;
                break;
            }
            *(if error >= 0.0 { &mut high } else { &mut low }) = here;
            next = match last.replace((here, error)) {
                Some((before, its_error)) => here - error * (here - before) / (error - its_error),
                None => here * if error > 0.0 { 0.9 } else { 1.1 },
            };
        }
        let point = self.at(high / largest);
        Some(if high < 2e-4 { Point { z: 0.0, ..point } } else { point })
    }

    fn at(&self, tilt: f64) -> Point {
        let (mut product, mut sum, mut variance) = (1.0, 0.0, 0.0);
        for term in &self.0 {
            let tilted = term / (1.0 - tilt * term);
            (product, sum, variance) =
                (product * (1.0 - tilt * term), sum + tilted, variance + tilted * tilted);
        }
        let root = (2.0 * (tilt * sum + f64::ln(product))).sqrt();
        Point { sum, z: root + (tilt * f64::sqrt(variance) / root).ln() / root }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One event in each of so many replicates, among 1,000.
    fn events(count: usize) -> Pulls {
        Pulls((0..1000).map(|replicate| f64::from(replicate < count) - count as f64 / 1000.0).collect())
    }

    #[test]
    fn for_rare_events_it_is_close_to_the_poisson_interval() {
        // scipy.stats.gamma.ppf(0.025, count) and gamma.ppf(0.975, count + 1)
        for (count, low, high) in [(0, 0.0, 3.6889), (3, 0.6187, 8.7673), (10, 4.7954, 18.3904)] {
            let found = events(count).interval(count as f64, [0.0, 1.0], Confidence::of(0.95));
            assert!((found.low - low).abs() < 0.05 && (found.high - high).abs() < 0.05, "{found:?}");
        }
    }

    #[test]
    fn the_secant_steps_find_what_bisection_finds() {
        for (count, one_more, z) in
            [(0, 1.0, 1.96), (1, 0.0, 1.0), (3, 1.0, 5.0), (40, 1e4, 1.96), (500, 1.0, 2.6)]
        {
            let sum = events(count).toward(1.0, one_more);
            let (mut low, mut high) = (0.0, 1.0 / sum.0.iter().copied().fold(0.0, f64::max));
            for _ in 0..60 {
                let middle = (low + high) / 2.0;
                *(if sum.at(middle).z >= z { &mut high } else { &mut low }) = middle;
            }
            let found = sum.solve(z / sum.sd(), |point| point.z - z).unwrap();
            assert!((found.sum / sum.at(high).sum - 1.0).abs() < 1e-9, "{count} events");
        }
    }

    #[test]
    fn five_events_to_none_are_as_likely_as_five_heads() {
        assert!((events(5).p_value(5.0, 1.0) - 2.0 / 32.0).abs() < 0.002);
        assert_eq!(events(1).p_value(0.5, 1.0), 1.0);
    }
}
