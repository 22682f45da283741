//! Consecutive blocks that one thread plays in one go.

use std::sync::Arc;

use super::{Block, Logging, Recorder, StopFlag, Tally, Worker, game_log::GameLog};
use crate::error::Result;

/// Plays every block of a batch. Unlike a [`Worker`], it may begin a block before the previous one is finished.
pub type BatchWorker<'a> = Box<dyn FnMut(&mut Batch) -> Result<()> + 'a>;

pub struct Batch {
    blocks: Vec<Block>,
    played: Played,
    /// Set only if the figures of each single game are needed: for a condition, or for `games.csv`.
    logging: Option<Arc<Logging>>,
    logs: Vec<GameLog>,
    /// How many blocks, from the first on, have had their logs turned into condition counts and lines of `games.csv`.
    closed: usize,
    /// The engine that played the games, if the game has several. It is worded to follow "on" in a message.
    pub engine: Option<&'static str>,
}

/// The results of playing a batch.
#[derive(Default)]
pub struct Played {
    pub tally: Tally,
    /// Lines of `games.csv`, if it is written.
    pub rows: Vec<u8>,
}

impl Batch {
    pub fn new(blocks: Vec<Block>, metrics: usize) -> Self {
        let mut played = Played::default();
        blocks.iter().for_each(|block| played.tally.count_games(block, metrics));
        Self { blocks, played, logging: None, logs: Vec::new(), closed: 0, engine: None }
    }

    pub fn with_logging(blocks: Vec<Block>, logging: &Arc<Logging>) -> Self {
        let mut batch = Self::new(blocks, logging.metrics.len() + logging.conditions.len());
        if logging.is_needed() {
            batch.logs = vec![GameLog::new(logging.metrics.len()); batch.blocks.len()];
            batch.logging = Some(Arc::clone(logging));
        }
        batch
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The recorder for the block at this index of the batch.
    #[inline]
    pub fn recorder(&mut self, block: usize) -> Recorder<'_> {
        self.played.tally.recorder(&self.blocks[block]).with_log(self.logs.get_mut(block))
    }

    pub fn play_each(&mut self, worker: &mut Worker, stop: &StopFlag) -> Result<()> {
        for index in 0..self.blocks.len() {
            stop.check()?;
            worker(&self.blocks[index].clone(), &mut self.recorder(index))?;
            self.close_logs(index + 1);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Played {
        self.close_logs(self.blocks.len());
        self.played
    }

    fn close_logs(&mut self, end: usize) {
        let (Some(logging), Played { tally, rows }) = (&self.logging, &mut self.played) else { return };
        for index in std::mem::replace(&mut self.closed, end)..end {
            let block = &self.blocks[index];
            logging.close(std::mem::take(&mut self.logs[index]), block, &mut tally.recorder(block), rows);
        }
    }
}
