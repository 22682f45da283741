//! A review: a sweep whose last key is the game's own choice, and whose figures the game then judges.

use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{ReviewedCase, ReviewedScenario, Reviewer},
};

use crate::{Point, Setup, Sweep};

/// The sweep must have kept its outcomes. A case that lacks a scenario, as after an interruption, is left out.
pub fn judge(setup: &Setup, sweep: &Sweep, reviewer: &Reviewer) -> Result<Section> {
    let line_ups = sweep.grid.axes.last().map_or(1, |axis| axis.len());
    let mut cases = Vec::new();
    for scenarios in sweep.scenarios.chunk_by(|a, b| a.point.index / line_ups == b.point.index / line_ups) {
        let mut reviewed = Vec::new();
        for scenario in scenarios {
            if let Some(outcome) = scenario.outcome.clone() {
                reviewed.push(ReviewedScenario {
                    settings: setup.settings(&scenario.point.layer(setup.game())?)?,
                    outcome,
                });
            }
        }
        if reviewed.len() == line_ups {
            cases.push(ReviewedCase { name: case_of(&scenarios[0].point), scenarios: reviewed });
        }
    }
    (reviewer.judge)(&cases)
}

/// A scenario without the review's own key.
pub fn case(point: &Point) -> Point {
    let mut case = point.clone();
    case.settings.pop();
    case
}

/// The name of that case, which is empty if it is the only one.
pub fn case_of(point: &Point) -> String {
    let case = case(point);
    if case.settings.is_empty() { String::new() } else { case.to_string() }
}
