//! Figures with as many digits as their intervals bear out, and the sentences that they stand in.

pub use crate::text::capital;
use crate::{
    sim::{Contender, Kind, Measure, Metric, Relation, Stat, Summary, WhichCard},
    stats::{Estimate, Interval, Quantile},
    text::grouped,
};

/// How to write a figure and the ends of its interval.
#[derive(Clone, Copy)]
pub struct Style {
    is_share: bool,
    /// None for an exact figure.
    decimals: Option<usize>,
    /// What stands between the ends of an interval.
    joint: &'static str,
}

impl Style {
    pub fn new(value: f64, interval: Option<Interval>, is_share: bool) -> Self {
        let scale = if is_share { 100.0 } else { 1.0 };
        let decimals = interval.map(|interval| match interval.half_width() * scale {
            _ if !is_share
                && [value, interval.low, interval.high].iter().all(|figure| figure.fract() == 0.0) =>
            {
                0
            }
            width if width > 0.0 => (-width.log10()).ceil().clamp(1.0, 9.0) as usize,
            _ => 1,
        });
        Self { is_share, decimals, joint: "–" }
    }

    pub fn exact(is_share: bool) -> Self {
        Self { is_share, decimals: None, joint: "–" }
    }

    pub fn of(estimate: Estimate, is_share: bool) -> Self {
        Self::new(estimate.value, estimate.interval, is_share)
    }

    /// The ends of an amount's interval are joined by a word, since a dash would run into a minus sign.
    pub fn suited_to(self, metric: &Metric) -> Self {
        if metric.unit.is_some() && !self.is_share { self.signed() } else { self }
    }

    /// For an interval whose ends may be negative.
    pub fn signed(self) -> Self {
        Self { joint: " to ", ..self }
    }

    /// With as many more digits as it takes for no figure to be rounded onto a bound that it is judged by.
    pub fn apart_from(self, bound: f64, figures: &[f64]) -> Self {
        let Some(least) = self.decimals else { return self };
        let is_clear = |style: &Self| {
            figures
                .iter()
                .all(|&figure| figure == bound || style.number(figure.abs()) != style.number(bound.abs()))
        };
        (least..=least + 6)
            .map(|decimals| Self { decimals: Some(decimals), ..self })
            .find(is_clear)
            .unwrap_or(self)
    }

    /// `90.6% (90.5–90.7%)`
    pub fn cell(self, estimate: Estimate) -> String {
        self.value(estimate.value) + &self.aside(estimate)
    }

    /// The interval in brackets; or for a small exact chance, the odds.
    fn aside(self, estimate: Estimate) -> String {
        match estimate.interval {
            Some(interval) if interval.low < interval.high => format!(" ({})", self.range(interval)),
            None if self.is_share && estimate.std_err.is_none() => {
                one_in(estimate.value).map(|odds| format!(" ({odds})")).unwrap_or_default()
            }
            _ => String::new(),
        }
    }

    pub fn number(self, figure: f64) -> String {
        let figure = if self.is_share { figure * 100.0 } else { figure };
        self.decimals.map_or_else(|| significant(figure, 6), |decimals| format!("{figure:.decimals$}"))
    }

    pub fn value(self, figure: f64) -> String {
        self.number(figure) + if self.is_share { "%" } else { "" }
    }

    pub fn range(self, interval: Interval) -> String {
        let joint = if interval.low < 0.0 { self.signed().joint } else { self.joint };
        format!("{}{joint}{}", self.number(interval.low), self.value(interval.high))
    }
}

/// `90.6%`
pub fn value(estimate: Estimate, is_share: bool) -> String {
    Style::of(estimate, is_share).value(estimate.value)
}

/// `90.5–90.7%`, or nothing.
pub fn range(estimate: Estimate, is_share: bool, metric: &Metric) -> String {
    let style = Style::of(estimate, is_share).suited_to(metric);
    estimate.interval.map_or(String::new(), |interval| style.range(interval))
}

/// `90.6% (90.5–90.7%)`, or a dash for a figure that is missing.
pub fn cell(estimate: Option<Estimate>, is_share: bool) -> String {
    estimate.map_or("–".into(), |estimate| Style::of(estimate, is_share).cell(estimate))
}

