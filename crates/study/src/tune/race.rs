//! The search for the best scenario, or the one nearest a goal. All are played look by look, and each is dropped as
//! soon as another is certainly better.

use std::collections::BTreeSet;

use oddsmith_core::{error::Result, sim::Runner};

use super::{ActiveCandidate, LOOKS, Search, Target, Verdict, candidate};
use crate::{Setup, checked_grid::BATCH};

/// The scenarios that are still in a race.
#[derive(Default)]
struct Race {
    candidates: Vec<ActiveCandidate>,
    /// The scenarios that were dropped only for being worse than another.
    beaten: BTreeSet<usize>,
}

impl Search {
    pub(super) fn race(&mut self, setup: &Setup, runner: &mut Runner) -> Result<()> {
        let mut scenarios: Vec<usize> = (0..self.tuning.grid.len()).collect();
        loop {
            let mut race = Race::default();
            self.start(setup, runner, &scenarios, &mut race)?;
            self.play_on(runner, &mut race)?;
            if let Some(place) = race.leader().filter(|_| !runner.was_cut_short()) {
                let answer = race.candidates.remove(place);
                self.declare_answer(answer, race.candidates);
                return Ok(());
            }
            race.candidates.into_iter().for_each(|active| self.retire(active));
            if race.beaten.is_empty() || runner.was_cut_short() {
                return Ok(());
            }
            // With more games, the leaders turned out to miss another target, so the scenarios that they had beaten
            // race again.
            self.tuning.candidates.retain(|candidate| !race.beaten.contains(&candidate.point.index));
            scenarios = race.beaten.into_iter().collect();
        }
    }

    /// Gives each scenario its first look, a batch at a time, so that few tallies are held at once.
    fn start(
        &mut self,
        setup: &Setup,
        runner: &mut Runner,
        scenarios: &[usize],
        race: &mut Race,
    ) -> Result<()> {
        for batch in scenarios.chunks(BATCH.div_ceil(self.tuning.cases.len())) {
            let entered = race.candidates.len();
            for &index in batch {
                race.candidates.extend(self.enter_first(setup, runner, index..index + 1)?);
            }
            ActiveCandidate::look(
                runner,
                LOOKS,
                race.candidates[entered..].iter_mut().collect(),
                &self.tuning.targets,
            )?;
            race.eliminate(&self.tuning.targets).into_iter().for_each(|dropped| self.retire(dropped));
            if runner.has_stopped() {
                break;
            }
        }
        Ok(())
    }

    /// Plays the candidates whose rank or verdict is in doubt, and then the leader, until more games would change nothing.
    fn play_on(&mut self, runner: &mut Runner, race: &mut Race) -> Result<()> {
        loop {
            let is_alone = race.candidates.len() == 1;
            let is_in_doubt = |active: &ActiveCandidate| {
                let is_placed = is_alone || active.candidate.loss_bounds.half_width() == 0.0;
                active.can_go_on() && !(is_placed && active.candidate.meets_the_limits)
            };
            let to_play = match race.leader() {
                _ if race.candidates.iter().any(is_in_doubt) => {
                    race.candidates.iter_mut().filter(|active| is_in_doubt(active)).collect()
                }
                Some(leader) if race.candidates[leader].needs_more_games() => {
                    vec![&mut race.candidates[leader]]
                }
                _ => return Ok(()),
            };
            ActiveCandidate::look(runner, LOOKS, to_play, &self.tuning.targets)?;
            race.eliminate(&self.tuning.targets).into_iter().for_each(|dropped| self.retire(dropped));
        }
    }

    fn declare_answer(&mut self, mut answer: ActiveCandidate, rivals: Vec<ActiveCandidate>) {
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

impl Race {
    fn leader(&self) -> Option<usize> {
        candidate::leader(&Vec::from_iter(self.candidates.iter().map(|active| &active.candidate)))
    }

    /// Removes and returns the candidates that fail an inequality, or are certainly worse than a candidate that meets
    /// every inequality.
    fn eliminate(&mut self, targets: &[Target]) -> Vec<ActiveCandidate> {
        let qualified = self.candidates.iter().filter(|active| active.candidate.meets_the_limits);
        let to_beat = qualified.map(|active| active.candidate.loss_bounds.high).fold(f64::INFINITY, f64::min);
        let is_out = |active: &mut ActiveCandidate| {
            let fails = active.candidate.verdict() == Verdict::Fails || active.refusal().is_some();
            let is_beaten = !fails && active.candidate.loss_bounds.low > to_beat;
            self.beaten.extend(is_beaten.then_some(active.candidate.point.index));
            fails || is_beaten
        };
        let mut dropped: Vec<ActiveCandidate> = self.candidates.extract_if(.., is_out).collect();
        dropped.iter_mut().for_each(|active| active.candidate.mark_as_beaten(targets));
        dropped
    }
}
