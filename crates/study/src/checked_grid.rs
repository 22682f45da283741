//! A grid that has been checked, so that a typing mistake shows before the first game.

use std::collections::BTreeSet;

use oddsmith_core::{
    error::{Error, Result},
    sim::{Dice, Purpose, Stat},
    text::grouped,
};

use crate::{Grid, Point, Setup, scenario_run::ScenarioRun};

/// How many scenarios are played at once: enough to keep every core busy, and few enough for their tallies to fit in
/// memory.
pub const BATCH: usize = 128;

/// The most scenarios whose rules are asked for warnings.
const MAX_PROBED: usize = 16;

pub struct CheckedGrid {
    pub grid: Grid,
    /// How many of the scenarios that were checked can be played.
    pub playable: usize,
    /// The first scenario that can be played.
    pub first: ScenarioRun,
    /// Warnings about inherited settings that the scenarios drop, and the warnings of the scenarios' rules.
    pub warnings: Vec<String>,
    /// The statistics that the study needs. A scenario that lacks the metric of any of them counts as impossible.
    needed: Vec<Stat>,
}

/// A scenario, or why it is skipped.
pub type Playable<T> = std::result::Result<T, Error>;

impl CheckedGrid {
    /// Checks every scenario.
    pub fn new(setup: &Setup, grid: Grid, needed: Vec<Stat>) -> Result<Self> {
        Self::checking((0..grid.len()).collect(), setup, grid, needed)
    }

    /// Checks only the first and last value of each numeric key, since the values between cannot be mistyped. This is
    /// for a search, which may finish long before it has been through its grid.
    pub fn corners_checked(setup: &Setup, grid: Grid, needed: Vec<Stat>) -> Result<Self> {
        Self::checking(grid.corners().collect(), setup, grid, needed)
    }

    /// For a grid too large to go through. It tries random scenarios until one can be played. Starting from that
    /// scenario, it then checks the [ends](super::Axis::ends) of each key, one key at a time.
    pub fn spot_checked(setup: &Setup, grid: Grid, needed: Vec<Stat>) -> Result<Self> {
        const TRIES: usize = 5000;
        let mut dice = Dice::new(setup.seed, Purpose::Scenarios, 0);
        let mut tried = 0;
        let (first, point) = loop {
            let point = grid.point(grid.random_index(&mut dice));
            tried += 1;
            match scenario_run(setup, &point, &needed)? {
                Ok(first) => break (first, point),
                Err(_) if tried < TRIES => setup.stop.check()?,
                Err(why) => {
                    return Err(why.at(format_args!(
                        "none of {} random scenarios can be played. With {point}",
                        grouped(TRIES as u64)
                    )));
                }
            }
        };
        let mut warnings = BTreeSet::from_iter(first.warnings.iter().cloned());
        for (key, axis) in grid.axes.iter().enumerate() {
            let mut places = grid.places(point.index);
            for place in axis.ends() {
                setup.stop.check()?;
                places[key] = place;
                let checked = scenario_run(setup, &grid.point(grid.index(&places)), &needed)?;
                warnings.extend(checked.into_iter().flat_map(|run| run.warnings));
            }
        }
        Ok(Self { grid, playable: 1, first, warnings: warnings.into_iter().collect(), needed })
    }

    fn checking(scenarios: Vec<usize>, setup: &Setup, grid: Grid, mut needed: Vec<Stat>) -> Result<Self> {
        needed.extend(setup.precision.iter().map(|precision| precision.stat.clone()));
        let check = |index| {
            setup.stop.check()?;
            scenario_run(setup, &grid.point(index), &needed)
                .map(|scenario_run| scenario_run.map(|scenario_run| scenario_run.warnings))
        };
        let checked: Vec<Result<Playable<Vec<String>>>> = setup.threads.map(scenarios, check);
        let checked: Vec<Vec<String>> =
            checked.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let warnings: BTreeSet<&String> = checked.iter().flatten().collect();
        let mut warnings: Vec<String> = warnings.into_iter().cloned().collect();
        for point in grid.corners().take(MAX_PROBED).map(|index| grid.point(index)) {
            setup.stop.check()?;
            let of_rules =
                scenario_run(setup, &point, &needed)?.into_iter().flat_map(|run| run.rules.warnings());
            warnings.extend(of_rules.map(|warning| format!("with {point}, {warning}")));
        }
        let first =
            grid.point(first_not_skipped(setup, grid.len(), &|index| matches!(check(index), Ok(Err(_)))));
        setup.stop.check()?;
        let first = match scenario_run(setup, &first, &needed)? {
            Ok(scenario_run) => scenario_run,
            Err(why) => return Err(why.at(format_args!("no scenario can be played. With {first}"))),
        };
        for stat in &setup.show {
            let has_it = |index| {
                matches!(scenario_run(setup, &grid.point(index), std::slice::from_ref(stat)), Ok(Ok(_)))
            };
            if !(0..grid.len()).take_while(|_| !setup.stop.is_raised()).any(has_it) {
                setup.stop.check()?;
                stat.locate(&first.outcome.metrics).map_err(|error| error.about("show"))?;
            }
        }
        Ok(Self { playable: checked.len(), warnings, grid, first, needed })
    }

    pub fn scenario_run(&self, setup: &Setup, point: &Point) -> Result<Playable<ScenarioRun>> {
        scenario_run(setup, point, &self.needed)
    }
}

fn scenario_run(setup: &Setup, point: &Point, needed: &[Stat]) -> Result<Playable<ScenarioRun>> {
    let mut scenario_run = match ScenarioRun::new(setup, point.index, &point.layer(setup.game())?) {
        Err(why) if why.is_impossible() => return Ok(Err(why)),
        other => other?,
    };
    scenario_run.is_optional = true;
    let lacking = needed.iter().find_map(|stat| stat.locate(&scenario_run.outcome.metrics).err());
    let option = if setup.precision.is_some() { "precision" } else { "target" };
    Ok(lacking.map_or(Ok(scenario_run), |why| Err(Error::impossible(why.to_string()).about(option))))
}

/// The index of the first of `count` scenarios that is not skipped, or 0 if all are. Scenarios are tested in parallel,
/// in batches that double in size.
fn first_not_skipped(setup: &Setup, count: usize, is_skipped: &(dyn Fn(usize) -> bool + Sync)) -> usize {
    let mut start = 0;
    while start < count {
        let stretch = Vec::from_iter(start..count.min(2 * start + 1));
        match setup.threads.map(stretch, is_skipped).iter().position(|is_skipped| !is_skipped) {
            Some(place) => return start + place,
            None => start = 2 * start + 1,
        }
    }
    0
}
