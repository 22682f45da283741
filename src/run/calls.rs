//! Call orders for cards that are printed already.

use std::time::Duration;

use rayon::ThreadPool;

use super::Count;
use crate::{
    bingo::{BingoRules, DrawSearch, Draws, NamedSet},
    error::Result,
    sim::{Condition, settings::Settings},
};

/// How long orders are looked for.
const PATIENCE: Duration = Duration::from_secs(7);

pub struct PreparedCalls {
    pub rules: BingoRules,
    /// The cards of those who have turned up. The claims count among these.
    pub in_play: NamedSet,
    pub condition: Option<Condition>,
    pub seed: Count,
    pub draws: Draws,
}

impl PreparedCalls {
    /// The settings must name a file of cards.
    pub fn find(
        settings: &Settings,
        condition: Option<Condition>,
        wanted: usize,
        seed: Count,
        pool: &ThreadPool,
    ) -> Result<Self> {
        let rules = BingoRules::new(settings)?;
        let in_play = rules.first_set(seed.0)?;
        let search =
            DrawSearch { rules: &rules, set: &in_play.set, condition: condition.as_ref(), seed: seed.0 };
        let draws = pool.install(|| search.find(wanted, PATIENCE))?;
        Ok(Self { rules, in_play, condition, seed, draws })
    }
}
