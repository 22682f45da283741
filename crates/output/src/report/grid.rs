//! The charts of a figure across a grid: lines, or heat maps where lines would be too many.

use std::collections::BTreeMap;

use maud::Markup;
use oddsmith_core::{
    section::{
        SUMMARY,
        about::rounded,
        figure::{capital, label, lower},
    },
    stats::Estimate,
    text::Spelling,
};
use oddsmith_study::{Axis, Comparison, Grid, Point, Side, Sweep, Tuning};

use super::{
    chart::{COLOURS, Chart, Charts, Spot},
    effects,
    scale::{Scale, Unit},
};
use crate::{COMPARE, TUNE, prose::leads};

const MAX_PANELS: usize = 6;
const VARIANT: &str = "variant";
/// More points than this along one key are thinned out.
const MAX_POINTS: usize = 100;

/// One figure in each scenario that has it.
struct Field<'a> {
    grid: &'a Grid,
    title: String,
    unit: Unit,
    estimates: Vec<(&'a Point, Estimate)>,
    /// The file that has them all.
    source: &'static str,
    spelling: &'a dyn Spelling,
}

/// What was asked for is always drawn, and comes first. The other figures get what room is left.
pub fn of_sweep(sweep: &Sweep, spelling: &dyn Spelling) -> Charts {
    let (mut charts, mut left_out) = (Charts::default(), Vec::new());
    let subtitle = if sweep.is_exact { "Exact" } else { "With intervals, which may be too narrow to see" };
    charts.drawn.extend(sweep.effects.iter().filter_map(|each| effects::shares(&sweep.grid, each)));
    let room = MAX_PANELS + charts.drawn.len();
    // A list of scenarios would leave most of a map empty.
    if sweep.grid.is_listed() && sweep.grid.axes.len() > 1 {
        charts.drawn.extend(sweep.effects.iter().flat_map(|each| effects::averages(&sweep.grid, each)));
        return charts;
    }
    for figure in sweep.featured() {
        let (title, unit) = (label(&figure.stat, &figure.metric), Unit::share_if(figure.is_share()));
        if figure.was_asked || charts.drawn.len() < room {
            let field = Field {
                grid: &sweep.grid,
                title,
                unit,
                estimates: sweep.estimates(&figure.stat).collect(),
                source: SUMMARY,
                spelling,
            };
            charts.drawn.extend(field.charts(subtitle));
        } else {
            left_out.push(lower(&title));
        }
    }
    charts.note_left_out(&left_out, SUMMARY);
    charts
}

/// The figures that a comparison leads with, across its grid, with the sides as one more key.
pub fn of_comparison(comparison: &Comparison, spelling: &dyn Spelling) -> Charts {
    let (mut grid, sides) = (comparison.grid.clone(), &comparison.cases[0].sides);
    let mut variants = Axis::of_values(VARIANT, sides.iter().map(|side| side.name.clone()));
    variants.is_numeric = false;
    grid.axes.push(variants);
    let points: Vec<(Point, &Side)> =
        comparison.sides().map(|(_, side)| (grid.point(side.scenario), side)).collect();
    let leading =
        comparison.changes.iter().filter(|change| (change.case, change.variant) == (0, 0) && leads(change));
    let mut charts = Charts::default();
    for (stat, metric) in leading.filter_map(|change| Some((change.stat()?, &change.metric))) {
        let estimate =
            |side: &Side| side.figures.summaries.iter().find(|summary| summary.stat == *stat)?.estimate;
        let estimates: Vec<_> =
            points.iter().filter_map(|(point, side)| Some((point, estimate(side)?))).collect();
        if estimates.iter().any(|(_, estimate)| estimate.value != 0.0) {
            let field = Field {
                grid: &grid,
                title: label(stat, metric),
                unit: Unit::share_if(stat.is_share(metric)),
                estimates,
                source: COMPARE,
                spelling,
            };
            charts.drawn.extend(field.charts("With intervals, which may be too narrow to see"));
        }
    }
    charts.note_left_out(&["the other figures".into()], COMPARE);
    charts
}

