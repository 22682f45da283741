//! Bingo's exact odds, for one scenario or across a grid.

use crate::{
    bingo::Odds,
    error::{Error, Result, impossible},
    sim::{Runner, settings::Layer},
    study::{Figures, Grid, Point, Scenario, Setup, Sink, Sweep},
};

/// How the error ends that says that there is no exact answer.
pub const SIMULATE_INSTEAD: &str = "Simulate it instead";
const ASSUMPTION: &str = "These odds are exact for cards dealt independently, so they ignore ⟦unique⟧.";
/// Scenarios worked out at once.
const BATCH: usize = 64;

pub fn figures(setup: &Setup, changes: &Layer) -> Result<Figures> {
    let settings = setup.settings(changes)?;
    let inexact = |why: &dyn std::fmt::Display| Error::Impossible(format!("{why}. {SIMULATE_INSTEAD}"));
    let Odds { description, distributions } =
        setup.pool.install(|| Odds::new(&settings))?.map_err(|why| inexact(&why))?;
    Figures::exact(description, vec![ASSUMPTION.into()], distributions, &setup.show)
        .map_err(|why| inexact(&why))
}

pub fn sweep(setup: &Setup, grid: Grid, runner: &Runner, mut sink: Option<Sink>) -> Result<Sweep> {
    let mut scenarios = Vec::new();
    for start in (0..grid.len()).step_by(BATCH) {
        let points = (start..grid.len()).take(BATCH).map(|index| grid.point(index)).collect();
        let work_out =
            |point: Point| (point.layer(setup.game()).and_then(|layer| figures(setup, &layer)), point);
        for (figures, point) in runner.map(points, work_out) {
            scenarios.push(match figures {
                Ok(Figures { summaries, distributions, .. }) => {
                    let distributions =
                        sink.as_mut().map(|sink| sink(&point, distributions)).transpose()?.flatten();
                    Scenario { point, summaries, distributions, ..Scenario::default() }
                }
                Err(Error::Impossible(why)) => Scenario::skip(point, why),
                Err(error) => return Err(error),
            });
        }
    }
    if let Some(why) = scenarios[0].skipped().filter(|_| scenarios.iter().all(|each| each.skipped.is_some()))
    {
        impossible!("no scenario has exact odds. With {}: {why}", scenarios[0].point);
    }
    Ok(Sweep { grid, assumptions: vec![ASSUMPTION.into()], scenarios, is_exact: true })
}
