//! Consecutive blocks that one thread plays in one go.

use super::{Block, Recorder, Tally, Worker};
use crate::error::Result;

/// Plays every block of a batch. Unlike a [`Worker`], it may begin one block before the last is finished.
pub type BatchWorker<'a> = Box<dyn FnMut(&mut Batch) -> Result<()> + 'a>;

pub struct Batch {
    blocks: Vec<Block>,
    tally: Tally,
    /// What played the games, in words that follow "on", for a game that has several engines.
    pub(crate) engine: Option<&'static str>,
}

impl Batch {
    pub(crate) fn new(blocks: Vec<Block>, metrics: usize) -> Self {
        let mut tally = Tally::default();
        blocks.iter().for_each(|block| tally.count_games(block, metrics));
        Self { blocks, tally, engine: None }
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The place for the observations of the block at this index.
    #[inline]
    pub(crate) fn recorder(&mut self, block: usize) -> Recorder<'_> {
        self.tally.recorder(&self.blocks[block])
    }

    pub(crate) fn play_each(&mut self, worker: &mut Worker) -> Result<()> {
        self.blocks.iter().try_for_each(|block| worker(block, &mut self.tally.recorder(block)))
    }

    pub(crate) fn into_tally(self) -> Tally {
        self.tally
    }
}
