//! Plays every scenario of a grid, and reduces each to its summary as soon as it is done.

use rayon::prelude::*;

use super::{
    Grid, Point, Stop, Study,
    survey::{BATCH, Survey},
    trial::Trial,
};
use crate::{
    error::{Result, refuse},
    sim::{Distribution, Runner, Stat, Summary},
    stats::Estimate,
};

/// Takes each scenario's distributions, in order. All together they would not fit in memory.
pub type Sink<'a> = &'a mut dyn FnMut(&Point, &[Distribution]) -> Result<()>;

pub struct Sweep {
    pub grid: Grid,
    pub assumptions: Vec<String>,
    pub scenarios: Vec<Scenario>,
}

/// One combination of a sweep's values, and what its games showed.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    pub(crate) point: Point,
    pub(crate) skipped: Option<String>,
    pub(crate) games: u64,
    pub(crate) summaries: Vec<Summary>,
    pub(crate) stop: Option<Stop>,
}

impl Sweep {
    pub fn played(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.skipped.is_none())
    }

    /// One row for each figure that some scenario features: those asked for first.
    pub fn featured(&self) -> Vec<&Summary> {
        let mut featured: Vec<&Summary> = Vec::new();
        for summary in
            self.played().flat_map(|scenario| &scenario.summaries).filter(|summary| summary.is_featured())
        {
            if featured.iter().all(|earlier| earlier.stat != summary.stat) {
                featured.push(summary);
            }
        }
        featured.sort_by_key(|summary| !summary.was_asked);
        featured
    }
}

impl Scenario {
    /// The value that a varied key has here.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.point.value(key)
    }

    /// Why it was not played, if it is impossible.
    pub fn skipped(&self) -> Option<&str> {
        self.skipped.as_deref()
    }

    /// The mean of a metric, or a statistic given to [`Study::show`]; `None` if nothing was observed.
    pub fn estimate(&self, stat: &str) -> Result<Option<Estimate>> {
        match self.summary(&stat.parse()?) {
            None if self.skipped.is_none() => refuse!(
                "a sweep keeps the means of its metrics and what it was asked to show, and `{stat}` is neither"
            ),
            summary => Ok(summary.and_then(|summary| summary.estimate)),
        }
    }

    pub(crate) fn summary(&self, stat: &Stat) -> Option<&Summary> {
        self.summaries.iter().find(|summary| summary.stat == *stat)
    }
}

pub fn run(study: &Study, survey: &Survey, runner: &mut Runner, mut sink: Option<Sink>) -> Result<Sweep> {
    study.announce(runner, survey.playable);
    let mut sweep = Sweep {
        grid: survey.grid.clone(),
        assumptions: survey.first.rules.assumptions(),
        scenarios: Vec::new(),
    };
    for start in (0..survey.grid.len()).step_by(BATCH) {
        let (mut points, mut trials) = (Vec::new(), Vec::new());
        for point in (start..survey.grid.len()).take(BATCH).map(|index| survey.grid.point(index)) {
            match survey.trial(study, &point)? {
                Ok(trial) => {
                    points.push(point);
                    trials.push(trial);
                }
                Err(why) => {
                    sweep.scenarios.push(Scenario { point, skipped: Some(why), ..Scenario::default() })
                }
            }
        }
        study.play_out(runner, &mut trials)?;
        for trial in &trials {
            let own = trial.rules.assumptions();
            sweep.assumptions.retain(|assumption| own.contains(assumption));
        }
        let wants_distributions = sink.is_some();
        let reduce = |(point, trial): (Point, Trial)| {
            let is_wanted = wants_distributions && trial.refusal.is_none();
            let distributions = if is_wanted { trial.outcome.distributions() } else { Vec::new() };
            (reduce(study, point, trial), distributions)
        };
        for (scenario, distributions) in points.into_par_iter().zip(trials).map(reduce).collect::<Vec<_>>() {
            if let Some(sink) = &mut sink {
                sink(&scenario.point, &distributions)?;
            }
            sweep.scenarios.extend((scenario.games > 0 || scenario.skipped.is_some()).then_some(scenario));
        }
        if runner.has_stopped() {
            break;
        }
    }
    sweep.scenarios.sort_by_key(|scenario| scenario.point.index);
    Ok(sweep)
}

fn reduce(study: &Study, point: Point, Trial { outcome, refusal, .. }: Trial) -> Scenario {
    if refusal.is_some() {
        return Scenario { point, skipped: refusal, ..Scenario::default() };
    }
    let stop = study.precision.as_ref().map(|precision| precision.judge_outcome(&outcome));
    Scenario { point, skipped: None, games: outcome.games(), summaries: outcome.summaries(&study.show), stop }
}
