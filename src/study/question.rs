//! The four questions as one type, so that saving, resuming, merging and reporting are written once.

use super::{
    Comparison, Figures, Grid, Scenario, Sink, Study, Sweep, Target, Tuning, Variant, compare::Contest,
    simulate, survey::Survey, sweep, trial::Trial, tune::Search,
};
use crate::{error::Result, sim::Runner};

/// A question that has passed every check that can be made without playing.
pub struct Question(Checked);

enum Checked {
    Simulate(Trial),
    Sweep(Survey),
    Tune(Search),
    Compare(Contest),
}

pub enum Answer {
    Figures(Figures),
    Sweep(Sweep),
    Tuning(Tuning),
    Comparison(Comparison),
}

impl Answer {
    /// The scenarios that could not be played.
    pub fn skipped(&self) -> impl Iterator<Item = &Scenario> {
        let scenarios: &[Scenario] = match self {
            Self::Sweep(sweep) => &sweep.scenarios,
            Self::Tuning(tuning) => &tuning.skipped,
            Self::Figures(_) | Self::Comparison(_) => &[],
        };
        scenarios.iter().filter(|scenario| scenario.skipped.is_some())
    }
}

impl Question {
    pub fn simulate(study: &Study) -> Result<Self> {
        Trial::of_base(study).map(Checked::Simulate).map(Self)
    }

    pub fn sweep(study: &Study, grid: Grid) -> Result<Self> {
        Survey::new(study, grid, Vec::new()).map(Checked::Sweep).map(Self)
    }

    pub fn tune(study: &Study, grid: Grid, targets: Vec<Target>) -> Result<Self> {
        Search::new(study, grid, targets).map(Checked::Tune).map(Self)
    }

    pub fn compare(study: &Study, variants: &[Variant]) -> Result<Self> {
        Contest::new(study, variants).map(Checked::Compare).map(Self)
    }

    /// What the scenarios drop from the settings.
    pub fn warnings(&self) -> Vec<String> {
        match &self.0 {
            Checked::Simulate(_) => Vec::new(),
            Checked::Sweep(survey) => survey.warnings.clone(),
            Checked::Tune(search) => search.warnings().to_vec(),
            Checked::Compare(contest) => contest.warnings(),
        }
    }

    /// Only a sweep uses the `sink`; the other answers hold their distributions.
    pub fn answer(self, study: &Study, runner: &mut Runner, sink: Option<Sink>) -> Result<Answer> {
        match self.0 {
            Checked::Simulate(trial) => simulate::run(study, trial, runner).map(Answer::Figures),
            Checked::Sweep(survey) => sweep::run(study, &survey, runner, sink).map(Answer::Sweep),
            Checked::Tune(search) => search.run(study, runner).map(Answer::Tuning),
            Checked::Compare(contest) => contest.run(study, runner).map(Answer::Comparison),
        }
    }
}
