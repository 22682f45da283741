//! The bot `fitted`: an ordinary strategy, whose keys are found by playing the rules.
//!
//! ```text
//! four times:
//!     play many random plans, each in one seat against `greedy`             plan.rs
//!     work out what each option of each choice adds to the wins             options.rs
//!     drop the options that are clearly worse than their choice's best
//! leave greedy's option only for one that is clearly better
//! keep the plan only if it beats `greedy` on fresh games
//! ```
//!
//! Every game says something about every card, so this needs far fewer games than moving one card at a time would. The
//! fit has random numbers of its own, and the same ones in every run. So it is one player for given rules, and a run's
//! intervals are about that player, whatever the seed.

mod options;
mod plan;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use oddsmith_core::{
    error::Result,
    sim::{Batch, Block, Dice, Lesson, Method, Purpose, Rules, SetId, StopFlag, Threads},
};
use options::{Options, Trial};
use plan::Plans;

use crate::{
    rules::ShedRules,
    scoresheet::Column,
    style::{Bot, Style},
};

const SEED: u64 = u64::from_le_bytes(*b"fitted  ");
const ROUNDS: u64 = 4;
const PLANS_IN_A_ROUND: u64 = 64;
const GAMES_OF_A_PLAN: u64 = 1500;
const GAMES_TO_CONFIRM: u64 = 40_000;
pub const GAMES: u64 = ROUNDS * PLANS_IN_A_ROUND * GAMES_OF_A_PLAN + GAMES_TO_CONFIRM;
/// A game that goes on for longer says nothing more about how to win it.
const MOST_TURNS: u32 = 2000;
/// In standard errors: what counts as clearly better.
const CLEARLY: f64 = 2.5;
const FITS_REMEMBERED: usize = 64;

#[derive(Debug)]
pub struct Fit {
    pub style: Style,
    pub lesson: Lesson,
}

/// The fit for these rules. The latest few are remembered, since a study builds the same rules again and again.
pub fn fit(rules: &ShedRules, threads: &Threads, stop: &StopFlag) -> Result<Arc<Fit>> {
    let rules = bare(rules);
    let identity = format!("{rules:?}");
    if let Some((_, fit)) = remembered().iter().find(|(known, _)| *known == identity) {
        return Ok(Arc::clone(fit));
    }
    let fit = Arc::new(learn(&rules, threads, stop)?);
    let mut fits = remembered();
    fits.truncate(FITS_REMEMBERED - 1);
    fits.push_front((identity, Arc::clone(&fit)));
    Ok(fit)
}

fn remembered() -> MutexGuard<'static, VecDeque<(String, Arc<Fit>)>> {
    static FITS: Mutex<VecDeque<(String, Arc<Fit>)>> = Mutex::new(VecDeque::new());
    FITS.lock().expect("nothing panics while the fits are held")
}

/// The rules of a single game among `greedy` bots, with nothing extra to measure.
fn bare(rules: &ShedRules) -> ShedRules {
    ShedRules {
        bots: vec![Bot { name: String::new(), style: Style::Strategy(rules.greedy.clone()) }; rules.players],
        teams: Vec::new(),
        match_end: None,
        max_turns: rules.max_turns.min(MOST_TURNS),
        detail: false,
        pace: None,
        card_groups: Vec::new(),
        idle_settings: Vec::new(),
        fit: Arc::default(),
        ..rules.clone()
    }
}

fn learn(rules: &ShedRules, threads: &Threads, stop: &StopFlag) -> Result<Fit> {
    let (plans, mut dice) = (Plans::new(rules), Dice::new(SEED, Purpose::Scenarios, 0));
    let mut options = Options::new(plans.choices());
    for round in 0..ROUNDS {
        let numbered = (round * PLANS_IN_A_ROUND..).zip(options.sample(PLANS_IN_A_ROUND as usize, &mut dice));
        let trials = threads.map(numbered.collect(), |(number, picks)| {
            let wins =
                share_of_wins(rules, plans.style(&picks), number * GAMES_OF_A_PLAN, GAMES_OF_A_PLAN, stop)?;
            Ok(Trial { picks, round: round as usize, wins })
        });
        options.learn_from(trials.into_iter().collect::<Result<_>>()?, std_err(rules, GAMES_OF_A_PLAN));
    }
    let picks = options.best();
    let wins = share_of_wins(rules, plans.style(&picks), GAMES - GAMES_TO_CONFIRM, GAMES_TO_CONFIRM, stop)?;
    let is_better = wins - 1.0 / rules.players as f64 > CLEARLY * std_err(rules, GAMES_TO_CONFIRM);
    Ok(match is_better {
        true => Fit { style: plans.style(&picks), lesson: plans.lesson(&picks) },
        false => Fit { style: Style::Strategy(rules.greedy.clone()), lesson: plans.no_lesson() },
    })
}

/// The share of the won games that one player of this style wins, among the `rules`' own bots.
fn share_of_wins(rules: &ShedRules, style: Style, first: u64, games: u64, stop: &StopFlag) -> Result<f64> {
    stop.check()?;
    let mut rules = rules.clone();
    rules.bots[0].style = style;
    let block = Block { seed: SEED, games: first..first + games, set: SetId::default(), replicate: 0 };
    let mut batch = Batch::new(vec![block], Column::count(&rules));
    rules.batch_worker(Method::default(), stop.clone())(&mut batch)?;
    let tally = batch.finish().tally;
    let winners = tally.replicates(Column::WinnerPlayer.index(&rules))[0];
    Ok(winners.count(1) as f64 / winners.total().max(1) as f64)
}

/// The standard error of a fair share of the wins, in this many games.
fn std_err(rules: &ShedRules, games: u64) -> f64 {
    let share = 1.0 / rules.players as f64;
    (share * (1.0 - share) / games as f64).sqrt()
}
