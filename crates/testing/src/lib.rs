//! What the unit tests share.

use proptest::test_runner::{Config, RngSeed};
use statrs::distribution::{ChiSquared, ContinuousCDF};

/// A property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Pearson's statistic for outcomes that should be equally likely.
pub fn chi_squared(counts: &[u64]) -> f64 {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum()
}

/// Fails on a statistic that chance would exceed once in 100,000 times.
pub fn assert_plausible(chi_squared: f64, freedom: usize) {
    let chance = ChiSquared::new(freedom as f64).unwrap().sf(chi_squared);
    assert!(chance > 1e-5, "chi-squared is {chi_squared} on {freedom} degrees of freedom");
}

pub fn assert_even(counts: &[u64]) {
    assert_plausible(chi_squared(counts), counts.len() - 1);
}
