//! The summary of one scenario.

use oddsmith_core::{
    section::{
        SUMMARY, Table,
        about::{Typical, too_few},
        figure::{self, Style, capital, claim, interval_title},
    },
    sim::{Figures, Kind, Summary},
    stats::Estimate,
};

use super::{TextSummary, jams, stop_note};
use crate::RunInfo;

const ROUNDED_AMOUNTS: &str =
    "Medians and percentiles of amounts are rounded up to four significant digits. Means are not.";

pub fn summarize(figures: &Figures, run: &RunInfo) -> TextSummary {
    let section = &figures.section;
    let mut lead = section.opening.clone();
    if lead.is_empty() {
        lead.extend(figures.summaries.iter().filter(|summary| summary.was_asked).map(figure::sentence));
    }
    lead.extend(figure::who_wins(&figures.summaries).map(|shares| format!("The bot {shares}.")));
    if !section.has_headline {
        let usual = figures.summaries.iter().filter(|row| !row.was_asked);
        lead.extend(usual.min_by_key(|row| !row.is_headline()).map(|row| headline(row, figures)));
    }
    lead.extend_from_slice(&section.sentences);
    lead.extend(figures.summaries.iter().filter(|summary| summary.is_warning()).map(figure::warning));
    let lacks_interval = |summary: &Summary| summary.estimate.is_some_and(|figure| figure.interval.is_none());
    if figures.games.is_some() && figures.summaries.first().is_some_and(lacks_interval) {
        lead.push(too_few(figures, run.noun) + " to say how far these figures are from the true ones.");
    }
    let mut notes = vec![figures.description.clone()];
    notes.extend(figures.assumptions.iter().cloned());
    notes.extend_from_slice(&section.notes);
    let has_amounts =
        figures.summaries.iter().any(|summary| summary.metric.unit.is_some() && !summary.metric.is_idle);
    notes.extend(has_amounts.then(|| ROUNDED_AMOUNTS.into()));
    notes.extend(jams::note(figures.summaries.iter().map(|row| (&row.stat, &row.metric, row.estimate))));
    notes.extend(stop_note(run, "", figures.stop, figures.games.unwrap_or(0)));
    let tables = [&section.tables[..], &[table(figures, run)], &section.further_tables].concat();
    TextSummary { lead, notes, tables, ..TextSummary::default() }
}

fn headline(summary: &Summary, figures: &Figures) -> String {
    let Summary { stat, metric, .. } = summary;
    let claim = capital(&claim(stat, metric, summary.estimate, Style::of));
    let per = metric.per;
    match Typical::of(figures, &metric.name).and_then(|typical| typical.span()) {
        Some(span) if metric.unit.is_some() => {
            format!("{claim}; in nine {per} in ten it is from about {}.", metric.with_unit(span))
        }
        Some(span) if metric.kind == Kind::Count => {
            format!("{claim}; nine {per} in ten take from about {span}.")
        }
        _ => claim + ".",
    }
}

fn table(figures: &Figures, run: &RunInfo) -> Table {
    let interval = if figures.games.is_some() { interval_title(run.level) } else { String::new() };
    let mut table =
        Table::new(["figure", "metric", "mean", &interval, "sd", "min", "p05", "median", "p95", "max"], 2);
    table.source = Some(SUMMARY);
    let head = |label, name, estimate: Option<Estimate>, is_share, metric| match estimate {
        Some(estimate) => {
            vec![label, name, figure::value(estimate, is_share), figure::range(estimate, is_share, metric)]
        }
        None => vec![label, name, "–".into(), "not seen in this run".into()],
    };
    for summary in figures.summaries.iter().filter(|summary| {
        summary.was_asked
            || !(summary.metric.is_unlisted
                || summary.metric.is_idle
                || matches!(summary.metric.kind, Kind::Category(_)))
    }) {
        let is_whole_metric = !summary.was_asked && !summary.is_derived();
        let label = if is_whole_metric {
            summary.metric.title()
        } else {
            figure::label(&summary.stat, &summary.metric)
        };
        let mut row = head(label, summary.name(), summary.estimate, summary.is_share(), &summary.metric);
        if let Some(spread) = summary.spread.filter(|_| !summary.is_share()) {
            row.push(spread.sd.map_or(String::new(), |sd| format!("{sd:.2}")));
            row.extend(
                [spread.min, spread.p05, spread.median, spread.p95, spread.max]
                    .map(|value| figure::observed(value, &summary.metric)),
            );
        }
        table.rows.push(row);
    }
    for category in figures.distributions.iter().filter(|distribution| {
        matches!(distribution.metric.kind, Kind::Category(_)) && !distribution.metric.is_idle
    }) {
        table.rows.extend(category.bins.iter().map(|bin| {
            let contender =
                category.metric.contenders.get(bin.value as usize - 1).map(|bot| format!(" ({})", bot.name));
            head(
                format!("{} {}{}", category.metric.label, bin.value, contender.unwrap_or_default()),
                format!("{} = {}", category.metric.name, bin.value),
                Some(bin.probability),
                true,
                &category.metric,
            )
        }));
    }
    table
}
