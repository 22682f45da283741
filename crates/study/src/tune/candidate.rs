//! How one scenario does on all the targets of a search, and how it compares with the other scenarios.

use oddsmith_core::{
    section::Listing,
    sim::Summary,
    stats::{Estimate, Interval},
};

use super::{Aim, Check, Target, Verdict};
use crate::Point;

/// A scenario that a search played.
#[derive(Clone, Debug)]
pub struct Candidate {
    #[doc(hidden)]
    pub point: Point,
    /// The games played, in all the cases of `for-all` together.
    #[doc(hidden)]
    pub games: u64,
    /// One check for each target.
    #[doc(hidden)]
    pub checks: Vec<Check>,
    #[doc(hidden)]
    pub caveats: Vec<Summary>,
    /// One for each case of `for-all`, if the game has listings.
    #[doc(hidden)]
    pub listings: Vec<Listing>,
    /// The largest miss among the targets that rank scenarios. Less is better. `loss_bounds` is its confidence interval.
    pub(super) loss: f64,
    pub(super) loss_bounds: Interval,
    /// Whether it is confirmed to meet every inequality.
    #[doc(hidden)]
    pub meets_the_limits: bool,
}

impl Candidate {
    /// The value that a varied key has here.
    pub fn value(&self, key: &str) -> Option<&str> {
        self.point.value(key)
    }

    /// The statistic of the target at this index; `None` if it was never observed.
    pub fn estimate(&self, target: usize) -> Option<Estimate> {
        self.checks.get(target)?.estimate
    }
}

#[doc(hidden)]
impl Candidate {
    pub(super) fn unseen(point: Point, targets: &[Target]) -> Self {
        let Check { miss: loss, miss_bounds: loss_bounds, .. } = Check::UNSEEN;
        let checks = vec![Check::UNSEEN; targets.len()];
        Self {
            point,
            games: 0,
            checks,
            caveats: Vec::new(),
            listings: Vec::new(),
            loss,
            loss_bounds,
            meets_the_limits: false,
        }
    }

    pub(super) fn set_checks(&mut self, checks: Vec<Check>, targets: &[Target]) {
        let (ranking, limits): (Vec<_>, Vec<_>) =
            targets.iter().zip(&checks).partition(|(target, _)| target.ranks());
        let largest = |part: fn(&Check) -> f64| {
            ranking.iter().map(|(target, check)| part(check) / target.scale()).reduce(f64::max).unwrap_or(0.0)
        };
        self.loss = largest(|check| check.miss);
        self.loss_bounds = Interval {
            low: largest(|check| check.miss_bounds.low),
            high: largest(|check| check.miss_bounds.high),
        };
        self.meets_the_limits = limits.iter().all(|(_, check)| check.verdict == Verdict::Meets);
        self.checks = checks;
    }

    /// The worst of its verdicts.
    pub fn verdict(&self) -> Verdict {
        self.checks.iter().map(|check| check.verdict).min().unwrap_or(Verdict::Meets)
    }

    /// Gives a verdict to each target that ranks scenarios.
    pub(super) fn set_rank_verdict(&mut self, targets: &[Target], verdict: impl Fn(Aim) -> Verdict) {
        let ranking = targets.iter().zip(&mut self.checks).filter(|(target, _)| target.ranks());
        ranking.for_each(|(target, check)| check.verdict = verdict(target.aim));
    }

    pub(super) fn mark_as_answer(&mut self, targets: &[Target]) {
        self.set_rank_verdict(targets, |aim| if aim == Aim::Near { Verdict::Nearest } else { Verdict::Best });
    }

    pub(super) fn mark_as_beaten(&mut self, targets: &[Target]) {
        self.set_rank_verdict(targets, |aim| if aim == Aim::Near { Verdict::Fails } else { Verdict::Trails });
    }

    /// Compares this candidate with the answer. If the intervals settle it, the candidate is marked as tied or beaten.
    /// Also estimates how many games would settle it, given that the candidate has had `games` in each case of
    /// `for-all`.
    pub(super) fn weigh_against(&mut self, answer: &Self, targets: &[Target], games: u64) {
        if self.loss_bounds.low >= answer.loss_bounds.high {
            match self.loss == answer.loss {
                true => self.set_rank_verdict(targets, |_| Verdict::Ties),
                false => self.mark_as_beaten(targets),
            }
        }
        let shortfall =
            (self.loss_bounds.half_width() + answer.loss_bounds.half_width()) / (self.loss - answer.loss);
        let games = Some(Check::games_to_narrow(games, shortfall)).filter(|games| games.is_finite());
        let ranking = targets.iter().zip(&mut self.checks).filter(|(target, _)| target.ranks());
        ranking.for_each(|(_, check)| check.games_to_settle = games);
    }
}

/// The index of the best candidate that meets every inequality. If several are equally good, it is the middle one.
pub fn leader(candidates: &[&Candidate]) -> Option<usize> {
    let qualified = (0..candidates.len()).filter(|&place| candidates[place].meets_the_limits);
    let least = qualified
        .clone()
        .map(|place| candidates[place].loss)
        .reduce(f64::min)
        .filter(|loss| loss.is_finite())?;
    let tied: Vec<usize> = qualified.filter(|&place| candidates[place].loss == least).collect();
    Some(tied[(tied.len() - 1) / 2])
}
