//! Targets, and the judging of one scenario against one of them.

use std::{fmt, str::FromStr};

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{Measure, Metric, Relation, Scanner, Stat},
    stats::{Estimate, Interval},
};

/// For a `~` target on a quantile: the weight of the [equivalent share](Target::proxy) in the miss. It
/// is so small that the share only ever breaks a tie.
const TIE_BREAK: f64 = 1e-3;

/// `P(rounds<=40)>=0.9`, `mean(rounds)~50`, or a statistic to make as large or as small as possible.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub stat: Stat,
    pub aim: Aim,
    /// 0 for a statistic that is maximised or minimised.
    pub goal: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// The statistic must have this relation to the goal. The other aims rank the scenarios that meet every such
    /// inequality.
    Meet(Relation),
    Near,
    Most,
    Least,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Fails,
    /// Another scenario is better, or was found to be.
    Trails,
    Undecided,
    /// As near, or as good, as the answer.
    Ties,
    /// For `~`: this scenario is the answer, but the goal is outside the range of the results, or another scenario
    /// might be nearer.
    Nearest,
    /// For a statistic that is maximised or minimised: the answer.
    Best,
    Meets,
}

/// How one scenario does on one target.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub estimate: Option<Estimate>,
    pub verdict: Verdict,
    /// Roughly how many games would decide it.
    pub games_to_settle: Option<f64>,
    /// How far the statistic is from the goal, so less is better. It is zero if an inequality is met. For a statistic
    /// that is minimised it is the figure itself, and for one that is maximised, the figure's negative.
    pub miss: f64,
    /// The confidence interval of `miss`, for a target that ranks scenarios.
    pub(super) miss_bounds: Interval,
    /// With `for-all`: the index of the case in which the scenario does worst.
    pub worst_case: usize,
}

impl Check {
    pub const UNSEEN: Self = Self {
        estimate: None,
        verdict: Verdict::Undecided,
        games_to_settle: None,
        miss: f64::INFINITY,
        miss_bounds: Interval { low: f64::NEG_INFINITY, high: f64::INFINITY },
        worst_case: 0,
    };

    /// Roughly how many games would make an interval `factor` times narrower than it is after `games`. The width falls
    /// with the square root of the games, and the result is doubled because the estimate may move.
    pub(super) fn games_to_narrow(games: u64, factor: f64) -> f64 {
        2.0 * games as f64 * factor.max(1.0).powi(2)
    }
}

impl Target {
    pub fn check_range(&self, metrics: &[Metric]) -> Result<()> {
        let metric = &metrics[self.stat.locate(metrics)?];
        if let Measure::Worth(_) = self.stat.measure {
            if self.goal.abs() >= 1.0 {
                refuse!(
                    "in `{self}`, a card's worth lies between -1 and 1; for 8 percentage points write 0.08, or 8%"
                );
            }
        } else if self.stat.is_share(metric) && !(0.0..=1.0).contains(&self.goal) {
            refuse!("in `{self}`, a share lies between 0 and 1; write 0.9, or 90%");
        }
        // A quantile is judged by a share, so that share must also be a valid statistic of the metric.
        let proxy = self.proxy();
        if proxy != *self {
            proxy.stat.locate(metrics)?;
        }
        Ok(())
    }

    pub fn objective(stat: &str, aim: Aim) -> Result<Self> {
        Ok(Self { stat: stat.parse()?, aim, goal: 0.0 })
    }

    /// Whether the target ranks scenarios, rather than just passing or failing them.
    pub fn ranks(&self) -> bool {
        !matches!(self.aim, Aim::Meet(_))
    }

    pub fn has_goal(&self) -> bool {
        matches!(self.aim, Aim::Meet(_) | Aim::Near)
    }

    /// What a miss is divided by, so that misses of different targets can be compared.
    pub(super) fn scale(&self) -> f64 {
        if self.goal == 0.0 { 1.0 } else { self.goal.abs() }
    }

    /// 1 if a larger figure is worse, and -1 if a smaller one is. `None` for `~`, where both directions are worse.
    pub(super) fn worse_side(&self) -> Option<f64> {
        match self.aim {
            Aim::Meet(Relation::AtMost | Relation::Below) | Aim::Least => Some(1.0),
            Aim::Meet(_) | Aim::Most => Some(-1.0),
            Aim::Near => None,
        }
    }

