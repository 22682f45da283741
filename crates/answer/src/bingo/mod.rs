//! The questions that only bingo has: exact odds, cards, call orders, and checking a file of cards.

mod as_set;
mod calls;
mod cards;
mod check;
pub mod faults;
mod odds;
pub mod playlists;
pub mod print;

pub use as_set::{make_cards_independent, premise};
pub use calls::{CallsQuestion, PreparedCalls};
pub use cards::{Deal, use_printed_cards};
pub use check::{Finding, Inspection};

use oddsmith_bingo::Bingo;
use oddsmith_core::{
    error::{Result, refuse},
    sim::{Game, Rules, Runner, settings::Choice},
};
use oddsmith_output::Findings;
use oddsmith_study::{ExactSearch, Grid, Setup, Sink};

use crate::run::{Command, Found, checked::CheckedRun};

pub enum Prepared {
    OddsSweep(Grid),
    ExactSearch(Box<ExactSearch>),
    Calls(Box<CallsQuestion>),
    /// A question that was answered while it was checked, because checking it was most of the work.
    Answered(Found),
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
        let found = match run.command {
            Command::Tune => {
                return Ok(Self::ExactSearch(Box::new(ExactSearch::new(
                    setup,
                    run.grid.clone(),
                    &run.goals,
                )?)));
            }
            Command::Calls => return Ok(Self::Calls(Box::new(CallsQuestion::new(run)?))),
            Command::Cards => Found::Cards(Box::new(Deal::new(setup)?)),
            Command::Check => Found::Check(Box::new(Inspection::new(setup)?)),
            _ if run.grid.axes.is_empty() => {
                Findings::Figures(odds::figures(setup, run.unique_as_set)?).into()
            }
            _ => return Ok(Self::OddsSweep(run.grid.clone())),
        };
        Ok(Self::Answered(found))
    }

    /// The cards that were dealt, as a card file.
    pub fn dealt_cards(&self) -> Option<&[u8]> {
        if let Self::Answered(Found::Cards(deal)) = self { Some(&deal.table) } else { None }
    }

    pub fn warnings(&self) -> Vec<String> {
        match self {
            Self::Answered(Found::Check(inspection)) => inspection.warnings(),
            Self::Answered(Found::Cards(deal)) => deal.rules.warnings(),
            _ => Vec::new(),
        }
    }

    pub fn answer(self, setup: &Setup, runner: &mut Runner, sink: Option<Sink>) -> Result<Found> {
        Ok(match self {
            Self::OddsSweep(grid) => Findings::Sweep(odds::sweep(setup, grid, runner, sink)?).into(),
            Self::Calls(question) => Found::Calls(Box::new(question.answer(setup)?)),
            Self::ExactSearch(search) => Findings::Tuning(odds::search(setup, *search, runner)?).into(),
            Self::Answered(found) => found,
        })
    }
}
