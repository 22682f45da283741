//! The CSV files. They are tidy and hold no timings, so equal runs give equal bytes.

use std::io::{self, Write};

use oddsmith_core::{
    section::{Datum, Listing},
    sim::{Distribution, Figures, Summary},
    stats::{Estimate, Interval},
    text::{io_cause, to_cell},
};
use oddsmith_study::{Aspect, Comparison, Point, Side, Sweep, Tuning};

use crate::Findings;

/// A table being written. Every row of an unfinished run has one more column, `partial`.
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    is_partial: bool,
}

impl<W: Write> CsvWriter<W> {
    /// `columns` is comma-separated.
    pub fn new(out: W, columns: &str, is_partial: bool) -> io::Result<Self> {
        Self::with_header(out, columns.split(',').map(String::from).collect(), is_partial)
    }

    /// A table that starts with `scenario` and the varied keys.
    fn of_scenarios(out: W, keys: &[&str], columns: &str, is_partial: bool) -> io::Result<Self> {
        let header = ["scenario"].into_iter().chain(keys.iter().copied()).chain(columns.split(','));
        Self::with_header(out, header.map(String::from).collect(), is_partial)
    }

    fn with_header(out: W, mut header: Vec<String>, is_partial: bool) -> io::Result<Self> {
        header.extend(is_partial.then(|| "partial".into()));
        let mut writer = csv::Writer::from_writer(out);
        writer.write_record(header).map_err(io_cause)?;
        Ok(Self { writer, is_partial })
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) -> io::Result<()> {
        self.writer
            .write_record(cells.into_iter().chain(self.is_partial.then(|| "true".into())))
            .map_err(io_cause)
    }

    /// Dropping a table would swallow the error of its last write.
    pub fn finish(self) -> io::Result<W> {
        self.writer.into_inner().map_err(|error| error.into_error())
    }

    pub fn of_distributions(out: W, keys: &[&str], is_partial: bool) -> io::Result<Self> {
        let columns = "metric,value,count,probability,probability_low,probability_high,cumulative,cumulative_low,cumulative_high";
        Self::of_scenarios(out, keys, columns, is_partial)
    }

    pub fn distributions(&mut self, scenario: &[String], distributions: &[Distribution]) -> io::Result<()> {
        for Distribution { metric, bins } in distributions {
            for bin in bins {
                let head = [metric.name.clone(), bin.amount.to_string(), whole(bin.count)];
                let shares = [bin.probability, bin.cumulative].map(|share| with_ends(Some(share)));
                self.row(scenario.iter().cloned().chain(head).chain(shares.into_iter().flatten()))?;
            }
        }
        Ok(())
    }
}

/// The cells that begin a scenario's rows.
pub fn scenario_cells(point: &Point) -> Vec<String> {
    let cell = |value: &str| if value.parse::<i64>().is_ok() { value.to_owned() } else { to_cell(value) };
    [(point.index + 1).to_string()].into_iter().chain(point.values().map(cell)).collect()
}

/// The table that `--csv` prints.
pub fn main_table(out: &mut dyn Write, findings: &Findings, is_partial: bool) -> io::Result<()> {
    match findings {
        Findings::Figures(_) | Findings::Sweep(_) => summary(out, findings, is_partial),
        Findings::Tuning(tuning) => tune(out, tuning, is_partial),
        Findings::Comparison(comparison) => compare(out, comparison, is_partial),
    }
}