/// `1 in 34,157`, for a chance that is small.
pub fn one_in(chance: f64) -> Option<String> {
    (chance > 0.0 && chance < 0.05).then(|| match chance.recip() {
        games @ ..1e12 => format!("1 in {}", grouped(games.round() as u64)),
        games => format!("1 in {games:.2e}"),
    })
}

/// `90.6% of games are won by round 40 (90.5–90.7%)`
pub fn claim(
    stat: &Stat,
    metric: &Metric,
    estimate: Option<Estimate>,
    style: impl Fn(Estimate, bool) -> Style,
) -> String {
    let Metric { name, per, .. } = metric;
    let Some(estimate) = estimate else { return format!("there were no {per} to measure {name} on") };
    let style = style(estimate, stat.is_share(metric)).suited_to(metric);
    let (figure, label) = (style.value(estimate.value), lower(&metric.label));
    if let Some(label) = metric.label_of_stand_in(stat) {
        return format!("the {} is {}{}", lower(label), metric.with_unit(figure), style.aside(estimate));
    }
    if let Some(words) = gain_or_loss(stat, metric) {
        return format!("{figure} of {per} {words}{}", style.aside(estimate));
    }
    let in_points = || {
        format!(
            "{} percentage points{}",
            style.number(estimate.value),
            style.aside(estimate).replace('%', "")
        )
    };
    let words = match (&stat.measure, &metric.at_most) {
        (Measure::Share(Relation::AtMost, bound), Some(words)) => {
            format!("{figure} of {per} {words} {bound}")
        }
        (Measure::Share(relation, bound), _) => {
            format!("{figure} of {per} have {name} {relation} {}", metric.with_unit(bound))
        }
        (Measure::Meeting(condition), _) => format!("{figure} of {per} have {}", condition.in_words()),
        (Measure::Worth(which), _) => {
            let card = if let WhichCard::Named(name) = which { name } else { "the strongest card" };
            let (whose, points) = (whose_cards(metric), in_points());
            return format!("for {whose}, being dealt {card} changes the chance of winning by {points}");
        }
        (Measure::Edge, _) => {
            return format!("in {label}, the largest share is above an even share by {}", in_points());
        }
        (Measure::Mean, _) if metric.kind == Kind::Rate => format!("{label}: {figure}"),
        (Measure::Mean | Measure::Quantile(_), _) if metric.unit.is_some() => {
            format!("{label} ({}): {}", measure_name(stat), metric.with_unit(figure))
        }
        (Measure::Sd, _) => format!("the standard deviation of the {label} is {}", metric.with_unit(figure)),
        (Measure::Mean, _) => format!("{label} average {figure}"),
        (Measure::Quantile(Quantile::MEDIAN), _) => format!("{label} have a median of {figure}"),
        (Measure::Quantile(quantile), _) => {
            format!("{label} are at most {figure} in {}% of {per}", significant(quantile.share() * 100.0, 6))
        }
    };
    words + &style.aside(estimate)
}

/// What the games that a share counts do, if it is the chance of a profit or of a loss.
fn gain_or_loss(stat: &Stat, metric: &Metric) -> Option<&'static str> {
    match stat.measure {
        Measure::Share(Relation::Above, 0.0) if metric.is_a_profit => Some("make a profit"),
        Measure::Share(Relation::Below, 0.0) if metric.is_a_profit => Some("make a loss"),
        _ => None,
    }
}

/// The [`claim`] of one row, as a sentence.
pub fn sentence(row: &Summary) -> String {
    capital(&claim(&row.stat, &row.metric, row.estimate, Style::of)) + "."
}

