//! The changes of one variant as a table, and how the figures of a change are written.

use oddsmith_core::{
    section::{
        Table,
        figure::{Style, interval_title, significant},
    },
    stats::Interval,
};
use oddsmith_study::{Aspect, Change, Comparison, Side};

use super::change_label;
use crate::{COMPARE, RunInfo};

pub fn table(comparison: &Comparison, changes: &[&Change], run: &RunInfo) -> Table {
    let (keys, interval) = (comparison.grid.axes.len(), interval_title(run.level));
    let columns =
        ["figure", "metric", "baseline", "variant", "difference", &interval, "change", "p", "verdict"];
    let row = |change: &&Change| {
        comparison.cases[change.case]
            .point
            .values()
            .map(String::from)
            .chain(cells(change, comparison.side_of(change)))
            .collect()
    };
    Table {
        rows: changes.iter().map(row).collect(),
        key_columns: keys + 1,
        source: Some(COMPARE),
        ..Table::new(comparison.grid.keys().chain(columns), keys + 2)
    }
}

fn cells(change: &Change, side: &Side) -> [String; 9] {
    let style = style(change);
    let signed = |style: Style, figure: f64| {
        format!("{}{}", if figure < 0.0 { "−" } else { "+" }, style.number(figure.abs()))
    };
    let ends = |Interval { low, high }| {
        let style = style.apart_from(0.0, &[low, high]);
        format!("{} to {}", signed(style, low), signed(style, high))
    };
    [
        change_label(change),
        if let Aspect::Shape(at) = change.aspect {
            format!("{} at ≤{}", change.name, change.metric.number(at))
        } else {
            change.name.clone()
        },
        style.value(change.baseline),
        style.value(change.estimate),
        signed(style, change.difference()) + if change.is_share() { " pt" } else { "" },
        change.interval.map_or(String::new(), ends),
        change.relative().map_or(String::new(), signed_percent),
        change
            .p_adjusted
            .map_or(String::new(), |p| if p < 0.001 { "<0.001".into() } else { format!("{p:.3}") }),
        verdict(change, side),
    ]
}

/// The p-value decides. Where the interval seems to say otherwise, the verdict says why.
fn verdict(change: &Change, side: &Side) -> String {
    let includes_zero = change.interval.map(|interval| interval.contains(0.0));
    match (change.is_significant, includes_zero, change.detectable) {
        _ if side.repeats_baseline => "same game".into(),
        (true, Some(true), _) => "changed (the interval is widened for rare games)".into(),
        (true, ..) => "changed".into(),
        (false, Some(false), _) => "could be chance, given the number of tests".into(),
        (false, _, Some(0.0)) => "fixed by the rules".into(),
        (false, _, Some(least)) => {
            format!("no change found ({} or more would probably show)", amount(change, least))
        }
        (false, None, None) if change.p_value.is_none() => "too few games".into(),
        (false, _, None) => "no change found".into(),
    }
}

/// Enough digits to show the difference, and no more than three of it.
fn style(change: &Change) -> Style {
    let Some(interval) = change.interval.filter(|_| change.p_value.is_some()) else {
        return Style::new(
            change.estimate,
            Some(Interval::around(0.0, if change.is_share() { 5e-4 } else { 0.0 })),
            change.is_share(),
        );
    };
    let floor = (change.difference().abs() / 200.0).max(1e-5);
    Style::new(0.5, Some(Interval::around(0.0, interval.half_width().max(floor))), change.is_share())
}

pub fn amount(change: &Change, size: f64) -> String {
    if change.is_share() { significant(size * 100.0, 2) + " points" } else { significant(size, 2) }
}

fn signed_percent(relative: f64) -> String {
    format!(
        "{}{:.*}%",
        if relative < 0.0 { "−" } else { "+" },
        if relative.abs() < 0.01 { 2 } else { 1 },
        relative.abs() * 100.0
    )
}
