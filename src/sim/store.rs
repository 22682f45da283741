//! Played blocks, kept so that they need not be played again.

use serde::{Deserialize, Serialize};

use super::{Tally, blocks::Blocks};
use crate::error::Result;

/// Names the blocks that one scenario plays for one look. A study that looks at its figures as it goes saves
/// each look apart, so that a resumed study sees just what the first one saw.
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
    /// Why the scenario cannot be played, if that came out only in the playing.
    pub refusal: Option<String>,
    /// The length of its games' lines in `games.csv`, if that is written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row_bytes: Option<u64>,
}

impl SavedTally {
    /// Makes these its metrics, matching them by name: a release may have added some, or changed their order.
    pub fn adopt(&mut self, metrics: &[String]) {
        let places: Vec<_> =
            metrics.iter().map(|name| self.metrics.iter().position(|saved| saved == name)).collect();
        self.tally.rearrange(&places);
        self.metrics = metrics.to_vec();
    }

    /// Adds the blocks of another shard.
    pub fn add(&mut self, mut other: Self) {
        other.adopt(&self.metrics);
        other.blocks.ranges().for_each(|range| self.blocks.insert(range));
        self.tally.add(&other.tally);
        self.row_bytes =
            [self.row_bytes, other.row_bytes].into_iter().flatten().reduce(|own, more| own + more);
        if let Some(why) = other.refusal.or(self.refusal.take()) {
            self.refuse(why);
        }
    }

    /// Marks the scenario as impossible. Its counts are dropped, since how many there were by then depends on timing.
    pub fn refuse(&mut self, why: String) {
        (self.blocks, self.tally, self.refusal) = (Blocks::default(), Tally::default(), Some(why));
    }
}

/// A place that outlives the process.
pub trait Store {
    fn load(&mut self, id: TallyId) -> Result<Option<SavedTally>>;

    /// Keeps these parts in place of any earlier ones of the same names.
    fn save(&mut self, parts: &[&SavedTally]) -> Result<()>;

    /// Whether the last save was so long ago that games in progress should be saved now.
    fn is_due(&self) -> bool {
        false
    }

    /// Keeps lines of `games.csv`. Those of the games before them, which it must hold already, take `offset` bytes.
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
        saved.adopt(&["b", "new", "a"].map(String::from));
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
