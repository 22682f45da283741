//! Consecutive blocks that one thread plays in one go.

use std::sync::Arc;

use super::{Block, Logging, Recorder, StopFlag, Tally, Worker, game_log::GameLog};
use crate::error::Result;

/// Plays every block of a batch. Unlike a [`Worker`], it may begin one block before the last is finished.
pub type BatchWorker<'a> = Box<dyn FnMut(&mut Batch) -> Result<()> + 'a>;

pub struct Batch {
    blocks: Vec<Block>,
    played: Played,
    /// Only if something needs the figures of each game.
    logging: Option<Arc<Logging>>,
    logs: Vec<GameLog>,
    /// The logs of so many blocks have been dealt with.
    closed: usize,
    /// What played the games, in words that follow "on", for a game that has several engines.
    pub(crate) engine: Option<&'static str>,
}

/// What the games of a batch leave behind.
#[derive(Default)]
pub struct Played {
    pub tally: Tally,
    /// Lines of `games.csv`, if it is written.
    pub rows: Vec<u8>,
}

impl Batch {
    pub(crate) fn new(blocks: Vec<Block>, metrics: usize) -> Self {
        let mut played = Played::default();
        blocks.iter().for_each(|block| played.tally.count_games(block, metrics));
        Self { blocks, played, logging: None, logs: Vec::new(), closed: 0, engine: None }
    }

    pub(crate) fn with_logging(blocks: Vec<Block>, logging: &Arc<Logging>) -> Self {
        let mut batch = Self::new(blocks, logging.metrics.len() + logging.conditions.len());
        if logging.is_needed() {
            batch.logs = vec![GameLog::new(logging.metrics.len()); batch.blocks.len()];
            batch.logging = Some(Arc::clone(logging));
        }
        batch
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The place for the observations of the block at this index.
    #[inline]
    pub(crate) fn recorder(&mut self, block: usize) -> Recorder<'_> {
        self.played.tally.recorder(&self.blocks[block]).with_log(self.logs.get_mut(block))
    }

    pub(crate) fn play_each(&mut self, worker: &mut Worker, stop: &StopFlag) -> Result<()> {
        for index in 0..self.blocks.len() {
            stop.check()?;
            worker(&self.blocks[index].clone(), &mut self.recorder(index))?;
            self.close_logs(index + 1);
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Played {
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
