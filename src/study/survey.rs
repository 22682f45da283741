//! A grid that has been checked, so that a typing mistake shows before the first game.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Grid, Point, Study, trial::Trial};
use crate::{
    error::{Error, Result, impossible},
    sim::Stat,
};

/// Scenarios played at once: enough to keep every core busy, few enough to hold their tallies.
pub const BATCH: usize = 128;

pub struct Survey {
    pub grid: Grid,
    /// How many of the scenarios that were checked can be played.
    pub playable: usize,
    /// The first that can be played.
    pub first: Trial,
    /// What the scenarios' values drop from the settings.
    pub warnings: Vec<String>,
    /// A scenario that lacks the metric of one of these is impossible.
    needed: Vec<Stat>,
}

/// A scenario, or why it is skipped.
pub type Playable<T> = std::result::Result<T, String>;

impl Survey {
    /// Checks every scenario.
    pub fn new(study: &Study, grid: Grid, needed: Vec<Stat>) -> Result<Self> {
        Self::checking((0..grid.len()).collect(), study, grid, needed)
    }

    /// Checks only the ends of each key that is a number, since the values between hold no typing mistake.
    /// A search may then end long before its grid does.
    pub fn sampled(study: &Study, grid: Grid, needed: Vec<Stat>) -> Result<Self> {
        Self::checking(grid.corners(), study, grid, needed)
    }

    fn checking(scenarios: Vec<usize>, study: &Study, grid: Grid, mut needed: Vec<Stat>) -> Result<Self> {
        needed.extend(study.precision.iter().map(|precision| precision.stat.clone()));
        let check =
            |index| trial(study, &grid.point(index), &needed).map(|trial| trial.map(|trial| trial.warnings));
        let checked: Vec<Result<Playable<Vec<String>>>> = scenarios.into_par_iter().map(check).collect();
        let checked: Vec<Vec<String>> =
            checked.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let warnings: BTreeSet<&String> = checked.iter().flatten().collect();
        let warnings = warnings.into_iter().cloned().collect();
        let first = (0..grid.len())
            .into_par_iter()
            .by_exponential_blocks()
            .find_first(|&index| !matches!(check(index), Ok(Err(_))));
        let first = grid.point(first.unwrap_or(0));
        let first = match trial(study, &first, &needed)? {
            Ok(trial) => trial,
            Err(why) => impossible!("no scenario can be played. With {first}: {why}"),
        };
        for stat in &study.show {
            let has_it =
                |index| matches!(trial(study, &grid.point(index), std::slice::from_ref(stat)), Ok(Ok(_)));
            if !(0..grid.len()).any(has_it) {
                stat.locate(&first.outcome.metrics)?;
            }
        }
        Ok(Self { playable: checked.len(), warnings, grid, first, needed })
    }

    pub fn trial(&self, study: &Study, point: &Point) -> Result<Playable<Trial>> {
        trial(study, point, &self.needed)
    }
}

fn trial(study: &Study, point: &Point, needed: &[Stat]) -> Result<Playable<Trial>> {
    let mut trial = match Trial::new(study, point.index, &point.layer(study.game)?) {
        Err(Error::Impossible(why)) => return Ok(Err(why)),
        other => other?,
    };
    trial.is_optional = true;
    let lacking = needed.iter().find_map(|stat| stat.locate(&trial.outcome.metrics).err());
    Ok(lacking.map_or(Ok(trial), |why| Err(why.to_string())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_checks_the_ends_of_its_ranges_and_every_word() {
        let bingo = crate::Bingo::new();
        let grid = Grid::parse(&bingo, &["unique=lines,cards,none", "players=1..30000"]).unwrap();
        assert_eq!(grid.corners(), [0, 29_999, 30_000, 59_999, 60_000, 89_999]);
        assert_eq!(Survey::sampled(&Study::new(&bingo), grid, Vec::new()).unwrap().playable, 6);
    }
}
