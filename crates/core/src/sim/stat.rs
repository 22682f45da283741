//! Statistics as users write them: `mean(rounds)`, `P(rounds<=40)`, `p95(turns)`.

use std::{fmt, str::FromStr};

use super::{
    Condition, Contender, DealtCards, Kind, Metric, Scanner, WhichCard,
    condition::{Operand, Test},
};
use crate::{
    error::{Error, Result, refuse},
    stats::Quantile,
};

/// One figure about one metric, parsed from text such as `mean(rounds)`, `P(rounds<=40)`,
/// `median(turns)`, `p95(rounds)` or `sd(payout)`. A metric's name alone stands for its mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Stat {
    /// The metric's name. A condition over several metrics is counted as an extra metric, whose name is the condition's
    /// text.
    pub metric: String,
    pub measure: Measure,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Mean,
    /// The standard deviation.
    Sd,
    Share(Relation, f64),
    /// The share of observations that meet a condition which has several comparisons, or compares two metrics.
    Meeting(Condition),
    Quantile(Quantile),
    /// The share of a category's most frequent choice, minus the share that each choice would have if all were equal.
    Edge,
    /// How much being dealt a card adds to the chance of winning.
    Worth(WhichCard),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

impl Relation {
    /// The signs are tried in order, so `<=` must come before `<`, and so on.
    pub const SIGNS: [(&str, Self); 9] = [
        ("<=", Self::AtMost),
        (">=", Self::AtLeast),
        ("!=", Self::Unequal),
        ("==", Self::Equal),
        ("<", Self::Below),
        (">", Self::Above),
        ("=", Self::Equal),
        ("≤", Self::AtMost),
        ("≥", Self::AtLeast),
    ];

    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Below => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Above => left > right,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Above => ">",
        })
    }
}

impl Stat {
    pub fn new(metric: &Metric, measure: Measure) -> Self {
        Self { metric: metric.name.clone(), measure }
    }

    /// The statistics that are reported for a metric by default: its mean, or for a category, the share of each choice.
    pub fn usual(metric: &Metric) -> Vec<Self> {
        match metric.kind {
            Kind::Category(choices) => (1..=choices)
                .map(|choice| Self::new(metric, Measure::Share(Relation::Equal, choice.into())))
                .collect(),
            Kind::Count | Kind::Rate => vec![Self::new(metric, Measure::Mean)],
        }
    }

