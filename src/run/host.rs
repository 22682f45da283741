//! What a front end supplies to a run: its files, its threads and its monitor.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    error::{Error, Result},
    sim::{Game, Monitor, SimdLevel, settings::Files},
};

/// None of this changes a result.
pub struct Host<'a> {
    /// The games that a question may name.
    pub games: Vec<&'a dyn Game>,
    pub files: Arc<Files>,
    pub monitor: &'a dyn Monitor,
    pub pool: Arc<ThreadPool>,
    pub simd: SimdLevel,
    /// Whether the answer of a sweep should hold each scenario's distributions.
    pub keeps_distributions: bool,
}

impl<'a> Host<'a> {
    pub fn new(
        games: Vec<&'a dyn Game>,
        files: Arc<Files>,
        monitor: &'a dyn Monitor,
        threads: Option<usize>,
    ) -> Result<Self> {
        Ok(Self {
            games,
            files,
            monitor,
            pool: thread_pool(threads)?,
            simd: SimdLevel::Auto,
            keeps_distributions: false,
        })
    }

    pub(super) fn game(&self, name: &str) -> Option<&'a dyn Game> {
        self.games.iter().copied().find(|game| game.name() == name)
    }
}

/// Without a number of `threads`, there is one for each core.
pub fn thread_pool(threads: Option<usize>) -> Result<Arc<ThreadPool>> {
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .thread_name(|_| "oddsmith-worker".into())
        .build();
    pool.map(Arc::new)
        .map_err(std::io::Error::other)
        .map_err(Error::io("start the threads (try fewer ⟦threads⟧)"))
}
