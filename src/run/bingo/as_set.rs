//! Exact odds are for independent cards. If the settings ask for cards that never repeat, `odds` changes that setting,
//! says so, and simulates the cards as they were set.

use crate::{
    bingo::{OddsQuestion, PayTable, Unique},
    error::Result,
    sim::{
        Method, Mode, Monitor, Runner, StopFlag, Summary,
        settings::{Choice, Layer},
    },
    stats::Confidence,
    study::{Figures, Grid, ScenarioRun, Setup, simulate},
};

/// About how many cards are dealt in all. Dealing is most of the work.
const CARDS_DEALT: u64 = 500_000;
const GAMES_PER_SET: u64 = 1024;
/// A simulated figure is quoted only if the exact one lies outside its interval at this level.
const BEYOND_CHANCE: f64 = 0.999;

/// What the cards as they were set give.
pub struct AsSet {
    pub unique: Unique,
    pub games: u64,
    /// The exact figures that the answer leads with, each with the simulated figure if that differs.
    pub figures: Vec<(Summary, Option<Summary>)>,
}

/// Sets `unique` to `none` if any scenario has cards that depend on each other. Returns the value that it had.
pub fn make_cards_independent(setup: &mut Setup, grid: &Grid) -> Result<Option<Unique>> {
    let unique_at = |index| {
        let settings = setup.settings(&grid.point(index).layer(setup.game()).ok()?).ok()?;
        OddsQuestion::new(&settings).ok()?.ok()?.dependence()
    };
    let as_set = grid.corners().take(1000).find_map(unique_at);
    if as_set.is_some() {
        setup.base.set(setup.resolver.game, "unique", Unique::None.name())?;
    }
    Ok(as_set)
}

/// `None` if the answer leads with no figure that depends on `unique`.
pub fn simulate_as_set(
    setup: &Setup,
    unique: Unique,
    cards: usize,
    exact: &Figures,
) -> Result<Option<AsSet>> {
    let leading =
        if setup.show.is_empty() { &exact.summaries[..1] } else { &exact.summaries[..setup.show.len()] };
    // A pay table's metrics are about a single card.
    let leading = Vec::from_iter(leading.iter().filter(|row| !PayTable::has_metric(&row.metric.name)));
    if leading.is_empty() {
        return Ok(None);
    }
    let sets = (CARDS_DEALT / cards as u64).clamp(4, 256);
    let mut changes = Layer::default();
    changes.set(setup.game(), "unique", unique.name())?;
    changes.set(setup.game(), "sets", &sets.to_string())?;
    let setup =
        Setup { games: sets * GAMES_PER_SET, seed: 0, confidence: Confidence::of(0.95), ..setup.clone() };
    let monitor = Unwatched(setup.stop.clone());
    let mut runner = Runner::new(&setup.threads, Mode::Play(Method::default()), None, &monitor);
    let played =
        ScenarioRun::new(&setup, 0, &changes).and_then(|run| simulate::run(&setup, run, &mut runner));
    setup.stop.check()?;
    let outcome = match played {
        Ok(figures) => figures.outcome,
        // No such set of cards can be dealt, so there is nothing to compare with.
        Err(error) if error.is_impossible() => None,
        Err(error) => return Err(error),
    };
    let if_different = |exact: &Summary| {
        let outcome = outcome.as_deref()?;
        let mut strict = outcome.clone();
        strict.confidence = Confidence::of(BEYOND_CHANCE);
        let interval = strict.summary_of(&exact.stat)?.estimate?.interval?;
        if interval.contains(exact.estimate?.value) { None } else { outcome.summary_of(&exact.stat) }
    };
    let figures = leading.into_iter().map(|exact| (exact.clone(), if_different(exact))).collect();
    Ok(Some(AsSet { unique, games: setup.games, figures }))
}

/// Shows no progress, but can be cancelled.
struct Unwatched(StopFlag);

impl Monitor for Unwatched {
    fn stop_flag(&self) -> StopFlag {
        self.0.clone()
    }
}
