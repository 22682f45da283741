//! The search for the best scenario, or the one nearest a goal. All are played look by look, and each is dropped as
//! soon as another is certainly better.

use std::collections::BTreeSet;

use super::{ActiveCandidate, LOOKS, Search, Target, Verdict, candidate};
use crate::{
    error::Result,
    sim::Runner,
    study::{Setup, checked_grid::BATCH},
};

/// The scenarios that are still in a race.
#[derive(Default)]
struct Field {
    candidates: Vec<ActiveCandidate>,
    /// The scenarios that were dropped only for being worse than another.
    outrun: BTreeSet<usize>,
}

impl Search {
    pub(super) fn race(&mut self, setup: &Setup, runner: &mut Runner) -> Result<()> {
        let mut scenarios: Vec<usize> = (0..self.tuning.grid.len()).collect();
        loop {
            let mut field = Field::default();
            self.start(setup, runner, &scenarios, &mut field)?;
            self.play_on(runner, &mut field)?;
            if let Some(place) = field.leader().filter(|_| !runner.was_cut_short()) {
                let answer = field.candidates.remove(place);
                self.crown(answer, field.candidates);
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
    fn start(
        &mut self,
        setup: &Setup,
        runner: &mut Runner,
        scenarios: &[usize],
        field: &mut Field,
    ) -> Result<()> {
        for batch in scenarios.chunks(BATCH.div_ceil(self.tuning.cases.len())) {
            let entered = field.candidates.len();
            for &index in batch {
                field.candidates.extend(self.enter_first(setup, runner, index..index + 1)?);
            }
            ActiveCandidate::look(
                runner,
                LOOKS,
                field.candidates[entered..].iter_mut().collect(),
                &self.tuning.targets,
            )?;
            field.thin(&self.tuning.targets).into_iter().for_each(|dropped| self.retire(dropped));
            if runner.has_stopped() {
                break;
            }
        }
        Ok(())
    }

    /// Plays those whose place is in doubt, and then the leader, until more games would change nothing.
    fn play_on(&mut self, runner: &mut Runner, field: &mut Field) -> Result<()> {
        loop {
            let is_alone = field.candidates.len() == 1;
            let is_in_doubt = |active: &ActiveCandidate| {
                let is_placed = is_alone || active.candidate.loss_bounds.half_width() == 0.0;
                active.can_go_on() && !(is_placed && active.candidate.qualifies)
            };
            let to_play = match field.leader() {
                _ if field.candidates.iter().any(is_in_doubt) => {
                    field.candidates.iter_mut().filter(|active| is_in_doubt(active)).collect()
                }
                Some(leader) if field.candidates[leader].is_too_brief() => {
                    vec![&mut field.candidates[leader]]
                }
                _ => return Ok(()),
            };
            ActiveCandidate::look(runner, LOOKS, to_play, &self.tuning.targets)?;
            field.thin(&self.tuning.targets).into_iter().for_each(|dropped| self.retire(dropped));
        }
    }

    fn crown(&mut self, mut answer: ActiveCandidate, rivals: Vec<ActiveCandidate>) {
        for mut rival in rivals {
            let games = rival.games_in_each_case();
            rival.candidate.weigh_against(&answer.candidate, &self.tuning.targets, games);
            self.retire(rival);
        }
        answer.candidate.mark_as_answer(&self.tuning.targets);
        self.retire(answer);
        self.tuning.confirm_nearest();
    }
}

impl Field {
    fn leader(&self) -> Option<usize> {
        candidate::leader(&Vec::from_iter(self.candidates.iter().map(|active| &active.candidate)))
    }

    /// Takes out those that fail an inequality, or are certainly worse than one that meets them all.
    fn thin(&mut self, targets: &[Target]) -> Vec<ActiveCandidate> {
        let qualified = self.candidates.iter().filter(|active| active.candidate.qualifies);
        let to_beat = qualified.map(|active| active.candidate.loss_bounds.high).fold(f64::INFINITY, f64::min);
        let is_out = |active: &mut ActiveCandidate| {
            let fails = active.candidate.verdict() == Verdict::Fails || active.refusal().is_some();
            let is_outrun = !fails && active.candidate.loss_bounds.low > to_beat;
            self.outrun.extend(is_outrun.then_some(active.candidate.point.index));
            fails || is_outrun
        };
        let mut dropped: Vec<ActiveCandidate> = self.candidates.extract_if(.., is_out).collect();
        dropped.iter_mut().for_each(|active| active.candidate.mark_as_beaten(targets));
        dropped
    }
}
