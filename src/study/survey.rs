//! A grid whose every scenario has been checked, so that a typing mistake shows before the first game.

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
    /// How many scenarios can be played.
    pub playable: usize,
    /// The first of them.
    pub first: Trial,
    /// A scenario that lacks the metric of one of these is impossible.
    needed: Vec<Stat>,
}

/// A scenario, or why it is skipped.
pub type Playable<T> = std::result::Result<T, String>;

impl Survey {
    pub fn new(study: &Study, grid: Grid, mut needed: Vec<Stat>) -> Result<Self> {
        needed.extend(study.precision.iter().map(|precision| precision.stat.clone()));
        let check = |index| trial(study, &grid.point(index), &needed).map(|trial| trial.map(drop));
        let checked: Vec<Result<Playable<()>>> = (0..grid.len()).into_par_iter().map(check).collect();
        let checked = checked.into_iter().collect::<Result<Vec<_>>>()?;
        let first = grid.point(checked.iter().position(Playable::is_ok).unwrap_or(0));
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
        Ok(Self { playable: checked.iter().flatten().count(), grid, first, needed })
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
