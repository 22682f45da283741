//! The charts of a comparison: the differences, and the distributions laid over each other.

use indexmap::IndexSet;
use maud::Markup;
use oddsmith_core::{
    section::{
        DISTRIBUTIONS,
        figure::{Style, lower},
    },
    sim::{Distribution, Kind},
    stats::Estimate,
    text::Spelling,
    text::listed,
};
use oddsmith_study::{Aspect, Change, Comparison, Side};

use super::{
    chart::{COLOURS, Chart, Charts, GREY, Spot},
    figures, grid,
    scale::{Scale, Unit},
};
use crate::{
    COMPARE,
    prose::{change_label, leads},
};

/// Up to this many values are drawn as bars side by side.
const SIDE_BY_SIDE: usize = 12;
/// The largest relative change that is drawn to scale. Something rare can rise by thousands of percent, and a small loss
/// can deepen by as much, which would flatten every other change.
const LARGEST_CHANGE: f64 = 2.0;

pub fn charts(comparison: &Comparison, spelling: &dyn Spelling) -> Charts {
    if comparison.is_varied() {
        return grid::of_comparison(comparison, spelling);
    }
    let sides = &comparison.cases[0].sides;
    let changes: Vec<&Change> = comparison.changes.iter().filter(is_drawn).collect();
    let mut charts = Charts { drawn: in_own_units(comparison), notes: Vec::new() };
    charts.drawn.extend(differences(&changes, sides));
    let mut left_out = Vec::new();
    for baseline in sides[0].figures.distributions.iter().filter(|baseline| !baseline.bins.is_empty()) {
        let is_same = |other: &&Distribution| other.metric.name == baseline.metric.name;
        // A side that lacks the metric keeps its place, and so the others their colours.
        let lacking = Distribution { bins: Vec::new(), ..baseline.clone() };
        let own =
            |side: &'_ Side| side.figures.distributions.iter().find(is_same).unwrap_or(&lacking).clone();
        let distributions: Vec<Distribution> = sides.iter().take(COLOURS).map(own).collect();
        let names: Vec<&str> = sides.iter().take(COLOURS).map(|side| side.name.as_str()).collect();
        match baseline.metric.kind {
            Kind::Category(_) if !baseline.metric.is_unlisted => {
                charts.drawn.push(figures::shares(&distributions, &names))
            }
            Kind::Count if baseline.is_featured_count() => charts.drawn.push(overlay(&distributions, &names)),
            Kind::Count => left_out.push(lower(&baseline.metric.label)),
            _ => {}
        }
    }
    let crowded: Vec<String> = sides.iter().skip(COLOURS).map(|side| side.name.clone()).collect();
    left_out.extend((!crowded.is_empty()).then(|| {
        format!(
            "the distributions of {}, as a chart has room for only {COLOURS} sets of rules",
            listed(&crowded)
        )
    }));
    charts.note_left_out(&left_out, DISTRIBUTIONS);
    let is_missing = |change: &&Change| {
        let is_drawn_somehow = fits_as_percentage(change) || needs_own_units(change);
        change.is_significant && change.is_listed() && change.stat().is_some() && !is_drawn_somehow
    };
    let missing: std::collections::BTreeSet<String> = comparison
        .changes
        .iter()
        .filter(is_missing)
        .map(|change| {
            format!("the change in {}, which has no useful percentage", lower(&change_label(change)))
        })
        .collect();
    charts.note_left_out(&Vec::from_iter(missing), COMPARE);
    charts
}

/// A huge rise fits, as an arrow.
fn fits_as_percentage(change: &Change) -> bool {
    change.relative().is_some_and(|relative| relative >= -LARGEST_CHANGE)
}

/// Whether it is a change in one of the main amounts that the chart of percentages cannot show.
fn needs_own_units(change: &Change) -> bool {
    let is_amount = change.metric.unit.is_some() && !change.is_share();
    is_amount && leads(change) && change.difference() != 0.0 && !fits_as_percentage(change)
}

/// A chart for each amount that needs one, with a row for each variant.
fn in_own_units(comparison: &Comparison) -> Vec<Markup> {
    let ends = |change: &Change| Spot { x: 0.0, y: change.shift() }.heights();
    let chart = |label: String| {
        let is_its = |change: &&Change| leads(change) && change_label(change) == label;
        let mut rows = Vec::from_iter(comparison.changes.iter().rev().filter(is_its));
        rows.sort_by_key(|change| std::cmp::Reverse(change.variant));
        rows.dedup_by_key(|change| change.variant);
        let names = Vec::from_iter(rows.iter().map(|change| comparison.side_of(change).name.clone()));
        let all_ends = rows.iter().flat_map(|change| ends(change)).chain([0.0]);
        let across = Scale::spanning("Change from the baseline", all_ends, Unit::Number);
        let mut chart = Chart::new(across, Scale::named("", &names, names.len()));
        chart.upright(0.0);
        for (row, change) in rows.iter().enumerate() {
            let series = if change.is_significant { change.variant + 1 } else { GREY };
            let tip = Style::of(change.shift(), false).signed().cell(change.shift());
            chart.row(series, row as f64, ends(change), tip);
        }
        chart.draw(
            &format!("The change in {}", lower(&label)),
            "As an amount, since a percentage means nothing near zero or across it; a grey change could be chance",
        )
    };
    let labels = comparison.changes.iter().filter(|change| needs_own_units(change)).map(change_label);
    labels.collect::<IndexSet<String>>().into_iter().map(chart).collect()
}

fn is_drawn(change: &&Change) -> bool {
    let is_category = matches!(change.metric.kind, Kind::Category(_));
    let is_featured = change.stat().is_some_and(|stat| stat.featured_share(&change.metric).is_some());
    fits_as_percentage(change)
        && change.is_listed()
        && (!is_category || is_featured || matches!(change.aspect, Aspect::Asked(_)))
}

