//! Every kind of question as one type, so that saving, resuming, merging and reporting are written once.

use oddsmith_core::{
    error::Result,
    sim::{Reviewer, Runner},
};
use oddsmith_output::Findings;
use oddsmith_study::{CheckedGrid, PreparedComparison, ScenarioRun, Search, Setup, Sink, simulate, sweep};

use super::{Command, Found, checked::CheckedRun, scenarios};
use crate::{bingo, shed::Kit};

/// A question that has passed every check that can be made without playing.
pub enum Prepared {
    Simulate(ScenarioRun),
    /// With the game's reviewer, if the sweep is for a review.
    Sweep(CheckedGrid, Option<&'static Reviewer>),
    Tune(Box<Search>),
    Compare(PreparedComparison),
    Kit(Box<Kit>),
    /// One of bingo's questions that play no games.
    Bingo(bingo::Prepared),
}

impl Prepared {
    pub fn new(run: &CheckedRun) -> Result<Self> {
        let (setup, grid) = (&run.setup, || run.grid.clone());
        Ok(match run.command {
            Command::Simulate => Self::Simulate(ScenarioRun::of_base(setup)?),
            Command::Sweep | Command::Review => Self::Sweep(
                CheckedGrid::new(setup, grid(), Vec::new())?,
                scenarios::reviewer(run.command, setup.game())?,
            ),
            Command::Tune if !run.options.exact => {
                Self::Tune(Box::new(Search::new(setup, grid(), &run.goals)?))
            }
            Command::Compare => Self::Compare(PreparedComparison::new(setup, grid(), &run.variants)?),
            Command::Kit => Self::Kit(Box::new(Kit::new(run)?)),
            Command::Tune | Command::Odds | Command::Cards | Command::Calls | Command::Check => {
                Self::Bingo(bingo::Prepared::new(run)?)
            }
        })
    }

    /// Warnings about inherited settings that the scenarios drop, and the warnings of the scenarios' rules.
    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Simulate(scenario) => scenario.rules.warnings(),
            Self::Sweep(grid, _) => grid.warnings.clone(),
            Self::Tune(search) => search.warnings().to_vec(),
            Self::Compare(comparison) => comparison.warnings(),
            Self::Kit(kit) => crate::shed::print::small_print(kit).into_iter().collect(),
            Self::Bingo(question) => question.warnings(),
        }
    }

    /// Only a sweep uses the `sink`; the other findings hold their distributions.
    pub fn answer(self, setup: &Setup, runner: &mut Runner, sink: Option<Sink>) -> Result<Found> {
        Ok(Found::from(match self {
            Self::Simulate(scenario) => Findings::Figures(simulate::run(setup, scenario, runner)?),
            Self::Sweep(grid, reviewer) => Findings::Sweep(sweep::run(setup, &grid, reviewer, runner, sink)?),
            Self::Tune(search) => Findings::Tuning(search.run(setup, runner)?),
            Self::Compare(comparison) => Findings::Comparison(comparison.run(setup, runner)?),
            Self::Kit(kit) => return Ok(Found::Kit(kit)),
            Self::Bingo(question) => return question.answer(setup, runner, sink),
        }))
    }
}
