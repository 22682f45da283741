//! The first part of a search with a budget: it shares games out between new scenarios and the most promising old ones.

use std::collections::BTreeSet;

use oddsmith_core::{error::Result, sim::Runner};

use super::{
    FEWEST_GAMES, Leader, SearchLog,
    breeder::Breeder,
    trial::{Caution, Trial},
};
use crate::{
    Scenario, Search, Setup,
    scenario_run::{Looks, ScenarioRun},
};

const GENERATIONS: u64 = 28;
/// New scenarios are tried up to this generation. Later generations only play more games of the leaders, to rank them.
const BREEDING_GENERATIONS: u64 = 23;
/// The number of the first generation. It has no parents to breed from, so it gets the games and scenarios of this many
/// generations.
const FIRST_GENERATION: u64 = 4;
/// The most scenarios that are tried, besides impossible ones. A larger budget gives each a longer first look.
const MOST_TRIED: u64 = 3000;
/// By the end, one scenario may have had at most the exploring budget divided by this number.
const LARGEST_SHARE: u64 = 32;
const PARENTS: usize = 16;
/// How many trials have their games doubled at a time.
const DOUBLED_AT_ONCE: usize = 12;
/// How many of the best trials are kept from one generation to the next.
const SURVIVORS: usize = 250;
/// For each new scenario that a generation should try, it makes at most this many proposals to find one that can be played.
const MOST_PROPOSALS: u64 = 20;
const SKIPPED_LISTED: usize = 3;

/// The optimistic ranking that decides which trials get more games: any that could be the best.
const OPTIMISTIC: Caution = Caution { for_limits: -1.5, for_ranking: -1.5 };
const FOR_PARENTS: Caution = Caution { for_limits: -0.5, for_ranking: 0.5 };
/// One finalist is chosen with each of these safety margins on the inequality targets, in standard errors. The first
/// finalist may well miss such a target, and the last is nearly sure to meet them all.
const FOR_FINALISTS: [f64; MOST_FINALISTS] = [0.5, 1.5, 1.5, 3.0, 3.0, 5.0];
pub const MOST_FINALISTS: usize = 6;

pub struct Explorer<'a> {
    search: &'a Search,
    setup: &'a Setup<'a>,
    budget: u64,
    looks: Looks,
    /// How many games a new scenario gets in its first look, in each case of `for-all`.
    first_look: u64,
    breeder: Breeder<'a>,
    trials: Vec<Trial>,
    fingerprints: BTreeSet<Vec<u64>>,
    log: SearchLog,
    skipped: Vec<Scenario>,
}

impl<'a> Explorer<'a> {
    pub fn new(search: &'a Search, setup: &'a Setup<'a>, budget: u64) -> Self {
        let (plan, grid) = (&search.checked.first.plan, &search.tuning.grid);
        let scenarios = MOST_TRIED.min(grid.len() as u64 * 8) * search.tuning.cases.len() as u64;
        let block = plan.games_in(1);
        let blocks = (budget / 2 / scenarios / block).max(FEWEST_GAMES.div_ceil(block)).min(plan.blocks());
        Self {
            search,
            setup,
            budget,
            looks: Looks::DoublingFrom(blocks),
            first_look: plan.games_in(blocks),
            breeder: Breeder::new(grid, setup.seed),
            trials: Vec::new(),
            fingerprints: BTreeSet::new(),
            log: SearchLog::default(),
            skipped: Vec::new(),
        }
    }

    pub fn explore(&mut self, runner: &mut Runner) -> Result<()> {
        let cases = self.search.tuning.cases.len() as u64;
        let to_try = MOST_TRIED.min(self.budget / 2 / (self.first_look * cases));
        for generation in FIRST_GENERATION..=GENERATIONS {
            let tried_by_now = (to_try * generation.min(BREEDING_GENERATIONS)).div_ceil(BREEDING_GENERATIONS);
            self.try_new(tried_by_now.saturating_sub(self.log.tried), runner)?;
            // Early leaders are soon overtaken, so they are not worth many games.
            let most_each = self.budget / LARGEST_SHARE / cases * generation.pow(2) / GENERATIONS.pow(2);
            self.double(self.budget / GENERATIONS * generation, most_each.max(4 * self.first_look), runner)?;
            if runner.was_cut_short() {
                break;
            }
            self.sort(OPTIMISTIC);
            self.forget_the_hopeless();
            self.note_leader();
        }
        Ok(())
    }

    /// The indices of the finalists, how the search went, and the first few scenarios that were impossible.
    pub fn finish(mut self) -> (Vec<usize>, SearchLog, Vec<Scenario>) {
        let mut finalists = Vec::new();
        for for_limits in FOR_FINALISTS {
            self.sort(Caution { for_limits, for_ranking: 1.0 });
            let next = self.trials.iter().map(|trial| trial.index).find(|index| !finalists.contains(index));
            finalists.extend(next);
        }
        (finalists, self.log, self.skipped)
    }

