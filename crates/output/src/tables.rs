//! The tidy tables of a study, as typed cells. They become [CSV](crate::csv), or [columns](crate::frame) for a program.

use std::io;

use oddsmith_core::{
    section::{Datum, Listing},
    sim::{Distribution, Figures, Summary},
    stats::{Estimate, Interval},
};
use oddsmith_study::{Aspect, Comparison, Point, Side, Sweep, Tuning};

use crate::Findings;

#[derive(Clone, Default)]
pub enum Cell {
    #[default]
    Empty,
    Text(String),
    /// The value of a varied key, as it was typed.
    Setting(String),
    /// What a bingo card or a player is called, which is often a number.
    Name(String),
    Flag(bool),
    Count(u64),
    /// A value that a metric takes.
    Value(f64),
    /// An estimate, or a part of one. It is [rounded] as it is written.
    Figure(f64),
}

pub trait TableSink {
    fn header(&mut self, columns: Vec<String>) -> io::Result<()>;

    fn row(&mut self, cells: Vec<Cell>) -> io::Result<()>;
}

/// The names of some columns, from a comma-separated list.
pub fn columns(names: &str) -> Vec<String> {
    names.split(',').map(String::from).collect()
}

/// The columns `scenario`, the varied keys, and then the comma-separated `names`.
fn scenario_columns(keys: &[&str], names: &str) -> Vec<String> {
    ["scenario"].iter().chain(keys).copied().chain(names.split(',')).map(String::from).collect()
}

/// The cells that begin a scenario's rows.
pub fn scenario_cells(point: &Point) -> Vec<Cell> {
    [Cell::Count(point.index as u64 + 1)].into_iter().chain(setting_cells(point)).collect()
}

fn setting_cells(point: &Point) -> impl Iterator<Item = Cell> {
    point.values().map(|value| Cell::Setting(value.into()))
}

/// The table that `--csv` prints.
pub fn main_table(table: &mut dyn TableSink, findings: &Findings) -> io::Result<()> {
    match findings {
        Findings::Figures(_) | Findings::Sweep(_) => summary(table, findings),
        Findings::Tuning(tuning) => tune(table, tuning),
        Findings::Comparison(comparison) => compare(table, comparison),
    }
}

pub fn summary(table: &mut dyn TableSink, findings: &Findings) -> io::Result<()> {
    let scenarios: Vec<(_, &[Summary])> = match findings {
        Findings::Sweep(sweep) => sweep
            .scenarios
            .iter()
            .map(|scenario| (scenario_cells(&scenario.point), &scenario.summaries[..]))
            .collect(),
        _ => {
            figures_of(findings).into_iter().map(|(cells, figures)| (cells, &figures.summaries[..])).collect()
        }
    };
    let names = "metric,n,mean,std_err,ci_low,ci_high,sd,min,p05,p25,median,p75,p95,p99,max";
    let mut header = scenario_columns(&keys_of(findings), names);
    let has_units = scenarios.iter().flat_map(|(_, rows)| *rows).any(|row| row.metric.unit_name().is_some());
    if has_units {
        header.push("unit".into());
    }
    table.header(header)?;
    for (scenario, summaries) in scenarios {
        for summary @ Summary { n, estimate, spread, .. } in summaries.iter().filter(|row| !row.is_derived())
        {
            let [mean, low, high] = with_ends(*estimate);
            let std_err = figure(estimate.and_then(|estimate| estimate.std_err));
            let places = spread.map(|s| [s.min, s.p05, s.p25, s.median, s.p75, s.p95, s.p99, s.max]);
            let mut row = scenario.clone();
            row.extend([Cell::Text(summary.name()), count(*n), mean, std_err, low, high]);
            row.push(figure(spread.and_then(|spread| spread.sd)));
            row.extend(
                places.map(|places| places.map(|value| Cell::Value(observed(value)))).unwrap_or_default(),
            );
            if has_units {
                row.push(summary.unit().map_or(Cell::Empty, |unit| Cell::Text(unit.into())));
            }
            table.row(row)?;
        }
    }
    Ok(())
}

