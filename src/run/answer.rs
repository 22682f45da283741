//! What a run found, with all that is needed to show it.

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Command, RunOptions,
    bingo::{Deal, Inspection, PreparedCalls},
};
use crate::{
    sim::RulesSheet,
    study::{Comparison, Figures, Point, Precision, Scenario, Sweep, Tuning},
};

pub struct Answer {
    pub run: RunInfo,
    pub findings: Findings,
    /// If a search found a best scenario: the text of a settings file for that scenario.
    pub best_settings: Option<String>,
    /// The rules of the [main scenario](Findings::main_scenario).
    pub rules: RulesSheet,
}

pub enum Findings {
    Figures(Figures),
    Sweep(Sweep),
    Tuning(Tuning),
    Comparison(Comparison),
    Cards(Deal),
    Calls(Box<PreparedCalls>),
    Check(Inspection),
}

/// Describes the run that produced an answer.
pub struct RunInfo {
    pub command: Command,
    pub game: &'static str,
    /// What the run counts, in the singular: "game" or "season", say.
    pub noun: &'static str,
    pub stream: u32,
    /// By name, in the order in which the game declares them.
    pub settings: Vec<(String, toml::Value)>,
    /// With every default filled in.
    pub options: RunOptions,
    /// Whether no seed was given, so that one was drawn.
    pub is_seed_drawn: bool,
    /// The precision that the run aimed for. `None` also if the run was interrupted, and so cannot tell whether it
    /// would have been reached.
    pub precision: Option<Precision>,
    pub status: Status,
    /// Whether the odds are for independent cards, although the settings asked for others.
    pub has_changed_unique: bool,
    /// The command line that repeats the run. Like `toml`, it is empty for `calls` and `check`, which are not saved as
    /// runs.
    pub repeat: String,
    /// The text of `run.toml`.
    pub toml: String,
    /// The content of the run's copy of its card file. `run.toml` names this copy in place of the original.
    pub card_copy: Option<Arc<[u8]>>,
    /// The files that the run read, which saving it must not replace.
    pub inputs: BTreeSet<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Partial,
    Complete,
}

impl Answer {
    /// The game-specific figures of type `T`, if the game produced any. Bingo and shed both do when `per-card` is set.
    pub fn side_figures<T: 'static>(&self) -> Option<&T> {
        let Findings::Figures(figures) = &self.findings else { return None };
        figures.side_figures()
    }
}

impl RunInfo {
    /// Whether the run has only some of its games, because it was interrupted or is one shard.
    pub fn is_partial(&self) -> bool {
        self.status == Status::Partial || self.options.shard.is_some()
    }

    /// The level of confidence of its intervals. Exact figures are certain.
    pub fn level(&self) -> f64 {
        self.options.confidence.map_or(1.0, |level| level.0)
    }

    pub fn seed(&self) -> u64 {
        self.options.seed.map_or(0, |seed| seed.0)
    }
}

impl Findings {
    /// The keys that differ between the scenarios.
    pub fn varied_keys(&self) -> Vec<&str> {
        match self {
            Self::Sweep(Sweep { grid, .. })
            | Self::Tuning(Tuning { grid, .. })
            | Self::Comparison(Comparison { grid, .. }) => grid.keys().collect(),
            _ => Vec::new(),
        }
    }

    /// For a run that varies keys: the scenario that a search chose, or else the first scenario that was played.
    pub fn main_scenario(&self) -> Option<&Point> {
        match self {
            Self::Sweep(sweep) => sweep.played().next().map(|scenario| &scenario.point),
            Self::Tuning(tuning) => tuning.subject().map(|candidate| &candidate.point),
            Self::Comparison(comparison) => Some(&comparison.cases[0].point),
            _ => None,
        }
    }

    /// The scenarios that could not be played.
    pub fn skipped(&self) -> impl Iterator<Item = &Scenario> {
        let scenarios: &[Scenario] = match self {
            Self::Sweep(sweep) => &sweep.scenarios,
            Self::Tuning(tuning) => &tuning.skipped,
            Self::Comparison(comparison) => &comparison.skipped,
            _ => &[],
        };
        scenarios.iter().filter(|scenario| scenario.skipped.is_some())
    }
}
