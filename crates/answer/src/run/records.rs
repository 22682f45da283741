//! How large `games.csv` would grow, found out before the run begins.

use oddsmith_core::{
    error::{Result, refuse},
    sim::{Batch, Method, StopFlag},
    text::grouped,
};
use oddsmith_study::ScenarioRun;

const MAX_GIGABYTES: f64 = 20.0;
/// A run of at most this many games is always within the size limit, even if each is a match of a thousand games.
const ALWAYS_FIT: u64 = 100_000;

/// Refuses a run whose `games.csv` would be too large, or would have no figures. The size is extrapolated from playing
/// the last two blocks, whose game numbers have the most digits.
pub fn check_size(scenario: &ScenarioRun, games: u64, method: Method, stop: &StopFlag) -> Result<()> {
    if !scenario.logging.header().contains(',')
        && scenario.outcome.metrics.iter().any(|metric| metric.unit.is_some())
    {
        refuse!(
            "games.csv cannot hold amounts of money, so it would have no figures for this game; drop ⟦records⟧"
        );
    }
    if games <= ALWAYS_FIT {
        return Ok(());
    }
    let blocks = [2, 1].map(|back| scenario.plan.block(scenario.plan.blocks() - back));
    let mut batch = Batch::with_logging(blocks.into(), &scenario.logging);
    scenario.rules.batch_worker(method, stop.clone())(&mut batch)?;
    let sample = batch.finish();
    let gigabytes = sample.rows.len() as f64 / sample.tally.games() as f64 * games as f64 / 1e9;
    if gigabytes > MAX_GIGABYTES {
        let fitting = (games as f64 * MAX_GIGABYTES / gigabytes) as u64;
        let unit = 10_u64.pow(fitting.max(10).ilog10() - 1);
        refuse!(
            "games.csv would take about {} GB, and the limit is {MAX_GIGABYTES}; give ⟦games⟧ of at most {}, or drop ⟦records⟧",
            grouped(gigabytes.ceil() as u64),
            fitting / unit * unit
        );
    }
    Ok(())
}
