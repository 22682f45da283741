//! A scenario that is being explored, and how promising its rough figures are.

use std::cmp::Ordering;

use oddsmith_core::{sim::Outcome, stats::Rough};

use crate::{Aim, Target, scenario_run::ScenarioRun};

pub struct Trial {
    /// Its index in the grid of the keys to choose.
    pub index: usize,
    /// One for each case of `for-all`.
    pub runs: Vec<ScenarioRun>,
    /// For each target, a reading in each case of `for-all`.
    readings: Vec<Vec<Reading>>,
}

/// How well one case of `for-all` does on one target.
#[derive(Clone, Copy)]
struct Reading {
    /// The statistic itself, if it was observed.
    figure: Option<f64>,
    /// The distance from the goal, relative to the size of the goal. Less is better. It is negative if an inequality is
    /// met.
    miss: Rough,
}

/// How good a trial is. Trials are compared first by how far they miss the inequalities (`excess`), and then by `loss`.
#[derive(Clone, Copy)]
pub struct Merit {
    excess: f64,
    loss: f64,
}

/// By how many standard errors every figure is taken to be worse than its estimate, or better if the number is
/// negative. There is one number for the inequality targets, and one for the targets that rank scenarios.
#[derive(Clone, Copy)]
pub struct Caution {
    pub for_limits: f64,
    pub for_ranking: f64,
}

impl Merit {
    /// The better comes first.
    pub fn order(self, other: Self) -> Ordering {
        self.excess.total_cmp(&other.excess).then(self.loss.total_cmp(&other.loss))
    }
}

impl Trial {
    pub fn new(index: usize, mut runs: Vec<ScenarioRun>, targets: &[Target]) -> Self {
        for run in &mut runs {
            let stats = targets.iter().flat_map(|target| [target.stat.clone(), target.proxy().stat]);
            run.sketched = Some(stats.flat_map(|stat| run.outcome.metrics_behind(&stat)).collect());
        }
        Self { index, runs, readings: Vec::new() }
    }

    /// Reads its figures again, after more games.
    pub fn read(&mut self, targets: &[Target]) {
        let in_each_case = |target| self.runs.iter().map(|run| Reading::of(target, &run.outcome)).collect();
        self.readings = targets.iter().map(in_each_case).collect();
    }

    pub fn games_in_each_case(&self) -> u64 {
        self.runs[0].outcome.games()
    }

    pub fn merit(&self, targets: &[Target], caution: Caution) -> Merit {
        let (mut excess, mut ranked, mut tightest) = (0.0, None, f64::NEG_INFINITY);
        for (target, readings) in targets.iter().zip(&self.readings) {
            let errors = if target.ranks() { caution.for_ranking } else { caution.for_limits };
            let misses = readings.iter().map(|Reading { miss, .. }| miss.value + errors * miss.std_err);
            let worst = misses.fold(f64::NEG_INFINITY, f64::max);
            if target.ranks() {
                ranked = Some(ranked.map_or(worst, |other| worst.max(other)));
            } else {
                (excess, tightest) = (excess + worst.max(0.0), tightest.max(worst));
            }
        }
        // With nothing to rank by, the best scenario is the one with the widest margin on its tightest inequality.
        Merit { excess, loss: ranked.unwrap_or(tightest) }
    }

    /// For each target, its statistic in the case where it does worst.
    pub fn figures(&self) -> Vec<Option<f64>> {
        let worst = |readings: &Vec<Reading>| {
            readings.iter().max_by(|a, b| a.miss.value.total_cmp(&b.miss.value))?.figure
        };
        self.readings.iter().map(worst).collect()
    }

    /// Detects duplicates. All scenarios use the same random numbers, so two whose settings differ but whose games are
    /// identical have the same fingerprint.
    pub fn fingerprint(&self) -> Vec<u64> {
        self.readings
            .iter()
            .flatten()
            .flat_map(|Reading { miss, .. }| [miss.value, miss.std_err].map(f64::to_bits))
            .collect()
    }
}

impl Reading {
    const UNSEEN: Self = Self { figure: None, miss: Rough { value: f64::INFINITY, std_err: 0.0 } };

    fn of(target: &Target, outcome: &Outcome) -> Self {
        let Some(figure) = outcome.rough(&target.stat) else { return Self::UNSEEN };
        let miss = |target: &Target, Rough { value, std_err }| {
            let off = value - target.goal;
            let miss = target.worse_side().map_or(off.abs(), |side| side * off);
            Rough { value: miss / target.scale(), std_err: std_err / target.scale() }
        };
        let (plain, proxy) = (miss(target, figure), target.proxy());
        let miss = match (target.aim, outcome.rough(&proxy.stat).filter(|_| proxy != *target)) {
            // An inequality on a quantile is judged by a share. Far from the goal that share is stuck at 0 or 1, so the
            // quantile's own miss is added to steer the search.
            (Aim::Meet(_), Some(share)) => {
                let share = miss(&proxy, share);
                Rough {
                    value: share.value
                        + if share.value > 3.0 * share.std_err { plain.value.abs() } else { 0.0 },
                    ..share
                }
            }
            _ => plain,
        };
        Self { figure: Some(figure.value), miss }
    }
}
