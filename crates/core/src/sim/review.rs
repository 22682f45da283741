//! What a game provides so that it can be reviewed: a sweep to play, and a judge of its figures.

use std::sync::Arc;

use super::{Outcome, settings::Settings};
use crate::{error::Result, section::Section};

pub struct Reviewer {
    /// What the review always measures.
    pub settings: &'static [(&'static str, &'static str)],
    /// The key that the review varies by itself, with its values, as `vary` takes it. It is the last of the grid.
    pub vary: &'static str,
    /// The games of each scenario, by default.
    pub games: u64,
    /// It is given the cases that were played in full. The section's `further_tables` are shown only in the report.
    pub judge: fn(&[ReviewedCase]) -> Result<Section>,
}

/// One combination of the values of `for-all`.
pub struct ReviewedCase {
    /// Such as `3 players`. It is empty if there is no `for-all`.
    pub name: String,
    /// One for each value of the reviewer's own key, in order.
    pub scenarios: Vec<ReviewedScenario>,
}

pub struct ReviewedScenario {
    pub settings: Settings,
    pub outcome: Arc<Outcome>,
}
