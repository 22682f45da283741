//! What a game measures.

use std::ops::RangeInclusive;

use super::{DealtCards, Measure, Stat};
use crate::{
    error::{Result, refuse},
    stats::{Bounds, Cell, LARGEST_AMOUNT, Scale, Unit},
    text::suggest,
};

/// How a metric's values are to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Count,
    /// 0 or 1.
    Rate,
    /// One of `1..=n`, in no order: shown as shares, never as a mean.
    Category(u32),
}

/// How often a metric has a value. Only metrics with at most one value per game can be lined up game by game, as in
/// `games.csv`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Observed {
    OncePerGame,
    /// Once per match, recorded with the match's last game.
    OncePerMatch,
    AnyNumberOfTimes,
}

/// What a metric tells a game designer. A comparison shows metrics with these topics first, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Money,
    Length,
    Fairness,
    Unfinished,
}

/// Something that a game measures. It is a count, a rate, a category or an amount.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub label: String,
    #[doc(hidden)]
    pub kind: Kind,
    #[doc(hidden)]
    pub bounds: Bounds,
    /// Only an amount has a unit. An amount's kind is [`Kind::Count`], and its histogram counts [`Cell`]s.
    #[doc(hidden)]
    pub unit: Option<Unit>,
    /// What one observation is of, in the plural: "games" or "seasons", say.
    #[doc(hidden)]
    pub per: &'static str,
    /// The words that go before k in a sentence about values of at most k: "are won by round".
    #[doc(hidden)]
    pub at_most: Option<String>,
    /// Whether it is a gain if above zero, and a loss if below.
    #[doc(hidden)]
    pub is_a_profit: bool,
    /// Whether its mean is the share of the stakes that is paid back.
    #[doc(hidden)]
    pub is_a_return: bool,
    #[doc(hidden)]
    pub observed: Observed,
    #[doc(hidden)]
    pub topic: Option<Topic>,
    /// The part of the game that the metric is about, such as the title of a prize, if each part gets its own sentence.
    #[doc(hidden)]
    pub part: Option<String>,
    /// Whether answers lead with this metric, and not with the first.
    #[doc(hidden)]
    pub is_headline: bool,
    /// Whether a rate above zero changes the meaning of every other figure.
    #[doc(hidden)]
    pub is_caveat: bool,
    /// Whether the metric is left out of output that has room for only a few metrics.
    #[doc(hidden)]
    pub is_minor: bool,
    /// Whether the metric is so easily misread that it appears only in the CSV files, unless the user asks for it.
    #[doc(hidden)]
    pub is_unlisted: bool,
    /// Whether the summary of a single scenario leaves the metric out unless the user asks for it, because under these
    /// rules it says nothing, or only repeats another figure.
    #[doc(hidden)]
    pub is_idle: bool,
    /// For a category whose first choice is of interest by itself, such as wins by the starting seat: the label of that
    /// choice's share.
    #[doc(hidden)]
    pub first_share: Option<&'static str>,
    /// For a metric whose mean would mislead: the statistic that answers show in its place.
    #[doc(hidden)]
    pub stand_in: Option<StandIn>,
    /// For a category that says who wins: each choice's name and fair share. These shares come first in every answer.
    #[doc(hidden)]
    pub contenders: Vec<Contender>,
    /// For the category of the winning seat: the cards whose worth is measured.
    #[doc(hidden)]
    pub dealt_cards: Option<DealtCards>,
    /// For a metric that is recorded rounded up, as minutes are: the same observations without rounding. Every
    /// statistic is taken from those. Only the distribution and `games.csv` have the rounded values.
    #[doc(hidden)]
    pub unrounded: Option<Multiple>,
    /// Other observations that have the same mean as this metric's, and give it a closer interval.
    #[doc(hidden)]
    pub same_mean: Option<Multiple>,
    /// For a count that keeps growing in a game that is stuck: the setting that cuts a stuck game off, such as `max-turns`.
    #[doc(hidden)]
    pub jam_setting: Option<&'static str>,
    /// Related metrics that only some settings have.
    #[doc(hidden)]
    pub optional: &'static [OptionalMetrics],
}

