//! What there is to show.

use std::collections::BTreeMap;

use oddsmith_core::{
    section::Listing,
    sim::{Figures, RulesSheet, Shard, Way},
};
use oddsmith_study::{Comparison, Point, Precision, Scenario, Setting, Sweep, Tuning};
use serde::{Deserialize, Serialize};

pub enum Findings {
    Figures(Figures),
    Sweep(Sweep),
    Tuning(Tuning),
    Comparison(Comparison),
}

/// Describes the run that produced an answer.
pub struct RunInfo {
    pub command: &'static str,
    pub game: &'static str,
    /// What the run counts, in the singular: "game" or "season", say.
    pub noun: &'static str,
    pub stream: u32,
    /// By name, in the order in which the game declares them.
    pub settings: Vec<(String, toml::Value)>,
    /// Every option, as JSON shows them.
    pub options: serde_json::Value,
    pub title: Option<String>,
    /// The level of confidence of its intervals. Exact figures are certain.
    pub level: f64,
    pub shard: Option<Shard>,
    /// Whether each side of a comparison had random numbers of its own.
    pub is_independent: bool,
    /// The precision that the run aimed for. `None` also if the run was interrupted, and so cannot tell whether it
    /// would have been reached.
    pub precision: Option<Precision>,
    pub status: Status,
    pub premise: Option<Premise>,
    /// The command line that repeats the run.
    pub repeat: String,
    /// The rules of the [main scenario](Findings::main_scenario).
    pub rules: RulesSheet,
    /// What a bot has learned, in sentences.
    pub lessons: Vec<String>,
    /// What people call each key that is varied.
    pub labels: BTreeMap<String, String>,
    /// For a search: about the [main scenario](Findings::main_scenario).
    pub advice: Advice,
}

/// What to do about a search's answer, or about its nearest miss.
#[derive(Default)]
pub struct Advice {
    /// In lower case: "deal 9 cards, and use 2 decks".
    pub instruction: String,
    /// The keys whose values could go on beyond this scenario's, which is the last that was tried.
    pub open_ends: Vec<OpenEnd>,
    /// If it falls short of a target: other changes that would help, in lower case.
    pub remedies: Vec<&'static str>,
}

pub struct OpenEnd {
    pub setting: Setting,
    pub way: Way,
}

/// How the game that the figures are for differs from the one that was asked about.
#[derive(Clone, Copy)]
pub struct Premise {
    pub opens_a_sentence: &'static str,
    pub ends_a_caption: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Partial,
    Complete,
}

impl RunInfo {
    /// What people call a varied key, in quotation marks.
    pub fn label(&self, key: &str) -> String {
        format!("“{}”", self.labels.get(key).map_or(key, String::as_str))
    }

    /// Whether the run has only some of its games, because it was interrupted or is one shard.
    pub fn is_partial(&self) -> bool {
        self.status == Status::Partial || self.shard.is_some()
    }
}

impl Findings {
    /// The keys that differ between the scenarios.
    pub fn varied_keys(&self) -> Vec<&str> {
        match self {
            Self::Sweep(Sweep { grid, .. })
            | Self::Tuning(Tuning { grid, .. })
            | Self::Comparison(Comparison { grid, .. }) => grid.keys().collect(),
            Self::Figures(_) => Vec::new(),
        }
    }

    /// For a run that varies keys: the scenario that a search chose, the first of the middle case of a review, or else
    /// the first scenario that was played.
    pub fn main_scenario(&self) -> Option<&Point> {
        match self {
            Self::Sweep(sweep) => {
                let line_ups = sweep.grid.axes.last().map_or(1, |axis| axis.len());
                let middle_case = sweep.played().count() / line_ups / 2;
                let place = if sweep.review.is_some() { middle_case * line_ups } else { 0 };
                sweep.played().nth(place).map(|scenario| &scenario.point)
            }
            Self::Tuning(tuning) => tuning.subject().map(|candidate| &candidate.point),
            Self::Comparison(comparison) => Some(&comparison.cases[0].point),
            Self::Figures(_) => None,
        }
    }

    /// What the game lists for each scenario of a study, with the scenario's number from 0 and its varied values. A search
    /// has the values of `for-all` after them, and a comparison the name of the side.
    pub fn listings(&self) -> Vec<(Point, &Listing)> {
        let mut listings = Vec::new();
        match self {
            Self::Figures(_) => {}
            Self::Sweep(sweep) => {
                listings.extend(
                    sweep
                        .played()
                        .filter_map(|scenario| Some((scenario.point.clone(), scenario.listing.as_ref()?))),
                );
            }
            Self::Tuning(tuning) => {
                for candidate in &tuning.candidates {
                    for (case, listing) in candidate.listings.iter().enumerate() {
                        let mut point = candidate.point.clone();
                        point.settings.extend(tuning.cases.point(case).settings);
                        listings.push((point, listing));
                    }
                }
            }
            Self::Comparison(comparison) => {
                for (point, side) in comparison.sides() {
                    let mut point = Point { index: side.scenario, ..point.clone() };
                    point.settings.push(Setting { key: "variant".into(), value: side.name.clone() });
                    listings.extend(side.figures.section.listing.as_ref().map(|listing| (point, listing)));
                }
            }
        }
        listings
    }

    /// The scenarios that could not be played.
    pub fn skipped(&self) -> impl Iterator<Item = &Scenario> {
        let scenarios: &[Scenario] = match self {
            Self::Sweep(sweep) => &sweep.scenarios,
            Self::Tuning(tuning) => &tuning.skipped,
            Self::Comparison(comparison) => &comparison.skipped,
            Self::Figures(_) => &[],
        };
        scenarios.iter().filter(|scenario| scenario.skipped.is_some())
    }
}
