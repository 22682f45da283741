//! Playing until an interval is narrow enough.

use std::{fmt, str::FromStr};

use super::{
    Study,
    trial::{Looks, Trial},
};
use crate::{
    error::{Error, Result},
    sim::{Outcome, Runner, Scanner, Stat},
    stats::Interval,
};

/// The half-width wanted for one statistic.
#[derive(Clone, Debug, PartialEq)]
pub struct Precision {
    pub stat: Stat,
    pub half_width: f64,
}

/// Why a run that sought a precision ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Reached(f64),
    /// With the half-width that it got to, if there is one.
    OutOfGames(Option<f64>),
}

impl Precision {
    /// The most games, unless `--games` says otherwise.
    pub const MOST_GAMES: u64 = 1_000_000_000;

    pub fn judge(&self, interval: Option<Interval>) -> Stop {
        match interval.map(Interval::half_width) {
            Some(width) if width <= self.half_width => Stop::Reached(width),
            width => Stop::OutOfGames(width),
        }
    }

    pub fn judge_outcome(&self, outcome: &Outcome) -> Stop {
        self.judge(outcome.summary_of(&self.stat).and_then(|summary| summary.estimate?.interval))
    }
}

impl Stop {
    pub fn is_reached(self) -> bool {
        matches!(self, Self::Reached(_))
    }
}

impl Study<'_> {
    /// Plays each trial to its end, or until it is as precise as was asked.
    pub(super) fn play_out(&self, runner: &mut Runner, trials: &mut [Trial]) -> Result<()> {
        let Some(precision) = &self.precision else {
            return Trial::advance(runner, Looks::Once, trials);
        };
        let mut open: Vec<&mut Trial> = trials.iter_mut().collect();
        while !open.is_empty() {
            Trial::advance(runner, Looks::Gentle, open.iter_mut().map(|trial| &mut **trial))?;
            open.retain(|trial| trial.can_go_on() && !precision.judge_outcome(&trial.outcome).is_reached());
        }
        Ok(())
    }

    /// Says how many games so many scenarios will take, if that is known.
    pub(super) fn announce(&self, runner: &Runner, scenarios: usize) {
        if self.precision.is_none() {
            let shards = runner.shard.map_or(1, |shard| shard.of.into());
            runner.progress.expect((self.games / shards).saturating_mul(scenarios as u64));
        }
    }
}

impl FromStr for Precision {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(text, "rounds=0.01 or P(winners>1)=0.1%");
        let stat = Stat::scan(&mut scanner)?;
        if !scanner.eat("=") {
            return Err(scanner.expected("`=` and a half-width"));
        }
        let at_number = scanner.clone();
        let half_width = scanner.number()?;
        if half_width <= 0.0 {
            return Err(at_number.expected("a half-width above zero"));
        }
        scanner.end().map(|()| Self { stat, half_width })
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.stat, self.half_width)
    }
}
