//! Finds the settings that meet some targets, spending games only where the decision is close.
//!
//! Every scenario is looked at after 16 blocks, 32, 64 and so on. The risk that the study allows is split
//! evenly over all scenarios, targets and looks, so every interval ever consulted holds at once, and no
//! statistic is assumed to move one way.

mod entrant;
mod target;
mod tuning;

use std::ops::Range;

use entrant::Entrant;
pub use target::{Check, Target, Verdict};
pub use tuning::{Candidate, Tuning};

use super::{
    Grid, Point, Scenario, Study,
    survey::{BATCH, Survey},
    trial::Looks,
};
use crate::{
    error::{Result, refuse},
    sim::Runner,
};

/// However soon the answer is certain, it is played this far, for a figure worth quoting.
const ANSWER_GAMES: u64 = 1_000_000;

/// A search, checked and ready to be played.
pub struct Search {
    survey: Survey,
    tuning: Tuning,
}

impl Search {
    pub fn new(study: &Study, grid: Grid, targets: Vec<Target>) -> Result<Self> {
        if targets.is_empty() {
            refuse!("say what to aim for, as in --target 'P(rounds<=40)>=0.9'");
        }
        if targets.iter().filter(|target| target.relation.is_none()).count() > 1 {
            refuse!(
                "only one target can be `~`, since two could pull apart; turn the others into inequalities"
            );
        }
        let survey = Survey::new(study, grid, targets.iter().map(|target| target.stat.clone()).collect())?;
        let first = &survey.first;
        first.check_can_stop_early("tune")?;
        let mut metrics = Vec::new();
        for target in &targets {
            let metric = &first.outcome.metrics[target.stat.locate(&first.outcome.metrics)?];
            target.check_range(metric)?;
            metrics.push(metric.clone());
        }
        let tuning = Tuning {
            grid: survey.grid.clone(),
            claims: survey.playable * targets.len() * Looks::Doubling.most(&first.plan),
            assumptions: first.rules.assumptions(),
            targets,
            metrics,
            candidates: Vec::new(),
            skipped: Vec::new(),
        };
        Ok(Self { survey, tuning })
    }

    pub fn run(mut self, study: &Study, runner: &mut Runner) -> Result<Tuning> {
        let answer = match self.tuning.targets.iter().position(|target| target.relation.is_none()) {
            Some(near) => self.race(study, runner, near)?,
            None => self.scan(study, runner)?,
        };
        if let Some(mut answer) = answer {
            while answer.trial.can_go_on() && answer.candidate.games < ANSWER_GAMES {
                Entrant::look(runner, std::slice::from_mut(&mut answer), &self.tuning.targets)?;
            }
            self.retire(answer);
        }
        self.tuning.candidates.sort_by_key(|candidate| candidate.point.index);
        self.tuning.skipped.sort_by_key(|scenario| scenario.point.index);
        Ok(self.tuning)
    }

    /// Walks along the last key, for each combination of the others, to the first scenario that meets
    /// every target. Returns the first of those.
    fn scan(&mut self, study: &Study, runner: &mut Runner) -> Result<Option<Entrant>> {
        let length = self.survey.grid.axes.last().map_or(1, |axis| axis.values.len());
        let mut walks = (0..self.survey.grid.len()).step_by(length).map(|start| start..start + length);
        let (mut field, mut answer): (Vec<Entrant>, Option<Entrant>) = (Vec::new(), None);
        loop {
            while field.len() < BATCH
                && !runner.has_stopped()
                && let Some(walk) = walks.next()
            {
                field.extend(self.enter_first(study, walk)?);
            }
            if field.is_empty() {
                return Ok(answer);
            }
            Entrant::look(runner, &mut field, &self.tuning.targets)?;
            for entrant in std::mem::take(&mut field) {
                let index = entrant.candidate.point.index;
                match entrant.candidate.verdict() {
                    Verdict::Undecided if entrant.trial.can_go_on() => field.push(entrant),
                    Verdict::Meets
                        if answer.as_ref().is_none_or(|first| index < first.candidate.point.index) =>
                    {
                        answer.replace(entrant).into_iter().for_each(|later| self.retire(later));
                    }
                    Verdict::Meets => self.retire(entrant),
                    Verdict::Undecided | Verdict::Fails => {
                        if !entrant.was_interrupted() {
                            field.extend(
                                self.enter_first(study, index + 1..(index + 1).next_multiple_of(length))?,
                            );
                        }
                        self.retire(entrant);
                    }
                }
            }
        }
    }