pub fn summary(out: &mut dyn Write, findings: &Findings, is_partial: bool) -> io::Result<()> {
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
    let columns = "metric,n,mean,std_err,ci_low,ci_high,sd,min,p05,p25,median,p75,p95,p99,max";
    let has_units = scenarios.iter().flat_map(|(_, rows)| *rows).any(|row| row.metric.unit_name().is_some());
    let columns = columns.to_owned() + if has_units { ",unit" } else { "" };
    let mut table = CsvWriter::of_scenarios(out, &keys_of(findings), &columns, is_partial)?;
    for (scenario, summaries) in scenarios {
        for summary @ Summary { n, estimate, spread, .. } in
            summaries.iter().filter(|summary| !summary.is_derived())
        {
            let [mean, low, high] = with_ends(*estimate);
            let std_err = number(estimate.and_then(|estimate| estimate.std_err));
            let head = [
                summary.name(),
                whole(*n),
                mean,
                std_err,
                low,
                high,
                number(spread.and_then(|spread| spread.sd)),
            ];
            let places = spread.map(|s| {
                [s.min, s.p05, s.p25, s.median, s.p75, s.p95, s.p99, s.max]
                    .map(|value| observed(value).to_string())
            });
            let unit = has_units.then(|| summary.unit().map(to_cell).unwrap_or_default());
            table.row(scenario.iter().cloned().chain(head).chain(places.unwrap_or_default()).chain(unit))?;
        }
    }
    table.finish().map(drop)
}

/// Those that an answer holds. A sweep's are written as it goes.
pub fn distributions(out: &mut dyn Write, findings: &Findings, is_partial: bool) -> io::Result<()> {
    let mut table = CsvWriter::of_distributions(out, &keys_of(findings), is_partial)?;
    figures_of(findings)
        .iter()
        .try_for_each(|(cells, figures)| table.distributions(cells, &figures.distributions))?;
    if let Findings::Sweep(sweep) = findings {
        for scenario in sweep.played() {
            table.distributions(
                &scenario_cells(&scenario.point),
                scenario.distributions.as_deref().unwrap_or_default(),
            )?;
        }
    }
    table.finish().map(drop)
}

fn keys_of(findings: &Findings) -> Vec<&str> {
    findings
        .varied_keys()
        .into_iter()
        .chain(matches!(findings, Findings::Comparison(_)).then_some("variant"))
        .collect()
}

/// Each scenario that is held whole, after the cells that begin its rows.
fn figures_of(findings: &Findings) -> Vec<(Vec<String>, &Figures)> {
    match findings {
        Findings::Figures(figures) => vec![(scenario_cells(&Point::default()), figures)],
        Findings::Comparison(comparison) => {
            let cells = |point: &Point, side: &Side| {
                scenario_cells(&Point { index: side.scenario, ..point.clone() })
                    .into_iter()
                    .chain([to_cell(&side.name)])
                    .collect()
            };
            comparison.sides().map(|(point, side)| (cells(point, side), &side.figures)).collect()
        }
        _ => Vec::new(),
    }
}

pub fn compare(out: &mut dyn Write, comparison: &Comparison, is_partial: bool) -> io::Result<()> {
    let columns = "variant,metric,baseline,estimate,difference,ci_low,ci_high,p_value,p_adjusted,significant,relative_change,at_value";
    let mut table = CsvWriter::with_header(
        out,
        comparison.grid.keys().chain(columns.split(',')).map(String::from).collect(),
        is_partial,
    )?;
    for change in &comparison.changes {
        let varied = scenario_cells(&comparison.cases[change.case].point).into_iter().skip(1);
        let names = varied.chain([to_cell(&comparison.side_of(change).name), change.name.clone()]);
        let figures =
            [change.baseline, change.estimate, change.difference()].map(|figure| number(Some(figure)));
        let at =
            if let Aspect::Shape(value) = change.aspect { Some(change.metric.number(value)) } else { None };
        let verdict = [number(change.p_value), number(change.p_adjusted), change.is_significant.to_string()];
        table.row(
            names
                .chain(figures)
                .chain(ends(change.interval))
                .chain(verdict)
                .chain([number(change.relative()), at.map_or(String::new(), |at| at.to_string())]),
        )?;
    }
    table.finish().map(drop)
}

