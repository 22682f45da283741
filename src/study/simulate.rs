//! Plays one scenario, and keeps all its figures.

use std::sync::{Arc, LazyLock};

use super::{Setup, Stop, scenario_run::ScenarioRun};
use crate::{
    error::Result,
    sim::{Distribution, Outcome, Runner, SideFigures, Stat, Summary},
};

/// Everything about one scenario, simulated or exact.
pub struct Figures {
    pub description: String,
    pub assumptions: Vec<String>,
    /// How many games were played. `None` for exact figures.
    pub games: Option<u64>,
    pub summaries: Vec<Summary>,
    pub distributions: Distributions,
    pub stop: Option<Stop>,
    /// What the figures were worked out from, unless they are exact.
    pub outcome: Option<Arc<Outcome>>,
    pub side_figures: SideFigures,
}

/// They are worked out when they are first read, since every bin has two intervals and many answers show none of them.
pub type Distributions = LazyLock<Vec<Distribution>, Box<dyn FnOnce() -> Vec<Distribution> + Send>>;

impl Figures {
    pub fn side_figures<T: 'static>(&self) -> Option<&T> {
        self.side_figures.get()
    }

    /// The figures of distributions that are known exactly.
    pub fn exact(
        description: String,
        assumptions: Vec<String>,
        distributions: Vec<Distribution>,
        asked: &[Stat],
    ) -> Result<Self> {
        let metrics: Vec<_> = distributions.iter().map(|distribution| distribution.metric.clone()).collect();
        let mut summaries = asked
            .iter()
            .map(|stat| {
                Ok(Distribution::exact_summary(&distributions, stat.locate_exact(&metrics)?, Some(stat)))
            })
            .collect::<Result<Vec<_>>>()?;
        summaries
            .extend((0..metrics.len()).map(|index| Distribution::exact_summary(&distributions, index, None)));
        Ok(Self {
            description,
            assumptions,
            games: None,
            summaries,
            distributions: LazyLock::new(Box::new(|| distributions)),
            stop: None,
            outcome: None,
            side_figures: SideFigures::default(),
        })
    }

    pub(super) fn of(setup: &Setup, ScenarioRun { rules, outcome, .. }: ScenarioRun) -> Self {
        let outcome = Arc::new(outcome);
        let for_later = Arc::clone(&outcome);
        Self {
            description: rules.describe(),
            assumptions: rules.assumptions(),
            games: Some(outcome.games()),
            summaries: setup.summaries(&outcome),
            distributions: LazyLock::new(Box::new(move || for_later.distributions())),
            stop: setup.precision.as_ref().map(|precision| precision.judge_outcome(&outcome)),
            side_figures: rules.side_figures(&outcome),
            outcome: Some(outcome),
        }
    }
}

pub fn run(setup: &Setup, scenario_run: ScenarioRun, runner: &mut Runner) -> Result<Figures> {
    setup.announce(runner, 1);
    let mut scenario_runs = [scenario_run];
    setup.play_out(runner, &mut scenario_runs)?;
    let [played] = scenario_runs;
    Ok(Figures::of(setup, played))
}
