//! The search for a good scenario of a grid that is too large to play, within a budget of games.
//!
//! The search *explores* with most of the games, in generations. Each generation tries new scenarios, bred from the
//! best so far, on a few games each. It then repeatedly doubles the games of any scenario that could be the best, to
//! expose those that were only lucky. Exploring uses rough estimates, and gives no verdicts or confidence intervals.
//!
//! The search then *confirms* a few finalists on fresh games. Those games had no part in choosing the finalists, so
//! their confidence intervals are valid. Every step depends only on the seed and on the games before it, so a saved run
//! replays exactly.

mod breeder;
mod explorer;
mod trial;

use std::sync::Arc;

use explorer::Explorer;
use oddsmith_core::{
    error::{Error, ErrorKind, Result},
    sim::{Dice, Purpose, Runner, settings::Layer},
    text::grouped,
};

use super::{ActiveCandidate, Search, Verdict, candidate};
use crate::{
    Point, Setup,
    scenario_run::{Looks, ScenarioRun},
};

/// The percentage of the budget that is kept for the confirmation.
const CONFIRMATION_PERCENT: u64 = 25;
/// The smallest budget must pay for this many first looks.
const FEWEST_LOOKS: u64 = 40;
/// A first look at fewer games than this would say nothing.
const FEWEST_GAMES: u64 = 128;

/// How a search with a budget went.
#[derive(Clone, Debug, Default)]
pub struct SearchLog {
    /// The index of the scenario that is the answer, if there is one.
    pub answer: Option<usize>,
    /// How many scenarios were played while exploring, and how many more were found to be impossible.
    pub tried: u64,
    pub impossible: u64,
    /// The games that were played while exploring.
    pub games: u64,
    /// The games in which a bot learned: once to explore with, and once for each finalist.
    pub games_to_learn: u64,
    /// The leader after each generation.
    pub leaders: Vec<Leader>,
}

/// The most promising scenario at one moment of a search. Its figures are rough, and look better than they are, because
/// it was picked for them.
#[derive(Clone, Debug)]
pub struct Leader {
    /// The games that the search had played by then.
    pub after_games: u64,
    pub point: Point,
    /// The statistic of each target, in the case of `for-all` where it is worst.
    pub figures: Vec<Option<f64>>,
}

/// Refuses a budget that is too small to search with.
pub fn check(budget: u64, any: &ScenarioRun, cases: usize) -> Result<()> {
    let least = |block_games: u64| FEWEST_LOOKS * block_games.max(FEWEST_GAMES) * cases as u64;
    let least_to_learn = 2 * games_to_learn(any, cases);
    if budget < least_to_learn {
        let why = format!(
            "⟦budget⟧ is too small for a bot that learns, since the games in which it learns count too; give at least {}, or choose other ⟦bots⟧",
            grouped(least_to_learn)
        );
        return Err(Error::input(why).about("budget"));
    }
    if budget < least(any.plan.games_in(1)) {
        // A short run has small blocks, which grow with the budget. With several cases, the games that the first looks
        // need grow faster than the budget does, until the blocks are full.
        let enough = least(if cases > 1 { any.plan.full_block_games() } else { any.plan.games_in(1) });
        let why = format!("⟦budget⟧ is too small to search with; give at least {}", grouped(enough));
        return Err(Error::input(why).about("budget"));
    }
    Ok(())
}

/// The most games that a bot needs to learn from: once to explore with, and once for each case of each finalist.
fn games_to_learn(any: &ScenarioRun, cases: usize) -> u64 {
    any.rules.games_to_learn() * (1 + explorer::MOST_FINALISTS * cases) as u64
}

impl Search {
    pub(super) fn spend(&mut self, budget: u64, setup: &Setup, runner: &mut Runner) -> Result<()> {
        runner.monitor.expect(budget);
        let (teacher, cases) = (Arc::clone(&self.checked.first.rules), self.tuning.cases.len());
        let mut exploring = setup.clone();
        match teacher.learn(&setup.threads, &setup.stop) {
            Ok(Some(lesson)) => {
                exploring.base.overlay(&Layer::from_toml(setup.game(), &lesson.settings, None)?)
            }
            Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
            Ok(None) | Err(_) => {}
        }
        let to_play = budget - games_to_learn(&self.checked.first, cases);
        let mut explorer = Explorer::new(self, &exploring, to_play - to_play / 100 * CONFIRMATION_PERCENT);
        explorer.explore(runner)?;
        let (finalists, mut log, skipped) = explorer.finish();
        log.games_to_learn = teacher.games_to_learn();
        for &index in &finalists {
            log.games_to_learn += self
                .runs_at(setup, index)?
                .iter()
                .flatten()
                .map(|run| run.rules.games_to_learn())
                .sum::<u64>();
        }
        let left = budget.saturating_sub(log.games + log.games_to_learn);
        (self.tuning.log, self.tuning.skipped) = (Some(log), skipped);
        if runner.was_cut_short() || finalists.is_empty() || left < (finalists.len() * cases) as u64 {
            Ok(())
        } else {
            self.confirm(&finalists, left, setup, runner)
        }
    }

    /// Shares `games` evenly among the finalists, and makes the best that meets the targets the answer.
    fn confirm(&mut self, finalists: &[usize], games: u64, setup: &Setup, runner: &mut Runner) -> Result<()> {
        let (targets, runs) = (self.tuning.targets.clone(), finalists.len() * self.tuning.cases.len());
        let setup =
            Setup { games: setup.games.min(games / runs as u64), may_stop_early: false, ..setup.clone() };
        self.tuning.claims = runs * targets.len();
        let mut in_play = Vec::new();
        for &index in finalists {
            in_play.extend(self.enter(&setup, index)?);
        }
        let fresh_seed = Dice::new(setup.seed, Purpose::Confirmation, 0).word();
        in_play.iter_mut().flat_map(|active| &mut active.runs).for_each(|run| run.start_afresh(fresh_seed));
        ActiveCandidate::look(runner, Looks::Once, in_play.iter_mut().collect(), &targets)?;
        let candidates = Vec::from_iter(in_play.iter().map(|active| &active.candidate));
        let answer = match self.tuning.ranks() {
            _ if runner.was_cut_short() => None,
            true => candidate::leader(&candidates),
            // With nothing to rank by, the first finalist had the widest margin.
            false => candidates.iter().position(|candidate| candidate.meets_the_limits),
        };
        self.tuning
            .log
            .iter_mut()
            .for_each(|log| log.answer = answer.map(|place| candidates[place].point.index));
        let to_beat = answer.map_or(f64::INFINITY, |place| candidates[place].loss);
        for (place, mut active) in in_play.into_iter().enumerate() {
            match Some(place) == answer {
                true => active.candidate.mark_as_answer(&targets),
                // This finalist would have been the answer, had it been confirmed to meet the targets.
                false if active.candidate.loss < to_beat => {
                    active.candidate.set_rank_verdict(&targets, |_| Verdict::Undecided)
                }
                false => active.candidate.set_rank_verdict(&targets, |_| Verdict::Trails),
            }
            self.retire(active);
        }
        Ok(())
    }
}