pub fn tune(out: &mut dyn Write, tuning: &Tuning, is_partial: bool) -> io::Result<()> {
    let caveats = tuning.candidates.iter().take(1).flat_map(|candidate| &candidate.caveats);
    let columns =
        caveats.fold("target,estimate,ci_low,ci_high,games,verdict".to_owned(), |columns, caveat| {
            columns + "," + &caveat.name()
        }) + if tuning.cases.axes.is_empty() { ",chosen" } else { ",chosen,worst_at" };
    let chosen = tuning.best().map(|best| best.point.index);
    let mut table =
        CsvWriter::of_scenarios(out, &tuning.grid.keys().collect::<Vec<_>>(), &columns, is_partial)?;
    for candidate in &tuning.candidates {
        for (index, (target, check)) in tuning.targets.iter().zip(&candidate.checks).enumerate() {
            let worst_at = tuning.worst_case(candidate, index).map(|case| to_cell(&case.assignments()));
            let cells = scenario_cells(&candidate.point)
                .into_iter()
                .chain([target.to_string()])
                .chain(with_ends(check.estimate));
            let caveats =
                candidate.caveats.iter().map(|caveat| number(caveat.estimate.map(|share| share.value)));
            table.row(
                cells
                    .chain([candidate.games.to_string(), check.verdict.to_string()])
                    .chain(caveats)
                    .chain([(chosen == Some(candidate.point.index)).to_string()])
                    .chain(worst_at),
            )?;
        }
    }
    table.finish().map(drop)
}

pub fn effects(out: &mut dyn Write, sweep: &Sweep, is_partial: bool) -> io::Result<()> {
    let mut table = CsvWriter::new(out, "metric,key,share,ci_low,ci_high", is_partial)?;
    for effects in &sweep.effects {
        for (key, share) in effects.shares(&sweep.grid) {
            table.row([effects.figure.name(), key.into()].into_iter().chain(with_ends(Some(share))))?;
        }
    }
    table.finish().map(drop)
}

/// The listing of a single scenario, or those of a study one after another.
pub fn listings(
    out: &mut dyn Write,
    listings: &[(Option<Point>, &Listing)],
    is_partial: bool,
) -> io::Result<()> {
    let Some((point, first)) = listings.first() else { return Ok(()) };
    let titles = |(title, datum): (&&str, Datum)| match datum {
        Datum::Estimate(_) => format!("{title},ci_low,ci_high"),
        _ => title.to_string(),
    };
    let columns = Vec::from_iter(first.columns.iter().zip((first.row)(0)).map(titles)).join(",");
    let mut table = match point {
        Some(point) => {
            let keys = Vec::from_iter(point.settings.iter().map(|setting| setting.key.as_str()));
            CsvWriter::of_scenarios(out, &keys, &columns, is_partial)?
        }
        None => CsvWriter::new(out, &columns, is_partial)?,
    };
    let cells = |datum| match datum {
        Datum::Text(text) => vec![to_cell(&text)],
        Datum::Flag(flag) => vec![flag.to_string()],
        Datum::Number(figure) => vec![number(figure)],
        Datum::Estimate(estimate) => with_ends(estimate).into(),
    };
    for (point, listing) in listings {
        let scenario = point.as_ref().map(scenario_cells).unwrap_or_default();
        for row in 0..listing.rows {
            table.row(scenario.iter().cloned().chain((listing.row)(row).into_iter().flat_map(cells)))?;
        }
    }
    table.finish().map(drop)
}

/// Ten significant digits: more than any run can know, and few enough to be the same on every machine.
pub fn rounded(figure: f64) -> f64 {
    format!("{figure:.9e}").parse().unwrap_or(figure) + 0.0
}

/// A value of a metric, without the endless digits of a fraction of a minute. No amount has more than nine decimals.
pub fn observed(value: f64) -> f64 {
    format!("{value:.9}").parse().unwrap_or(value)
}

fn number(figure: Option<f64>) -> String {
    let Some(rounded) = figure.map(rounded) else { return String::new() };
    if rounded == 0.0 || rounded.abs() >= 1e-5 { rounded.to_string() } else { format!("{rounded:e}") }
}

fn whole(count: Option<u64>) -> String {
    count.map_or(String::new(), |count| count.to_string())
}

fn ends(interval: Option<Interval>) -> [String; 2] {
    interval.map(|interval| [interval.low, interval.high].map(|end| number(Some(end)))).unwrap_or_default()
}

fn with_ends(estimate: Option<Estimate>) -> [String; 3] {
    let [low, high] = ends(estimate.and_then(|estimate| estimate.interval));
    [number(estimate.map(|estimate| estimate.value)), low, high]
}
