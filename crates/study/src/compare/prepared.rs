//! A comparison, checked and then played.

use std::sync::LazyLock;

use oddsmith_core::{
    error::{Result, impossible, refuse},
    sim::{Dice, Figures, Game, Purpose, Runner, Stat, Stop, settings::Settings},
    stats::Interval,
};

use super::{Aspect, Case, Change, Comparison, Side, change, pair::Pair};
use crate::{
    Grid, Point, Scenario, Setup, Variant,
    scenario_run::{Looks, ScenarioRun},
    simulate,
};

/// The most grid points that a comparison may have, since the figures of every side are held in memory at once.
const MAX_CASES: usize = 200;

pub struct PreparedComparison {
    grid: Grid,
    /// The baseline first, as a variant that changes nothing.
    sides: Vec<Variant>,
    cases: Vec<PreparedCase>,
    skipped: Vec<Scenario>,
}

struct PreparedCase {
    point: Point,
    /// One run for each side, the baseline first.
    runs: Vec<ScenarioRun>,
}

impl PreparedComparison {
    pub fn new(setup: &Setup, grid: Grid, variants: &[Variant]) -> Result<Self> {
        check_variants(setup, &grid, variants).map_err(|error| error.about("variant"))?;
        let baseline = Variant { name: "baseline".into(), changes: Default::default() };
        let sides: Vec<Variant> = [baseline].into_iter().chain(variants.iter().cloned()).collect();
        let (mut cases, mut skipped) = (Vec::new(), Vec::new());
        for point in (0..grid.len()).map(|index| grid.point(index)) {
            match (0..sides.len()).map(|side| scenario_run(setup, &point, &sides, side)).collect() {
                Ok(runs) => cases.push(PreparedCase { point, runs }),
                Err(why) if why.is_impossible() && !grid.axes.is_empty() => {
                    skipped.push(Scenario::skip(point, why.to_string()))
                }
                Err(error) => return Err(error),
            }
        }
        if let ([], [Scenario { point, skipped: Some(why), .. }, ..]) = (&cases[..], &skipped[..]) {
            impossible!("no scenario can be played. With {point}: {why}");
        }
        Ok(Self { grid, sides, cases, skipped })
    }

    /// The warnings of the first and the last case only, since working out a case's warnings means playing some games.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for case in self.cases.iter().step_by((self.cases.len() - 1).max(1)) {
            for (Variant { name, .. }, run) in self.sides.iter().zip(&case.runs) {
                for warning in run.warnings.iter().cloned().chain(run.rules.warnings()) {
                    let warning = format!("with {name}, {warning}");
                    warnings.extend((!warnings.contains(&warning)).then_some(warning));
                }
            }
        }
        warnings
    }

    pub fn run(self, setup: &Setup, runner: &mut Runner) -> Result<Comparison> {
        setup.announce(runner, self.cases.len() * self.sides.len());
        let (mut cases, mut changes) = (Vec::new(), Vec::new());
        for mut case in self.cases {
            let stop = case.play(setup, runner)?;
            changes.extend(
                runner
                    .map(case.pairs(cases.len()).collect(), |pair| pair.changes(setup))
                    .into_iter()
                    .flatten(),
            );
            let repeats = case.repeats_baseline(setup, &self.sides)?;
            let side = |(side, (variant, run)): (usize, (&Variant, ScenarioRun))| Side {
                name: variant.name.clone(),
                settings: variant.describe(setup.game()),
                scenario: case.point.index * self.sides.len() + side,
                repeats_baseline: repeats[side],
                figures: Figures { stop: None, outcome: None, ..simulate::figures(setup, run) },
            };
            let sides: Vec<Side> = self.sides.iter().zip(case.runs).enumerate().map(side).collect();
            if !self.grid.axes.is_empty() {
                // This frees the tallies, which for all the cases together would take too much memory.
                sides.iter().for_each(|side| _ = LazyLock::force(&side.figures.distributions));
            }
            cases.push(Case { point: case.point, sides, stop });
            if runner.has_stopped() {
                break;
            }
        }
        change::adjust(&mut changes, setup.confidence);
        Ok(Comparison { grid: self.grid, cases, skipped: self.skipped, changes })
    }
}

