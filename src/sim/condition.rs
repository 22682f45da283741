//! Conditions over the figures of one game: `rounds<=20 & winners=1`, `rounds<rounds_2`.

use std::{fmt, str::FromStr};

use super::{Metric, Observed, Relation, Scanner, game_log::MISSING};
use crate::{
    error::{Error, Result, refuse},
    stats::Scale,
};

const MAX_LENGTH: usize = 1000;

/// `&` binds more tightly than `|`.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Test(Test),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// One comparison. It is false for a game that has no value for a metric in the comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub metric: String,
    pub relation: Relation,
    pub other: Operand,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Number(f64),
    Metric(String),
}

/// A metric's figure in each of many games: a whole number, or [`MISSING`], which `scale` converts.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub values: &'a [u32],
    pub scale: Scale,
}

impl Condition {
    /// The metrics that the condition names, each listed once.
    pub fn metrics(&self) -> Vec<&str> {
        let mut names: Vec<&str> = match self {
            Self::Test(Test { metric, other: Operand::Metric(other), .. }) => vec![metric, other],
            Self::Test(test) => vec![&test.metric],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::metrics).collect(),
        };
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The numbers that the condition compares metrics with.
    pub fn numbers(&self) -> Vec<f64> {
        match self {
            Self::Test(Test { other: Operand::Number(number), .. }) => vec![*number],
            Self::Test(_) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::numbers).collect(),
        }
    }

    /// Refuses the condition if it names a metric that is not among `metrics`, or that is not observed once per game.
    pub fn check(&self, metrics: &[Metric]) -> Result<()> {
        for name in self.metrics() {
            let Metric { observed, per, .. } = metrics[Metric::find(name, metrics)?];
            match observed {
                Observed::OncePerGame => {}
                _ if per == "games" => {
                    refuse!(
                        "this game does not report its games one by one, so a condition can name only one metric"
                    )
                }
                _ => refuse!(
                    "`{name}` is counted over {per}, and is not one figure for each game, so `{self}` cannot combine it \
                     with another metric; ask about it on its own"
                ),
            }
        }
        Ok(())
    }

    /// Whether the condition holds in one game. `figure` gives that game's value of a metric, by name.
    pub fn holds<T: Into<f64>>(&self, figure: &impl Fn(&str) -> Option<T>) -> bool {
        match self {
            Self::All(parts) => parts.iter().all(|part| part.holds(figure)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(figure)),
            Self::Test(Test { metric, relation, other }) => {
                let other = match other {
                    Operand::Number(number) => Some(*number),
                    Operand::Metric(name) => figure(name).map(T::into),
                };
                figure(metric).zip(other).is_some_and(|(own, other)| relation.holds(own.into(), other))
            }
        }
    }

    /// Whether the condition holds in each of many games. `column` gives a metric's value in every game. The loops have
    /// no branch, so the compiler turns them into vector instructions.
    pub fn holds_in_each<'a>(&self, column: &impl Fn(&str) -> Column<'a>) -> Vec<bool> {
        match self {
            Self::Test(test) => test.holds_in_each(column),
            Self::All(parts) | Self::Any(parts) => {
                let (needs_all, mut so_far) = (matches!(self, Self::All(_)), parts[0].holds_in_each(column));
                for part in &parts[1..] {
                    for (so_far, holds) in so_far.iter_mut().zip(part.holds_in_each(column)) {
                        *so_far = if needs_all { *so_far & holds } else { *so_far | holds };
                    }
                }
                so_far
            }
        }
    }

    pub fn scan(scanner: &mut Scanner) -> Result<Self> {
        // Limiting the length also limits how deeply brackets can nest, and so the depth of the recursion.
        if scanner.remaining() > MAX_LENGTH {
            refuse!("a condition may have at most {MAX_LENGTH} characters; shorten it");
        }
        let all = |scanner: &mut Scanner| Self::scan_list(scanner, ["&&", "&"], Self::scan_term, Self::All);
        Self::scan_list(scanner, ["||", "|"], all, Self::Any)
    }

    fn scan_list(
        scanner: &mut Scanner,
        signs: [&str; 2],
        part: impl Fn(&mut Scanner) -> Result<Self>,
        join: fn(Vec<Self>) -> Self,
    ) -> Result<Self> {
        let mut parts = vec![part(scanner)?];
        while signs.iter().any(|sign| scanner.eat(sign)) {
            parts.push(part(scanner)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn scan_term(scanner: &mut Scanner) -> Result<Self> {
        if scanner.eat("(") {
            let inner = Self::scan(scanner)?;
            return if scanner.eat(")") { Ok(inner) } else { Err(scanner.expected("`&`, `|` or `)`")) };
        }
        if !scanner.is_at_a_name() {
            return Err(scanner.expected("a metric"));
        }
        let (metric, relation) = (scanner.name("a metric")?, scanner.relation()?);
        let other = match scanner.is_at_a_name() {
            true => Operand::Metric(scanner.name("a metric")?),
            false => Operand::Number(scanner.number()?),
        };
        Ok(Self::Test(Test { metric, relation, other }))
    }

    /// `rounds <= 20 and winners = 1`
    pub fn in_words(&self) -> String {
        self.spell([" and ", " or ", " "])
    }

    fn spell(&self, style @ [and, or, gap]: [&str; 3]) -> String {
        let list = |parts: &[Self], sign| {
            let part = |part: &Self| match part {
                Self::Any(_) => format!("({})", part.spell(style)),
                _ => part.spell(style),
            };
            parts.iter().map(part).collect::<Vec<_>>().join(sign)
        };
        match self {
            Self::All(parts) => list(parts, and),
            Self::Any(parts) => list(parts, or),
            Self::Test(Test { metric, relation, other: Operand::Number(other) }) => {
                format!("{metric}{gap}{relation}{gap}{other}")
            }
            Self::Test(Test { metric, relation, other: Operand::Metric(other) }) => {
                format!("{metric}{gap}{relation}{gap}{other}")
            }
        }
    }
}

impl Test {
    fn holds_in_each<'a>(&self, column: &impl Fn(&str) -> Column<'a>) -> Vec<bool> {
        let [if_below, if_equal, if_above] = [-1.0, 0.0, 1.0].map(|gap| self.relation.holds(gap, 0.0));
        let passes = move |own: u32, other: i32, if_equal: bool| {
            let signed = own as i32;
            (own != MISSING)
                & ((signed < other) & if_below | (signed == other) & if_equal | (signed > other) & if_above)
        };
        let Column { values, scale } = column(&self.metric);
        match &self.other {
            Operand::Number(bound) => {
                let whole = scale.most_within(*bound);
                let if_equal = self.relation.holds(scale.apply(whole), *bound);
                values.iter().map(|&own| passes(own, whole as i32, if_equal)).collect()
            }
            Operand::Metric(name) => {
                let other = column(name);
                let pairs = values.iter().zip(other.values);
                if other.scale == scale {
                    return pairs
                        .map(|(&own, &its)| (its != MISSING) & passes(own, its as i32, if_equal))
                        .collect();
                }
                let holds = |own: u32, its: u32| {
                    self.relation.holds(scale.apply(own.into()), other.scale.apply(its.into()))
                };
                pairs.map(|(&own, &its)| own != MISSING && its != MISSING && holds(own, its)).collect()
            }
        }
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(text, "winners=1 & rounds>=30 & rounds<=35");
        let condition = Self::scan(&mut scanner)?;
        scanner.end().map(|()| condition)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spell([" & ", " | ", ""]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::select};

    use super::*;
    use crate::testing::seeded;

    fn any_condition() -> impl Strategy<Value = String> {
        let operands = select(vec!["a", "b", "-1", "-0.5", "0", "2", "2.5", "1e12"]);
        let test = (select(vec!["a", "b"]), select(Relation::SIGNS.to_vec()), operands)
            .prop_map(|(metric, (sign, _), other)| format!("{metric}{sign}{other}"));
        test.prop_recursive(3, 8, 2, |part| {
            (part.clone(), select(vec!["&", "|"]), part)
                .prop_map(|(left, sign, right)| format!("({left}{sign}{right})"))
        })
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn columns_and_single_games_agree_also_after_writing_and_reading(text in any_condition(), seconds in select(vec![30, 50, 60])) {
            let values = [0, 1, 2, 3, MISSING];
            let (a, b): (Vec<u32>, Vec<u32>) = values.iter().flat_map(|&a| values.map(|b| (a, b))).unzip();
            let column = |name: &str| match name {
                "a" => Column { values: &a, scale: Scale::to_minutes(seconds) },
                _ => Column { values: &b, scale: Scale::to_minutes(60) },
            };
            let figure = |Column { values, scale }: Column, game: usize| (values[game] != MISSING).then(|| scale.apply(values[game].into()));
            let condition: Condition = text.parse().unwrap();
            let in_game = |game: usize| condition.holds(&|name| figure(column(name), game));
            let again: Condition = condition.to_string().parse().unwrap();
            prop_assert_eq!(again.holds_in_each(&column), (0..a.len()).map(in_game).collect::<Vec<_>>());
        }
    }

    #[test]
    fn and_binds_more_tightly_than_or() {
        let holds = |text: &str| text.parse::<Condition>().unwrap().holds(&|_| Some(1));
        assert!(holds("a=1 | a=2 & a=3") && !holds("(a=1 || a=2) && a=3"));
    }
}
