//! The charts of a comparison: the differences, and the distributions laid over each other.

use maud::Markup;

use super::{
    chart::{COLOURS, Chart, Spot},
    figures,
    scale::{Scale, Unit},
};
use crate::{
    output::prose::{change_label, figure::percent},
    sim::{Distribution, Kind},
    stats::Estimate,
    study::{Aspect, Change, Comparison},
};

/// Up to this many values are drawn as bars side by side.
const SIDE_BY_SIDE: usize = 12;

pub fn charts(comparison: &Comparison) -> Vec<Markup> {
    let sides = &comparison.sides;
    let mut charts: Vec<Markup> = (1..sides.len()).filter_map(|side| differences(comparison, side)).collect();
    for baseline in &sides[0].figures.distributions {
        let is_same =
            |other: &&Distribution| other.metric.name == baseline.metric.name && !other.bins.is_empty();
        let found = sides
            .iter()
            .take(COLOURS)
            .filter_map(|side| Some((side.figures.distributions.iter().find(is_same)?, side.name.as_str())));
        let (distributions, names): (Vec<&Distribution>, Vec<&str>) = found.unzip();
        match baseline.metric.kind {
            Kind::Category(_) if !distributions.is_empty() && !baseline.metric.is_unlisted => {
                charts.push(figures::shares(&distributions, &names))
            }
            _ if baseline.is_featured_count() => charts.push(overlay(&distributions, &names)),
            _ => {}
        }
    }
    charts
}

/// Relative changes, so that one axis serves every metric.
fn differences(comparison: &Comparison, side: usize) -> Option<Markup> {
    let is_drawn = |change: &&Change| {
        let is_category = matches!(change.metric.kind, Kind::Category(_));
        let is_featured = change.stat().is_some_and(|stat| stat.featured_share(&change.metric).is_some());
        change.variant + 1 == side
            && change.relative().is_some()
            && change.is_listed()
            && (!is_category || is_featured || matches!(change.aspect, Aspect::Asked(_)))
    };
    let changes: Vec<&Change> = comparison.changes.iter().filter(is_drawn).rev().collect();
    let whole = |change: &Change| {
        let ends = change.interval.map_or([change.difference(); 2], |interval| [interval.low, interval.high]);
        [ends[0], change.difference(), ends[1]].map(|difference| difference / change.baseline)
    };
    // The interval of something rare can be so wide that it would flatten all the others.
    let edge = changes.iter().map(|change| 1.2 * whole(change)[1].abs()).fold(0.5, f64::max);
    let reach = |change: &Change| whole(change).map(|relative| relative.clamp(-edge, edge));
    let is_cut = changes.iter().any(|change| reach(change) != whole(change));
    let x = Scale::spanning(
        "Change from the baseline",
        changes.iter().flat_map(|change| reach(change)).chain([0.0]),
        Unit::Share,
    )
    .sparse(4);
    let labels: Vec<String> = changes.iter().map(|change| change_label(change)).collect();
    let mut chart =
        Chart::new(x, Scale::named("", &labels, labels.len().max(1))).with_rows(labels.len().max(4));
    chart.upright(0.0);
    for (row, change) in changes.iter().enumerate() {
        chart.whisker(if change.is_significant { side } else { COLOURS - 1 }, reach(change), [row as f64; 3]);
    }
    let title = format!("What changes with {}", comparison.sides[side].name);
    let cut = if is_cut { ", the widest cut short" } else { "" };
    (!changes.is_empty()).then(|| chart.draw(&title, &format!("With intervals{cut}; grey is within chance")))
}

/// Bars side by side for a few values, curves for more, and cumulative curves for very many.
fn overlay(sides: &[&Distribution], names: &[&str]) -> Markup {
    let ends = sides.iter().flat_map(|side| figures::body(side));
    let (low, high) = (ends.clone().fold(f64::MAX, f64::min), ends.fold(0.0, f64::max));
    let is_cumulative = high - low > figures::SINGLE_BARS as f64;
    let spots = |side: &&Distribution| -> Vec<Spot> {
        let share = |value: u32| match side.bins.binary_search_by_key(&value, |bin| bin.value) {
            Ok(found) if is_cumulative => side.bins[found].cumulative,
            Ok(found) => side.bins[found].probability,
            Err(next) if is_cumulative && next > 0 => side.bins[next - 1].cumulative,
            Err(_) => Estimate::bare(0.0),
        };
        (low.ceil() as u32..=high as u32)
            .step_by((high - low) as usize / 400 + 1)
            .map(|value| Spot { x: value.into(), y: share(value) })
            .collect()
    };
    let curves: Vec<Vec<Spot>> = sides.iter().map(spots).collect();
    let heights = curves.iter().flatten().flat_map(|spot| spot.heights()).chain([0.0]);
    let (label, share) = (&sides[0].metric.label, figures::share_title(sides[0]));
    let mut chart = Chart::new(
        Scale::spanning(label, [low, high], Unit::Whole),
        Scale::spanning(&share, heights, Unit::Share),
    );
    for (series, (curve, name)) in curves.iter().zip(names).enumerate() {
        chart.name(series, name);
        if curve.len() > SIDE_BY_SIDE {
            chart.curve(series, curve);
            continue;
        }
        let edge = |spot: &Spot, series: usize| spot.x + 0.8 * (series as f64 / sides.len() as f64 - 0.5);
        curve.iter().for_each(|spot| {
            chart.bar(
                series,
                edge(spot, series)..edge(spot, series + 1),
                spot.y.value,
                &percent(spot.y.value),
            )
        });
    }
    chart.draw(label, &format!("{share} with this many{}", if is_cumulative { " or fewer" } else { "" }))
}