/// The distributions that an answer holds. A sweep's are written as it goes.
pub fn distributions(table: &mut dyn TableSink, findings: &Findings) -> io::Result<()> {
    table.header(distribution_columns(&keys_of(findings)))?;
    for (cells, figures) in figures_of(findings) {
        distribution_rows(table, &cells, &figures.distributions)?;
    }
    if let Findings::Sweep(sweep) = findings {
        for scenario in sweep.played() {
            let kept = scenario.distributions.as_deref().unwrap_or_default();
            distribution_rows(table, &scenario_cells(&scenario.point), kept)?;
        }
    }
    Ok(())
}

pub fn distribution_columns(keys: &[&str]) -> Vec<String> {
    let names = "metric,value,count,probability,probability_low,probability_high,cumulative,cumulative_low,cumulative_high";
    scenario_columns(keys, names)
}

pub fn distribution_rows(
    table: &mut dyn TableSink,
    scenario: &[Cell],
    distributions: &[Distribution],
) -> io::Result<()> {
    for Distribution { metric, bins } in distributions {
        for bin in bins {
            let head = [Cell::Text(metric.name.clone()), Cell::Value(bin.amount), count(bin.count)];
            let [probability, cumulative] =
                [bin.probability, bin.cumulative].map(|share| with_ends(Some(share)));
            table.row(scenario.iter().cloned().chain(head).chain(probability).chain(cumulative).collect())?;
        }
    }
    Ok(())
}

fn keys_of(findings: &Findings) -> Vec<&str> {
    let mut keys = findings.varied_keys();
    if matches!(findings, Findings::Comparison(_)) {
        keys.push("variant");
    }
    keys
}

/// Each scenario that is held whole, after the cells that begin its rows.
fn figures_of(findings: &Findings) -> Vec<(Vec<Cell>, &Figures)> {
    match findings {
        Findings::Figures(figures) => vec![(scenario_cells(&Point::default()), figures)],
        Findings::Comparison(comparison) => {
            let cells = |point: &Point, side: &Side| {
                let mut cells = scenario_cells(&Point { index: side.scenario, ..point.clone() });
                cells.push(Cell::Text(side.name.clone()));
                cells
            };
            comparison.sides().map(|(point, side)| (cells(point, side), &side.figures)).collect()
        }
        _ => Vec::new(),
    }
}

fn compare(table: &mut dyn TableSink, comparison: &Comparison) -> io::Result<()> {
    let names = "variant,metric,baseline,estimate,difference,ci_low,ci_high,p_value,p_adjusted,significant,relative_change,at_value";
    table.header(comparison.grid.keys().map(String::from).chain(columns(names)).collect())?;
    for change in &comparison.changes {
        let mut row = Vec::from_iter(setting_cells(&comparison.cases[change.case].point));
        row.extend([&comparison.side_of(change).name, &change.name].map(|name| Cell::Text(name.clone())));
        row.extend([change.baseline, change.estimate, change.difference()].map(Cell::Figure));
        row.extend(ends(change.interval));
        row.extend([figure(change.p_value), figure(change.p_adjusted), Cell::Flag(change.is_significant)]);
        row.push(figure(change.relative()));
        row.push(match change.aspect {
            Aspect::Shape(value) => Cell::Value(change.metric.number(value)),
            _ => Cell::Empty,
        });
        table.row(row)?;
    }
    Ok(())
}

