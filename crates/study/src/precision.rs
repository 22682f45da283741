//! Playing until an interval is narrow enough.

use std::{fmt, str::FromStr};

use oddsmith_core::{
    error::{Error, Result},
    sim::{Outcome, Scanner, Stat, Stop},
    stats::Interval,
};

/// The half-width wanted for one statistic.
#[derive(Clone, Debug, PartialEq)]
pub struct Precision {
    pub stat: Stat,
    pub half_width: f64,
}

impl Precision {
    /// The most games, unless `--games` says otherwise.
    pub const MAX_GAMES: u64 = 1_000_000_000;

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