fn check_variants(setup: &Setup, grid: &Grid, variants: &[Variant]) -> Result<()> {
    if variants.is_empty() {
        refuse!("say what to compare with, as in ⟦variant⟧ 'players=4'");
    }
    if grid.len() > MAX_CASES {
        refuse!(
            "a comparison can be repeated for at most {MAX_CASES} combinations; narrow ⟦vary⟧, or use sweep"
        );
    }
    for (place, Variant { name, changes }) in variants.iter().enumerate() {
        let is_namesake =
            |earlier: &Variant| earlier.name == *name && !earlier.is_like(changes, setup.game());
        if name == "baseline" || variants[..place].iter().any(is_namesake) {
            refuse!("two sides are called `{name}`; name a variant by putting 'NAME: ' before it");
        }
        if let Some(key) = grid.keys().find(|key| changes.get(key).is_some()) {
            refuse!("the variant `{name}` sets `{key}`, which is also varied; drop it from one of the two");
        }
    }
    Ok(())
}

/// Whether every setting has the same value in both. A preset only supplies values, so its name does not count.
fn are_same(game: &dyn Game, one: &Settings, other: &Settings) -> bool {
    let is_same = |key: &str| {
        one.has(key) == other.has(key)
            && one.text(key).ok() == other.text(key).ok()
            && one.list(key).ok() == other.list(key).ok()
    };
    game.keys().iter().all(|key| {
        let mut cells = one.cells(key.name).chain(other.cells(key.name));
        is_same(key.name)
            && cells.all(|cell| is_same(&format!("{}.{}.{}", cell.table, cell.row, cell.column)))
    })
}

/// Prepares one side of one case. Its seed does not depend on the case, so each case plays the same games as it would
/// in a comparison of its own.
fn scenario_run(setup: &Setup, point: &Point, sides: &[Variant], side: usize) -> Result<ScenarioRun> {
    let (scenario, mut changes) = (point.index * sides.len() + side, point.layer(setup.game())?);
    if side == 0 {
        return ScenarioRun::with_every_metric(setup, scenario, &changes);
    }
    changes.overlay(&sides[side].changes);
    let mut run = ScenarioRun::new(setup, scenario, &changes)
        .map_err(|error| error.at(format_args!("variant `{}`", sides[side].name)).about("variant"))?;
    if setup.independent {
        run.plan = run.plan.with_luck(Dice::new(setup.seed, Purpose::Variant, side as u64).word());
    }
    Ok(run)
}

impl PreparedCase {
    fn play(&mut self, setup: &Setup, runner: &mut Runner) -> Result<Option<Stop>> {
        let looks = if setup.precision.is_some() { Looks::Gentle } else { Looks::Once };
        let mut stop = None;
        while self.runs.iter().all(ScenarioRun::can_go_on) && !stop.is_some_and(Stop::is_reached) {
            ScenarioRun::advance(runner, looks, &mut self.runs)?;
            stop = setup.precision.as_ref().map(|precision| precision.judge(self.widest(&precision.stat)));
        }
        Ok(stop)
    }

    /// For each side, whether it is a variant that changes no setting of this case.
    fn repeats_baseline(&self, setup: &Setup, sides: &[Variant]) -> Result<Vec<bool>> {
        let varied = self.point.layer(setup.game())?;
        let baseline = setup.settings(&varied)?;
        let repeats = |variant: &Variant| {
            let mut changes = varied.clone();
            changes.overlay(&variant.changes);
            Ok(are_same(setup.game(), &baseline, &setup.settings(&changes)?))
        };
        [Ok(false)].into_iter().chain(sides[1..].iter().map(repeats)).collect()
    }

    fn pairs(&self, case: usize) -> impl Iterator<Item = Pair<'_>> {
        let before = &self.runs[0].outcome;
        self.runs[1..].iter().enumerate().map(move |(variant, run)| Pair {
            case,
            variant,
            before,
            after: &run.outcome,
        })
    }

    /// The widest of the variants' intervals for a difference in `stat`, if they all have one.
    fn widest(&self, stat: &Stat) -> Option<Interval> {
        let changes = self.pairs(0).filter_map(|pair| pair.change(stat, Aspect::Asked));
        let intervals: Vec<Interval> =
            changes.map(|change: Change| change.interval).collect::<Option<_>>()?;
        intervals.into_iter().max_by(|a, b| a.half_width().total_cmp(&b.half_width()))
    }
}
