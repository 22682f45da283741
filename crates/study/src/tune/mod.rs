//! Finds the settings that meet some targets, spending games only where the decision is close.
//!
//! There are four ways to search:
//!
//! | file | when | what it finds |
//! |---|---|---|
//! | `scan.rs` | Every target is an inequality | The first scenario of the grid that meets them |
//! | `race.rs` | A target is `~`, or there is an objective | The best scenario of the grid |
//! | `budget/` | There is a budget of games | A good scenario of a grid too large to play |
//! | `exact.rs` | The figures can be worked out | What the first two find, with no games |
//!
//! A scan and a race judge a scenario after 16 blocks, 32, 64 and so on. The chance of error that the study allows is
//! split evenly over all scenarios, targets and looks (a Bonferroni correction), so all the intervals that are
//! consulted hold together at the study's confidence. No statistic is assumed to rise or fall steadily along a key.

mod active;
mod budget;
mod candidate;
mod exact;
mod race;
mod scan;
mod target;
mod tuning;

use std::sync::Arc;

use active::ActiveCandidate;
pub use budget::SearchLog;
pub use candidate::Candidate;
pub use exact::ExactSearch;
pub use target::{Aim, Check, Target, Verdict};
pub use tuning::Tuning;

use crate::{
    Grid, Scenario, Setup,
    checked_grid::{CheckedGrid, Playable},
    scenario_run::{Looks, ScenarioRun},
    simulate,
};
use oddsmith_core::{
    error::{Error, Result},
    sim::{Runner, settings::Layer},
};

const LOOKS: Looks = Looks::DoublingFrom(16);

/// What a search aims for.
#[derive(Clone, Default)]
pub struct Goals {
    /// The targets. A statistic to maximise or minimise, if there is one, comes last.
    pub targets: Vec<Target>,
    /// How many keys, at the end of the grid, are not to be chosen: the targets must hold at each of their values.
    pub keys_for_all: usize,
    /// The most games to play in all.
    pub budget: Option<u64>,
}

/// A search, checked and ready to be played.
pub struct Search {
    /// Its grid has the keys to choose, followed by the keys of `for-all`.
    checked: CheckedGrid,
    budget: Option<u64>,
    tuning: Tuning,
    /// The games of the first scenario, so far, that is an answer; and its index.
    first_answer: Option<(usize, ScenarioRun)>,
}

impl Goals {
    /// The most *cases* that a search may have. A case is one combination of the values of the `for-all` keys.
    pub const MOST_CASES: u128 = 64;

    fn check(&self, setup: &Setup, grid: &Grid) -> Result<()> {
        let has = |aims: &[Aim]| self.targets.iter().filter(|target| aims.contains(&target.aim)).count();
        let (key, why) = match (has(&[Aim::Most, Aim::Least]), has(&[Aim::Near])) {
            _ if self.targets.is_empty() => (
                "target",
                "say what to aim for, as in ⟦target⟧ 'P(rounds<=40)>=0.9' or ⟦minimise⟧ 'mean(rounds)'",
            ),
            (2.., _) => ("minimise", "give only one of ⟦maximise⟧ and ⟦minimise⟧; make the other a ⟦target⟧"),
            (1, 1..) => (
                "target",
                "a `~` target cannot go with ⟦maximise⟧ or ⟦minimise⟧, since each would choose another scenario; give it as two limits, with >= and <=",
            ),
            _ => return self.check_objective(setup, grid),
        };
        Err(Error::input(why).about(key))
    }

    /// Refuses to maximise or minimise a key of the grid, unless the game has a metric of the same name.
    fn check_objective(&self, setup: &Setup, grid: &Grid) -> Result<()> {
        let is_a_key =
            |target: &&Target| !target.has_goal() && grid.keys().any(|key| key == target.stat.metric);
        let Some(Target { stat, aim, .. }) = self.targets.iter().find(is_a_key) else { return Ok(()) };
        let base = ScenarioRun::new(setup, 0, &Layer::default());
        if !base.is_ok_and(|base| stat.locate(&base.outcome.metrics).is_err()) {
            return Ok(());
        }
        let (option, end, way) =
            if *aim == Aim::Most { ("maximise", "highest", "down") } else { ("minimise", "lowest", "up") };
        let why = format!(
            "`{}` is a setting, and ⟦{option}⟧ needs a result of the games. To find the {end} value that meets your targets, \
             leave out ⟦{option}⟧ and make ⟦vary⟧ count {way}. The search stops at the first value that meets them",
            stat.metric
        );
        Err(Error::input(why).about(option))
    }
}

