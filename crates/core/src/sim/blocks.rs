//! Which blocks have been played, and which blocks a shard has to play.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

use super::plan::even_share;
use crate::error::{Error, Result, refuse};

/// A set of block numbers, as ascending ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blocks(Vec<Range<u64>>);

impl Blocks {
    pub fn insert(&mut self, blocks: Range<u64>) {
        self.0.push(blocks);
        self.0.sort_by_key(|range| range.start);
        self.0.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    /// The parts of `wanted` that are not in the set.
    pub fn missing(&self, wanted: Range<u64>) -> Vec<Range<u64>> {
        let starts = [0].into_iter().chain(self.0.iter().map(|range| range.end));
        let ends = self.0.iter().map(|range| range.start).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(start, end)| start.max(wanted.start)..end.min(wanted.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }
}

/// One machine's part of a run. `2/8` is the second of eight parts: `number` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub number: u32,
    pub of: u32,
}

impl Shard {
    const MOST: u32 = 100_000;

    pub fn part_of(self, blocks: Range<u64>) -> Range<u64> {
        let share = even_share(blocks.end - blocks.start, self.of.into(), u64::from(self.number) - 1);
        blocks.start + share.start..blocks.start + share.end
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(number, of)| (number.trim().parse(), of.trim().parse())) {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) && of <= Self::MOST => {
                Ok(Self { number, of })
            }
            _ => refuse!("a shard is I/N, with I from 1 to N and N at most {}, such as 2/8", Self::MOST),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_join_in_any_order_and_leave_the_right_gaps() {
        let mut blocks = Blocks::default();
        [7..9, 2..3, 3..5, 12..13].into_iter().for_each(|range| blocks.insert(range));
        assert!(blocks.ranges().eq([2..5, 7..9, 12..13]));
        assert_eq!(blocks.missing(1..11), [1..2, 5..7, 9..11]);
        assert!(blocks.missing(3..5).is_empty());
    }
}
