//! Histograms, intervals and tests. Nothing here knows of games.

mod amount;
mod binomial;
mod counts;
mod difference;
mod flips;
mod gain;
mod interval;
mod jackknife;
mod pooled;
mod reweighted;
mod rough;
mod sample;
mod scale;
mod sd;
mod shape;
mod ways;

pub use amount::{Cell, LARGEST_AMOUNT, Sums, Unit};
pub use binomial::clopper_pearson;
pub use counts::Counts;
pub use difference::{Difference, holm};
pub use gain::{Gain, Split, Trials};
pub use interval::{Confidence, Estimate, Interval};
pub use pooled::{LARGEST_VALUE, Quantile, Spread};
pub use rough::Rough;
pub use sample::{Bin, Bounds, Sample};
pub use scale::Scale;
pub use shape::Gap;
pub use ways::choose;
