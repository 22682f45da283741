//! The table of a search's best scenarios, and the figures in it.

use oddsmith_core::{
    section::{
        Table,
        figure::{self, Style, cell},
    },
    sim::{Measure, Metric},
    stats::Estimate,
    text::{counted, grouped},
};
use oddsmith_study::{Candidate, Target, Tuning};

use super::LISTED;
use crate::{TUNE, prose::table_of_grid};

pub fn of(tuning: &Tuning) -> Table {
    match tuning.grid.axes.split_last() {
        _ if tuning.log.is_some() => finalists(tuning),
        Some((last, [_, ..])) if !tuning.ranks() && tuning.best().is_some() => {
            let lacking = (tuning.grid.len() / last.len() - tuning.frontier().count()) as u64;
            let rest = (lacking > 0).then(|| {
                format!("; for {}, no value is confirmed to meet them", counted(lacking, "other combination"))
            });
            table(tuning, tuning.frontier()).captioned(format!(
                "The frontier: the first value of {} that meets the targets{}",
                last.key,
                rest.unwrap_or_default()
            ))
        }
        _ => table(tuning, closest(tuning, tuning.subject()))
            .captioned("The closest scenarios; a saved run has all that were played, in tune.csv"),
    }
}

/// The answer first, and then those that meet the targets.
pub fn by_merit(tuning: &Tuning) -> Vec<&Candidate> {
    let mut candidates = Vec::from_iter(&tuning.candidates);
    let best = tuning.best().map(|best| best.point.index);
    let rank = |candidate: &Candidate| (Some(candidate.point.index) != best, !candidate.meets_the_limits);
    candidates.sort_by(|a, b| rank(a).cmp(&rank(b)).then(tuning.order(a, b)));
    candidates
}

/// A column for each finalist, since a design has too many keys for a row.
fn finalists(tuning: &Tuning) -> Table {
    let by_row = table(tuning, by_merit(tuning).into_iter());
    let title = |column: usize| {
        [&by_row.names[column], &by_row.header[column]].into_iter().find(|title| !title.is_empty()).cloned()
    };
    let row = |column: usize| {
        title(column).into_iter().chain(by_row.rows.iter().map(|row| row[column].clone())).collect()
    };
    let header =
        ["".to_owned()].into_iter().chain((1..=by_row.rows.len()).map(|place| format!("No. {place}")));
    let rows = (0..by_row.header.len()).filter(|_| !by_row.rows.is_empty()).map(row).collect();
    Table { rows, source: Some(TUNE), ..Table::new(header, 1) }
        .captioned("The finalists, measured again on new games")
}

/// The scenario that the answer is about, and those that come nearest the goals.
fn closest<'a>(tuning: &'a Tuning, subject: Option<&'a Candidate>) -> impl Iterator<Item = &'a Candidate> {
    let mut closest: Vec<&Candidate> = tuning.candidates.iter().collect();
    closest.sort_by(|a, b| tuning.order(a, b));
    closest.sort_by_key(|&candidate| subject.is_none_or(|subject| subject.point != candidate.point));
    closest.truncate(LISTED);
    closest.sort_by_key(|candidate| candidate.point.index);
    closest.into_iter()
}

fn table<'a>(tuning: &Tuning, candidates: impl Iterator<Item = &'a Candidate>) -> Table {
    let candidates: Vec<&Candidate> = candidates.collect();
    let jams = candidates.iter().flat_map(|candidate| &candidate.caveats).any(|caveat| caveat.is_warning());
    let mut table = table_of_grid(&tuning.grid, TUNE);
    for (target, metric) in tuning.targets.iter().zip(&tuning.metrics) {
        table.add_column(figure::label(&target.stat, metric), target.to_string());
    }
    if jams && let Some(first) = candidates.first() {
        for caveat in &first.caveats {
            table.add_column(&caveat.metric.label, caveat.name());
        }
    }
    let games_title = (!tuning.is_exact).then_some("games");
    games_title.into_iter().chain(["verdict"]).for_each(|title| table.add_column(title, ""));
    for candidate in candidates {
        let mut row: Vec<String> = candidate.point.values().map(String::from).collect();
        row.extend(figures(tuning, candidate));
        if jams {
            row.extend(candidate.caveats.iter().map(|caveat| cell(caveat.estimate, true)));
        }
        row.extend(games_title.map(|_| grouped(candidate.games)));
        row.push(candidate.verdict().to_string());
        table.rows.push(row);
    }
    table
}

/// A candidate's figure for each target.
pub fn figures(tuning: &Tuning, candidate: &Candidate) -> Vec<String> {
    let checks = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
    checks
        .map(|((target, metric), check)| {
            check.estimate.map_or("–".into(), |estimate| {
                style_for(target)(estimate, is_in_percent(target, metric)).suited_to(metric).cell(estimate)
            })
        })
        .collect()
}

pub fn is_in_percent(target: &Target, metric: &Metric) -> bool {
    target.stat.is_share(metric) || (metric.is_a_return && target.stat.measure == Measure::Mean)
}

/// Rounding must not put a figure, or an end of its interval, on the goal that it is judged by.
pub fn style_for(target: &Target) -> impl Fn(Estimate, bool) -> Style {
    move |estimate, is_share| {
        let ends = estimate.interval.into_iter().flat_map(|interval| [interval.low, interval.high]);
        let judged: Vec<f64> = ends.chain([estimate.value]).filter(|_| !target.ranks()).collect();
        Style::of(estimate, is_share).apart_from(target.goal, &judged)
    }
}