    /// Judges one scenario by the estimates from its `games`.
    pub fn judge(&self, estimate_of: &dyn Fn(&Stat) -> Option<Estimate>, games: u64) -> Check {
        let proxy = self.proxy();
        let Some(estimate) = estimate_of(&self.stat) else { return Check::UNSEEN };
        let Some(judged) = (if proxy == *self { Some(estimate) } else { estimate_of(&proxy.stat) }) else {
            return Check::UNSEEN;
        };
        let mut check = Check { estimate: Some(estimate), ..Check::UNSEEN };
        let off = (judged.value - proxy.goal).abs();
        match proxy.aim {
            Aim::Meet(relation) => {
                let holds = |value| relation.holds(value, proxy.goal);
                check.miss =
                    if holds(judged.value) { 0.0 } else { (estimate.value - self.goal).abs().max(off) };
                check.verdict = match judged.interval.map(|interval| [interval.low, interval.high].map(holds))
                {
                    Some([true, true]) => Verdict::Meets,
                    Some([false, false]) => Verdict::Fails,
                    _ => Verdict::Undecided,
                };
                let shortfall =
                    judged.interval.filter(|_| off > 0.0).map(|interval| interval.half_width() / off);
                check.games_to_settle = shortfall.map(|shortfall| Check::games_to_narrow(games, shortfall));
            }
            Aim::Near => {
                // Several neighbouring scenarios may have a quantile exactly at the goal. They get no tie-break, so
                // that the middle one is the answer.
                let weight = if proxy == *self || estimate.value == self.goal { 0.0 } else { TIE_BREAK };
                check.miss = (estimate.value - self.goal).abs() + weight * off;
                if let Some((main, tie)) = estimate.interval.zip(judged.interval) {
                    let (main, tie) = (distances(main, self.goal), distances(tie, proxy.goal));
                    check.miss_bounds =
                        Interval { low: main.low + weight * tie.low, high: main.high + weight * tie.high };
                }
            }
            Aim::Least => {
                (check.miss, check.miss_bounds) =
                    (estimate.value, estimate.interval.unwrap_or(check.miss_bounds));
            }
            Aim::Most => {
                let negated =
                    estimate.interval.map(|Interval { low, high }| Interval { low: -high, high: -low });
                (check.miss, check.miss_bounds) = (-estimate.value, negated.unwrap_or(check.miss_bounds));
            }
        }
        check
    }

    /// Combines the checks of all the cases of `for-all` into one. The figure is that of the worst case. The interval
    /// contains the true worst value, provided that every case's interval contains its true value.
    pub(super) fn worst(&self, checks: &[Check]) -> Check {
        let badness = |check: &Check| match (check.estimate, self.worse_side()) {
            (Some(estimate), Some(side)) => side * estimate.value,
            _ => check.miss,
        };
        let worst_case =
            (0..checks.len()).rev().max_by(|&a, &b| badness(&checks[a]).total_cmp(&badness(&checks[b])));
        let worst_case = worst_case.expect("there is at least one case");
        let mut worst = Check { worst_case, ..checks[worst_case] };
        for other in checks {
            worst.verdict = worst.verdict.min(other.verdict);
            worst.miss = worst.miss.max(other.miss);
            worst.miss_bounds = worst.miss_bounds.each_end(other.miss_bounds, f64::max);
            if let (Some(estimate), Some(other), Some(side)) =
                (&mut worst.estimate, other.estimate, self.worse_side())
            {
                let worse = if side > 0.0 { f64::max } else { f64::min };
                estimate.interval =
                    estimate.interval.zip(other.interval).map(|(own, other)| own.each_end(other, worse));
            }
        }
        let mut open = checks.iter().filter(|check| check.verdict == Verdict::Undecided);
        worst.games_to_settle = open.try_fold(0.0, |most: f64, check| Some(most.max(check.games_to_settle?)));
        worst
    }

    /// The target that is judged in place of this one. The jackknife does not work for a quantile, so a target on a
    /// quantile is restated as one on a share: `p95(x)<=k` becomes `P(x<=k)>=0.95`. Any other target, and a quantile
    /// that is maximised or minimised, is returned unchanged.
    pub(super) fn proxy(&self) -> Self {
        let Measure::Quantile(quantile) = self.stat.measure else { return self.clone() };
        let (within, aim) = match self.aim {
            Aim::Meet(Relation::AtMost) => (Relation::AtMost, Aim::Meet(Relation::AtLeast)),
            Aim::Meet(Relation::Below) => (Relation::Below, Aim::Meet(Relation::AtLeast)),
            Aim::Meet(Relation::AtLeast) => (Relation::Below, Aim::Meet(Relation::Below)),
            Aim::Meet(_) => (Relation::AtMost, Aim::Meet(Relation::Below)),
            Aim::Near => (Relation::AtMost, Aim::Near),
            Aim::Most | Aim::Least => return self.clone(),
        };
        let stat = Stat { measure: Measure::Share(within, self.goal), ..self.stat.clone() };
        Self { stat, aim, goal: quantile.share() }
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
        let aim = match (!scanner.eat("~")).then(|| scanner.relation()) {
            None => Aim::Near,
            Some(Ok(Relation::Equal | Relation::Unequal) | Err(_)) => {
                return Err(at_sign.expected("one of <=, >=, <, >, or ~ for as near as possible"));
            }
            Some(Ok(relation)) => Aim::Meet(relation),
        };
        let goal = scanner.number()?;
        scanner.end().map(|()| Self { stat, aim, goal })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { stat, aim, goal } = self;
        match aim {
            Aim::Meet(relation) => write!(f, "{stat}{relation}{goal}"),
            Aim::Near => write!(f, "{stat}~{goal}"),
            Aim::Most => write!(f, "maximise {stat}"),
            Aim::Least => write!(f, "minimise {stat}"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["fails", "trails", "undecided", "ties", "nearest", "best", "meets"][*self as usize])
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
            assert_eq!(target.parse::<Target>().unwrap().proxy().to_string(), share);
        }
    }
}
