//! The standard error of a ratio, from the spread between replicates.

/// A sum over observations, and their number, in each replicate. Means and shares are both ratios.
#[derive(Clone, Debug)]
pub struct Ratio<'a> {
    pub sums: Vec<f64>,
    pub sizes: &'a [f64],
}

impl Ratio<'_> {
    pub fn value(&self) -> f64 {
        self.sums.iter().sum::<f64>() / self.sizes.iter().sum::<f64>()
    }

    /// How far the ratio moves when each replicate in turn is left out. If one replicate holds
    /// every observation, nothing is left to tell.
    pub fn shifts(&self) -> Option<Vec<f64>> {
        let (sum, size): (f64, f64) = (self.sums.iter().sum(), self.sizes.iter().sum());
        let without =
            |(part, count): (&f64, &f64)| (*count < size).then(|| (sum - part) / (size - count) - sum / size);
        self.sums.iter().zip(self.sizes).map(without).collect()
    }
}

/// The jackknife's standard error, from the shifts of a statistic.
pub fn std_err(shifts: &[f64]) -> f64 {
    let count = shifts.len() as f64;
    let centre = shifts.iter().sum::<f64>() / count;
    let squares: f64 = shifts.iter().map(|shift| (shift - centre).powi(2)).sum();
    (squares * (count - 1.0) / count).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_single_observations_it_is_the_textbook_error() {
        let ratio = Ratio { sums: vec![2.0, 4.0, 4.0, 10.0], sizes: &[1.0; 4] };
        let (variance, n) = (12.0_f64, 4.0);
        assert!((std_err(&ratio.shifts().unwrap()) - (variance / n).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn one_replicate_tells_nothing() {
        assert!(Ratio { sums: vec![0.0, 7.0], sizes: &[0.0, 3.0] }.shifts().is_none());
    }
}