impl Search {
    pub fn new(setup: &Setup, grid: Grid, goals: &Goals) -> Result<Self> {
        goals.check(setup, &grid)?;
        let mut tuning = Tuning::new(&grid, goals);
        let needed = goals.targets.iter().map(|target| target.stat.clone()).collect();
        let checked = match goals.budget {
            Some(_) => CheckedGrid::spot_checked(setup, grid, needed)?,
            None => CheckedGrid::corners_checked(setup, grid, needed)?,
        };
        let first = &checked.first;
        first.check_can_stop_early("tune")?;
        for target in &goals.targets {
            let metric = &first.outcome.metrics[target.stat.locate(&first.outcome.metrics)?];
            target.check_range(&first.outcome.metrics).map_err(|error| error.about("target"))?;
            tuning.metrics.push(metric.clone());
        }
        match goals.budget {
            Some(games) => budget::check(games, first, tuning.cases.len())?,
            None => tuning.claims = checked.grid.len() * goals.targets.len() * LOOKS.most(&first.plan),
        }
        tuning.assumptions = first.rules.assumptions();
        Ok(Self { checked, budget: goals.budget, tuning, first_answer: None })
    }

    pub fn warnings(&self) -> &[String] {
        &self.checked.warnings
    }

    pub fn run(mut self, setup: &Setup, runner: &mut Runner) -> Result<Tuning> {
        match self.budget {
            Some(games) => self.spend(games, setup, runner)?,
            None if self.tuning.ranks() => self.race(setup, runner)?,
            None => self.scan(setup, runner)?,
        }
        self.tuning.candidates.sort_by_key(|candidate| candidate.point.index);
        self.tuning.skipped.sort_by_key(|scenario| scenario.point.index);
        if let Some((_, mut run)) = self.first_answer.filter(|_| !runner.was_cut_short()) {
            let rules = Arc::clone(&run.rules);
            run.outcome.confidence = setup.confidence;
            let figures = simulate::figures(setup, run);
            self.tuning.consequences =
                rules.adviser().map_or(Vec::new(), |adviser| adviser.consequences(&figures));
        }
        Ok(self.tuning)
    }

    /// A run for each case of `for-all`, with the values that the keys to choose have at this index.
    fn runs_at(&self, setup: &Setup, index: usize) -> Result<Playable<Vec<ScenarioRun>>> {
        let (cases, mut runs) = (&self.tuning.cases, Vec::new());
        for case in 0..cases.len() {
            match self.checked.scenario_run(setup, &self.checked.grid.point(index * cases.len() + case))? {
                Ok(run) => runs.push(run),
                Err(why) => return Ok(Err(self.tuning.in_case(case, why))),
            }
        }
        Ok(Ok(runs))
    }

    /// The scenario at an index, ready to be played. One that is impossible is noted as skipped.
    fn enter(&mut self, setup: &Setup, index: usize) -> Result<Option<ActiveCandidate>> {
        let point = self.tuning.grid.point(index);
        match self.runs_at(setup, index)? {
            Ok(mut runs) => {
                let confidence = setup.confidence.shared_among(self.tuning.claims);
                runs.iter_mut().for_each(|run| run.outcome.confidence = confidence);
                return Ok(Some(ActiveCandidate {
                    candidate: Candidate::unseen(point, &self.tuning.targets),
                    runs,
                }));
            }
            Err(why) => self.tuning.skipped.push(Scenario::skip(point, why.to_string())),
        }
        Ok(None)
    }

    fn retire(&mut self, active: ActiveCandidate) {
        for own in active.runs.iter().map(|run| run.rules.assumptions()) {
            self.tuning.assumptions.retain(|assumption| own.contains(assumption));
        }
        let mut candidate = active.candidate.clone();
        candidate.listings = active.runs.iter().filter_map(|run| run.rules.listing(&run.outcome)).collect();
        if let Some(why) = active.refusal() {
            self.tuning.skipped.push(Scenario::skip(candidate.point, why.into()));
        } else if candidate.games > 0 {
            let index = candidate.point.index;
            let is_first = self.first_answer.as_ref().is_none_or(|(first, _)| index < *first);
            if is_first
                && self.tuning.is_an_answer(&candidate)
                && let Ok([only_case]) = <[ScenarioRun; 1]>::try_from(active.runs)
            {
                self.first_answer = Some((index, only_case));
            }
            self.tuning.candidates.push(candidate);
        }
    }
}
