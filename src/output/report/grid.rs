//! The charts of a figure across a grid: lines, or heat maps where lines would be too many.

use std::collections::BTreeMap;

use maud::Markup;

use super::{
    chart::{COLOURS, Chart, Spot},
    scale::{Scale, Unit},
};
use crate::{
    output::prose::figure::{capital, label},
    stats::Estimate,
    study::{Axis, Grid, Point, Sweep, Tuning},
};

const MAX_PANELS: usize = 6;
const MAX_LINES: usize = 5;
/// More points than this along one key are thinned out.
const MAX_POINTS: usize = 100;

/// One figure in each scenario that has it.
struct Field<'a> {
    grid: &'a Grid,
    title: String,
    unit: Unit,
    estimates: Vec<(&'a Point, Estimate)>,
}

pub fn of_sweep(sweep: &Sweep) -> Vec<Markup> {
    let mut charts = Vec::new();
    for figure in sweep.featured() {
        let estimates = sweep.estimates(&figure.stat).collect();
        let field = Field {
            grid: &sweep.grid,
            title: label(&figure.stat, &figure.metric),
            unit: Unit::share_if(figure.is_share()),
            estimates,
        };
        charts.extend(field.charts("With intervals, which may be too narrow to see"));
        if charts.len() >= MAX_PANELS {
            break;
        }
    }
    charts
}

/// The first value of the last key that meets the targets, across the other keys.
fn of_frontier(tuning: &Tuning) -> Option<Vec<Markup>> {
    let (last, others) = tuning.grid.axes.split_last().filter(|(_, others)| !others.is_empty())?;
    let (numbers, grid) = (last.numbers.as_ref()?, Grid { axes: others.to_vec() });
    let indices = || tuning.frontier().map(|candidate| candidate.point.index);
    let points: Vec<Point> = indices().map(|index| grid.point(index / numbers.len())).collect();
    let estimates =
        points.iter().zip(indices().map(|index| Estimate::bare(numbers[index % numbers.len()]))).collect();
    let field =
        Field { grid: &grid, title: format!("{} needed", title(last)), unit: Unit::Number, estimates };
    (points.len() > 1).then(|| field.charts("The first value that is confirmed to meet the targets"))
}

pub fn of_tuning(tuning: &Tuning) -> Vec<Markup> {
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
        };
        let mut chart = field.lines(along, Some(target.goal), subject.map(|candidate| &candidate.point));
        chart.level(target.goal, &format!("target {}", field.unit.write(target.goal, 6)));
        if let Some((subject, estimate)) =
            subject.and_then(|subject| Some((subject, subject.estimate(index)?)))
        {
            chart.ring(field.x(along, &subject.point), estimate.value, &subject.point.to_string());
        }
        chart.draw(
            &field.title,
            if tuning.best().is_some() {
                "The ring marks the choice"
            } else {
                "The ring marks the nearest miss"
            },
        )
    };
    of_frontier(tuning).into_iter().flatten().chain((0..tuning.targets.len()).map(chart)).collect()
}

impl<'a> Field<'a> {
    /// The keys with the most values go on the axes.
    fn charts(&self, subtitle: &str) -> Vec<Markup> {
        let axes = &self.grid.axes;
        let mut keys: Vec<usize> = (0..axes.len()).collect();
        keys.sort_by_key(|&key| std::cmp::Reverse((axes[key].numbers.is_some(), axes[key].values.len())));
        if self.grid.len() / axes[keys[0]].values.len() > MAX_LINES {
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
        let x = match axis.numbers {
            Some(_) => Scale::spanning(&title(axis), curves.iter().flatten().map(|spot| spot.x), Unit::Whole),
            None => Scale::named(&title(axis), &axis.values, 8),
        };
        let is_named = x.is_named;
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
                curve.iter().for_each(|spot| chart.whisker(series, [spot.x; 3], spot.heights()));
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
        let stride = |key: usize| self.grid.axes[key].values.len().div_ceil(MAX_POINTS);
        let scale = |key: usize| {
            let axis = &self.grid.axes[key];
            Scale::named(
                &title(axis),
                &axis.values.iter().step_by(stride(key)).cloned().collect::<Vec<_>>(),
                12,
            )
        };
        let groups = self.groups(&[across, up]);
        let map = |group: &Vec<(&Point, Estimate)>| {
            let mut chart = Chart::new(scale(across), scale(up));
            for (point, estimate) in group {
                let [x, y] = [across, up].map(|key| self.grid.place(point, key) as f64 / stride(key) as f64);
                if x.fract() == 0.0 && y.fract() == 0.0 {
                    chart.cell(
                        x,
                        y,
                        if high > low { (estimate.value - low) / (high - low) } else { 0.5 },
                        &self.unit.write(estimate.value, 3),
                    );
                }
            }
            let which = others(group[0].0, &[across, up]);
            let title =
                if which.is_empty() { self.title.clone() } else { format!("{}: {which}", self.title) };
            let some = if groups.len() > MAX_PANELS {
                format!("; one of {} maps, not all drawn", groups.len())
            } else {
                String::new()
            };
            chart.draw(
                &title,
                &format!(
                    "Faintest at {}, strongest at {}{some}",
                    self.unit.write(low, 3),
                    self.unit.write(high, 3)
                ),
            )
        };
        groups.iter().step_by(groups.len().div_ceil(MAX_PANELS).max(1)).map(map).collect()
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
        axis.numbers.as_ref().map_or(place as f64, |numbers| numbers[place])
    }
}

fn title(axis: &Axis) -> String {
    capital(&axis.key.replace('-', " "))
}

/// A scenario's settings, but for the `free` keys.
fn others(point: &Point, free: &[usize]) -> String {
    let fixed = point.settings.iter().enumerate().filter(|(key, _)| !free.contains(key));
    fixed.map(|(_, setting)| setting.to_string()).collect::<Vec<_>>().join(", ")
}
