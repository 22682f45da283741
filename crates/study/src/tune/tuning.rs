//! What a search found.

use std::cmp::Ordering;

use oddsmith_core::{
    error::Error,
    sim::{Measure, Metric, Relation, Way},
    stats::{Estimate, Interval},
};

use super::{Aim, Candidate, Goals, SearchLog, Target, Verdict};
use crate::{Grid, Point, Scenario};

/// The result of a search for settings that meet some targets.
pub struct Tuning {
    /// The keys to choose.
    #[doc(hidden)]
    pub grid: Grid,
    /// The keys of `for-all`. Without any, there is one case.
    #[doc(hidden)]
    pub cases: Grid,
    #[doc(hidden)]
    pub targets: Vec<Target>,
    /// The metric of each target.
    #[doc(hidden)]
    pub metrics: Vec<Metric>,
    #[doc(hidden)]
    pub assumptions: Vec<String>,
    /// What else to expect of the answer, in the game's own sentences.
    #[doc(hidden)]
    pub consequences: Vec<String>,
    /// Every scenario that was judged, in order. With a budget, those are only the few that were confirmed.
    #[doc(hidden)]
    pub candidates: Vec<Candidate>,
    #[doc(hidden)]
    pub skipped: Vec<Scenario>,
    /// How many intervals the chance of error is split over, so that all of them hold together at the study's confidence.
    #[doc(hidden)]
    pub claims: usize,
    /// With a budget: how the search went.
    #[doc(hidden)]
    pub log: Option<SearchLog>,
    #[doc(hidden)]
    pub is_exact: bool,
}

impl Tuning {
    /// The first scenario that is confirmed to meet every target; for `~`, the nearest.
    pub fn best(&self) -> Option<&Candidate> {
        self.frontier().next()
    }

    /// For each combination of the other keys, the first value of the last that meets every target.
    pub fn frontier(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| self.is_an_answer(candidate))
    }

    pub(super) fn is_an_answer(&self, candidate: &Candidate) -> bool {
        let is_chosen = self.log.as_ref().is_none_or(|log| log.answer == Some(candidate.point.index));
        candidate.verdict() >= Verdict::Nearest && is_chosen
    }
}

#[doc(hidden)]
impl Tuning {
    /// An empty result, before any scenario is judged. `grid` has the keys to choose, followed by the keys of `for-all`.
    pub(super) fn new(grid: &Grid, goals: &Goals) -> Self {
        let (to_choose, for_all) = grid.axes.split_at(grid.axes.len() - goals.keys_for_all);
        Self {
            grid: Grid::of(to_choose),
            cases: Grid::of(for_all),
            targets: goals.targets.clone(),
            metrics: Vec::new(),
            assumptions: Vec::new(),
            consequences: Vec::new(),
            candidates: Vec::new(),
            skipped: Vec::new(),
            claims: 1,
            log: None,
            is_exact: false,
        }
    }

    /// Whether the answer is the best scenario that meets the inequalities, rather than just the first.
    pub fn ranks(&self) -> bool {
        self.targets.iter().any(Target::ranks)
    }

    pub fn seeks_nearest(&self) -> bool {
        self.targets.iter().any(|target| target.aim == Aim::Near)
    }

    /// How many values the last key has.
    pub fn last_axis_len(&self) -> usize {
        self.grid.axes.last().map_or(1, |axis| axis.len())
    }

    /// With `for-all`: the values at which a candidate does worst by the target at this index.
    pub fn worst_case(&self, candidate: &Candidate, target: usize) -> Option<Point> {
        (!self.cases.axes.is_empty()).then(|| self.cases.point(candidate.checks[target].worst_case))
    }

    /// Adds to an error the case of `for-all` in which the scenario is impossible.
    pub(super) fn in_case(&self, case: usize, why: Error) -> Error {
        if self.cases.axes.is_empty() { why } else { why.at(format_args!("with {}", self.cases.point(case))) }
    }

