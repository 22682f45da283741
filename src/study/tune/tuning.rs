//! What a search found.

use super::{Check, Target, Verdict};
use crate::{
    sim::{Metric, Summary},
    stats::{Estimate, Interval},
    study::{Grid, Point, Scenario},
};

/// The result of a search for settings that meet some targets.
pub struct Tuning {
    pub(crate) grid: Grid,
    pub(crate) targets: Vec<Target>,
    /// The metric of each target.
    pub(crate) metrics: Vec<Metric>,
    pub(crate) assumptions: Vec<String>,
    /// Every scenario that was played, in order.
    pub(crate) candidates: Vec<Candidate>,
    pub(crate) skipped: Vec<Scenario>,
    /// The intervals that were allowed for, all of which hold together at the study's confidence.
    pub(crate) claims: usize,
}

/// A scenario that a search played.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub(crate) point: Point,
    pub(crate) games: u64,
    /// By target.
    pub(crate) checks: Vec<Check>,
    pub(crate) caveats: Vec<Summary>,
}

impl Candidate {
    /// The value that a varied key has here.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.point.value(key)
    }

    /// The statistic of the target at this index; `None` if it was never observed.
    pub fn estimate(&self, target: usize) -> Option<Estimate> {
        self.checks.get(target)?.estimate
    }

    /// The worst of its verdicts.
    pub(crate) fn verdict(&self) -> Verdict {
        self.checks.iter().map(|check| check.verdict).min().unwrap_or(Verdict::Meets)
    }
}

impl Tuning {
    /// The first scenario that is confirmed to meet every target; for `~`, the nearest.
    pub fn best(&self) -> Option<&Candidate> {
        self.frontier().next()
    }

    /// For each combination of the other keys, the first value of the last that meets every target.
    pub fn frontier(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.verdict() >= Verdict::Nearest)
    }

    pub(crate) fn seeks_nearest(&self) -> bool {
        self.near().is_some()
    }

    /// The index of the target that is `~`.
    pub(crate) fn near(&self) -> Option<usize> {
        self.targets.iter().position(|target| target.relation.is_none())
    }

    /// The range of the results for the target that is `~`, if its goal lies beyond every one of their intervals.
    pub(crate) fn goal_out_of_range(&self) -> Option<Interval> {
        let near = self.near()?;
        let estimates = || self.candidates.iter().filter_map(|candidate| candidate.estimate(near));
        let point = |estimate: Estimate| Interval::around(estimate.value, 0.0);
        let reach = estimates()
            .map(|estimate| estimate.interval.unwrap_or(point(estimate)))
            .reduce(Interval::hull)?;
        estimates().map(point).reduce(Interval::hull).filter(|_| !reach.contains(self.targets[near].goal))
    }

    /// The scenarios that are just as near as the answer.
    pub(crate) fn ties(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.verdict() == Verdict::Ties)
    }

    /// The scenarios that might be the answer, had there been more games.
    pub(crate) fn undecided(&self) -> impl Iterator<Item = &Candidate> {
        let before =
            self.best().filter(|_| !self.seeks_nearest()).map_or(usize::MAX, |best| best.point.index);
        self.candidates.iter().filter(move |candidate| {
            candidate.verdict() == Verdict::Undecided && candidate.point.index < before
        })
    }

    /// A scenario's misses, each as a share of its goal, added up. Nearness counts only after the rest.
    pub(crate) fn miss(&self, candidate: &Candidate) -> f64 {
        let relative = |(check, target): (&Check, &Target)| {
            let weight = if target.relation.is_some() { 1.0 } else { 1e-6 };
            weight * check.miss / target.goal.abs().max(1e-9)
        };
        candidate.checks.iter().zip(&self.targets).map(relative).sum()
    }

    /// The scenario that the answer is about: the best, or else the nearest miss.
    pub(crate) fn subject(&self) -> Option<&Candidate> {
        self.best().or_else(|| self.nearest_miss())
    }

    pub(crate) fn nearest_miss(&self) -> Option<&Candidate> {
        self.candidates.iter().min_by(|a, b| self.miss(a).total_cmp(&self.miss(b)))
    }

    /// What to set beside the answer: the scenario just before it, or for `~` the next nearest.
    pub(crate) fn runner_up(&self) -> Option<&Candidate> {
        let best = self.best()?.point.index;
        let others = self.candidates.iter().filter(|candidate| candidate.point.index != best);
        if self.seeks_nearest() {
            others
                .filter(|candidate| candidate.verdict() != Verdict::Ties)
                .min_by(|a, b| self.miss(a).total_cmp(&self.miss(b)))
        } else {
            others.take_while(|candidate| candidate.point.index < best).last()
        }
    }
}
