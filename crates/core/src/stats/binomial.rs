//! The Clopper–Pearson interval for a share, at any count that a run can reach.
//!
//! A general incomplete beta function is slow at a billion trials, and loses its digits there.

use super::{Confidence, Interval};

/// With this many hits and misses the approximation is within 0.01% of the interval's width.
const PLENTY: u64 = 200;

/// The exact interval for `hits` among independent `trials`.
pub fn clopper_pearson(hits: u64, trials: u64, confidence: Confidence) -> Interval {
    let misses = trials - hits;
    if hits > misses {
        let mirrored = clopper_pearson(misses, trials, confidence);
        return Interval { low: 1.0 - mirrored.high, high: 1.0 - mirrored.low };
    }
    let (k, n, tail) = (hits as f64, trials as f64, confidence.risk() / 2.0);
    if hits == 0 {
        return Interval { low: 0.0, high: -(tail.ln() / n).exp_m1() };
    }
    let low = beta_quantile(k, n - k + 1.0, -confidence.z());
    let high = beta_quantile(k + 1.0, n - k, confidence.z());
    if hits >= PLENTY {
        return Interval { low, high };
    }
    let binomial = Binomial::new(hits, n);
    Interval { low: binomial.solve(low, tail, Tail::AtLeast), high: binomial.solve(high, tail, Tail::AtMost) }
}

/// Abramowitz and Stegun, formula 26.5.22, at `z` standard deviations from the middle.
fn beta_quantile(a: f64, b: f64, z: f64) -> f64 {
    let (over_a, over_b) = (1.0 / (2.0 * a - 1.0), 1.0 / (2.0 * b - 1.0));
    let h = 2.0 / (over_a + over_b);
    let lambda = (z * z - 3.0) / 6.0;
    let w = -z * (h + lambda).sqrt() / h - (over_b - over_a) * (lambda + 5.0 / 6.0 - 2.0 / (3.0 * h));
    a / (a + b * (2.0 * w).exp())
}

#[derive(Clone, Copy)]
enum Tail {
    AtLeast,
    AtMost,
}

/// The chance of `k` hits in `n` trials, as a function of the log-odds of a hit.
struct Binomial {
    k: f64,
    n: f64,
    ln_ways: f64,
}

impl Binomial {
    fn new(hits: u64, n: f64) -> Self {
        let ln_ways = (0..hits).map(|i| ((n - i as f64) / (i + 1) as f64).ln()).sum();
        Self { k: hits as f64, n, ln_ways }
    }

    /// The share at which a tail has the given chance, by Newton's method from `guess`. The log of a
    /// tail is concave in the log-odds, so the steps cannot run away.
    fn solve(&self, guess: f64, chance: f64, tail: Tail) -> f64 {
        let Self { k, n, ln_ways } = *self;
        let guess = guess.min(1.0 - 1e-12);
        let mut odds = guess / (1.0 - guess);
        for _ in 0..100 {
            let share = odds / (1.0 + odds);
            let terms = self.tail_over_first_term(odds, tail);
            let ln_tail = ln_ways + k * odds.ln() - n * odds.ln_1p() + terms.ln();
            let slope = match tail {
                Tail::AtLeast => k * (1.0 - share) / terms,
                Tail::AtMost => -(n - k) * share / terms,
            };
            let step = (chance.ln() - ln_tail) / slope;
            odds *= step.exp();
            if step.abs() < 1e-7 {
                break;
            }
        }
        odds / (1.0 + odds)
    }

    fn tail_over_first_term(&self, odds: f64, tail: Tail) -> f64 {
        let (mut hits, mut term, mut sum) = (self.k, 1.0, 1.0);
        while term > sum * 1e-13 {
            let (ratio, next) = match tail {
                Tail::AtLeast => (odds * (self.n - hits) / (hits + 1.0), hits + 1.0),
                Tail::AtMost => (hits / (odds * (self.n - hits + 1.0)), hits - 1.0),
            };
            (term, hits) = (term * ratio, next);
            sum += term;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_match_scipy_from_two_trials_to_a_trillion() {
        // scipy.stats.beta.ppf(risk / 2, k, n - k + 1) and beta.isf(risk / 2, k + 1, n - k)
        for (hits, trials, risk, low, high) in [
            (0, 10, 0.05, 0.000000000000e+00, 3.084971078188e-01),
            (1, 2, 0.05, 1.257911709343e-02, 9.874208829066e-01),
            (1, 2, 1e-06, 2.500000312500e-07, 9.999997500000e-01),
            (3, 10, 0.05, 6.673951117773e-02, 6.524528500600e-01),
            (9, 10, 0.05, 5.549838829718e-01, 9.974714214555e-01),
            (1, 1_000_000, 0.05, 2.531780766379e-08, 5.571630655167e-06),
            (7, 1_000_000_000_000, 1e-08, 2.266424893263e-13, 3.585439091978e-11),
            (199, 1_000, 0.01, 1.674844380667e-01, 2.334325155432e-01),
            (200, 1_000_000_000, 0.05, 1.732408849127e-07, 2.297219782516e-07),
            (200, 400, 1e-06, 3.783890279912e-01, 6.216109720088e-01),
            (500_000_000, 1_000_000_000, 0.05, 4.999690097484e-01, 5.000309902516e-01),
        ] {
            let found = clopper_pearson(hits, trials, Confidence::of(1.0 - risk));
            let tolerance = if hits < PLENTY { 1e-6 } else { 1e-4 } * (high - low);
            assert!((found.low - low).abs() <= tolerance, "{hits} of {trials}: {found:?}");
            assert!((found.high - high).abs() <= tolerance, "{hits} of {trials}: {found:?}");
        }
    }
}
