//! Differences between two samples that met the same luck, taken replicate by replicate.

use statrs::distribution::ContinuousCDF;

use super::{Interval, Sample, clopper_pearson, interval::students_t, jackknife};

/// How much a figure changed, and how easily chance could have done it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub interval: Interval,
    pub p_value: f64,
}

impl Difference {
    /// The change in the mean of `score` from `before` to `after`, by the paired jackknife.
    pub fn paired(before: &Sample, after: &Sample, score: impl Fn(u32) -> f64) -> Option<Self> {
        let replicates = before.replicates.len();
        if replicates != after.replicates.len() {
            return None;
        }
        let (old, new) = (before.ratio(&score), after.ratio(&score));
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
        // Replicates that happen to agree do not rule out an event too rare to have been seen.
        let unseen = clopper_pearson(0, before.size().min(after.size()), before.confidence).high;
        Some(Self { interval: Interval::around(change, (before.t? * error).max(unseen)), p_value })
    }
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
    fn on_single_observations_it_is_the_paired_t_test() {
        let singles = |values: [u32; 5]| values.map(|value| Counts::from_iter([value]));
        let (old, new) = (singles([10, 20, 30, 40, 50]), singles([11, 22, 33, 44, 55]));
        let [old, new] =
            [&old, &new].map(|side| Sample::new(side.iter().collect(), Confidence::of(0.95)).unwrap());
        // scipy.stats.ttest_rel
        let difference = Difference::paired(&old, &new, f64::from).unwrap();
        assert!((difference.p_value - 0.013_235_599_6).abs() < 1e-9);
        assert!((difference.interval.low - 1.036_756_84).abs() < 1e-7);
        assert_eq!(Difference::paired(&old, &old, f64::from).unwrap().p_value, 1.0);
    }
}
