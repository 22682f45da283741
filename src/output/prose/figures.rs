//! The summary of one scenario.

use super::{
    Table, TextSummary,
    about::{Typical, about, too_few},
    awards, card_power, design,
    figure::{self, Style, capital, claim},
    hall, independence, interval_title, jams, prizes, stop_note,
};
use crate::{
    bingo::{CardLuck, CardShare, PayTable},
    run::{RunInfo, bingo::AsSet, files::SUMMARY},
    sim::{Kind, Summary},
    stats::{Estimate, Interval},
    study::Figures,
    text::{grouped, listed},
};

/// The most cards that a sentence names.
const MAX_NAMED: usize = 5;
const ROUNDED_AMOUNTS: &str =
    "Medians and percentiles of amounts are rounded up to four significant digits. Means are not.";

pub fn summarize(figures: &Figures, run: &RunInfo) -> TextSummary {
    let as_set = figures.side_figures::<AsSet>();
    let mut lead = as_set.map(independence::sentences).unwrap_or_default();
    for summary in figures.summaries.iter().filter(|summary| summary.was_asked) {
        if !as_set.is_some_and(|as_set| as_set.figures.iter().any(|(exact, _)| exact.stat == summary.stat)) {
            lead.push(capital(&claim(&summary.stat, &summary.metric, summary.estimate, Style::of)) + ".");
        }
    }
    lead.extend(figure::who_wins(&figures.summaries).map(|shares| format!("The bot {shares}.")));
    let pay_table = figures.side_figures::<PayTable>();
    let hall = figures.side_figures().and_then(|rules| hall::Answer::new(figures, rules));
    let money = [pay_table.map(|_| awards::sentences(figures)), hall.as_ref().map(hall::Answer::sentences)];
    let has_own_lead = money.iter().any(Option::is_some);
    lead.extend(money.into_iter().flatten().flatten());
    let prizes = if pay_table.is_some() { Vec::new() } else { prizes::sentences(figures) };
    lead.extend(
        figures
            .summaries
            .iter()
            .find(|summary| !summary.was_asked && prizes.is_empty() && !has_own_lead)
            .map(|summary| headline(summary, figures)),
    );
    lead.extend_from_slice(&prizes);
    lead.extend(design::sentences(figures));
    lead.extend(figures.summaries.iter().filter(|summary| summary.is_warning()).map(figure::warning));
    lead.extend(figures.side_figures::<CardLuck>().filter(|set| set.cards.len() > 1).map(best_cards));
    lead.extend(figures.side_figures().into_iter().flat_map(|power| card_power::sentences(power, figures)));
    let lacks_interval = |summary: &Summary| summary.estimate.is_some_and(|figure| figure.interval.is_none());
    if figures.games.is_some() && figures.summaries.first().is_some_and(lacks_interval) {
        lead.push(too_few(figures, run.noun) + " to say how far these figures are from the true ones.");
    }
    let mut notes = vec![figures.description.clone()];
    notes.extend(figures.assumptions.iter().cloned());
    notes.extend((!prizes.is_empty()).then(|| prizes::USUALLY.into()));
    let has_amounts =
        figures.summaries.iter().any(|summary| summary.metric.unit.is_some() && !summary.metric.is_idle);
    notes.extend(has_amounts.then(|| ROUNDED_AMOUNTS.into()));
    notes.extend(jams::note(figures.summaries.iter().map(|row| (&row.stat, &row.metric, row.estimate))));
    notes.extend(stop_note(run, "", figures.stop, figures.games.unwrap_or(0)));
    let odds = figures.games.is_none().then(|| prizes::odds_tables(figures));
    let worth = figures.side_figures().map(|power| card_power::table(power, run));
    let of_money = pay_table
        .map(|pay_table| awards::table(figures, pay_table))
        .into_iter()
        .chain(hall.iter().flat_map(hall::Answer::tables));
    let tables =
        of_money.chain([table(figures, run)]).chain(worth).chain(odds.into_iter().flatten()).collect();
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

fn best_cards(CardLuck { cards }: &CardLuck) -> String {
    if cards.iter().all(|card| card.could_be_best) {
        let reach = cards.iter().filter_map(|card| card.share.interval).reduce(Interval::hull);
        let gap = figure::significant(reach.map_or(100.0, |reach| (reach.high - reach.low) * 100.0), 2);
        return format!(
            "These games show no card that wins more often than another, but are too few to rule out a gap of up to {gap} percentage points."
        );
    }
    let mut ranked: Vec<&CardShare> = cards.iter().collect();
    ranked.sort_by(|a, b| b.share.value.total_cmp(&a.share.value));
    let [most, least] = [ranked[0], ranked[ranked.len() - 1]].map(|card| about(card.share, true));
    let best: Vec<String> =
        ranked.iter().filter(|card| card.could_be_best).map(|card| card.holding.card.clone()).collect();
    let verdict = match best.len() {
        1 => format!("The best is card {}.", best[0]),
        ..=MAX_NAMED => {
            format!("The best is one of cards {}; more --games would narrow that down.", listed(&best))
        }
        count => format!(
            "Cards {} won most often, but any of {} cards could be the best; card_wins.csv marks them, and more --games would narrow that down.",
            listed(&best[..3]),
            grouped(count as u64),
        ),
    };
    format!("The cards are not equally lucky: they win or tie in from {least} to {most} of games. {verdict}")
}

fn table(figures: &Figures, run: &RunInfo) -> Table {
    let interval = if figures.games.is_some() { interval_title(run) } else { String::new() };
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
