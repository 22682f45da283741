//! What is said of each prize of bingo: a sentence, and for exact odds a table.

use oddsmith_core::{
    section::{
        DISTRIBUTIONS, Table,
        about::{Typical, about, roughly},
        figure::{capital, one_in, significant},
    },
    sim::{Distribution, Figures, Measure, Metric, Relation, Stat, Summary},
    stats::{Bin, Estimate},
};

use crate::PrizeFigure;

pub const USUALLY: &str =
    "For calls and minutes, ‘about’ gives the median, and ‘usually’ gives the range of nine games in ten.";

/// `Full house: about 66 calls, usually 58 to 73; shared in about 11% of games.`
pub fn sentences(figures: &Figures) -> Vec<String> {
    let sentence = |(title, _): (&str, _)| {
        let is_its = |metric: &Metric, figure| PrizeFigure::of(metric) == Some((title, figure));
        let summary = |figure| {
            figures.summaries.iter().find(|summary| is_its(&summary.metric, figure) && !summary.was_asked)
        };
        let calls = summary(PrizeFigure::Calls)?;
        if calls.spread.is_none() {
            return Some(format!("{}: nobody won it in these games.", capital(title)));
        }
        let clauses = [
            length(figures, calls, "call"),
            summary(PrizeFigure::Minutes).and_then(|minutes| length(figures, minutes, "minute")),
            summary(PrizeFigure::Winners).and_then(|winners| sharing(figures, &winners.metric)),
            unwon(figures, calls),
        ];
        Some(format!("{}: {}.", capital(title), Vec::from_iter(clauses.into_iter().flatten()).join("; ")))
    };
    prizes(figures).filter_map(sentence).collect()
}

/// The chance of each round, for each prize.
pub fn odds_tables(figures: &Figures) -> Vec<Table> {
    let row = |&Bin { value, probability, cumulative, .. }: &Bin, rounds: &Distribution| {
        let is_the_last = rounds.bins.last().is_some_and(|last| last.value == value);
        let percent = |share, is_certain| if is_certain { "100%".into() } else { chance(share) };
        vec![
            value.to_string(),
            percent(probability.value, rounds.bins.len() == 1),
            percent(cumulative.value, is_the_last),
            one_in(probability.value).unwrap_or_default(),
            one_in(cumulative.value).unwrap_or_default(),
        ]
    };
    let table = |(title, rounds): (&str, &Distribution)| Table {
        rows: rounds.bins.iter().map(|bin| row(bin, rounds)).collect(),
        source: Some(DISTRIBUTIONS),
        ..Table::new(["round", "chance", "chance by then", "odds", "odds by then"], 0)
            .captioned(format!("{}: the odds of each round", capital(title)))
    };
    prizes(figures).map(table).collect()
}

/// Each prize, with the distribution of its calls.
fn prizes(figures: &Figures) -> impl Iterator<Item = (&str, &Distribution)> {
    figures.distributions.iter().filter_map(|distribution| match PrizeFigure::of(&distribution.metric) {
        Some((title, PrizeFigure::Calls)) => Some((title, distribution)),
        _ => None,
    })
}

fn length(figures: &Figures, summary: &Summary, unit: &str) -> Option<String> {
    let spread = summary.spread?;
    let is_certain = summary.estimate?.interval.map_or(figures.games.is_none(), |band| band.low == band.high);
    if is_certain && spread.min == spread.max {
        return Some(roughly(spread.median, unit));
    }
    let typical = Typical::of(figures, &summary.metric.name)?;
    Some(match (typical.range, typical.span()) {
        (_, Some(span)) => format!("{}, usually {span}", typical.middle(unit)),
        (Some(_), None) => format!("usually {}", roughly(spread.median, unit)),
        (None, None) => format!("{}, with too few games to say what is usual", typical.middle(unit)),
    })
}

/// Nothing, if there is nobody to share with.
fn sharing(figures: &Figures, winners: &Metric) -> Option<String> {
    if winners.bounds.most == Some(1) {
        return None;
    }
    let stat = Stat::new(winners, Measure::Share(Relation::Above, 1.0));
    Some(match figures.outcome.as_ref()?.summary_of(&stat)?.estimate? {
        Estimate { value: 0.0, .. } => "shared in none of these games".into(),
        shared => format!("shared in {} of games", about(shared, true)),
    })
}

/// A prize for a second or later winner may not be won at all.
fn unwon(figures: &Figures, calls: &Summary) -> Option<String> {
    let outcome = figures.outcome.as_ref()?;
    let games = outcome.games();
    let unwon = games.saturating_sub(calls.n?);
    let share = Estimate::of_trials(unwon, games, outcome.confidence);
    (unwon > 0).then(|| format!("nobody wins it in {} of games", about(share, true)))
}

/// A chance that is nearly certain must not read as 100%.
fn chance(share: f64) -> String {
    match share {
        0.999_999.. => ">99.9999%".into(),
        0.99.. => significant(share * 100.0, 6) + "%",
        _ => significant(share * 100.0, 4) + "%",
    }
}
