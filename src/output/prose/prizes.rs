//! What is said of each prize of bingo: a sentence, and for exact odds a table.

use super::{
    Table,
    figure::{capital, one_in, percent, significant},
};
use crate::{
    bingo::PrizeFigure,
    run::files::DISTRIBUTIONS,
    sim::{Distribution, Metric},
    stats::{Bin, Spread},
    study::Figures,
};

pub const USUALLY: &str = "‘About’ gives the median, and ‘usually’ gives the range of nine games in ten.";
pub const WHOLE_MINUTES: &str = "The mean length in minutes is not rounded. For the other figures in minutes, such as the median, each length is first rounded up to whole minutes.";

/// `Full house: about 66 calls, usually 58 to 73; shared in 11% of games.`
pub fn sentences(figures: &Figures) -> Vec<String> {
    let sentence = |(title, _): (&str, _)| {
        let is_its = |metric: &Metric, figure| PrizeFigure::of(metric) == Some((title, figure));
        let summary = |figure| {
            figures.summaries.iter().find(|summary| is_its(&summary.metric, figure) && !summary.was_asked)
        };
        let winners = figures.distributions.iter().find(|each| is_its(&each.metric, PrizeFigure::Winners));
        let minutes = summary(PrizeFigure::Minutes)
            .and_then(|minutes| minutes.spread)
            .map(|minutes| format!("; {}", length(minutes, "minute")));
        let sharing = winners.and_then(sharing).map(|words| format!("; {words}"));
        let (calls, games) = (summary(PrizeFigure::Calls)?, figures.games);
        // A prize for a second or later winner may not be won at all.
        let unwon = games
            .zip(calls.n)
            .filter(|(games, won)| won < games)
            .map(|(games, won)| 1.0 - won as f64 / games as f64);
        let Some(calls) = calls.spread else {
            return Some(format!("{}: nobody won it in these games.", capital(title)));
        };
        let unwon = unwon.map(|share| format!("; nobody wins it in {} of games", percent(share)));
        Some(format!(
            "{}: {}{}{}{}.",
            capital(title),
            length(calls, "call"),
            minutes.unwrap_or_default(),
            sharing.unwrap_or_default(),
            unwon.unwrap_or_default()
        ))
    };
    prizes(figures).filter_map(sentence).collect()
}

/// The chance of each round, for each prize.
pub fn odds_tables(figures: &Figures) -> Vec<Table> {
    let row = |&Bin { value, probability, cumulative, .. }: &Bin, rounds: &Distribution| {
        let is_certain = [rounds.bins.len() == 1, rounds.bins.last().is_some_and(|last| last.value == value)];
        let cell = |share, is_certain| {
            [if is_certain { "100%".into() } else { chance(share) }, one_in(share).unwrap_or_default()]
        };
        let cells = [cell(probability.value, is_certain[0]), cell(cumulative.value, is_certain[1])];
        [value.to_string()]
            .into_iter()
            .chain([0, 1].into_iter().flat_map(|form| cells.iter().map(move |cell| cell[form].clone())))
            .collect()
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

fn length(Spread { min, p05, median, p95, max, .. }: Spread, unit: &str) -> String {
    let middle = crate::text::counted(median as u64, unit);
    if min == max {
        middle
    } else if p05 == p95 {
        format!("usually {middle}")
    } else {
        format!("about {middle}, usually {p05} to {p95}")
    }
}

/// Nothing, if there is nobody to share with.
fn sharing(winners: &Distribution) -> Option<String> {
    let shared: f64 = winners.bins.iter().filter(|bin| bin.value > 1).map(|bin| bin.probability.value).sum();
    (winners.metric.bounds.most != Some(1)).then(|| match shared {
        0.0 => "shared in none of these games".into(),
        0.095..0.995 => format!("shared in {:.0}% of games", shared * 100.0),
        _ => format!("shared in {} of games", percent(shared)),
    })
}

/// A chance that is nearly certain must not read as 100%.
fn chance(share: f64) -> String {
    match share {
        0.999_999.. => ">99.9999%".into(),
        0.99.. => significant(share * 100.0, 6) + "%",
        _ => significant(share * 100.0, 4) + "%",
    }
}
