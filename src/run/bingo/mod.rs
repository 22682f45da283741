//! The questions that only bingo has: exact odds, cards, call orders, and checking a file of cards.

mod as_set;
mod calls;
mod cards;
mod check;
mod odds;

pub use as_set::{AsSet, make_cards_independent};
pub use calls::{CallsQuestion, PreparedCalls};
pub use cards::{Deal, use_printed_cards};
pub use check::{Finding, Inspection};

use super::{Command, Findings, checked::CheckedRun};
use crate::{
    bingo::Bingo,
    error::{Result, refuse},
    sim::{Game, Rules, Runner, settings::Choice},
    study::{ExactSearch, Grid, Setup, Sink},
};

pub enum Prepared {
    OddsSweep(Grid),
    ExactSearch(Box<ExactSearch>),
    Calls(Box<CallsQuestion>),
    /// A question that was answered while it was checked, because checking it was most of the work.
    Answered(Box<Findings>),
}

impl Prepared {
    pub fn new(run: &CheckedRun) -> Result<Self> {
        let (setup, game) = (&run.setup, run.setup.game().name());
        if game != Bingo::new().name() {
            if run.options.exact {
                refuse!("only bingo has exact odds, and this is {game}; leave out ⟦exact⟧");
            }
            refuse!("only bingo has `{}`, and this is {game}", run.command.name());
        }
        let findings = match run.command {
            Command::Tune => {
                return Ok(Self::ExactSearch(Box::new(ExactSearch::new(
                    setup,
                    run.grid.clone(),
                    &run.goals,
                )?)));
            }
            Command::Calls => return Ok(Self::Calls(Box::new(CallsQuestion::new(run)?))),
            Command::Cards => Findings::Cards(Deal::new(setup)?),
            Command::Check => Findings::Check(Inspection::new(setup)?),
            _ if run.grid.axes.is_empty() => Findings::Figures(odds::figures(setup, run.unique_as_set)?),
            _ => return Ok(Self::OddsSweep(run.grid.clone())),
        };
        Ok(Self::Answered(Box::new(findings)))
    }

    /// The cards that were dealt, as a card file.
    pub fn dealt_cards(&self) -> Option<&[u8]> {
        let Self::Answered(findings) = self else { return None };
        if let Findings::Cards(deal) = &**findings { Some(&deal.table) } else { None }
    }

    pub fn warnings(&self) -> Vec<String> {
        let Self::Answered(findings) = self else { return Vec::new() };
        match &**findings {
            Findings::Check(inspection) => inspection.warnings(),
            Findings::Cards(deal) => deal.rules.warnings(),
            _ => Vec::new(),
        }
    }

    pub fn answer(self, setup: &Setup, runner: &mut Runner, sink: Option<Sink>) -> Result<Findings> {
        match self {
            Self::OddsSweep(grid) => odds::sweep(setup, grid, runner, sink).map(Findings::Sweep),
            Self::Calls(question) => question.answer(setup).map(|calls| Findings::Calls(Box::new(calls))),
            Self::ExactSearch(search) => odds::search(setup, *search, runner).map(Findings::Tuning),
            Self::Answered(findings) => Ok(*findings),
        }
    }
}
