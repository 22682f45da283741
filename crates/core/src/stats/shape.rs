//! Whether two distributions differ in shape.
//!
//! Kolmogorov–Smirnov assumes independent observations of a continuous quantity, and these are
//! neither. But if nothing changed, each replicate's part of the gap is as likely to have either sign.

use std::collections::BTreeSet;

use super::{Sample, flips};

/// With fewer, no gap could be beyond chance.
const FEWEST_REPLICATES: usize = 8;
/// Curves of more values than this are tested at this many even steps of their height.
const MAX_POINTS: usize = 256;

/// The largest gap between two cumulative curves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The value at which the curves are furthest apart.
    pub at: u32,
    pub before: f64,
    pub after: f64,
    pub p_value: f64,
}

impl Gap {
    /// `signs` gives 64 fair bits a call: one for each replicate.
    pub fn between(before: &Sample, after: &Sample, signs: impl FnMut() -> u64) -> Option<Self> {
        let replicates = before.replicates.len();
        if replicates < FEWEST_REPLICATES || replicates != after.replicates.len() {
            return None;
        }
        if before.steps_per_unit() != after.steps_per_unit() {
            // The same cell stands for different amounts on the two sides.
            return None;
        }
        let (mut old, mut new) = (Curve::new(before), Curve::new(after));
        let mut widest: Option<Self> = None;
        let mut parts_by_value: Vec<Vec<f64>> = Vec::new();
        let values: BTreeSet<u32> = before.values().chain(after.values()).collect();
        let step = if values.len() > MAX_POINTS { 1.0 / MAX_POINTS as f64 } else { 0.0 };
        let (mut next_height, mut tested_width) = (0.0, 0.0_f64);
        for value in values {
            let here =
                Self { at: value, before: old.advance(value), after: new.advance(value), p_value: 1.0 };
            if widest.is_none_or(|widest| here.width() > widest.width()) {
                widest = Some(here);
            }
            let common = (here.before + here.after) / 2.0;
            if common >= next_height {
                (next_height, tested_width) = (common + step, tested_width.max(here.width()));
                parts_by_value
                    .push((0..replicates).map(|r| new.part(r, common) - old.part(r, common)).collect());
            }
        }
        let widest = widest?;
        // Rounding must not keep a flip that equals the gap from matching it.
        let to_match = tested_width * (1.0 - 1e-9);
        Some(Self { p_value: flips::p_value(parts_by_value, to_match, signs), ..widest })
    }

    fn width(self) -> f64 {
        (self.after - self.before).abs()
    }
}

/// A cumulative curve, walked from left to right.
struct Curve<'a> {
    sample: &'a Sample<'a>,
    so_far: Vec<f64>,
}

impl<'a> Curve<'a> {
    fn new(sample: &'a Sample<'a>) -> Self {
        Self { sample, so_far: vec![0.0; sample.replicates.len()] }
    }

    fn advance(&mut self, value: u32) -> f64 {
        for (so_far, counts) in self.so_far.iter_mut().zip(&self.sample.replicates) {
            *so_far += self.sample.count(counts, value) as f64;
        }
        self.so_far.iter().sum::<f64>() / self.sample.size() as f64
    }

    /// One replicate's part of the curve's height above `common`.
    fn part(&self, replicate: usize, common: f64) -> f64 {
        (self.so_far[replicate] - common * self.sample.sizes[replicate]) / self.sample.size() as f64
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::stats::{Confidence, Counts};

    #[test]
    fn a_change_of_shape_shows_though_the_mean_is_the_same() {
        let [narrow, wide]: [Counts; 2] = [[4, 5, 5, 6], [0, 1, 9, 10]].map(Counts::from_iter);
        let [narrow, wide] =
            [&narrow, &wide].map(|counts| Sample::new(vec![counts; 64], Confidence::of(0.95)).unwrap());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let gap = Gap::between(&narrow, &wide, || rng.next_u64()).unwrap();
        assert_eq!(gap, Gap { at: 1, before: 0.0, after: 0.5, p_value: 1e-5 });
        assert_eq!(Gap::between(&wide, &wide, || rng.next_u64()).unwrap().p_value, 1.0);
    }
}