    /// Gives up to `count` new scenarios their first look.
    fn try_new(&mut self, count: u64, runner: &mut Runner) -> Result<()> {
        let (search, setup) = (self.search, self.setup);
        self.sort(FOR_PARENTS);
        let parents = Vec::from_iter(self.trials.iter().take(PARENTS).map(|trial| trial.index));
        let affordable =
            (self.budget - self.log.games) / (self.first_look * search.tuning.cases.len() as u64);
        let (count, mut new) = (count.min(affordable) as usize, Vec::new());
        for _ in 0..MOST_PROPOSALS {
            let indices = Vec::from_iter((new.len()..count).map_while(|_| self.breeder.propose(&parents)));
            if indices.is_empty() || runner.stops_here() {
                break;
            }
            for (index, runs) in runner.map(indices, |index| (index, search.runs_at(setup, index))) {
                match runs? {
                    Ok(runs) => new.push(Trial::new(index, runs, &search.tuning.targets)),
                    Err(why) => self.skip(index, why.to_string()),
                }
            }
        }
        self.log.tried += new.len() as u64;
        for trial in self.play(new, runner)? {
            if self.fingerprints.insert(trial.fingerprint()) {
                self.trials.push(trial);
            }
        }
        Ok(())
    }

    /// Doubles the games of the most promising trials, again and again, until the search has played `games` in all. No
    /// trial gets more than `most_each` games in one case of `for-all`.
    fn double(&mut self, games: u64, most_each: u64, runner: &mut Runner) -> Result<()> {
        while !runner.was_cut_short() {
            self.sort(OPTIMISTIC);
            let (looks, mut left, mut room) =
                (self.looks, games.saturating_sub(self.log.games), DOUBLED_AT_ONCE);
            let is_chosen = |trial: &mut Trial| {
                let can_grow = trial.runs[0].can_go_on() && trial.runs[0].games_after(looks) <= most_each;
                if room == 0 || !can_grow {
                    return false;
                }
                // If too few games are left for this trial, every less promising trial must also wait for the next
                // generation.
                let rest = left.checked_sub(next_games(trial, looks));
                (left, room) = rest.map_or((0, 0), |rest| (rest, room - 1));
                rest.is_some()
            };
            let chosen: Vec<Trial> = self.trials.extract_if(.., is_chosen).collect();
            if chosen.is_empty() {
                break;
            }
            let played = self.play(chosen, runner)?;
            self.trials.extend(played);
        }
        Ok(())
    }

    /// Plays the next look of each trial, and returns those that could be played.
    fn play(&mut self, mut trials: Vec<Trial>, runner: &mut Runner) -> Result<Vec<Trial>> {
        self.log.games += trials.iter().map(|trial| next_games(trial, self.looks)).sum::<u64>();
        ScenarioRun::advance(runner, self.looks, trials.iter_mut().flat_map(|trial| &mut trial.runs))?;
        for trial in trials.extract_if(.., |trial| trial.runs.iter().any(|run| run.is_short)) {
            trial
                .runs
                .into_iter()
                .find_map(|run| run.refusal)
                .into_iter()
                .for_each(|why| self.skip(trial.index, why));
        }
        let targets = &self.search.tuning.targets;
        runner.map(trials.iter_mut().collect(), |trial| trial.read(targets));
        Ok(trials)
    }

    fn sort(&mut self, caution: Caution) {
        let targets = &self.search.tuning.targets;
        let mut judged =
            Vec::from_iter(self.trials.drain(..).map(|trial| (trial.merit(targets, caution), trial)));
        judged.sort_by(|(a, one), (b, other)| a.order(*b).then(one.index.cmp(&other.index)));
        self.trials.extend(judged.into_iter().map(|(_, trial)| trial));
    }

    /// Keeps the best trials, which must have been sorted to the front. It also keeps any trial that has had many
    /// games, because only those can become finalists that meet the targets by a safe margin.
    fn forget_the_hopeless(&mut self) {
        let (mut place, many) = (0, 8 * self.first_look);
        self.trials.retain(|trial| {
            place += 1;
            place <= SURVIVORS || trial.games_in_each_case() >= many
        });
    }

    fn note_leader(&mut self) {
        self.sort(Caution { for_limits: 1.0, for_ranking: 1.0 });
        let leader = |trial: &Trial| Leader {
            after_games: self.log.games,
            point: self.search.tuning.grid.point(trial.index),
            figures: trial.figures(),
        };
        let leader = self.trials.first().map(leader);
        self.log.leaders.extend(leader);
    }

    fn skip(&mut self, index: usize, why: String) {
        self.log.impossible += 1;
        if self.skipped.len() < SKIPPED_LISTED {
            self.skipped.push(Scenario::skip(self.search.tuning.grid.point(index), why));
        }
    }
}

/// How many games the next look of a trial takes, in all its cases.
fn next_games(trial: &Trial, looks: Looks) -> u64 {
    trial.runs.iter().map(|run| run.games_after(looks) - run.outcome.games()).sum()
}