fn tune(table: &mut dyn TableSink, tuning: &Tuning) -> io::Result<()> {
    let keys = Vec::from_iter(tuning.grid.keys());
    let mut header = scenario_columns(&keys, "target,estimate,ci_low,ci_high,games,verdict");
    header.extend(tuning.candidates.iter().take(1).flat_map(|first| &first.caveats).map(Summary::name));
    header.extend(columns(if tuning.cases.axes.is_empty() { "chosen" } else { "chosen,worst_at" }));
    table.header(header)?;
    let chosen = tuning.best().map(|best| best.point.index);
    for candidate in &tuning.candidates {
        for (index, (target, check)) in tuning.targets.iter().zip(&candidate.checks).enumerate() {
            let mut row = scenario_cells(&candidate.point);
            row.push(Cell::Text(target.to_string()));
            row.extend(with_ends(check.estimate));
            row.extend([Cell::Count(candidate.games), Cell::Text(check.verdict.to_string())]);
            row.extend(
                candidate.caveats.iter().map(|caveat| figure(caveat.estimate.map(|share| share.value))),
            );
            row.push(Cell::Flag(chosen == Some(candidate.point.index)));
            row.extend(tuning.worst_case(candidate, index).map(|case| Cell::Text(case.assignments())));
            table.row(row)?;
        }
    }
    Ok(())
}

pub fn effects(table: &mut dyn TableSink, sweep: &Sweep) -> io::Result<()> {
    table.header(columns("metric,key,share,ci_low,ci_high"))?;
    for effects in &sweep.effects {
        for (key, share) in effects.shares(&sweep.grid) {
            let names = [effects.figure.name(), key.into()].map(Cell::Text);
            table.row(names.into_iter().chain(with_ends(Some(share))).collect())?;
        }
    }
    Ok(())
}

/// The listing of a single scenario, or those of a study one after another.
pub fn listings(table: &mut dyn TableSink, listings: &[(Option<Point>, &Listing)]) -> io::Result<()> {
    let Some((point, first)) = listings.first() else { return Ok(()) };
    let titles = |(title, datum): (&&str, Datum)| match datum {
        Datum::Estimate(_) => format!("{title},ci_low,ci_high"),
        _ => title.to_string(),
    };
    let names = Vec::from_iter(first.columns.iter().zip((first.row)(0)).map(titles)).join(",");
    table.header(match point {
        Some(point) => {
            scenario_columns(&Vec::from_iter(point.settings.iter().map(|each| each.key.as_str())), &names)
        }
        None => columns(&names),
    })?;
    let cells = |datum| match datum {
        Datum::Text(text) => vec![Cell::Text(text)],
        Datum::Name(name) => vec![Cell::Name(name)],
        Datum::Flag(flag) => vec![Cell::Flag(flag)],
        Datum::Number(number) => vec![figure(number)],
        Datum::Estimate(estimate) => with_ends(estimate).into(),
    };
    for (point, listing) in listings {
        let scenario = point.as_ref().map(scenario_cells).unwrap_or_default();
        for row in 0..listing.rows {
            table.row(
                scenario.iter().cloned().chain((listing.row)(row).into_iter().flat_map(cells)).collect(),
            )?;
        }
    }
    Ok(())
}

/// Ten significant digits: more than any run can know, and few enough to be the same on every machine.
pub fn rounded(figure: f64) -> f64 {
    format!("{figure:.9e}").parse().unwrap_or(figure) + 0.0
}

/// A value of a metric, without the endless digits of a fraction of a minute. No amount has more than nine decimals.
pub fn observed(value: f64) -> f64 {
    format!("{value:.9}").parse().unwrap_or(value)
}

fn figure(figure: Option<f64>) -> Cell {
    figure.map_or(Cell::Empty, Cell::Figure)
}

fn count(count: Option<u64>) -> Cell {
    count.map_or(Cell::Empty, Cell::Count)
}

fn ends(interval: Option<Interval>) -> [Cell; 2] {
    interval.map(|interval| [interval.low, interval.high].map(Cell::Figure)).unwrap_or_default()
}

fn with_ends(estimate: Option<Estimate>) -> [Cell; 3] {
    let [low, high] = ends(estimate.and_then(|estimate| estimate.interval));
    [figure(estimate.map(|estimate| estimate.value)), low, high]
}