/// What a statistic is, in a player's words: the title of an axis, a row or a column.
pub fn label(stat: &Stat, metric: &Metric) -> String {
    let Metric { name, label, per, .. } = metric;
    if let (Some(_), Measure::Share(_, choice)) = (stat.contender(metric), &stat.measure) {
        return format!("{label} {choice}, in the order of the bots");
    }
    if let Some(label) = stat.featured_share(metric).or(metric.label_of_stand_in(stat)) {
        return label.into();
    }
    if let Some(words) = gain_or_loss(stat, metric) {
        return capital(&format!("{per} that {words}"));
    }
    match (&stat.measure, &metric.at_most, metric.kind) {
        (Measure::Share(Relation::Equal, choice), _, Kind::Category(_)) => format!("{label} {choice}"),
        (Measure::Share(Relation::AtMost, bound), Some(words), _) => {
            capital(&format!("{per} that {words} {bound}"))
        }
        (Measure::Share(relation, bound), ..) => capital(&format!("{per} with {name} {relation} {bound}")),
        (Measure::Meeting(condition), ..) => capital(&format!("{per} with {}", condition.in_words())),
        (Measure::Worth(WhichCard::Named(card)), ..) => {
            format!("The worth of {card} for {}", whose_cards(metric))
        }
        (Measure::Worth(WhichCard::Strongest), ..) => {
            format!("The worth of the strongest card for {}", whose_cards(metric))
        }
        (Measure::Mean, _, Kind::Rate) => label.clone(),
        _ => format!("{} ({})", metric.title(), measure_name(stat)),
    }
}

/// The players whom the worth of a card holds for.
fn whose_cards(metric: &Metric) -> &str {
    metric.dealt_cards.as_ref().map_or("", |cards| &cards.players)
}

/// `mean`, `median` or `p95`
fn measure_name(stat: &Stat) -> String {
    stat.to_string().split('(').next().unwrap_or_default().into()
}

/// `hoarder wins 39.4% (39.2–39.6%) against a fair share of 50%; greedy 60.6% (60.4–60.8%) against 50%`
pub fn who_wins(summaries: &[Summary]) -> Option<String> {
    let shares = summaries
        .iter()
        .filter_map(|summary| Some((summary.stat.contender(&summary.metric)?, summary.estimate?)));
    let clause = |(place, (Contender { name, fair_share }, share)): (usize, (&Contender, Estimate))| {
        let (share, fair) = (cell(Some(share), true), significant(fair_share * 100.0, 3));
        match place {
            0 => format!("{name} takes {share} of the wins, against a fair share of {fair}%"),
            _ => format!("{name} {share}, against {fair}%"),
        }
    };
    let clauses: Vec<String> = shares.enumerate().map(clause).collect();
    (!clauses.is_empty()).then(|| clauses.join("; "))
}

/// What a caveat that applies means for the other figures.
pub fn warning(caveat: &Summary) -> String {
    let share = cell(caveat.estimate, true);
    format!(
        "{share} of games are {}: nobody won them, and their turns stop where play was broken off.",
        caveat.metric.name
    )
}

/// One of a metric's values. Minutes are fractions, and get one decimal.
pub fn observed(value: f64, metric: &Metric) -> String {
    if metric.unrounded.is_some() { format!("{value:.1}") } else { value.to_string() }
}

/// `95% interval`
pub fn interval_title(level: f64) -> String {
    format!("{}% interval", (level * 1e6).round() / 1e4)
}

/// A share at a glance.
pub fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.0005 { "<0.1%".into() } else { format!("{:.1}%", share * 100.0) }
}

/// So many a second: `23.4 M`, `250`.
pub fn rate(figure: f64) -> String {
    let (scale, suffix) =
        [(1e6, " M"), (1e3, " k")].into_iter().find(|&(scale, _)| figure >= scale).unwrap_or((1.0, ""));
    significant(figure / scale, 3) + suffix
}

pub fn significant(figure: f64, digits: usize) -> String {
    let rounded: f64 = format!("{figure:.*e}", digits - 1).parse().unwrap_or(figure);
    if rounded == 0.0 || rounded.abs() >= 1e-6 { (rounded + 0.0).to_string() } else { format!("{rounded:e}") }
}

pub fn lower(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_follow_the_interval() {
        let around = |value, half_width| {
            Some(Estimate::bare(value).with_interval(Some(Interval::around(value, half_width))))
        };
        assert_eq!(cell(around(0.905_84, 0.0013), true), "90.6% (90.5–90.7%)");
        assert_eq!(cell(around(25.839_92, 0.003), false), "25.840 (25.837–25.843)");
        assert_eq!(cell(around(30.0, 1.0), false), "30 (29–31)");
        assert_eq!(cell(Some(Estimate::bare(1.0 / 212_086.0)), true), "0.000471507% (1 in 212,086)");
    }
}