    /// If this statistic is one contender's share of the wins: that contender.
    pub fn contender<'m>(&self, metric: &'m Metric) -> Option<&'m Contender> {
        let is_its_share =
            |&(choice, _): &(u32, _)| self.measure == Measure::Share(Relation::Equal, choice.into());
        (1..).zip(&metric.contenders).find(is_its_share).map(|(_, contender)| contender)
    }

    /// If this statistic is the share of a category's first choice, and the metric has a label for that share: the label.
    pub fn featured_share(&self, metric: &Metric) -> Option<&'static str> {
        metric.first_share.filter(|_| self.measure == Measure::Share(Relation::Equal, 1.0))
    }

    /// The index of the metric that this is about.
    pub fn locate(&self, metrics: &[Metric]) -> Result<usize> {
        if let Measure::Worth(which) = &self.measure {
            return DealtCards::locate(which, metrics).map(|(metric, _)| metric);
        }
        let name = &self.metric;
        if let Some(condition) =
            self.joint_condition().filter(|_| metrics.iter().all(|metric| metric.name != *name))
        {
            condition.check(metrics)?;
            refuse!(
                "{self} is about several figures of each game, and is counted only if it is asked for before they are played; give it to ⟦show⟧"
            );
        }
        let index = Metric::find(name, metrics)?;
        if self.measure == Measure::Edge && !matches!(metrics[index].kind, Kind::Category(_)) {
            refuse!(
                "{self} needs a category, such as who wins, and `{name}` is a number; ask for mean({name})"
            );
        }
        if matches!(metrics[index].kind, Kind::Category(_)) && !self.is_share(&metrics[index]) {
            refuse!("`{name}` is a category, so {self} means nothing; ask for a share, such as P({name}=1)");
        }
        self.check_bounds(index, metrics)?;
        Ok(index)
    }

    /// Refuses a share that the histogram of an amount cannot give exactly.
    fn check_bounds(&self, index: usize, metrics: &[Metric]) -> Result<()> {
        let (source, scale) = Metric::unrounded_source(index, metrics);
        let Some(unit) = &metrics[source].unit else { return Ok(()) };
        let bounds = match &self.measure {
            Measure::Share(_, bound) => vec![*bound],
            Measure::Meeting(condition) => condition.numbers(),
            _ => Vec::new(),
        };
        for bound in bounds {
            if let Some(neighbours) = unit.round_neighbours(scale.undo(bound)) {
                // Any whole number of minutes is a round number of seconds.
                let [below, above] = if source == index { neighbours } else { [bound.floor(), bound.ceil()] };
                refuse!(
                    "`{}` is counted to four significant digits, so {self} would not be exact; write {below} or {above} in place of {bound}",
                    metrics[source].name
                );
            }
        }
        Ok(())
    }

    /// Like [`Self::locate`], for exact odds. They give each metric's distribution separately, so a condition over
    /// several metrics is refused.
    pub fn locate_exact(&self, metrics: &[Metric]) -> Result<usize> {
        if self.joint_condition().is_some() {
            refuse!("there is no exact answer for {self}, which is about several figures of one game");
        }
        self.locate(metrics)
    }

    /// Whether the figure lies between 0 and 1, and reads best as a percentage.
    pub fn is_share(&self, metric: &Metric) -> bool {
        matches!(
            (&self.measure, metric.kind),
            (Measure::Share(..) | Measure::Meeting(_) | Measure::Edge | Measure::Worth(_), _)
                | (Measure::Mean, Kind::Rate)
        )
    }

    pub fn is_mean_of_count(&self, metric: &Metric) -> bool {
        self.measure == Measure::Mean && metric.kind == Kind::Count
    }

    /// The statistic's condition, if the condition names several metrics and so cannot be read off one histogram.
    pub fn joint_condition(&self) -> Option<&Condition> {
        match &self.measure {
            Measure::Meeting(condition) if condition.metrics().len() > 1 => Some(condition),
            _ => None,
        }
    }

    /// For a share: whether a value of its metric counts toward it.
    pub fn includes(&self, value: f64) -> bool {
        match &self.measure {
            Measure::Share(relation, bound) => relation.holds(value, *bound),
            Measure::Meeting(condition) if self.joint_condition().is_none() => {
                condition.holds(&|_| Some(value))
            }
            _ => value > 0.0,
        }
    }

    fn of_condition(condition: Condition) -> Self {
        if let Condition::Test(Test { metric, relation, other: Operand::Number(bound) }) = condition {
            return Self { metric, measure: Measure::Share(relation, bound) };
        }
        let metric = if let [only] = condition.metrics()[..] { only.into() } else { condition.to_string() };
        Self { metric, measure: Measure::Meeting(condition) }
    }

    pub fn scan(scanner: &mut Scanner) -> Result<Self> {
        let start = scanner.clone();
        let word = scanner.name("a statistic")?;
        if !scanner.eat("(") {
            return Ok(Self { metric: word, measure: Measure::Mean });
        }
        if word == "p" {
            let stat = Self::of_condition(Condition::scan(scanner)?);
            return if scanner.eat(")") { Ok(stat) } else { Err(scanner.expected("`)`, `&` or `|`")) };
        }
        if word == "worth" {
            let which = match scanner.bracketed("the name of a card, or *")? {
                "*" => WhichCard::Strongest,
                name => WhichCard::Named(name.into()),
            };
            return Ok(Self { metric: word, measure: Measure::Worth(which) });
        }
        let metric = scanner.name("a metric")?;
        let percent = word.strip_prefix('p').and_then(|percent| percent.parse::<f64>().ok());
        let measure = match (word.as_str(), percent) {
            ("mean", _) => Measure::Mean,
            ("sd", _) => Measure::Sd,
            ("edge", _) => Measure::Edge,
            ("median", _) => Measure::Quantile(Quantile::MEDIAN),
            (_, Some(percent)) if (1e-4..100.0).contains(&percent) => {
                Measure::Quantile(Quantile::percent(percent))
            }
            _ => {
                return Err(
                    start.expected("P, mean, median, sd, edge, worth, or a percentile from p1 to p99")
                );
            }
        };
        if scanner.eat(")") { Ok(Self { metric, measure }) } else { Err(scanner.expected("`)`")) }
    }
}

impl FromStr for Stat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(text, "P(rounds<=40), mean(rounds), median(turns) or p95(rounds)");
        let stat = Self::scan(&mut scanner)?;
        scanner.end().map(|()| stat)
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let metric = &self.metric;
        match &self.measure {
            Measure::Meeting(condition) => write!(f, "P({condition})"),
            Measure::Edge => write!(f, "edge({metric})"),
            Measure::Worth(which) => write!(f, "worth({which})"),
            Measure::Sd => write!(f, "sd({metric})"),
            Measure::Mean => write!(f, "mean({metric})"),
            Measure::Share(relation, value) => write!(f, "P({metric}{relation}{value})"),
            Measure::Quantile(Quantile::MEDIAN) => write!(f, "median({metric})"),
            Measure::Quantile(quantile) => write!(f, "p{}({metric})", (quantile.share() * 1e6).round() / 1e4),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_are_read_loosely_and_written_one_way() {
        for (typed, written) in [
            (" p( Rounds ≤ 40 ) ", "P(rounds<=40)"),
            ("P(winner-player==1)", "P(winner_player=1)"),
            ("rounds_2", "mean(rounds_2)"),
            ("P((a<b||a=1)&&b>2)", "P((a<b | a=1) & b>2)"),
            ("Worth( Raid (big) )", "worth(Raid (big))"),
            ("SD(payout)", "sd(payout)"),
            ("p50(turns)", "median(turns)"),
            ("P99.9(turns)", "p99.9(turns)"),
        ] {
            assert_eq!(typed.parse::<Stat>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn a_mistake_is_shown_in_its_place() {
        let message = "P(rounds<=)".parse::<Stat>().unwrap_err().to_string();
        assert!(message.starts_with("expected a number\n    P(rounds<=)\n              ^\n"), "{message}");
    }
}
