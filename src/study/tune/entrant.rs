//! A scenario that is still in a search.

use super::{Candidate, Check, Target, Verdict};
use crate::{
    error::Result,
    sim::Runner,
    study::{
        Point,
        trial::{Looks, Trial},
    },
};

pub struct Entrant {
    pub candidate: Candidate,
    pub trial: Trial,
}

impl Entrant {
    pub fn new(point: Point, trial: Trial, targets: usize) -> Self {
        Self {
            candidate: Candidate {
                point,
                games: 0,
                checks: vec![Check::UNSEEN; targets],
                caveats: Vec::new(),
            },
            trial,
        }
    }

    /// Doubles the games of each, and judges it again.
    pub fn look(runner: &mut Runner, field: &mut [Self], targets: &[Target]) -> Result<()> {
        Trial::advance(runner, Looks::Doubling, field.iter_mut().map(|entrant| &mut entrant.trial))?;
        // The error budget covers whole looks only.
        for Self { candidate, trial } in field.iter_mut().filter(|entrant| !entrant.trial.is_short) {
            candidate.games = trial.outcome.games();
            candidate.caveats = trial.outcome.caveats();
            for (check, target) in candidate.checks.iter_mut().zip(targets) {
                let latest = target.judge(&trial.outcome);
                *check = if check.verdict == Verdict::Undecided {
                    latest
                } else {
                    Check { verdict: check.verdict, ..latest }
                };
            }
        }
        Ok(())
    }

    pub fn was_interrupted(&self) -> bool {
        self.trial.is_short && self.trial.refusal.is_none()
    }

    /// Whether it is confirmed to meet every target but the one for nearness.
    pub fn qualifies(&self, near: usize) -> bool {
        self.candidate
            .checks
            .iter()
            .enumerate()
            .all(|(target, check)| target == near || check.verdict == Verdict::Meets)
    }

    /// Notes how many games would tell its distance from that of the nearest.
    pub fn weigh_against(&mut self, nearest: &Self, near: usize) {
        let (own, other) = (&mut self.candidate.checks[near], nearest.candidate.checks[near]);
        let shortfall =
            (own.miss_bounds.half_width() + other.miss_bounds.half_width()) / (own.miss - other.miss);
        own.games_to_settle =
            Some(Check::games_to_narrow(self.candidate.games, shortfall)).filter(|games| games.is_finite());
    }
}
