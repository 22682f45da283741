//! Every kind of question as one type, so that saving, resuming, merging and reporting are written once.

use super::{Command, Deal, Findings, checked::CheckedRun};
use crate::{
    bingo::{Bingo, BingoRules, Odds, file},
    error::{Error, Result, refuse},
    sim::{
        Game, Runner,
        settings::{Choice, Layer},
    },
    study::{CheckedGrid, Figures, PreparedComparison, ScenarioRun, Search, Setup, Sink, simulate, sweep},
};

/// How the error ends that says that there is no exact answer.
pub const SIMULATE_INSTEAD: &str = "Simulate it instead";

/// A question that has passed every check that can be made without playing.
pub enum Question {
    Simulate(ScenarioRun),
    Sweep(CheckedGrid),
    Tune(Search),
    Compare(PreparedComparison),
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
            Command::Compare => Self::Compare(PreparedComparison::new(setup, &run.variants)?),
            Command::Odds => Self::Answered(Findings::Figures(exact_odds(setup)?)),
            Command::Cards => Self::Answered(Findings::Cards(deal(setup, run.card_copy.is_some())?)),
        })
    }

    /// What the scenarios drop from the settings, and what their rules warn of.
    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Simulate(scenario) => scenario.rules.warnings(),
            Self::Answered(_) => Vec::new(),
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
            Self::Answered(findings) => Ok(findings),
        }
    }
}

fn exact_odds(setup: &Setup) -> Result<Figures> {
    let settings = setup.settings(&Layer::default())?;
    let inexact = |why: &dyn std::fmt::Display| Error::Impossible(format!("{why}. {SIMULATE_INSTEAD}"));
    let Odds { description, distributions } =
        setup.pool.install(|| Odds::new(&settings))?.map_err(|why| inexact(&why))?;
    let assumption = "These odds are exact for cards dealt independently: they ignore `unique`.";
    Figures::exact(description, vec![assumption.into()], distributions, &setup.show)
        .map_err(|why| inexact(&why))
}

fn deal(setup: &Setup, is_from_a_file: bool) -> Result<Deal> {
    let rules = BingoRules::new(&setup.settings(&Layer::default())?)?;
    let (cards, mut table) = (rules.first_set(setup.seed)?, Vec::new());
    file::write(&mut table, &rules.format, cards.names.iter().cloned().zip(cards.set.cards()))
        .map_err(Error::io("list the cards"))?;
    let description = [rules.describe(), rules.assumptions().swap_remove(0)];
    Ok(Deal { format: rules.format, cards, table, description, is_from_a_file })
}
