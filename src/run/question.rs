//! Every kind of question as one type, so that saving, resuming, merging and reporting are written once.

use super::{Command, Deal, Findings, checked::CheckedRun, odds};
use crate::{
    bingo::{Bingo, BingoRules, file},
    error::{Error, Result, refuse},
    sim::{
        Game, Runner, SetId,
        settings::{Choice, Layer},
    },
    study::{CheckedGrid, Grid, PreparedComparison, ScenarioRun, Search, Setup, Sink, simulate, sweep},
};

/// A question that has passed every check that can be made without playing.
pub enum Question {
    Simulate(ScenarioRun),
    Sweep(CheckedGrid),
    Tune(Search),
    Compare(PreparedComparison),
    OddsSweep(Grid),
    /// It needs no games.
    Answered(Findings),
}

impl Question {
    pub fn new(run: &CheckedRun) -> Result<Self> {
        let (setup, grid) = (&run.setup, || run.grid.clone());
        if !run.command.plays_games() && setup.game().name() != Bingo::new().name() {
            refuse!("only bingo has `{}`, and this is {}", run.command.name(), setup.game().name());
        }
        Ok(match run.command {
            Command::Simulate => Self::Simulate(ScenarioRun::of_base(setup)?),
            Command::Sweep => Self::Sweep(CheckedGrid::new(setup, grid(), Vec::new())?),
            Command::Tune => Self::Tune(Search::new(setup, grid(), run.targets.clone())?),
            Command::Compare => Self::Compare(PreparedComparison::new(setup, grid(), &run.variants)?),
            Command::Odds if run.grid.axes.is_empty() => {
                Self::Answered(Findings::Figures(odds::figures(setup)?))
            }
            Command::Odds => Self::OddsSweep(grid()),
            Command::Cards => Self::Answered(Findings::Cards(deal(setup, run.card_copy.is_some())?)),
        })
    }

    /// What the scenarios drop from the settings, and what their rules warn of.
    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Simulate(scenario) => scenario.rules.warnings(),
            Self::OddsSweep(_) | Self::Answered(_) => Vec::new(),
            Self::Sweep(grid) => grid.warnings.clone(),
            Self::Tune(search) => search.warnings().to_vec(),
            Self::Compare(comparison) => comparison.warnings(),
        }
    }

    /// Only a sweep uses the `sink`; the other findings hold their distributions.
    pub fn answer(self, setup: &Setup, runner: &mut Runner, sink: Option<Sink>) -> Result<Findings> {
        match self {
            Self::Simulate(scenario) => simulate::run(setup, scenario, runner).map(Findings::Figures),
            Self::Sweep(grid) => sweep::run(setup, &grid, runner, sink).map(Findings::Sweep),
            Self::Tune(search) => search.run(setup, runner).map(Findings::Tuning),
            Self::Compare(comparison) => comparison.run(setup, runner).map(Findings::Comparison),
            Self::OddsSweep(grid) => odds::sweep(setup, grid, runner, sink).map(Findings::Sweep),
            Self::Answered(findings) => Ok(findings),
        }
    }
}

fn deal(setup: &Setup, is_from_a_file: bool) -> Result<Deal> {
    let rules = BingoRules::new(&setup.settings(&Layer::default())?)?;
    let (cards, mut table) = (rules.set(SetId { seed: setup.seed, number: 0 }, &setup.stop)?, Vec::new());
    let named = cards.names.iter().cloned().zip(cards.set.cards());
    file::write(&mut table, &rules.format, named.take_while(|_| !setup.stop.is_raised()))
        .map_err(Error::io("list the cards"))?;
    setup.stop.check()?;
    let description = [rules.describe(), rules.assumptions().swap_remove(0)];
    Ok(Deal { rules, cards, table, description, is_from_a_file })
}