/// A chart for each variant. They show relative changes, so that one scale serves every metric and every variant.
fn differences(changes: &[&Change], sides: &[Side]) -> Vec<Markup> {
    let whole = |change: &Change| {
        let ends = change.interval.map_or([change.difference(); 2], |interval| [interval.low, interval.high]);
        [ends[0], change.difference(), ends[1]].map(|difference| difference / change.baseline.abs())
    };
    let is_off_scale = |change: &Change| whole(change)[1] > LARGEST_CHANGE;
    let on_scale = || changes.iter().filter(|change| !is_off_scale(change));
    let largest = on_scale().map(|change| whole(change)[1].abs()).fold(0.0, f64::max);
    // The interval of something rare can be so wide that it would flatten all the others.
    let edge = (1.2 * largest).max(0.5);
    let reach = |change: &Change| whole(change).map(|relative| relative.clamp(-edge, edge));
    // An arrow must stand clearly on the side of the rises, even if everything else falls.
    let room_for_arrows = changes.iter().any(|change| is_off_scale(change)).then_some(largest.max(0.1));
    let x = Scale::spanning(
        "Change from the baseline",
        on_scale().flat_map(|change| reach(change)).chain([0.0]).chain(room_for_arrows),
        Unit::Share,
    );
    let mut rows: Vec<String> = Vec::new();
    for label in changes.iter().map(|change| change_label(change)) {
        rows.extend((!rows.contains(&label)).then_some(label));
    }
    rows.reverse();
    let chart = |(side, Side { name, .. }): (usize, &Side)| {
        let own: Vec<&&Change> = changes.iter().filter(|change| change.variant + 1 == side).collect();
        let mut chart = Chart::new(x.clone(), Scale::named("", &rows, rows.len().max(1)));
        chart.upright(0.0);
        for change in &own {
            let row = rows.iter().position(|label| *label == change_label(change))?;
            let [low, middle, high] = whole(change).map(|relative| Unit::Share.write(relative, 3));
            let (series, tip) =
                (if change.is_significant { side } else { GREY }, format!("{middle} ({low} to {high})"));
            if is_off_scale(change) {
                chart.row_off_scale(series, row as f64, &format!("+{middle}"), tip);
            } else {
                chart.row(series, row as f64, reach(change), tip);
            }
        }
        let is_cut = own.iter().any(|change| !is_off_scale(change) && reach(change) != whole(change));
        let cut = if is_cut { " (the widest are cut short)" } else { "" };
        let arrows = if own.iter().any(|change| is_off_scale(change)) {
            "; an arrow marks a change that is off the scale"
        } else {
            ""
        };
        let gaps = if own.len() < rows.len() { "; an empty row has no useful percentage" } else { "" };
        (!own.is_empty()).then(|| {
            chart.draw(
                &format!("What changes with {name}"),
                &format!("With confidence intervals{cut}; a grey change could be chance, given the number of tests{arrows}{gaps}"),
            )
        })
    };
    sides.iter().enumerate().skip(1).filter_map(chart).collect()
}

/// Bars side by side for a few values, curves for more, and cumulative curves for very many.
fn overlay(sides: &[Distribution], names: &[&str]) -> Markup {
    let ends = sides.iter().filter(|side| !side.bins.is_empty()).flat_map(figures::body);
    let (low, high) = (ends.clone().fold(f64::MAX, f64::min), ends.fold(f64::MIN, f64::max));
    let is_cumulative = sides[0].metric.unit.is_some() || high - low > figures::SINGLE_BARS as f64;
    let spots = |side: &Distribution| -> Vec<Spot> {
        if side.metric.unit.is_some() {
            let inside = side.bins.iter().filter(|bin| (low..=high).contains(&bin.amount));
            return inside.map(|bin| Spot { x: bin.amount, y: bin.cumulative }).collect();
        }
        let share = |value: u32| match side.bins.binary_search_by_key(&value, |bin| bin.value) {
            Ok(found) if is_cumulative => side.bins[found].cumulative,
            Ok(found) => side.bins[found].probability,
            Err(next) if is_cumulative && next > 0 => side.bins[next - 1].cumulative,
            Err(_) => Estimate::bare(0.0),
        };
        (low.ceil() as u32..=high as u32)
            .step_by((high - low) as usize / 400 + 1)
            .filter(|_| !side.bins.is_empty())
            .map(|value| Spot { x: value.into(), y: share(value) })
            .collect()
    };
    let curves: Vec<Vec<Spot>> = sides.iter().map(spots).collect();
    let heights = curves.iter().flatten().flat_map(|spot| spot.heights()).chain([0.0]);
    let (label, share) = (&sides[0].metric.label, figures::share_title(&sides[0]));
    let mut chart = Chart::new(
        figures::value_axis(&sides[0].metric, [low, high]),
        Scale::spanning(&share, heights, Unit::Share),
    );
    for (series, (curve, name)) in curves.iter().zip(names).enumerate() {
        chart.name(series, name);
        if curve.len() > SIDE_BY_SIDE || (sides[0].metric.unit.is_some() && !curve.is_empty()) {
            chart.curve(series, curve);
            continue;
        }
        let edge = |spot: &Spot, series: usize| spot.x + 0.8 * (series as f64 / sides.len() as f64 - 0.5);
        curve.iter().for_each(|spot| chart.bar(series, edge(spot, series)..edge(spot, series + 1), *spot));
    }
    chart.draw(label, &format!("{share} with this many{}", if is_cumulative { " or fewer" } else { "" }))
}