    /// Each `~` target whose goal lies beyond every interval of the results: its index, and the range of the results.
    pub fn goals_out_of_range(&self) -> impl Iterator<Item = (usize, Interval)> {
        let out_of_range = |(index, target): (usize, &Target)| {
            let estimates = || self.candidates.iter().filter_map(move |candidate| candidate.estimate(index));
            let point = |estimate: Estimate| Interval::around(estimate.value, 0.0);
            let reach = estimates()
                .map(|estimate| estimate.interval.unwrap_or(point(estimate)))
                .reduce(Interval::hull)?;
            let range = estimates().map(point).reduce(Interval::hull)?;
            (target.aim == Aim::Near && !reach.contains(target.goal)).then_some((index, range))
        };
        // A search with a budget keeps too few results to tell.
        self.targets.iter().enumerate().filter(|_| self.log.is_none()).filter_map(out_of_range)
    }

    /// The first target that a candidate falls short of, by its index; and which way that target's metric must go.
    pub fn shortfall(&self, candidate: &Candidate) -> Option<(usize, Way)> {
        let is_missed = |&index: &usize| match self.targets[index].aim {
            Aim::Near => self.goals_out_of_range().any(|(missed, _)| missed == index),
            _ => candidate.checks[index].verdict == Verdict::Fails,
        };
        let index = (0..self.targets.len()).find(is_missed)?;
        let target = &self.targets[index];
        let is_too_low = match target.worse_side() {
            Some(side) => side < 0.0,
            None => candidate.estimate(index)?.value < target.goal,
        };
        let rises_with_the_metric = match target.stat.measure {
            Measure::Mean | Measure::Quantile(_) | Measure::Share(Relation::Above | Relation::AtLeast, _) => {
                true
            }
            Measure::Share(Relation::Below | Relation::AtMost, _) => false,
            _ => return None,
        };
        Some((index, if is_too_low == rises_with_the_metric { Way::Up } else { Way::Down }))
    }

    /// Raises the answer's verdict from `nearest` to `meets`, if the goals are within reach and no rival is undecided.
    pub(super) fn confirm_nearest(&mut self) {
        if self.seeks_nearest()
            && self.goals_out_of_range().next().is_none()
            && self.undecided().next().is_none()
        {
            let answer = self.candidates.iter_mut().find(|candidate| candidate.verdict() == Verdict::Nearest);
            answer.into_iter().for_each(|answer| answer.set_rank_verdict(&self.targets, |_| Verdict::Meets));
        }
    }

    /// The scenarios that are just as good as the answer.
    pub fn ties(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.verdict() == Verdict::Ties)
    }

    /// The scenarios that might be the answer, had there been more games.
    pub fn undecided(&self) -> impl Iterator<Item = &Candidate> {
        let before = self.best().filter(|_| !self.ranks()).map_or(usize::MAX, |best| best.point.index);
        self.candidates.iter().filter(move |candidate| {
            candidate.verdict() == Verdict::Undecided && candidate.point.index < before
        })
    }

    /// Orders two candidates, the better first. They are compared by the sum of their misses of the inequalities, each
    /// relative to its goal, and then by the targets that rank scenarios.
    pub fn order(&self, one: &Candidate, other: &Candidate) -> Ordering {
        let misses = |candidate: &Candidate| -> f64 {
            let limits = candidate.checks.iter().zip(&self.targets).filter(|(_, target)| !target.ranks());
            limits.map(|(check, target)| check.miss / target.scale()).sum()
        };
        misses(one).total_cmp(&misses(other)).then(one.loss.total_cmp(&other.loss))
    }

    /// The scenario that the answer is about: the best, or else the nearest miss.
    pub fn subject(&self) -> Option<&Candidate> {
        self.best().or_else(|| self.nearest_miss())
    }

    pub fn nearest_miss(&self) -> Option<&Candidate> {
        self.candidates.iter().min_by(|a, b| self.order(a, b))
    }

    /// The scenario to show beside the answer: the next best, or if the targets do not rank scenarios, the one just
    /// before the answer.
    pub fn runner_up(&self) -> Option<&Candidate> {
        let best = self.best()?.point.index;
        let others = self.candidates.iter().filter(|candidate| candidate.point.index != best);
        if self.ranks() {
            others.filter(|candidate| candidate.verdict() != Verdict::Ties).min_by(|a, b| self.order(a, b))
        } else {
            others.take_while(|candidate| candidate.point.index < best).last()
        }
    }
}
