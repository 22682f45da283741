//! Exact odds are for independent cards. If the settings ask for cards that never repeat, `odds` changes that setting,
//! says so, and simulates the cards as they were set.

use oddsmith_bingo::{OddsQuestion, PayTable, Unique};
use oddsmith_core::{
    error::Result,
    section::figure::{Style, claim},
    sim::{
        Figures, Method, Mode, Monitor, Runner, StopFlag, Summary,
        settings::{Choice, Layer},
    },
    stats::Confidence,
    text::counted,
};
use oddsmith_output::Premise;
use oddsmith_study::{Grid, ScenarioRun, Setup, simulate};

use crate::run::checked::CheckedRun;

/// About how many cards are dealt in all. Dealing is most of the work.
const CARDS_DEALT: u64 = 500_000;
const GAMES_PER_SET: u64 = 1024;
/// A simulated figure is quoted only if the exact one lies outside its interval at this level.
const BEYOND_CHANCE: f64 = 0.999;

pub const PREMISE: Premise = Premise {
    opens_a_sentence: "With independent cards (⟦unique⟧ none)",
    ends_a_caption: "with independent cards",
};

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

/// What the answer must say of the change, unless it is only about a pay table.
pub fn premise(run: &CheckedRun) -> Option<Premise> {
    run.unique_as_set?;
    let has_pay_table =
        run.setup.base.values(run.setup.game()).iter().any(|(key, _)| key.starts_with("awards."));
    (!has_pay_table || super::odds::asks_about_the_race(&run.setup)).then_some(PREMISE)
}

/// A sentence for each exact figure that the answer leads with, followed by one for the cards as they were set if they
/// give another figure.
pub fn sentences(setup: &Setup, unique: Unique, cards: usize, exact: &Figures) -> Result<Vec<String>> {
    let leading = &exact.summaries[..setup.show.len().max(1)];
    // A pay table's metrics are about a single card.
    let is_about_the_race = |row: &Summary| !PayTable::has_metric(&row.metric.name);
    if !leading.iter().any(is_about_the_race) {
        return Ok(Vec::new());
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
    let words = |row: &Summary| claim(&row.stat, &row.metric, row.estimate, Style::of);
    let repeated = if unique == Unique::Lines { "line" } else { "card" };
    let mut sentences = Vec::new();
    for exact in leading {
        sentences.push(format!("{}, {}.", PREMISE.opens_a_sentence, words(exact)));
        if is_about_the_race(exact)
            && let Some(simulated) = if_different(exact)
        {
            sentences.push(format!(
                "With the cards that your settings deal, on which no {repeated} repeats (⟦unique⟧ {}), {}, going by {}.",
                unique.name(),
                words(&simulated),
                counted(setup.games, "simulated game")
            ));
        }
    }
    Ok(sentences)
}

/// Shows no progress, but can be cancelled.
struct Unwatched(StopFlag);

impl Monitor for Unwatched {
    fn stop_flag(&self) -> StopFlag {
        self.0.clone()
    }
}
