//! Everything about one scenario, simulated or exact.

use std::sync::{Arc, LazyLock};

use super::{Distribution, Outcome, Stat, Summary};
use crate::{error::Result, section::Section, stats::Estimate};

pub struct Figures {
    pub description: String,
    pub assumptions: Vec<String>,
    /// How many games were played. `None` for exact figures.
    pub games: Option<u64>,
    pub summaries: Vec<Summary>,
    pub distributions: Distributions,
    pub stop: Option<Stop>,
    /// What the figures were worked out from, unless they are exact or of one side of a comparison.
    pub outcome: Option<Arc<Outcome>>,
    /// It has only its listing, unless this scenario is the whole answer.
    pub section: Section,
}

/// They are worked out when they are first read, since every bin has two intervals and many answers show none of them.
type Distributions = LazyLock<Vec<Distribution>, Box<dyn FnOnce() -> Vec<Distribution> + Send>>;

/// Why a run that sought a precision ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Reached(f64),
    /// The games ran out first. This holds the half-width that was reached, if there is an interval.
    OutOfGames(Option<f64>),
}

impl Stop {
    pub fn is_reached(self) -> bool {
        matches!(self, Self::Reached(_))
    }
}

impl Figures {
    /// The figures of distributions that are known exactly.
    pub fn exact(
        description: String,
        assumptions: Vec<String>,
        distributions: Vec<Distribution>,
        asked: &[Stat],
    ) -> Result<Self> {
        let metrics = Vec::from_iter(distributions.iter().map(|distribution| distribution.metric.clone()));
        let mut summaries = Vec::new();
        for stat in asked {
            summaries.push(Distribution::exact_summary(
                &distributions,
                stat.locate_exact(&metrics)?,
                Some(stat),
            ));
        }
        summaries
            .extend((0..metrics.len()).map(|index| Distribution::exact_summary(&distributions, index, None)));
        let distributions: Distributions = LazyLock::new(Box::new(|| distributions));
        Ok(Self {
            description,
            assumptions,
            games: None,
            summaries,
            distributions,
            stop: None,
            outcome: None,
            section: Section::default(),
        })
    }

    /// The row of a metric itself, which has its mean and its spread.
    pub fn row(&self, metric: &str) -> Option<&Summary> {
        self.summaries.iter().find(|row| row.metric.name == metric && !row.was_asked && !row.is_derived())
    }

    /// Any statistic, such as `P(rounds<=40)`. `None` if its metric was never observed.
    pub fn estimate(&self, stat: &str) -> Result<Option<Estimate>> {
        match &self.outcome {
            Some(outcome) => outcome.estimate(stat),
            None => Distribution::exact_estimate(&self.distributions, &stat.parse()?),
        }
    }
}
