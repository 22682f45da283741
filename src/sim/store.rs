//! Played blocks, kept so that they need not be played again.

use serde::{Deserialize, Serialize};

use super::{Tally, blocks::Blocks};
use crate::error::Result;

/// Names one stretch of one scenario's blocks. Studies that look at their figures as they go keep
/// each stretch apart, so that a resumed study sees just what the first one saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PartId {
    pub scenario: usize,
    pub look: usize,
}

/// A tally, and the blocks that it covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub id: PartId,
    pub blocks: Blocks,
    pub metrics: Vec<String>,
    pub tally: Tally,
    /// Why the scenario cannot be played, if that came out only in the playing.
    pub refusal: Option<String>,
}

impl Part {
    /// Adds the blocks of another shard.
    pub fn add(&mut self, other: &Self) {
        other.blocks.ranges().for_each(|range| self.blocks.insert(range));
        self.tally.add(&other.tally);
        if let Some(why) = &other.refusal {
            self.refuse(why.clone());
        }
        if let Some(why) = self.refusal.take() {
            self.refuse(why);
        }
    }

    /// Drops the counts too: how many there were by then is a matter of timing.
    pub fn refuse(&mut self, why: String) {
        (self.blocks, self.tally, self.refusal) = (Blocks::default(), Tally::default(), Some(why));
    }
}

/// A place that outlives the process.
pub trait Store {
    fn load(&mut self, id: PartId) -> Result<Option<Part>>;

    /// Keeps these parts in place of any earlier ones of the same names.
    fn save(&mut self, parts: &[&Part]) -> Result<()>;
}
