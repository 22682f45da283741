//! An exact histogram of integers, cheap enough for a hot loop.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Values below this index a vector. The rest are rare, and a map keeps them small.
const DENSE: usize = 2048;

/// How often each value was observed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Runs", into = "Runs")]
pub struct Counts {
    dense: Vec<u64>,
    sparse: BTreeMap<u32, u64>,
}

impl Counts {
    #[inline(always)]
    pub fn record(&mut self, value: u32, times: u64) {
        match self.dense.get_mut(value as usize) {
            Some(count) => *count += times,
            None => self.record_beyond(value, times),
        }
    }

    #[cold]
    fn record_beyond(&mut self, value: u32, times: u64) {
        if times == 0 {
        } else if (value as usize) < DENSE {
            // A short run has a thousand of these. So each should be allocated once, and have no more zeros than it needs.
            let length = value as usize + 1;
            if self.dense.capacity() < length {
                self.dense.reserve_exact((4 * length).min(DENSE) - self.dense.len());
            }
            self.dense.resize(length, 0);
            self.dense[value as usize] = times;
        } else {
            *self.sparse.entry(value).or_default() += times;
        }
    }

    pub fn add(&mut self, other: &Self) {
        if self.dense.len() < other.dense.len() {
            self.dense.resize(other.dense.len(), 0);
        }
        self.dense.iter_mut().zip(&other.dense).for_each(|(count, more)| *count += more);
        other.sparse.iter().for_each(|(&value, &times)| self.record(value, times));
    }

    pub fn count(&self, value: u32) -> u64 {
        self.dense.get(value as usize).or_else(|| self.sparse.get(&value)).copied().unwrap_or(0)
    }

    /// Each observed value with its count, in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u64)> {
        let dense = (0..).zip(self.dense.iter().copied()).filter(|&(_, count)| count > 0);
        dense.chain(self.sparse.iter().map(|(&value, &count)| (value, count)))
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn total(&self) -> u64 {
        self.dense.iter().chain(self.sparse.values()).sum()
    }
}

/// The saved form: runs of neighbouring values, each as its first value and its counts.
#[derive(Serialize, Deserialize)]
struct Runs(Vec<(u32, Vec<u64>)>);

impl From<Counts> for Runs {
    fn from(counts: Counts) -> Self {
        /// A few zeros are shorter to write than the start of a new run.
        const BRIDGED: usize = 3;
        let mut runs: Vec<(u32, Vec<u64>)> = Vec::new();
        for (value, count) in counts.iter() {
            match runs.last_mut() {
                Some((first, run)) if (value - *first) as usize <= run.len() + BRIDGED => {
                    run.resize((value - *first) as usize, 0);
                    run.push(count);
                }
                _ => runs.push((value, vec![count])),
            }
        }
        Self(runs)
    }
}

impl From<Runs> for Counts {
    fn from(runs: Runs) -> Self {
        let mut counts = Self::default();
        for (first, run) in runs.0 {
            (first..=u32::MAX).zip(run).for_each(|(value, count)| counts.record(value, count));
        }
        counts
    }
}

impl FromIterator<u32> for Counts {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Self {
        let mut counts = Self::default();
        values.into_iter().for_each(|value| counts.record(value, 1));
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_and_large_values_add_and_survive_saving() {
        let mut counts: Counts = [3, 3, 5, 40, 250_000].into_iter().collect();
        counts.add(&[0, 5, 250_000, 2048].into_iter().collect());
        let saved = serde_json::to_string(&counts).unwrap();
        assert_eq!(saved, "[[0,[1,0,0,2,0,2]],[40,[1]],[2048,[1]],[250000,[2]]]");
        let read: Counts = serde_json::from_str(&saved).unwrap();
        assert!(read.iter().eq([(0, 1), (3, 2), (5, 2), (40, 1), (2048, 1), (250_000, 2)]));
        assert_eq!(read.total(), 9);
    }
}
