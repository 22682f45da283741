//! The search for the scenario that is nearest a goal: all are played look by look, and each is dropped as
//! soon as another is certainly nearer.

use std::collections::BTreeSet;

use super::{Entrant, Search, Verdict};
use crate::{
    error::Result,
    sim::Runner,
    study::{Study, survey::BATCH},
};

/// The scenarios that are still in a race.
struct Field {
    entrants: Vec<Entrant>,
    /// The index of the target that is `~`.
    near: usize,
    /// The scenarios that were dropped only for being further off than another.
    outrun: BTreeSet<usize>,
}

impl Search {
    pub(super) fn race(&mut self, study: &Study, runner: &mut Runner, near: usize) -> Result<()> {
        let mut scenarios: Vec<usize> = (0..self.survey.grid.len()).collect();
        loop {
            let mut field = Field { entrants: Vec::new(), near, outrun: BTreeSet::new() };
            self.enter(study, runner, &scenarios, &mut field)?;
            self.play_on(runner, &mut field)?;
            let answer =
                field.leader().filter(|_| !runner.was_cut_short()).map(|place| field.entrants.remove(place));
            if let Some(answer) = answer {
                self.crown(answer, field);
                return Ok(());
            }
            field.entrants.into_iter().for_each(|entrant| self.retire(entrant));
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
        study: &Study,
        runner: &mut Runner,
        scenarios: &[usize],
        field: &mut Field,
    ) -> Result<()> {
        for batch in scenarios.chunks(BATCH) {
            let entered = field.entrants.len();
            for &index in batch {
                field.entrants.extend(self.enter_first(study, index..index + 1)?);
            }
            Entrant::look(runner, &mut field.entrants[entered..], &self.tuning.targets)?;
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
            let (near, is_alone) = (field.near, field.entrants.len() == 1);
            let is_in_doubt = |entrant: &Entrant| {
                let is_placed = is_alone || entrant.candidate.checks[near].miss_bounds.half_width() == 0.0;
                entrant.trial.can_go_on() && !(is_placed && entrant.qualifies(near))
            };
            let targets = &self.tuning.targets;
            if field.entrants.iter().any(is_in_doubt) {
                Entrant::look(
                    runner,
                    field.entrants.iter_mut().filter(|entrant| is_in_doubt(entrant)),
                    targets,
                )?;
            } else if let Some(leader) = field.leader().filter(|&place| field.entrants[place].is_too_brief())
            {
                Entrant::look(runner, [&mut field.entrants[leader]], targets)?;
            } else {
                return Ok(());
            }
            field.thin().into_iter().for_each(|dropped| self.retire(dropped));
        }
    }

    fn crown(&mut self, mut answer: Entrant, Field { entrants, near, .. }: Field) {
        for mut rival in entrants {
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
        let miss = |place: usize| self.entrants[place].candidate.checks[self.near].miss;
        let qualified = (0..self.entrants.len()).filter(|&place| self.entrants[place].qualifies(self.near));
        let least = qualified.clone().map(miss).reduce(f64::min).filter(|miss| miss.is_finite())?;
        let tied: Vec<usize> = qualified.filter(|&place| miss(place) == least).collect();
        Some(tied[(tied.len() - 1) / 2])
    }

    /// Takes out those that fail another target, or are certainly further off than one that does not.
    fn thin(&mut self) -> Vec<Entrant> {
        let near = self.near;
        let qualified = self.entrants.iter().filter(|entrant| entrant.qualifies(near));
        let to_beat = qualified
            .map(|entrant| entrant.candidate.checks[near].miss_bounds.high)
            .fold(f64::INFINITY, f64::min);
        let is_out = |entrant: &mut Entrant| {
            let fails = entrant.candidate.verdict() == Verdict::Fails || entrant.trial.refusal.is_some();
            let is_outrun = !fails && entrant.candidate.checks[near].miss_bounds.low > to_beat;
            self.outrun.extend(is_outrun.then_some(entrant.candidate.point.index));
            fails || is_outrun
        };
        let mut dropped: Vec<Entrant> = self.entrants.extract_if(.., is_out).collect();
        dropped.iter_mut().for_each(|entrant| entrant.candidate.checks[near].verdict = Verdict::Fails);
        dropped
    }
}