/// The statistic that stands for a metric in sentences, tables and charts. The CSV files keep the mean too.
#[derive(Clone, Debug, PartialEq)]
pub struct StandIn {
    measure: Measure,
    label: &'static str,
}

/// The values of a metric, in another unit.
#[derive(Clone, Debug, PartialEq)]
pub struct Multiple {
    pub metric: String,
    pub scale: Scale,
}

impl Multiple {
    pub fn locate(&self, metrics: &[Metric]) -> (usize, Scale) {
        (
            Metric::find(&self.metric, metrics).expect("a game measures the source of each of its metrics"),
            self.scale,
        )
    }
}

/// Metrics that a game measures only under some settings.
#[derive(Debug, PartialEq)]
pub struct OptionalMetrics {
    /// A name that ends in `_N` stands for the names that end in `_2`, `_3` and so on.
    pub names: &'static [&'static str],
    /// The settings that make the game measure these metrics, worded to follow "it needs" in a message.
    pub needs: &'static str,
}

impl OptionalMetrics {
    fn includes(&self, name: &str) -> bool {
        let numbered = name.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok_and(|n| n > 1));
        self.names.contains(&numbered.map_or(name.into(), |(stem, _)| format!("{stem}_N")).as_str())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    pub name: String,
    pub fair_share: f64,
}

impl Metric {
    /// A quantity, such as turns. `name` heads its rows in CSV; `label` says it in a player's words.
    pub fn count(name: &str, label: &str) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            kind: Kind::Count,
            per: "games",
            at_most: None,
            is_a_profit: false,
            is_a_return: false,
            observed: Observed::AnyNumberOfTimes,
            topic: None,
            part: None,
            is_headline: false,
            is_caveat: false,
            is_minor: false,
            is_unlisted: false,
            is_idle: false,
            first_share: None,
            stand_in: None,
            contenders: Vec::new(),
            dealt_cards: None,
            unrounded: None,
            same_mean: None,
            jam_setting: None,
            optional: &[],
            bounds: Bounds::default(),
            unit: None,
        }
    }

    /// Something that happens (1) or does not (0).
    pub fn rate(name: &str, label: &str) -> Self {
        Self { kind: Kind::Rate, ..Self::count(name, label).within(0..=1) }
    }

    /// One of `1..=choices`, such as the winning seat.
    pub fn category(name: &str, label: &str, choices: u32) -> Self {
        Self { kind: Kind::Category(choices), ..Self::count(name, label).within(1..=choices) }
    }

    /// A quantity in a `unit`, such as money, that may be negative, large or fractional.
    ///
    /// A game [records](crate::sim::Recorder::record_amount) it in whole steps of the last decimal place: cents, if the
    /// unit is `"USD"` and there are 2 `decimals`. `steps` says which values the rules allow. The interval of the
    /// mean leaves room for a rare value at either end, so a needlessly wide range makes it wider.
    ///
    /// The mean, the standard deviation and the extremes come from the exact values. Quantiles and distributions
    /// are rounded up to four significant digits. A share such as `P(profit<-2.5)` is exact, and is refused if its
    /// bound has more than four significant digits.
    ///
    /// ```
    /// // From a loss of 500.00 to a gain of 20,000.00.
    /// let profit = oddsmith::Metric::amount("profit", "Profit", "USD", 2, -50_000..=2_000_000);
    /// ```
    ///
    /// # Panics
    /// If there are more than 9 decimals, or `steps` is empty or reaches more than 10¹² from zero.
    pub fn amount(name: &str, label: &str, unit: &str, decimals: u32, steps: RangeInclusive<i64>) -> Self {
        let (least, most) = steps.into_inner();
        assert!(decimals <= 9, "the amount `{name}` must have at most 9 decimals");
        assert!(
            -LARGEST_AMOUNT <= least && least <= most && most <= LARGEST_AMOUNT,
            "the range of the amount `{name}` must ascend, and be within 10^12 steps of zero"
        );
        Self { unit: Some(Unit { name: unit.into(), decimals, least, most }), ..Self::count(name, label) }
    }

    /// Declares the range of values that the rules allow for a count. The confidence interval of the mean is then valid
    /// even if an extreme value is too rare to have been seen. A metric whose range is a single value is known exactly.
    pub fn within(self, values: RangeInclusive<u32>) -> Self {
        let (least, most) = values.into_inner();
        Self { bounds: Bounds { least, most: Some(most.max(least)) }, ..self }
    }
}

