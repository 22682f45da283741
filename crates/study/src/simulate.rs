//! Plays one scenario, and keeps all its figures.

use std::sync::{Arc, LazyLock};

use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{Figures, Runner},
};

use crate::{ScenarioRun, Setup};

pub fn run(setup: &Setup, scenario_run: ScenarioRun, runner: &mut Runner) -> Result<Figures> {
    setup.announce(runner, 1);
    let rules = Arc::clone(&scenario_run.rules);
    let mut scenario_runs = [scenario_run];
    setup.play_out(runner, &mut scenario_runs)?;
    let [played] = scenario_runs;
    let figures = figures(setup, played);
    Ok(Figures { section: rules.section(&figures), ..figures })
}

pub(crate) fn figures(setup: &Setup, ScenarioRun { rules, outcome, .. }: ScenarioRun) -> Figures {
    let outcome = Arc::new(outcome);
    let for_later = Arc::clone(&outcome);
    Figures {
        description: rules.describe(),
        assumptions: rules.assumptions(),
        games: Some(outcome.games()),
        summaries: setup.summaries(&outcome),
        distributions: LazyLock::new(Box::new(move || for_later.distributions())),
        stop: setup.precision.as_ref().map(|precision| precision.judge_outcome(&outcome)),
        section: Section { listing: rules.listing(&outcome), ..Section::default() },
        outcome: Some(outcome),
    }
}
