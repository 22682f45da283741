//! Differences between two samples that met the same luck, taken replicate by replicate.

use statrs::distribution::ContinuousCDF;

use super::{
    Interval, Sample, clopper_pearson,
    interval::students_t,
    jackknife::{self, Ratio},
    reweighted::Pulls,
};

/// How much a figure changed, and how easily chance could have done it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub interval: Interval,
    pub p_value: f64,
    /// Whether over half of the interval is room for a game that neither side has seen.
    pub is_mostly_unseen: bool,
}

impl Difference {
    pub fn of_means(before: &Sample, after: &Sample) -> Option<Self> {
        let sides = [before, after];
        let Interval { low, high } = before.seen().hull(after.seen());
        // The rare value of a count is a large one, but a rare amount may as well be a large loss.
        let room = |side: &Sample| {
            let mean = side.totals().value();
            let below = side.steps_per_unit().map_or(f64::MIN, |_| mean - side.least());
            (side.most() - mean).max(below)
        };
        let swing = Swing { seen: (high - low).max(before.step()), unseen: room(before).max(room(after)) };
        let means = sides.map(Sample::totals);
        Self::paired(sides, means, sides.iter().all(|side| side.is_constant()), swing)
    }

    pub fn of_shares(before: &Sample, after: &Sample, test: impl Fn(f64) -> bool) -> Option<Self> {
        let (sides, score) = ([before, after], |side: &Sample, value| test(side.number(value)).into());
        let shares = sides.map(|side| side.ratio(|value| score(side, value)));
        let are_certain = sides.iter().all(|side| side.is_certain(|value| score(side, value)));
        Self::paired(sides, shares, are_certain, Swing { seen: 1.0, unseen: 1.0 })
    }

    /// The change from the `old` figure to the `new`. Its interval is the outer bounds of three: the paired
    /// jackknife's, the [reweighted](super::reweighted) one for changes that few games make, and room for a game
    /// that neither side has seen.
    fn paired(
        [before, after]: [&Sample; 2],
        [old, new]: [Ratio; 2],
        are_certain: bool,
        swing: Swing,
    ) -> Option<Self> {
        let replicates = before.replicates.len();
        if replicates != after.replicates.len() {
            return None;
        }
        let shifts: Vec<f64> = new.shifts()?.iter().zip(old.shifts()?).map(|(new, old)| new - old).collect();
        let (change, error) = (new.value() - old.value(), jackknife::std_err(&shifts));
        let p_value = if change == 0.0 {
            1.0
        } else if error == 0.0 {
            // Every replicate moved alike. By chance, all would go one way this often.
            0.5_f64.powi(replicates as i32 - 1)
        } else {
            2.0 * students_t(replicates)?.cdf(-(change / error).abs())
        };
        if are_certain {
            // The rules fix both figures, so chance has no part in a difference.
            let p_value = if change == 0.0 { 1.0 } else { 0.0 };
            return Some(Self { interval: Interval::around(change, 0.0), p_value, is_mostly_unseen: false });
        }
        let (pulls, size) = (Pulls::new(&shifts), before.size().min(after.size()));
        let (one_more, confidence) = (swing.seen / size as f64, before.confidence);
        let unseen = swing.unseen * clopper_pearson(0, size, confidence).high;
        let seen = Interval::around(change, before.t? * error).hull(pulls.interval(
            change,
            [one_more; 2],
            confidence,
        ));
        Some(Self {
            interval: seen.hull(Interval::around(change, unseen)),
            is_mostly_unseen: unseen > 2.0 * seen.half_width(),
            p_value: p_value.max(pulls.p_value(change, one_more)),
        })
    }
}

/// How much one observation can differ between the sides.
struct Swing {
    /// Within the values that were observed.
    seen: f64,
    /// Within those that the rules allow.
    unseen: f64,
}

/// Holm's adjustment, which bounds the chance of any false alarm among all the tests.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let mut adjusted = vec![0.0; p_values.len()];
    let mut floor = 0.0_f64;
    for (rank, &test) in order.iter().enumerate() {
        floor = floor.max(p_values[test] * (p_values.len() - rank) as f64).min(1.0);
        adjusted[test] = floor;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Confidence, Counts};

    #[test]
    fn holm_steps_down_and_never_reorders() {
        assert_eq!(holm(&[0.125, 0.5, 0.031_25, 0.14]), [0.375, 0.5, 0.125, 0.375]);
    }

    #[test]
    fn on_many_observations_it_is_the_paired_t_test() {
        // Replicates of 1,000 observations each, with these means.
        let replicates = |means: [u32; 5]| means.map(|mean| Counts::from_iter([mean; 1000]));
        let (old, new) = (replicates([10, 20, 30, 40, 50]), replicates([11, 22, 33, 44, 55]));
        let [old, new] =
            [&old, &new].map(|side| Sample::new(side.iter().collect(), Confidence::of(0.95)).unwrap());
        // scipy.stats.ttest_rel
        let difference = Difference::of_means(&old, &new).unwrap();
        assert!((difference.p_value - 0.013_235_599_6).abs() < 1e-9);
        assert!((difference.interval.low - 1.036_756_84).abs() < 1e-7);
        assert_eq!(Difference::of_means(&old, &old).unwrap().p_value, 1.0);
    }
}
