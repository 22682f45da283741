//! Plays one scenario, and keeps all its figures.

use super::{Fairness, Stop, Study, trial::Trial};
use crate::{
    error::Result,
    sim::{Distribution, Runner, Stat, Summary},
};

/// Everything about one scenario, simulated or exact.
pub struct Figures {
    pub description: String,
    pub assumptions: Vec<String>,
    /// Exact figures have none.
    pub games: Option<u64>,
    pub summaries: Vec<Summary>,
    pub distributions: Vec<Distribution>,
    pub stop: Option<Stop>,
    pub fairness: Option<Fairness>,
}

impl Figures {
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
            .map(|stat| Ok(distributions[stat.locate(&metrics)?].exact_summary(Some(stat))))
            .collect::<Result<Vec<_>>>()?;
        summaries.extend(distributions.iter().map(|distribution| distribution.exact_summary(None)));
        Ok(Self {
            description,
            assumptions,
            games: None,
            summaries,
            distributions,
            stop: None,
            fairness: None,
        })
    }

    pub(super) fn of(study: &Study, Trial { rules, outcome, .. }: &Trial) -> Result<Self> {
        Ok(Self {
            description: rules.describe(),
            assumptions: rules.assumptions(),
            games: Some(outcome.games()),
            summaries: outcome.summaries(&study.show),
            distributions: outcome.distributions(),
            stop: study.precision.as_ref().map(|precision| precision.judge_outcome(outcome)),
            fairness: Fairness::new(rules.credited(study.seed)?, outcome),
        })
    }
}

pub fn run(study: &Study, trial: Trial, runner: &mut Runner) -> Result<Figures> {
    study.announce(runner, 1);
    let mut trials = [trial];
    study.play_out(runner, &mut trials)?;
    Figures::of(study, &trials[0])
}
