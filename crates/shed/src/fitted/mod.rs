//! The bot `fitted`: an ordinary strategy, whose keys are found by playing the rules.
//!
//! ```text
//! begin with the best of a few simple plans                                  plan.rs
//! four times:
//!     play many plans that are near it, each in one seat against `greedy`
//!     work out what each place in the order adds to the wins, for each card  places.rs
//!     move each card that is better off in another place
//! change each habit, and keep the change if it is clearly better
//! keep the plan only if it beats `greedy` on fresh games
//! ```
//!
//! Every game says something about every card, so this needs far fewer games than moving one card at a time would. The
//! fit has random numbers of its own, and the same ones in every run. So it is one player for given rules, and a run's
//! intervals are about that player, whatever the seed.

mod places;
mod plan;

use std::{
    collections::VecDeque,
    f64::consts::SQRT_2,
    ops::Range,
    sync::{Arc, Mutex, MutexGuard},
};

use oddsmith_core::{
    error::Result,
    sim::{Batch, Block, Dice, Lesson, Method, Purpose, Rules, SetId, StopFlag, Threads, settings::Choice},
};
use places::{Evidence, Trial};
use plan::{Habit, Plan, Plans};

use crate::{
    rules::ShedRules,
    scoresheet::Column,
    style::{Bot, Style},
};

const SEED: u64 = u64::from_le_bytes(*b"fitted  ");
const ROUNDS: u64 = 4;
const PLANS_IN_A_ROUND: usize = 48;
const GAMES_OF_A_TRIAL: u64 = 2000;
/// For each of a few plans that are compared as wholes.
const GAMES_OF_A_DUEL: u64 = 20_000;
const GAMES_TO_CONFIRM: u64 = 40_000;
pub const GAMES: u64 = ROUNDS * PLANS_IN_A_ROUND as u64 * GAMES_OF_A_TRIAL
    + (plan::SIMPLE_PLANS + 1 + Habit::ALL.len()) as u64 * GAMES_OF_A_DUEL
    + GAMES_TO_CONFIRM;
/// A game that goes on for longer says nothing more about how to win it.
const MOST_TURNS: u32 = 2000;
/// In standard errors: what counts as clearly better.
const CLEARLY: f64 = 2.0;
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
    let plans = Plans::new(rules);
    let mut table = Table { rules, plans: &plans, threads, stop, next_game: 0 };

    let simple = plans.simple();
    let wins = table.wins_of(&simple, GAMES_OF_A_DUEL)?;
    let winner = (0..simple.len()).max_by(|&a, &b| wins[a].total_cmp(&wins[b])).expect("there are several");
    let mut best = simple[winner].clone();

    let mut dice = Dice::new(SEED, Purpose::Scenarios, 0);
    let mut evidence = Evidence::new(best.places.len(), std_err(rules, GAMES_OF_A_TRIAL));
    for _ in 0..ROUNDS {
        let near = places::near(&best.places, PLANS_IN_A_ROUND, &mut dice);
        let tried = Vec::from_iter(near.into_iter().map(|places| Plan { places, ..best.clone() }));
        let wins = table.wins_of(&tried, GAMES_OF_A_TRIAL)?;
        evidence
            .add_round(tried.into_iter().zip(wins).map(|(plan, wins)| Trial { places: plan.places, wins }));
        best.places = evidence.improve(&best.places);
    }

    // What a habit is worth depends much on the order, so habits are judged only now.
    let changed = Habit::ALL.iter().map(|&habit| best.with_changed(habit));
    let wins = table.wins_of(&Vec::from_iter(changed.chain([best.clone()])), GAMES_OF_A_DUEL)?;
    let to_beat = wins[Habit::ALL.len()] + CLEARLY * SQRT_2 * std_err(rules, GAMES_OF_A_DUEL);
    for (&habit, _) in Habit::ALL.iter().zip(&wins).filter(|&(_, &wins)| wins > to_beat) {
        best = best.with_changed(habit);
    }

    let wins = table.wins_of(&[best.clone()], GAMES_TO_CONFIRM)?[0];
    let is_better = wins - 1.0 / rules.players as f64 > CLEARLY * std_err(rules, GAMES_TO_CONFIRM);
    Ok(match is_better {
        true => Fit { style: plans.style(&best), lesson: plans.lesson(&best) },
        false => Fit { style: Style::Strategy(rules.greedy.clone()), lesson: plans.no_lesson() },
    })
}

/// Where plans are tried: in one seat, among the `rules`' own bots.
struct Table<'a> {
    rules: &'a ShedRules,
    plans: &'a Plans<'a>,
    threads: &'a Threads,
    stop: &'a StopFlag,
    next_game: u64,
}

impl Table<'_> {
    /// Each plan's share of the won games. All the plans get the same deals, which no earlier plan has had.
    fn wins_of(&mut self, plans: &[Plan], games: u64) -> Result<Vec<f64>> {
        let games = self.next_game..self.next_game + games;
        self.next_game = games.end;
        let (rules, stop) = (self.rules, self.stop);
        let styles = Vec::from_iter(plans.iter().map(|plan| self.plans.style(plan)));
        self.threads
            .map(styles, |style| share_of_wins(rules, style, games.clone(), stop))
            .into_iter()
            .collect()
    }
}

fn share_of_wins(rules: &ShedRules, style: Style, games: Range<u64>, stop: &StopFlag) -> Result<f64> {
    stop.check()?;
    let mut rules = rules.clone();
    rules.bots[0].style = style;
    let block = Block { seed: SEED, games, set: SetId::default(), replicate: 0 };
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
