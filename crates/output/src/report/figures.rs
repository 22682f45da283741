//! The charts of one scenario: histograms, the cumulative curve, and shares by seat.

use maud::Markup;
use oddsmith_core::{
    section::{
        ChartRow, DISTRIBUTIONS, RowChart, Section,
        about::about,
        figure::{lower, percent, significant},
    },
    sim::{Distribution, Figures, Kind, Measure, Metric, Relation, Summary},
};

use super::{
    chart::{Chart, Charts, GREY, Spot},
    scale::{Scale, Unit},
};
use crate::prose::Bars;

/// Up to this many values get a bar each.
pub const SINGLE_BARS: usize = 60;
/// More values are gathered into wide bars. Narrow ones would zigzag, since a game's length
/// depends on whose turn it is.
const WIDE_BARS: usize = 22;

pub fn charts(figures: &Figures) -> Charts {
    let is_asked = |distribution: &Distribution| {
        figures.summaries.iter().any(|summary| summary.was_asked && summary.metric == distribution.metric)
    };
    let mut distributions: Vec<&Distribution> = figures
        .distributions
        .iter()
        .filter(|each| !each.bins.is_empty() && (!each.metric.is_idle || is_asked(each)))
        .collect();
    distributions.sort_by_key(|distribution| !is_asked(distribution));
    let mut charts = of_section(&figures.section).drawn;
    let mut left_out = Vec::new();
    for (index, &distribution) in distributions.iter().enumerate() {
        match distribution.metric.kind {
            Kind::Count if is_asked(distribution) || index == 0 => {
                charts.extend([histogram(distribution), cumulative(distribution, &figures.summaries)])
            }
            Kind::Count if distribution.is_featured_count() => charts.push(histogram(distribution)),
            Kind::Category(_) if !distribution.metric.is_unlisted => {
                charts.push(shares(std::slice::from_ref(distribution), &[]))
            }
            Kind::Count => left_out.push(lower(&distribution.metric.label)),
            _ => {}
        }
    }
    let mut charts = Charts { drawn: charts, notes: Vec::new() };
    charts.note_left_out(&left_out, DISTRIBUTIONS);
    charts
}

pub fn of_section(section: &Section) -> Charts {
    Charts {
        drawn: section.charts.iter().filter(|chart| !chart.rows.is_empty()).map(rows).collect(),
        notes: Vec::new(),
    }
}

fn rows(RowChart { title, subtitle, axis, is_in_points, rows }: &RowChart) -> Markup {
    let (factor, unit) = if *is_in_points { (100.0, Unit::Number) } else { (1.0, Unit::Share) };
    let ends = |row: &ChartRow| Spot { x: 0.0, y: row.figure.times(factor) }.heights();
    let names = Vec::from_iter(rows.iter().rev().map(|row| row.name.clone()));
    let across = Scale::spanning(axis, rows.iter().flat_map(ends).chain([0.0]), unit);
    let mut chart = Chart::new(across, Scale::named("", &names, names.len()));
    if *is_in_points {
        chart.upright(0.0);
    }
    for (height, row) in rows.iter().rev().enumerate() {
        let series = if row.could_be_chance { GREY } else { 0 };
        chart.row(series, height as f64, ends(row), format!("{}: {}", row.name, row.reading));
    }
    chart.draw(title, subtitle)
}

fn bars(distribution: &Distribution) -> Bars {
    let single = Bars::new(distribution, SINGLE_BARS);
    if single.bars.iter().all(|bar| bar.is_one_value()) { single } else { Bars::new(distribution, WIDE_BARS) }
}

/// The values that hold all but the far tails.
pub fn body(distribution: &Distribution) -> [f64; 2] {
    let bars = bars(distribution).bars;
    let (low, high) = (bars[0].span().start, bars[bars.len() - 1].span().end);
    // A single value would otherwise fill the whole chart.
    let room = if bars.len() == 1 && bars[0].is_one_value() { 2.0 * (high - low) } else { 0.0 };
    let lowest = if distribution.metric.unit.is_some() { f64::MIN } else { -0.5 };
    [(low - room).max(lowest), high + room]
}

/// The axis of a metric's values.
pub fn value_axis(metric: &Metric, ends: impl IntoIterator<Item = f64>) -> Scale {
    Scale::spanning(&metric.title(), ends, if metric.unit.is_some() { Unit::Number } else { Unit::Whole })
}

pub fn share_title(distribution: &Distribution) -> String {
    format!("Share of {}", distribution.metric.per)
}

