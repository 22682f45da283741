//! Targets, and the judging of one scenario against one of them.

use std::{fmt, str::FromStr};

use crate::{
    error::{Error, Result, refuse},
    sim::{Measure, Metric, Outcome, Relation, Scanner, Stat},
    stats::{Estimate, Interval},
};

/// Small enough that the share at a quantile only ever breaks a tie.
const TIE_BREAK: f64 = 1e-3;

/// `P(rounds<=40)>=0.9`, or `mean(rounds)~50`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub stat: Stat,
    /// None for "as near as possible".
    pub relation: Option<Relation>,
    pub goal: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fails,
    Undecided,
    /// For `~`: as near as the answer.
    Ties,
    /// For `~`: the answer, though the goal is out of the results' range or a rival might be nearer.
    Nearest,
    Meets,
}

/// How one scenario stands with one target.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub estimate: Option<Estimate>,
    pub verdict: Verdict,
    /// Roughly how many games would decide it.
    pub games_to_settle: Option<f64>,
    /// How far it is from the goal; zero on the right side of an inequality.
    pub miss: f64,
    /// What that distance could be, for a target of "as near as possible".
    pub(super) miss_bounds: Interval,
}

impl Check {
    pub const UNSEEN: Self = Self {
        estimate: None,
        verdict: Verdict::Undecided,
        games_to_settle: None,
        miss: f64::INFINITY,
        miss_bounds: Interval { low: 0.0, high: f64::INFINITY },
    };

    /// Intervals narrow with the root of the games. Twice that leaves room for the estimate to move.
    pub(super) fn games_to_narrow(games: u64, factor: f64) -> f64 {
        2.0 * games as f64 * factor.max(1.0).powi(2)
    }
}

impl Target {
    pub fn check_range(&self, metric: &Metric) -> Result<()> {
        if self.stat.is_share(metric) && !(0.0..=1.0).contains(&self.goal) {
            refuse!("in `{self}`, a share lies between 0 and 1; write 0.9, or 90%");
        }
        Ok(())
    }

    pub fn judge(&self, outcome: &Outcome) -> Check {
        let estimate_of = |stat: &Stat| outcome.summary_of(stat)?.estimate;
        let stand_in = self.stand_in();
        let (Some(estimate), Some(judged)) = (estimate_of(&self.stat), estimate_of(&stand_in.stat)) else {
            return Check::UNSEEN;
        };
        let mut check = Check { estimate: Some(estimate), ..Check::UNSEEN };
        let off = (judged.value - stand_in.goal).abs();
        if let Some(relation) = stand_in.relation {
            let holds = |value| relation.holds(value, stand_in.goal);
            check.miss = if holds(judged.value) { 0.0 } else { (estimate.value - self.goal).abs().max(off) };
            check.verdict = match judged.interval.map(|interval| [interval.low, interval.high].map(holds)) {
                Some([true, true]) => Verdict::Meets,
                Some([false, false]) => Verdict::Fails,
                _ => Verdict::Undecided,
            };
            let shortfall = judged.interval.filter(|_| off > 0.0).map(|interval| interval.half_width() / off);
            check.games_to_settle =
                shortfall.map(|shortfall| Check::games_to_narrow(outcome.games(), shortfall));
        } else {
            // Quantiles that hit the goal are a plateau, whose middle is the answer.
            let weight = if stand_in == *self || estimate.value == self.goal { 0.0 } else { TIE_BREAK };
            check.miss = (estimate.value - self.goal).abs() + weight * off;
            if let Some((main, tie)) = estimate.interval.zip(judged.interval) {
                let (main, tie) = (distances(main, self.goal), distances(tie, stand_in.goal));
                check.miss_bounds =
                    Interval { low: main.low + weight * tie.low, high: main.high + weight * tie.high };
            }
        }
        check
    }

    /// A quantile has no usable jackknife, so it is judged by a share: `p95(x)<=k` is `P(x<=k)>=0.95`.
    fn stand_in(&self) -> Self {
        let Measure::Quantile(quantile) = self.stat.measure else { return self.clone() };
        let (within, relation) = match self.relation {
            Some(Relation::AtMost) => (Relation::AtMost, Some(Relation::AtLeast)),
            Some(Relation::Below) => (Relation::Below, Some(Relation::AtLeast)),
            Some(Relation::AtLeast) => (Relation::Below, Some(Relation::Below)),
            Some(_) => (Relation::AtMost, Some(Relation::Below)),
            None => (Relation::AtMost, None),
        };
        let stat = Stat { measure: Measure::Share(within, self.goal), ..self.stat.clone() };
        Self { stat, relation, goal: quantile.share() }
    }
}

/// The least and the greatest distance from `goal` to a point of the interval.
fn distances(interval: Interval, goal: f64) -> Interval {
    let (below, above) = (goal - interval.low, interval.high - goal);
    Interval { low: (-below.min(above)).max(0.0), high: below.max(above) }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(text, "P(rounds<=40)>=0.9 or P(winners>1)<=10% or mean(rounds)~50");
        let stat = Stat::scan(&mut scanner)?;
        let at_sign = scanner.clone();
        let relation = match (!scanner.eat("~")).then(|| scanner.relation()) {
            None => None,
            Some(Ok(Relation::Equal | Relation::Unequal) | Err(_)) => {
                return Err(at_sign.expected("one of <=, >=, <, >, or ~ for as near as possible"));
            }
            Some(Ok(relation)) => Some(relation),
        };
        let goal = scanner.number()?;
        scanner.end().map(|()| Self { stat, relation, goal })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = self.relation.map_or("~".into(), |relation| relation.to_string());
        write!(f, "{}{sign}{}", self.stat, self.goal)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["fails", "undecided", "ties", "nearest", "meets"][*self as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantile_is_judged_by_the_share_that_says_the_same() {
        for (target, share) in [
            ("p95(x)<=9", "P(x<=9)>=0.95"),
            ("p95(x)<9", "P(x<9)>=0.95"),
            ("p95(x)>=9", "P(x<9)<0.95"),
            ("p95(x)>9", "P(x<=9)<0.95"),
            ("median(x)~9", "P(x<=9)~0.5"),
            ("P(x>1) <= 10%", "P(x>1)<=0.1"),
        ] {
            assert_eq!(target.parse::<Target>().unwrap().stand_in().to_string(), share);
        }
    }
}
