//! The standard deviation, with an interval that allows for a value too rare to have been seen.

use super::{Estimate, Interval, Sample};

impl Sample<'_> {
    /// The variance is the mean squared distance from the true mean. The mean squared distance from the *observed* mean
    /// is an ordinary mean, and gets a mean's interval. It exceeds the variance by the square of the observed mean's
    /// error, so the lower end gives that much away.
    pub fn sd(&self) -> Estimate {
        let value = self.spread().sd.unwrap_or(0.0);
        if self.is_constant() {
            return Estimate { interval: Some(Interval::around(value, 0.0)), ..Estimate::bare(value) };
        }
        let mean = self.mean();
        let furthest = |range: Interval| f64::max(mean.value - range.low, range.high - mean.value).powi(2);
        let squares = self.squares_about(mean.value);
        let allowed =
            Interval { low: 0.0, high: furthest(Interval { low: self.least(), high: self.most() }) };
        let square = self.mean_within(&squares, squares.value(), allowed);
        let interval = square.interval.zip(mean.interval).map(|(square, of_mean)| {
            let low = (square.low - furthest(of_mean)).max(0.0);
            Interval { low: low.sqrt().min(value), high: square.high.sqrt().max(value) }
        });
        let std_err = square.std_err.map(|error| if value > 0.0 { error / (2.0 * value) } else { 0.0 });
        Estimate { value, std_err, interval }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use crate::stats::{Bounds, Confidence, Counts, Interval, Sample};

    /// The 95% interval from 64 replicates of 100 values, each of which is `value` with this chance, and otherwise 0.
    fn interval(seed: u64, value: u32, chance: f64) -> Interval {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut replicate =
            || Counts::from_iter((0..100).map(|_| value * u32::from(rng.random_bool(chance))));
        let replicates = Vec::from_iter((0..64).map(|_| replicate()));
        let sample = Sample::new(replicates.iter().collect(), Confidence::of(0.95)).unwrap();
        sample.within(Bounds { least: 0, most: Some(value) }).sd().interval.unwrap()
    }

    #[test]
    fn the_interval_holds_for_even_lopsided_and_unseen_values() {
        for (value, chance) in [(1, 0.5), (10, 0.1), (1000, 0.001), (100_000, 0.0001)] {
            let truth = f64::from(value) * f64::sqrt(chance * (1.0 - chance));
            let held = (0..200).filter(|&seed| interval(seed, value, chance).contains(truth)).count();
            // 190 are expected, with a standard error of 3.1.
            assert!(held >= 181, "{held} of 200 for {value} with the chance {chance}");
        }
    }

    #[test]
    fn the_interval_of_an_ordinary_figure_is_narrow() {
        // The standard error of this standard deviation, 3, is 0.05.
        assert!(interval(1, 10, 0.1).half_width() < 3.0 * 0.05);
    }
}
