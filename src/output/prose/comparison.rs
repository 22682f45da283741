//! The summary of a comparison: what changed, in words, and what could have been missed.

use super::{
    Table, TextSummary,
    figure::{self, Style, lower, significant},
    interval_title, stop_note,
};
use crate::{
    run::RunInfo,
    stats::Interval,
    study::{Aspect, Change, Comparison, Side},
    text::counted,
};

/// Changes that the lead spells out for one variant.
const SPELLED_OUT: usize = 3;

pub fn summarize(comparison: &Comparison, run: &RunInfo) -> TextSummary {
    let baseline = &comparison.sides[0].figures;
    let games = baseline.games.unwrap_or(0);
    let luck =
        if run.options.independent { "each with luck of its own" } else { "all meeting the same luck" };
    let mut text = TextSummary::default();
    text.notes.push(format!("The baseline is {}", lower(&baseline.description)));
    text.notes.extend(baseline.assumptions.iter().cloned());
    text.notes.push(format!(
        "{}{} a side, {luck}. The p-values are adjusted for all tests together (Holm).",
        if comparison.sides.iter().all(|side| side.figures.games == Some(games)) { "" } else { "Up to " },
        counted(games, "game")
    ));
    text.notes.extend(stop_note(run, "the difference in ", comparison.stop, games));
    let who_wins =
        |side: &Side| Some(format!("With {}, {}.", side.name, figure::who_wins(&side.figures.summaries)?));
    text.lead.extend(comparison.sides.iter().filter_map(who_wins));
    for (variant, side) in comparison.sides[1..].iter().enumerate() {
        let changes: Vec<&Change> = comparison
            .changes
            .iter()
            .filter(|change| change.variant == variant && change.is_listed())
            .collect();
        text.lead.push(format!("With {}, {}", side.name, verdict(&changes)));
        text.tables.push(table(&changes, run).captioned(format!("{} against the baseline", side.name)));
    }
    for side in &comparison.sides {
        let warnings = side.figures.summaries.iter().filter(|summary| summary.is_warning());
        text.lead.extend(warnings.map(|caveat| format!("With {}, {}", side.name, figure::warning(caveat))));
    }
    text
}

pub fn change_label(change: &Change) -> String {
    change.stat().map_or_else(
        || format!("{}, in shape", change.metric.label),
        |stat| figure::label(stat, &change.metric),
    )
}

fn verdict(changes: &[&Change]) -> String {
    // A change of shape is news only where the mean stayed put.
    let mean_moved = |name: &str| changes.iter().any(|change| change.name == name && change.is_significant);
    let mut moved: Vec<&Change> = changes.iter().copied().filter(|change| change.is_significant).collect();
    moved.retain(|change| change.stat().is_some() || !mean_moved(&change.metric.name));
    // To the nearest 5%, so that changes of much the same size keep their order.
    let size = |change: &Change| (change.relative().unwrap_or(change.difference()).abs() * 20.0).round();
    moved.sort_by(|a, b| size(b).total_cmp(&size(a)));
    moved.sort_by_key(|change| (!matches!(change.aspect, Aspect::Asked(_)), change.metric.is_minor));
    let is_major = |change: &&&Change| {
        matches!(change.aspect, Aspect::Asked(_)) || !change.metric.is_minor || moved[0].metric.is_minor
    };
    let mut said: Vec<String> =
        moved.iter().filter(is_major).take(SPELLED_OUT).map(|change| movement(change)).collect();
    said.extend(
        (moved.len() > said.len()).then(|| format!("the table has {} more", moved.len() - said.len())),
    );
    if !said.is_empty() {
        return said.join("; ") + ".";
    }
    match changes.iter().find_map(|change| Some((change, change.detectable?))) {
        Some((change, least)) => format!(
            "nothing changes beyond chance; the run would have found a difference of about {} in {}.",
            amount(change, least),
            lower(&change_label(change))
        ),
        None => "there were too few games to tell anything.".into(),
    }
}

fn movement(change: &Change) -> String {
    let style = style(change);
    let [from, to] = [change.baseline, change.estimate].map(|figure| style.value(figure));
    let label = lower(&change_label(change));
    if let Aspect::Shape(at) = change.aspect {
        return format!(
            "{} change in shape ({to} are at most {at}, against {from})",
            lower(&change.metric.label)
        );
    }
    let relative = change
        .relative()
        .filter(|_| !change.is_share())
        .map(|relative| format!(" ({})", signed_percent(relative)));
    let plural = if label.starts_with("a ") || label.starts_with("the ") { "s" } else { "" };
    let verb = if change.difference() > 0.0 { "rise" } else { "fall" };
    format!("{label} {verb}{plural} from {from} to {to}{}", relative.unwrap_or_default())
}

fn table(changes: &[&Change], run: &RunInfo) -> Table {
    let mut table = Table::new(
        ["metric", "baseline", "variant", "difference", &interval_title(run), "change", "p", "verdict"],
        1,
    );
    for change in changes {
        let style = style(change);
        let signed =
            |figure: f64| format!("{}{}", if figure < 0.0 { "−" } else { "+" }, style.number(figure.abs()));
        let name = if let Aspect::Shape(at) = change.aspect {
            format!("{} at ≤{at}", change.name)
        } else {
            change.name.clone()
        };
        table.rows.push(vec![
            name,
            style.value(change.baseline),
            style.value(change.estimate),
            signed(change.difference()) + if change.is_share() { " pt" } else { "" },
            change.interval.map_or(String::new(), |interval| {
                format!("{} to {}", signed(interval.low), signed(interval.high))
            }),
            change.relative().map_or(String::new(), signed_percent),
            change
                .p_adjusted
                .map_or(String::new(), |p| if p < 0.001 { "<0.001".into() } else { format!("{p:.3}") }),
            match change.detectable {
                _ if change.is_significant => "changed".into(),
                Some(least) => format!("none seen ({} would show)", amount(change, least)),
                None if change.p_value.is_none() && change.interval.is_none() => "too few games".into(),
                None => "none seen".into(),
            },
        ]);
    }
    table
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

fn amount(change: &Change, size: f64) -> String {
    if change.is_share() { significant(size * 100.0, 2) + " pt" } else { significant(size, 2) }
}

fn signed_percent(relative: f64) -> String {
    format!(
        "{}{:.*}%",
        if relative < 0.0 { "−" } else { "+" },
        if relative.abs() < 0.01 { 2 } else { 1 },
        relative.abs() * 100.0
    )
}
