//! A scenario that is still in a search.

use super::{Candidate, Check, Target, Verdict};
use crate::{
    error::Result,
    sim::Runner,
    study::{
        Point,
        scenario_run::{Looks, ScenarioRun},
    },
};

/// However soon the answer is certain, it is played this far, for a figure worth quoting.
const ANSWER_GAMES: u64 = 1_000_000;

pub struct ActiveCandidate {
    pub candidate: Candidate,
    pub scenario_run: ScenarioRun,
}

impl ActiveCandidate {
    pub fn new(point: Point, scenario_run: ScenarioRun, targets: usize) -> Self {
        Self {
            candidate: Candidate {
                point,
                games: 0,
                checks: vec![Check::UNSEEN; targets],
                caveats: Vec::new(),
            },
            scenario_run,
        }
    }

    /// Doubles the games of each, and judges it afresh: more games can reopen any verdict.
    pub fn look<'a>(
        runner: &mut Runner,
        field: impl IntoIterator<Item = &'a mut Self>,
        targets: &[Target],
    ) -> Result<()> {
        let mut field: Vec<&mut Self> = field.into_iter().collect();
        ScenarioRun::advance(
            runner,
            Looks::Doubling,
            field.iter_mut().map(|active| &mut active.scenario_run),
        )?;
        // The error budget covers whole looks only.
        for Self { candidate, scenario_run } in
            field.into_iter().filter(|active| !active.scenario_run.is_short)
        {
            candidate.games = scenario_run.outcome.games();
            candidate.caveats = scenario_run.outcome.caveats();
            candidate.checks = targets.iter().map(|target| target.judge(&scenario_run.outcome)).collect();
        }
        Ok(())
    }

    /// Whether it needs more games before it is quoted as the answer.
    pub fn is_too_brief(&self) -> bool {
        self.scenario_run.can_go_on() && self.candidate.games < ANSWER_GAMES
    }

    /// Whether it is confirmed to meet every target but the one for nearness.
    pub fn qualifies(&self, near: usize) -> bool {
        self.candidate
            .checks
            .iter()
            .enumerate()
            .all(|(target, check)| target == near || check.verdict == Verdict::Meets)
    }

    /// Says how it stands with the nearest, or how many games would tell.
    pub fn weigh_against(&mut self, nearest: &Self, near: usize) {
        let (own, other) = (&mut self.candidate.checks[near], nearest.candidate.checks[near]);
        if own.miss_bounds.low >= other.miss_bounds.high {
            own.verdict = if own.miss == other.miss { Verdict::Ties } else { Verdict::Fails };
        }
        let shortfall =
            (own.miss_bounds.half_width() + other.miss_bounds.half_width()) / (own.miss - other.miss);
        own.games_to_settle =
            Some(Check::games_to_narrow(self.candidate.games, shortfall)).filter(|games| games.is_finite());
    }
}
