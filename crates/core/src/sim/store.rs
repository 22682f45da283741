//! Played blocks, kept so that they need not be played again.

use serde::{Deserialize, Serialize};

use super::{Tally, blocks::Blocks};
use crate::error::Result;

/// Identifies the blocks that one scenario plays for one *look*: a stage of play after which a study reads its figures
/// and decides whether to go on. Each look is saved separately, so that a resumed study sees exactly the figures that
/// the original run saw at each stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TallyId {
    pub scenario: usize,
    pub look: usize,
}

/// A tally, and the blocks that it covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedTally {
    pub id: TallyId,
    pub blocks: Blocks,
    pub metrics: Vec<String>,
    pub tally: Tally,
    /// Why the scenario cannot be played, if that was discovered only during play.
    pub refusal: Option<String>,
    /// How many bytes the lines of these games take in `games.csv`, if that file is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row_bytes: Option<u64>,
}

impl SavedTally {
    /// Rearranges the tally to have exactly these metrics, matching them by name. A later release may have added
    /// metrics, or changed their order.
    pub fn align_metrics(&mut self, metrics: &[String]) {
        let places: Vec<_> =
            metrics.iter().map(|name| self.metrics.iter().position(|saved| saved == name)).collect();
        self.tally.rearrange(&places);
        self.metrics = metrics.to_vec();
    }

    /// Adds the blocks of another shard.
    pub fn add(&mut self, mut other: Self) {
        other.align_metrics(&self.metrics);
        other.blocks.ranges().for_each(|range| self.blocks.insert(range));
        self.tally.add(&other.tally);
        self.row_bytes =
            [self.row_bytes, other.row_bytes].into_iter().flatten().reduce(|own, more| own + more);
        if let Some(why) = other.refusal.or(self.refusal.take()) {
            self.refuse(why);
        }
    }

    /// Marks the scenario as impossible. Its counts are dropped, since the number of games played before the failure
    /// depends on timing.
    pub fn refuse(&mut self, why: String) {
        (self.blocks, self.tally, self.refusal) = (Blocks::default(), Tally::default(), Some(why));
    }
}

/// Storage for tallies that outlives the process.
pub trait Store {
    fn load(&mut self, id: TallyId) -> Result<Option<SavedTally>>;

    /// Saves these tallies, replacing any earlier tallies that have the same ids.
    fn save(&mut self, parts: &[&SavedTally]) -> Result<()>;

    /// Whether the last save was so long ago that games in progress should be saved now.
    fn is_due(&self) -> bool {
        false
    }

    /// Saves lines of `games.csv`. The lines of all earlier games must have been saved already, and take `offset` bytes.
    fn write_rows(&mut self, _offset: u64, _rows: &[u8]) -> Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Plan;

    #[test]
    fn saved_metrics_are_matched_by_name() {
        let (block, mut tally) = (Plan::new(0, 1, None).unwrap().block(0), Tally::default());
        tally.count_games(&block, 3);
        (0..3).for_each(|metric| tally.recorder(&block).record(metric, 10 + metric as u32));
        let metrics = ["a", "gone", "b"].map(String::from).to_vec();
        let mut saved = SavedTally {
            id: TallyId { scenario: 0, look: 0 },
            blocks: Blocks::default(),
            metrics,
            tally,
            refusal: None,
            row_bytes: None,
        };
        saved.align_metrics(&["b", "new", "a"].map(String::from));
        let values = |metric| saved.tally.replicates(metric)[0].iter().collect::<Vec<_>>();
        assert_eq!([0, 1, 2].map(values), [vec![(12, 1)], vec![], vec![(10, 1)]]);
    }

    #[test]
    fn amounts_of_shards_add_up_by_name() {
        let shard = |metrics: [&str; 2], place, steps| {
            let (block, mut tally) = (Plan::new(0, 1, None).unwrap().block(0), Tally::default());
            tally.count_games(&block, 2);
            tally.recorder(&block).record_amount(place, steps);
            let (id, metrics) = (TallyId { scenario: 0, look: 0 }, metrics.map(String::from).to_vec());
            SavedTally { id, blocks: Blocks::default(), metrics, tally, refusal: None, row_bytes: None }
        };
        let mut merged = shard(["profit", "sales"], 0, -123_456);
        merged.add(shard(["sales", "profit"], 1, 7));
        let [profit, sales] = [0, 1].map(|metric| merged.tally.sums(metric)[0]);
        assert_eq!((profit.count, profit.total, profit.ends), (2, -123_449, Some([-123_456, 7])));
        assert_eq!(sales.count, 0);
    }
}
