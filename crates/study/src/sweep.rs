//! Plays every scenario of a grid, and reduces each to its summary as soon as it is done.

use std::sync::Arc;

use oddsmith_core::{
    error::{Result, refuse},
    section::{Listing, Section},
    sim::{Distribution, Outcome, Reviewer, Runner, Stat, Stop, Summary},
    stats::{Confidence, Estimate},
};

use crate::{
    Effects, Grid, Point, Setup,
    checked_grid::{BATCH, CheckedGrid},
    effects::luck_of,
    review,
    scenario_run::ScenarioRun,
};

/// Receives each scenario's distributions in order, since those of all scenarios would not fit in memory together. If
/// the sink returns the distributions, they are kept in the [`Scenario`].
pub type Sink<'a> = &'a mut dyn FnMut(&Point, Vec<Distribution>) -> Result<Option<Vec<Distribution>>>;

pub struct Sweep {
    pub grid: Grid,
    pub assumptions: Vec<String>,
    pub scenarios: Vec<Scenario>,
    /// Whether the figures were calculated exactly, with no games played.
    pub is_exact: bool,
    /// Which keys matter, if there are several.
    pub effects: Vec<Effects>,
    /// If the sweep was played for a review: what the game makes of it.
    pub review: Option<Section>,
}

/// One combination of a sweep's values, and what its games showed.
#[derive(Clone, Debug, Default)]
pub struct Scenario {
    #[doc(hidden)]
    pub point: Point,
    pub skipped: Option<String>,
    #[doc(hidden)]
    pub games: u64,
    #[doc(hidden)]
    pub summaries: Vec<Summary>,
    #[doc(hidden)]
    pub stop: Option<Stop>,
    /// Only if the sweep was asked to keep them.
    #[doc(hidden)]
    pub distributions: Option<Vec<Distribution>>,
    #[doc(hidden)]
    pub listing: Option<Listing>,
    /// Only for a review.
    #[doc(hidden)]
    pub outcome: Option<Arc<Outcome>>,
}

impl Sweep {
    pub fn played(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().filter(|scenario| scenario.skipped.is_none())
    }

    /// One statistic in each scenario that has it.
    pub fn estimates<'a>(&'a self, stat: &'a Stat) -> impl Iterator<Item = (&'a Point, Estimate)> {
        self.played().filter_map(|scenario| Some((&scenario.point, scenario.summary(stat)?.estimate?)))
    }

    /// Whether two scenarios' figures differ by more than chance, even if they were picked for being far apart.
    pub fn tells_apart(&self, one: Estimate, other: Estimate, confidence: Confidence) -> bool {
        let luck = if self.is_exact { 0.0 } else { luck_of(one, confidence) + luck_of(other, confidence) };
        (one.value - other.value).abs() > confidence.shared_among(self.played().count()).z() * luck
    }

    /// One row for each figure that is [featured](Summary::is_featured) in any scenario. The figures that were asked
    /// for come first.
    pub fn featured(&self) -> Vec<&Summary> {
        let mut featured: Vec<&Summary> = Vec::new();
        for summary in self.played().flat_map(|scenario| &scenario.summaries) {
            let is_replaced = !summary.was_asked && summary.metric.is_replaced(&summary.stat);
            if summary.is_featured()
                && !is_replaced
                && featured.iter().all(|earlier| earlier.stat != summary.stat)
            {
                featured.push(summary);
            }
        }
        featured.sort_by_key(|summary| {
            (!summary.was_asked, summary.metric.contenders.is_empty(), !summary.is_headline())
        });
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

    /// The mean of a metric, or a statistic given to `Study::show`; `None` if nothing was observed.
    pub fn estimate(&self, stat: &str) -> Result<Option<Estimate>> {
        match self.summary(&stat.parse()?) {
            None if self.skipped.is_none() => refuse!(
                "a sweep keeps the means of its metrics and what it was asked to show, and `{stat}` is neither"
            ),
            summary => Ok(summary.and_then(|summary| summary.estimate)),
        }
    }
}

#[doc(hidden)]
impl Scenario {
    pub fn skip(point: Point, why: String) -> Self {
        Self { point, skipped: Some(why), ..Self::default() }
    }

    pub fn summary(&self, stat: &Stat) -> Option<&Summary> {
        self.summaries.iter().find(|summary| summary.stat == *stat)
    }
}

pub fn run(
    setup: &Setup,
    checked: &CheckedGrid,
    reviewer: Option<&Reviewer>,
    runner: &mut Runner,
    mut sink: Option<Sink>,
) -> Result<Sweep> {
    setup.announce(runner, checked.playable);
    let mut sweep = Sweep {
        grid: checked.grid.clone(),
        assumptions: checked.first.rules.assumptions(),
        scenarios: Vec::new(),
        is_exact: false,
        effects: Vec::new(),
        review: None,
    };
    // With few threads, a smaller batch keeps them just as busy, and its tallies stay in the cache.
    let batch = BATCH.min(16 * setup.threads.count());
    for start in (0..checked.grid.len()).step_by(batch) {
        if start > 0 && runner.stops_here() {
            break;
        }
        let (mut points, mut scenario_runs) = (Vec::new(), Vec::new());
        for point in (start..checked.grid.len()).take(batch).map(|index| checked.grid.point(index)) {
            match checked.scenario_run(setup, &point)? {
                Ok(scenario_run) => {
                    points.push(point);
                    scenario_runs.push(scenario_run);
                }
                Err(why) => sweep.scenarios.push(Scenario::skip(point, why.to_string())),
            }
        }
        setup.play_out(runner, &mut scenario_runs)?;
        for scenario_run in &scenario_runs {
            let own = scenario_run.rules.assumptions();
            sweep.assumptions.retain(|assumption| own.contains(assumption));
        }
        let wants_distributions = sink.is_some();
        let reduce = |(point, scenario_run): (Point, ScenarioRun)| {
            let is_wanted = wants_distributions && scenario_run.refusal.is_none();
            let distributions = if is_wanted { scenario_run.outcome.distributions() } else { Vec::new() };
            (reduce(setup, point, scenario_run, reviewer.is_some()), distributions)
        };
        for (mut scenario, distributions) in
            runner.map(points.into_iter().zip(scenario_runs).collect(), reduce)
        {
            if let Some(sink) = &mut sink {
                scenario.distributions = sink(&scenario.point, distributions)?;
            }
            sweep.scenarios.extend((scenario.games > 0 || scenario.skipped.is_some()).then_some(scenario));
        }
    }
    sweep.scenarios.sort_by_key(|scenario| scenario.point.index);
    sweep.effects = Effects::of(&sweep, setup.confidence);
    sweep.review = reviewer.map(|reviewer| review::judge(setup, &sweep, reviewer)).transpose()?;
    Ok(sweep)
}

fn reduce(setup: &Setup, point: Point, run: ScenarioRun, keeps_outcome: bool) -> Scenario {
    let ScenarioRun { rules, outcome, refusal, .. } = run;
    if let Some(why) = refusal {
        return Scenario::skip(point, why);
    }
    let stop = setup.precision.as_ref().map(|precision| precision.judge_outcome(&outcome));
    Scenario {
        point,
        skipped: None,
        games: outcome.games(),
        summaries: setup.summaries(&outcome),
        stop,
        distributions: None,
        listing: rules.listing(&outcome),
        outcome: keeps_outcome.then(|| Arc::new(outcome)),
    }
}