/// The first value of the last key that meets the targets, across the other keys.
fn of_frontier(tuning: &Tuning, spelling: &dyn Spelling) -> Option<Vec<Markup>> {
    let (last, others) = tuning.grid.axes.split_last().filter(|(_, others)| !others.is_empty())?;
    let (numbers, grid) = (
        last.is_numeric.then(|| Vec::from_iter((0..last.len()).filter_map(|place| last.number(place))))?,
        Grid::of(others),
    );
    let indices = || tuning.frontier().map(|candidate| candidate.point.index);
    let points: Vec<Point> = indices().map(|index| grid.point(index / numbers.len())).collect();
    let estimates =
        points.iter().zip(indices().map(|index| Estimate::bare(numbers[index % numbers.len()]))).collect();
    let field = Field {
        grid: &grid,
        title: format!("{} needed", title(last, spelling)),
        unit: Unit::Number,
        estimates,
        source: TUNE,
        spelling,
    };
    (points.len() > 1).then(|| field.charts("The first value that is confirmed to meet the targets"))
}

pub fn of_tuning(tuning: &Tuning, spelling: &dyn Spelling) -> Charts {
    let along = tuning.grid.axes.len() - 1;
    let subject = tuning.subject();
    let chart = |index: usize| {
        let (target, metric) = (&tuning.targets[index], &tuning.metrics[index]);
        let estimates = tuning
            .candidates
            .iter()
            .filter_map(|candidate| Some((&candidate.point, candidate.estimate(index)?)))
            .collect();
        let field = Field {
            grid: &tuning.grid,
            title: label(&target.stat, metric),
            unit: Unit::share_if(target.stat.is_share(metric)),
            estimates,
            source: TUNE,
            spelling,
        };
        let goal = target.has_goal().then_some(target.goal);
        let mut chart = field.lines(along, goal, subject.map(|candidate| &candidate.point));
        if let Some(goal) = goal {
            chart.level(goal, f64::INFINITY, &format!("target {}", field.unit.write(goal, 6)));
        }
        if let Some((subject, estimate)) =
            subject.and_then(|subject| Some((subject, subject.estimate(index)?)))
        {
            chart.ring(
                field.x(along, &subject.point),
                estimate.value,
                &spelling.spell(&subject.point.to_string()),
            );
        }
        let (ringed, lines) =
            (if tuning.best().is_some() { "choice" } else { "nearest miss" }, field.groups(&[along]).len());
        let some = if lines > COLOURS {
            format!("; these are {COLOURS} of {lines} lines, and {TUNE} has them all")
        } else {
            String::new()
        };
        chart.draw(&field.title, &format!("The ring marks the {ringed}{some}"))
    };
    Charts {
        drawn: of_frontier(tuning, spelling)
            .into_iter()
            .flatten()
            .chain((0..tuning.targets.len()).map(chart))
            .collect(),
        notes: Vec::new(),
    }
}

impl<'a> Field<'a> {
    /// The keys with the most values go on the axes.
    fn charts(&self, subtitle: &str) -> Vec<Markup> {
        let axes = &self.grid.axes;
        let mut keys: Vec<usize> = (0..axes.len()).collect();
        keys.sort_by_key(|&key| {
            std::cmp::Reverse((axes[key].key != VARIANT, axes[key].is_numeric, axes[key].len()))
        });
        if self.grid.len() / axes[keys[0]].len() > COLOURS {
            self.heat_maps(keys[0], keys[1])
        } else {
            vec![self.lines(keys[0], None, None).draw(&self.title, subtitle)]
        }
    }

    /// A line along one key for each combination of the others; if those are too many, the ones around `focus`.
    fn lines(&self, along: usize, goal: Option<f64>, focus: Option<&Point>) -> Chart {
        let mut groups = self.groups(&[along]);
        let focus =
            groups.iter().position(|group| group.iter().any(|(point, _)| Some(*point) == focus)).unwrap_or(0);
        groups.drain(..focus.saturating_sub(COLOURS / 2).min(groups.len().saturating_sub(COLOURS)));
        groups.truncate(COLOURS);
        let spots = |group: &Vec<(&Point, Estimate)>| {
            let mut spots: Vec<Spot> =
                group.iter().map(|&(point, y)| Spot { x: self.x(along, point), y }).collect();
            spots.sort_by(|a, b| a.x.total_cmp(&b.x));
            let last = spots.pop();
            spots.iter().copied().step_by(spots.len() / (5 * MAX_POINTS) + 1).chain(last).collect::<Vec<_>>()
        };
        let curves: Vec<Vec<Spot>> = groups.iter().map(spots).collect();
        let axis = &self.grid.axes[along];
        let x = match axis.is_numeric {
            true => {
                Scale::of_setting(&title(axis, self.spelling), curves.iter().flatten().map(|spot| spot.x))
            }
            false => Scale::named(&title(axis, self.spelling), &Vec::from_iter(axis.values()), 8),
        };
        let is_named = x.is_named();
        let mut chart = Chart::new(
            x,
            Scale::spanning(
                &self.title,
                curves.iter().flatten().flat_map(|spot| spot.heights()).chain(goal),
                self.unit,
            ),
        );
        for (series, (curve, group)) in curves.iter().zip(&groups).enumerate() {
            if is_named {
                let shift = ((series as f64 + 0.5) / curves.len() as f64 - 0.5) * 0.5;
                curve.iter().for_each(|&spot| chart.dot(series, spot, shift));
            } else {
                chart.curve(series, curve);
            }
            if self.grid.axes.len() > 1 {
                chart.name(series, &others(group[0].0, &[along]));
            }
        }
        chart
    }