    /// Plays all scenarios look by look, dropping each as soon as another is certainly nearer.
    fn race(&mut self, study: &Study, runner: &mut Runner, near: usize) -> Result<Option<Entrant>> {
        let mut field = Vec::new();
        for start in (0..self.survey.grid.len()).step_by(BATCH) {
            let entered = field.len();
            for index in (start..self.survey.grid.len()).take(BATCH) {
                field.extend(self.enter_first(study, index..index + 1)?);
            }
            Entrant::look(runner, &mut field[entered..], &self.tuning.targets)?;
            self.thin(&mut field, near);
            if runner.has_stopped() {
                break;
            }
        }
        let is_decided = |field: &[Entrant]| matches!(field, [last] if last.qualifies(near));
        while !field.is_empty()
            && !is_decided(&field)
            && field.iter().all(|entrant| entrant.trial.can_go_on())
        {
            Entrant::look(runner, &mut field, &self.tuning.targets)?;
            self.thin(&mut field, near);
        }
        let miss = |place: &usize| field[*place].candidate.checks[near].miss;
        let qualified =
            (0..field.len()).filter(|place| field[*place].qualifies(near) && miss(place).is_finite());
        let nearest =
            qualified.min_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|_| !runner.was_cut_short());
        let mut answer = nearest.map(|place| field.remove(place));
        if let Some(answer) = &mut answer {
            answer.candidate.checks[near].verdict = Verdict::Meets;
            field.iter_mut().for_each(|rival| rival.weigh_against(answer, near));
        }
        field.into_iter().for_each(|rival| self.retire(rival));
        Ok(answer)
    }

    fn thin(&mut self, field: &mut Vec<Entrant>, near: usize) {
        let qualified = field.iter().filter(|entrant| entrant.qualifies(near));
        let to_beat = qualified
            .map(|entrant| entrant.candidate.checks[near].miss_bounds.high)
            .fold(f64::INFINITY, f64::min);
        for mut entrant in std::mem::take(field) {
            let fails = entrant.candidate.verdict() == Verdict::Fails || entrant.trial.refusal.is_some();
            if fails || entrant.candidate.checks[near].miss_bounds.low > to_beat {
                entrant.candidate.checks[near].verdict = Verdict::Fails;
                self.retire(entrant);
            } else {
                field.push(entrant);
            }
        }
    }

    /// The first of some scenarios that can be played. Those before it are noted as skipped.
    fn enter_first(&mut self, study: &Study, indices: Range<usize>) -> Result<Option<Entrant>> {
        for index in indices {
            let point = self.survey.grid.point(index);
            match self.survey.trial(study, &point)? {
                Ok(mut trial) => {
                    trial.outcome.confidence = study.intervals().shared_among(self.tuning.claims);
                    return Ok(Some(Entrant::new(point, trial, self.tuning.targets.len())));
                }
                Err(why) => self.skip(point, why),
            }
        }
        Ok(None)
    }

    fn retire(&mut self, Entrant { candidate, trial }: Entrant) {
        let own = trial.rules.assumptions();
        self.tuning.assumptions.retain(|assumption| own.contains(assumption));
        match trial.refusal {
            Some(why) => self.skip(candidate.point, why),
            None => self.tuning.candidates.extend((candidate.games > 0).then_some(candidate)),
        }
    }

    fn skip(&mut self, point: Point, why: String) {
        self.tuning.skipped.push(Scenario { point, skipped: Some(why), ..Scenario::default() });
    }
}