#[doc(hidden)]
impl Metric {
    /// The label, with the unit of an amount: `Profit in USD`.
    pub fn title(&self) -> String {
        self.unit_name().map_or(self.label.clone(), |unit| format!("{} in {unit}", self.label))
    }

    /// A figure with the unit of an amount after it: `12.5 USD`.
    pub fn with_unit(&self, figure: impl std::fmt::Display) -> String {
        self.unit_name().map_or(figure.to_string(), |unit| format!("{figure} {unit}"))
    }

    /// Money in no particular currency is an amount whose unit has no name.
    pub fn unit_name(&self) -> Option<&str> {
        self.unit.as_ref().map(|unit| unit.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The number that a value in the metric's histogram stands for. For an amount, this is the highest amount in the cell.
    pub fn number(&self, value: u32) -> f64 {
        self.unit.as_ref().map_or(value.into(), |unit| unit.amount(Cell(value).highest()))
    }

    /// The statistic that answers show in place of the mean, if there is one.
    pub fn stand_in(&self) -> Option<Stat> {
        Some(Stat::new(self, self.stand_in.as_ref()?.measure.clone()))
    }

    /// If `stat` is the one that answers show in place of the mean: its label.
    pub fn label_of_stand_in(&self, stat: &Stat) -> Option<&'static str> {
        let stand_in = self.stand_in.as_ref()?;
        (stand_in.measure == stat.measure).then_some(stand_in.label)
    }

    /// Whether `stat` is a mean that another statistic stands in for.
    pub fn is_replaced(&self, stat: &Stat) -> bool {
        self.stand_in.is_some() && stat.measure == Measure::Mean
    }

    /// The index of the metric of this name.
    pub fn find(name: &str, metrics: &[Self]) -> Result<usize> {
        // Statistics are converted to lower case when parsed, but the names that a user gives games and awards may have
        // capitals.
        let in_any_case = || metrics.iter().position(|metric| metric.name.to_lowercase() == name);
        if let Some(index) = metrics.iter().position(|metric| metric.name == name).or_else(in_any_case) {
            return Ok(index);
        }
        match metrics.iter().flat_map(|metric| metric.optional).find(|optional| optional.includes(name)) {
            Some(OptionalMetrics { needs, .. }) => {
                refuse!("there is no metric `{name}` with these settings; it needs {needs}")
            }
            None => refuse!(
                "there is no metric `{name}`; {}",
                suggest(name, metrics.iter().map(|metric| &metric.name))
            ),
        }
    }

    /// The index of the metric that holds the unrounded values of the metric at `index`, and how to convert them.
    pub fn unrounded_source(index: usize, metrics: &[Self]) -> (usize, Scale) {
        metrics[index].unrounded.as_ref().map_or((index, Scale::ONE), |source| source.locate(metrics))
    }

    pub fn with_optional(self, optional: &'static [OptionalMetrics]) -> Self {
        Self { optional, ..self }
    }

    pub fn at_least(self, least: u32) -> Self {
        Self { bounds: Bounds { least, most: None }, ..self }
    }

    pub fn unlisted(self) -> Self {
        Self { is_unlisted: true, ..self.minor() }
    }

    pub fn first_share(self, label: &'static str) -> Self {
        Self { first_share: Some(label), ..self }
    }

    pub fn shown_as(self, measure: Measure, label: &'static str) -> Self {
        Self { stand_in: Some(StandIn { measure, label }), ..self }
    }

    pub fn per(self, per: &'static str) -> Self {
        Self { per, ..self }
    }

    pub fn at_most(self, words: &str) -> Self {
        Self { at_most: Some(words.into()), ..self }
    }

    pub fn a_profit(self) -> Self {
        Self { is_a_profit: true, ..self }
    }

    pub fn observed(self, observed: Observed) -> Self {
        Self { observed, ..self }
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { topic: Some(topic), ..self }
    }

    pub fn minor(self) -> Self {
        Self { is_minor: true, ..self }
    }

    pub fn caveat(self) -> Self {
        Self { is_caveat: true, ..self.minor() }
    }
}