    /// A map over two keys for each combination of the others, all on one scale of colour.
    fn heat_maps(&self, across: usize, up: usize) -> Vec<Markup> {
        let values = || self.estimates.iter().map(|(_, estimate)| estimate.value);
        let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let stride = |key: usize| self.grid.axes[key].len().div_ceil(MAX_POINTS);
        let scale = |key: usize| {
            let axis = &self.grid.axes[key];
            Scale::named(
                &title(axis, self.spelling),
                &axis.values().step_by(stride(key)).collect::<Vec<_>>(),
                12,
            )
        };
        let groups = self.groups(&[across, up]);
        let digits = if self.unit == Unit::Share && self.grid.axes[across].len() > 9 { 2 } else { 3 };
        let map = |group: &Vec<(&Point, Estimate)>| {
            let mut chart = Chart::new(scale(across), scale(up));
            for (point, estimate) in group {
                let [x, y] = [across, up].map(|key| self.grid.place(point, key) as f64 / stride(key) as f64);
                if x.fract() == 0.0 && y.fract() == 0.0 {
                    chart.cell(
                        x,
                        y,
                        if high > low { (estimate.value - low) / (high - low) } else { 0.5 },
                        &self.write(*estimate, digits),
                    );
                }
            }
            let which = others(group[0].0, &[across, up]);
            let title =
                if which.is_empty() { self.title.clone() } else { format!("{}: {which}", self.title) };
            let mut subtitle = "A stronger colour means a higher value".to_owned();
            if groups.len() > MAX_PANELS {
                subtitle += &format!("; one of {} maps, not all drawn", groups.len());
            }
            if stride(across) * stride(up) > 1 {
                subtitle += "; some values are left out";
            }
            if groups.len() > MAX_PANELS || stride(across) * stride(up) > 1 {
                subtitle += &format!(", but {} has them", self.source);
            }
            chart.key([low, high].map(|end| self.unit.write(end, 3)));
            chart.draw(&title, &subtitle)
        };
        groups.iter().step_by(groups.len().div_ceil(MAX_PANELS).max(1)).map(map).collect()
    }

    /// A figure with at most so many digits, and no more than its interval supports.
    fn write(&self, estimate: Estimate, digits: usize) -> String {
        match rounded(estimate) {
            Some(figure) => self.unit.write(figure, digits),
            None if estimate.interval.is_some() => format!("≈{}", self.unit.write(estimate.value, 1)),
            None => self.unit.write(estimate.value, digits),
        }
    }

    /// The estimates, gathered by every key but the `free` ones.
    fn groups(&self, free: &[usize]) -> Vec<Vec<(&'a Point, Estimate)>> {
        let mut groups: BTreeMap<Vec<usize>, Vec<_>> = BTreeMap::new();
        for &(point, estimate) in &self.estimates {
            let fixed = (0..self.grid.axes.len()).filter(|key| !free.contains(key));
            groups
                .entry(fixed.map(|key| self.grid.place(point, key)).collect())
                .or_default()
                .push((point, estimate));
        }
        groups.into_values().collect()
    }

    fn x(&self, key: usize, point: &Point) -> f64 {
        let (axis, place) = (&self.grid.axes[key], self.grid.place(point, key));
        axis.number(place).unwrap_or(place as f64)
    }
}

fn title(axis: &Axis, spelling: &dyn Spelling) -> String {
    spelling.label(&axis.key).unwrap_or_else(|| capital(&axis.key.replace('-', " ")))
}

/// A scenario's settings, but for the `free` keys.
fn others(point: &Point, free: &[usize]) -> String {
    let fixed = point.settings.iter().enumerate().filter(|(key, _)| !free.contains(key));
    fixed
        .map(|(_, setting)| if setting.key == VARIANT { setting.value.clone() } else { setting.to_string() })
        .collect::<Vec<_>>()
        .join(", ")
}
