//! Finds the settings that meet some targets, spending games only where the decision is close.
//!
//! Every scenario is looked at after 16 blocks, 32, 64 and so on. The risk that the study allows is split
//! evenly over all scenarios, targets and looks, so every interval ever consulted holds at once, and no
//! statistic is assumed to move one way.

mod active;
mod race;
mod target;
mod tuning;

use std::ops::Range;

use active::ActiveCandidate;
pub use target::{Check, Target, Verdict};
pub use tuning::{Candidate, Tuning};

use super::{
    Grid, Point, Scenario, Setup,
    checked_grid::{BATCH, CheckedGrid},
    scenario_run::Looks,
};
use crate::{
    error::{Result, refuse},
    sim::Runner,
};

/// A search, checked and ready to be played.
pub struct Search {
    checked: CheckedGrid,
    tuning: Tuning,
}

impl Search {
    pub fn new(setup: &Setup, grid: Grid, targets: Vec<Target>) -> Result<Self> {
        if targets.is_empty() {
            refuse!("say what to aim for, as in ⟦target⟧ 'P(rounds<=40)>=0.9'");
        }
        if targets.iter().filter(|target| target.relation.is_none()).count() > 1 {
            refuse!(
                "only one target can be `~`, since two could pull apart; turn the others into inequalities"
            );
        }
        let checked =
            CheckedGrid::sampled(setup, grid, targets.iter().map(|target| target.stat.clone()).collect())?;
        let first = &checked.first;
        first.check_can_stop_early("tune")?;
        let mut metrics = Vec::new();
        for target in &targets {
            let metric = &first.outcome.metrics[target.stat.locate(&first.outcome.metrics)?];
            target.check_range(metric).map_err(|error| error.about("target"))?;
            metrics.push(metric.clone());
        }
        let tuning = Tuning {
            grid: checked.grid.clone(),
            claims: checked.grid.len() * targets.len() * Looks::Doubling.most(&first.plan),
            assumptions: first.rules.assumptions(),
            targets,
            metrics,
            candidates: Vec::new(),
            skipped: Vec::new(),
        };
        Ok(Self { checked, tuning })
    }

    pub fn warnings(&self) -> &[String] {
        &self.checked.warnings
    }

    pub fn run(mut self, setup: &Setup, runner: &mut Runner) -> Result<Tuning> {
        match self.tuning.near() {
            Some(near) => self.race(setup, runner, near)?,
            None => self.scan(setup, runner)?,
        }
        self.tuning.candidates.sort_by_key(|candidate| candidate.point.index);
        self.tuning.skipped.sort_by_key(|scenario| scenario.point.index);
        Ok(self.tuning)
    }

    /// Walks along the last key, for each combination of the others, to the first scenario that meets
    /// every target. The first of those is the answer, if it still meets them when it is played on.
    fn scan(&mut self, setup: &Setup, runner: &mut Runner) -> Result<()> {
        let length = self.checked.grid.axes.last().map_or(1, |axis| axis.values.len());
        let mut walks = (0..self.checked.grid.len()).step_by(length).map(|start| start..start + length);
        let (mut field, mut answer): (Vec<ActiveCandidate>, Option<ActiveCandidate>) = (Vec::new(), None);
        loop {
            while field.len() < BATCH
                && !runner.has_stopped()
                && let Some(walk) = walks.next()
            {
                field.extend(self.enter_first(setup, runner, walk)?);
            }
            if field.is_empty() {
                field.extend(answer.take_if(|answer| answer.is_too_brief()));
            }
            if field.is_empty() {
                answer.into_iter().for_each(|answer| self.retire(answer));
                return Ok(());
            }
            ActiveCandidate::look(runner, &mut field, &self.tuning.targets)?;
            for active in std::mem::take(&mut field) {
                let index = active.candidate.point.index;
                match active.candidate.verdict() {
                    Verdict::Undecided if active.scenario_run.can_go_on() => field.push(active),
                    Verdict::Meets
                        if answer.as_ref().is_none_or(|first| index < first.candidate.point.index) =>
                    {
                        answer.replace(active).into_iter().for_each(|later| self.retire(later));
                    }
                    Verdict::Meets => self.retire(active),
                    _ => {
                        if !runner.was_cut_short()
                            || !active.scenario_run.is_short
                            || active.scenario_run.refusal.is_some()
                        {
                            field.extend(self.enter_first(
                                setup,
                                runner,
                                index + 1..(index + 1).next_multiple_of(length),
                            )?);
                        }
                        self.retire(active);
                    }
                }
            }
        }
    }

    /// The first of some scenarios that can be played. Those before it are noted as skipped.
    fn enter_first(
        &mut self,
        setup: &Setup,
        runner: &mut Runner,
        indices: Range<usize>,
    ) -> Result<Option<ActiveCandidate>> {
        for index in indices {
            let point = self.checked.grid.point(index);
            match self.checked.scenario_run(setup, &point)? {
                Ok(mut scenario_run) => {
                    scenario_run.outcome.confidence = setup.confidence.shared_among(self.tuning.claims);
                    return Ok(Some(ActiveCandidate::new(point, scenario_run, self.tuning.targets.len())));
                }
                Err(why) => self.skip(point, why.to_string()),
            }
            if runner.stops_here() {
                break;
            }
        }
        Ok(None)
    }

    fn retire(&mut self, ActiveCandidate { candidate, scenario_run }: ActiveCandidate) {
        let own = scenario_run.rules.assumptions();
        self.tuning.assumptions.retain(|assumption| own.contains(assumption));
        match scenario_run.refusal {
            Some(why) => self.skip(candidate.point, why),
            None => self.tuning.candidates.extend((candidate.games > 0).then_some(candidate)),
        }
    }

    fn skip(&mut self, point: Point, why: String) {
        self.tuning.skipped.push(Scenario::skip(point, why));
    }
}
