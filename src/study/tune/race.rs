//! The search for the scenario that is nearest a goal: all are played look by look, and each is dropped as
//! soon as another is certainly nearer.

use std::collections::BTreeSet;

use super::{ActiveCandidate, Search, Verdict};
use crate::{
    error::Result,
    sim::Runner,
    study::{Setup, checked_grid::BATCH},
};

/// The scenarios that are still in a race.
struct Field {
    candidates: Vec<ActiveCandidate>,
    /// The index of the target that is `~`.
    near: usize,
    /// The scenarios that were dropped only for being further off than another.
    outrun: BTreeSet<usize>,
}

impl Search {
    pub(super) fn race(&mut self, setup: &Setup, runner: &mut Runner, near: usize) -> Result<()> {
        let mut scenarios: Vec<usize> = (0..self.checked.grid.len()).collect();
        loop {
            let mut field = Field { candidates: Vec::new(), near, outrun: BTreeSet::new() };
            self.enter(setup, runner, &scenarios, &mut field)?;
            self.play_on(runner, &mut field)?;
            let answer = field
                .leader()
                .filter(|_| !runner.was_cut_short())
                .map(|place| field.candidates.remove(place));
            if let Some(answer) = answer {
                self.crown(answer, field);
                return Ok(());
            }
            field.candidates.into_iter().for_each(|active| self.retire(active));
            if field.outrun.is_empty() || runner.was_cut_short() {
                return Ok(());
            }
            // With more games the leaders missed another target after all, so those that they beat race again.
            self.tuning.candidates.retain(|candidate| !field.outrun.contains(&candidate.point.index));
            scenarios = field.outrun.into_iter().collect();
        }
    }

    /// Gives each scenario its first look, a batch at a time, so that few tallies are held at once.
    fn enter(
        &mut self,
        setup: &Setup,
        runner: &mut Runner,
        scenarios: &[usize],
        field: &mut Field,
    ) -> Result<()> {
        for batch in scenarios.chunks(BATCH) {
            let entered = field.candidates.len();
            for &index in batch {
                field.candidates.extend(self.enter_first(setup, runner, index..index + 1)?);
            }
            ActiveCandidate::look(runner, &mut field.candidates[entered..], &self.tuning.targets)?;
            field.thin().into_iter().for_each(|dropped| self.retire(dropped));
            if runner.has_stopped() {
                break;
            }
        }
        Ok(())
    }

    /// Plays those whose place is in doubt, and then the leader, until more games would change nothing.
    fn play_on(&mut self, runner: &mut Runner, field: &mut Field) -> Result<()> {
        loop {
            let (near, is_alone) = (field.near, field.candidates.len() == 1);
            let is_in_doubt = |active: &ActiveCandidate| {
                let is_placed = is_alone || active.candidate.checks[near].miss_bounds.half_width() == 0.0;
                active.scenario_run.can_go_on() && !(is_placed && active.qualifies(near))
            };
            let targets = &self.tuning.targets;
            if field.candidates.iter().any(is_in_doubt) {
                ActiveCandidate::look(
                    runner,
                    field.candidates.iter_mut().filter(|active| is_in_doubt(active)),
                    targets,
                )?;
            } else if let Some(leader) =
                field.leader().filter(|&place| field.candidates[place].is_too_brief())
            {
                ActiveCandidate::look(runner, [&mut field.candidates[leader]], targets)?;
            } else {
                return Ok(());
            }
            field.thin().into_iter().for_each(|dropped| self.retire(dropped));
        }
    }

    fn crown(&mut self, mut answer: ActiveCandidate, Field { candidates, near, .. }: Field) {
        for mut rival in candidates {
            rival.weigh_against(&answer, near);
            self.retire(rival);
        }
        answer.candidate.checks[near].verdict = Verdict::Nearest;
        self.retire(answer);
        if self.tuning.goal_out_of_range().is_none() && self.tuning.undecided().next().is_none() {
            let answer = self.tuning.candidates.last_mut().expect("the answer was just added");
            answer.checks[near].verdict = Verdict::Meets;
        }
    }
}

impl Field {
    /// The place of the nearest that meets the other targets. Of several that are equally near, the middle one.
    fn leader(&self) -> Option<usize> {
        let miss = |place: usize| self.candidates[place].candidate.checks[self.near].miss;
        let qualified =
            (0..self.candidates.len()).filter(|&place| self.candidates[place].qualifies(self.near));
        let least = qualified.clone().map(miss).reduce(f64::min).filter(|miss| miss.is_finite())?;
        let tied: Vec<usize> = qualified.filter(|&place| miss(place) == least).collect();
        Some(tied[(tied.len() - 1) / 2])
    }

    /// Takes out those that fail another target, or are certainly further off than one that does not.
    fn thin(&mut self) -> Vec<ActiveCandidate> {
        let near = self.near;
        let qualified = self.candidates.iter().filter(|active| active.qualifies(near));
        let to_beat = qualified
            .map(|active| active.candidate.checks[near].miss_bounds.high)
            .fold(f64::INFINITY, f64::min);
        let is_out = |active: &mut ActiveCandidate| {
            let fails = active.candidate.verdict() == Verdict::Fails || active.scenario_run.refusal.is_some();
            let is_outrun = !fails && active.candidate.checks[near].miss_bounds.low > to_beat;
            self.outrun.extend(is_outrun.then_some(active.candidate.point.index));
            fails || is_outrun
        };
        let mut dropped: Vec<ActiveCandidate> = self.candidates.extract_if(.., is_out).collect();
        dropped.iter_mut().for_each(|active| active.candidate.checks[near].verdict = Verdict::Fails);
        dropped
    }
}
