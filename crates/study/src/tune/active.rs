//! A scenario that is still being played in a search.

use oddsmith_core::{
    error::Result,
    sim::{Runner, Stat, Summary},
};

use super::{Candidate, Target};
use crate::scenario_run::{Looks, ScenarioRun};

/// The answer is played for at least this many games, even if it is certain sooner, so that its figures are precise
/// enough to quote.
const ANSWER_GAMES: u64 = 1_000_000;

pub struct ActiveCandidate {
    pub candidate: Candidate,
    /// One for each case of `for-all`.
    pub runs: Vec<ScenarioRun>,
}

impl ActiveCandidate {
    /// Plays the next look of each candidate, and judges the candidate again from scratch, since more games can change
    /// any verdict.
    pub fn look(
        runner: &mut Runner,
        looks: Looks,
        mut in_play: Vec<&mut Self>,
        targets: &[Target],
    ) -> Result<()> {
        ScenarioRun::advance(runner, looks, in_play.iter_mut().flat_map(|active| &mut active.runs))?;
        // The allowed chance of error is divided among complete looks only, so an incomplete look must not be judged.
        in_play.retain(|active| !active.is_short());
        runner.map(in_play, |active| active.judge(targets));
        Ok(())
    }

    fn judge(&mut self, targets: &[Target]) {
        let outcomes = || self.runs.iter().map(|run| &run.outcome);
        let check = |target: &Target| {
            let checks = outcomes().map(|outcome| {
                target.judge(&|stat: &Stat| outcome.summary_of(stat)?.estimate, outcome.games())
            });
            target.worst(&Vec::from_iter(checks))
        };
        let share = |caveat: &Summary| caveat.estimate.map_or(0.0, |share| share.value);
        let larger = |(own, other): (Summary, Summary)| if share(&other) > share(&own) { other } else { own };
        let caveats = outcomes().map(|outcome| outcome.caveats());
        self.candidate.caveats = caveats
            .reduce(|own, others| own.into_iter().zip(others).map(larger).collect())
            .unwrap_or_default();
        self.candidate.games = outcomes().map(|outcome| outcome.games()).sum();
        self.candidate.set_checks(targets.iter().map(check).collect(), targets);
    }

    pub fn can_go_on(&self) -> bool {
        self.runs.iter().all(ScenarioRun::can_go_on)
    }

    /// Whether its last look lacks games, as after an interruption.
    pub fn is_short(&self) -> bool {
        self.runs.iter().any(|run| run.is_short)
    }

    /// Why the scenario cannot be played, if that was discovered only during play.
    pub fn refusal(&self) -> Option<&str> {
        self.runs.iter().find_map(|run| run.refusal.as_deref())
    }

    pub fn games_in_each_case(&self) -> u64 {
        self.candidate.games / self.runs.len() as u64
    }

    /// Whether it needs more games before it is quoted as the answer.
    pub fn needs_more_games(&self) -> bool {
        self.can_go_on() && self.games_in_each_case() < ANSWER_GAMES
    }
}