fn histogram(distribution: &Distribution) -> Markup {
    let bars = bars(distribution);
    let x = value_axis(&distribution.metric, body(distribution));
    let mut chart =
        Chart::new(x, Scale::spanning(&share_title(distribution), [0.0, bars.tallest()], Unit::Share));
    for bar in &bars.bars {
        chart.column(bar.span(), bar.share, format!("{bar}: {}", percent(bar.share)));
    }
    let (least, most) = (distribution.bins[0].amount, distribution.bins[distribution.bins.len() - 1].amount);
    let tails = if bars.fold_tails() { "; the end bars include all more extreme values" } else { "" };
    let rounded = match &distribution.metric {
        Metric { unit: Some(_), .. } => ", rounded up to four digits",
        Metric { unrounded: Some(_), .. } => ", rounded up",
        _ => "",
    };
    chart.draw(
        &distribution.metric.label,
        &match (least == most, distribution.bins[0].count) {
            (true, None) => format!("Always {least}{rounded}"),
            (true, Some(_)) => format!("{least} throughout this run{rounded}"),
            (false, None) => format!("From {least} to {most}{rounded}{tails}"),
            (false, Some(_)) => format!("From {least} to {most} in this run{rounded}{tails}"),
        },
    )
}

/// Marks each `P(metric<=k)` that was asked for.
fn cumulative(distribution: &Distribution, summaries: &[Summary]) -> Markup {
    let asked: Vec<Spot> = summaries
        .iter()
        .filter(|summary| summary.metric == distribution.metric)
        .filter_map(|summary| match summary.stat.measure {
            Measure::Share(Relation::AtMost, x) => Some(Spot { x, y: summary.estimate? }),
            _ => None,
        })
        .collect();
    let ends: Vec<f64> = body(distribution).into_iter().chain(asked.iter().map(|spot| spot.x)).collect();
    let x = value_axis(&distribution.metric, ends.iter().copied());
    let is_inside =
        |spot: &Spot| ends.iter().any(|&end| end <= spot.x) && ends.iter().any(|&end| end >= spot.x);
    let spots: Vec<Spot> = distribution
        .bins
        .iter()
        .map(|bin| Spot { x: bin.amount, y: bin.cumulative })
        .filter(is_inside)
        .collect();
    let mut chart = Chart::new(x, Scale::spanning(&share_title(distribution), [0.0, 1.0], Unit::Share));
    chart.curve(0, &spots);
    asked
        .iter()
        .for_each(|spot| chart.ring(spot.x, spot.y.value, &format!("{} by {}", about(spot.y, true), spot.x)));
    let at_most = if distribution.metric.unit.is_some() { "this much or less" } else { "this many or fewer" };
    let band = if spots.iter().any(|spot| spot.y.interval.is_some()) {
        "; the thin band is the confidence interval"
    } else {
        ""
    };
    chart.draw(
        &format!("{}, added up", distribution.metric.label),
        &format!("{} with {at_most}{band}", share_title(distribution)),
    )
}

/// A category's shares with their intervals, for one side or several `names`.
pub fn shares(sides: &[Distribution], names: &[&str]) -> Markup {
    let choices = sides.iter().map(|side| side.bins.len()).max().unwrap_or(1);
    let spots = |side: &Distribution| {
        side.bins
            .iter()
            .map(|bin| Spot { x: f64::from(bin.value - 1), y: bin.probability })
            .collect::<Vec<_>>()
    };
    let sizes: std::collections::BTreeSet<usize> =
        sides.iter().map(|side| side.bins.len()).filter(|&size| size > 0).collect();
    let evens = sizes.iter().flat_map(|&size| [0.98, 1.02].map(|margin| margin / size as f64));
    let heights = sides.iter().flat_map(spots).flat_map(Spot::heights).chain(evens);
    let x = Scale::named(
        &sides[0].metric.label,
        &(1..=choices).map(|choice| choice.to_string()).collect::<Vec<_>>(),
        16,
    );
    let mut chart = Chart::new(x, Scale::spanning(&share_title(&sides[0]), heights, Unit::Share));
    for &size in &sizes {
        let label = if sizes.len() > 1 {
            format!("even for {size}: {}%", significant(100.0 / size as f64, 3))
        } else {
            "even".into()
        };
        chart.level(1.0 / size as f64, size as f64 - 0.5, &label);
    }
    for (series, side) in sides.iter().enumerate() {
        let shift = ((series as f64 + 0.5) / sides.len() as f64 - 0.5) * 0.5;
        spots(side).into_iter().for_each(|spot| chart.dot(series, spot, shift));
    }
    names.iter().enumerate().for_each(|(series, name)| chart.name(series, name));
    chart.draw(&sides[0].metric.label, "Shares, with their intervals")
}
