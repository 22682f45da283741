//! The summary of a search.

use super::{
    Table, TextSummary,
    figure::{self, Style, cell, claim},
    jams, skipped_table,
};
use crate::{
    run::{RunInfo, files::TUNE},
    stats::Estimate,
    study::{Candidate, Target, Tuning, Verdict},
    text::{counted, grouped},
};

/// Lists of scenarios stop here.
const LISTED: usize = 5;
/// A handful of games says little about how many are needed.
const FEWEST_TO_ADVISE: f64 = 30_000.0;

pub fn summarize(tuning: &Tuning, run: &RunInfo, is_partial: bool) -> TextSummary {
    let mut lead = vec![answer(tuning, is_partial)];
    let subject = tuning.subject();
    let mut undecided: Vec<&Candidate> = tuning.undecided().filter(|_| !is_partial).collect();
    undecided.sort_by(|a, b| tuning.miss(a).total_cmp(&tuning.miss(b)));
    lead.extend(undecided.iter().take(LISTED).map(|candidate| doubt(tuning, candidate)));
    if let Some(more) = undecided.len().checked_sub(LISTED).filter(|&more| more > 0) {
        lead.push(format!(
            "Another {} undecided.",
            if more == 1 { "is".into() } else { format!("{more} are") }
        ));
    }
    lead.extend(plateau(tuning));
    let games = counted(tuning.candidates.iter().map(|candidate| candidate.games).sum(), "game");
    let mut notes = vec![format!(
        "{games} in {} of {}. The chance that any interval or verdict is wrong is at most {}%, spread over all {} that could have been looked at.",
        grouped(tuning.candidates.len() as u64),
        counted(tuning.grid.len() as u64, "scenario"),
        figure::significant((1.0 - run.level()) * 100.0, 4),
        counted(tuning.claims as u64, "interval"),
    )];
    notes.extend(tuning.assumptions.iter().cloned());
    let quoted = undecided.iter().copied().chain(subject).flat_map(|candidate| {
        let checks = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
        checks.map(|((target, metric), check)| (&target.stat, metric, check.estimate))
    });
    notes.extend(jams::note(quoted));
    let table = match tuning.grid.axes.split_last() {
        Some((last, [_, ..])) if !tuning.seeks_nearest() && tuning.best().is_some() => {
            let lacking = (tuning.grid.len() / last.values.len() - tuning.frontier().count()) as u64;
            let rest = (lacking > 0)
                .then(|| format!("; for {} none is confirmed to", counted(lacking, "other combination")));
            table(tuning, tuning.frontier()).captioned(format!(
                "The frontier: the first value of {} that meets the targets{}",
                last.key,
                rest.unwrap_or_default()
            ))
        }
        _ => table(tuning, closest(tuning, subject))
            .captioned("The closest scenarios; tune.csv has all that were played"),
    };
    TextSummary {
        lead,
        warnings: warnings(tuning)
            .into_iter()
            .chain([unplayed(tuning)])
            .flatten()
            .filter(|_| !is_partial)
            .collect(),
        notes,
        tables: vec![table, skipped_table(&tuning.skipped)],
        ..TextSummary::default()
    }
}

fn answer(tuning: &Tuning, is_partial: bool) -> String {
    let claims = |candidate: &Candidate| {
        let claims = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
        let claims: Vec<String> = claims
            .map(|((target, metric), check)| {
                let nearness = check
                    .estimate
                    .filter(|_| target.relation.is_none())
                    .map(|estimate| nearness(estimate, target.goal, target.stat.is_share(metric)));
                claim(&target.stat, metric, check.estimate, style_for(target, true))
                    + &nearness.unwrap_or_default()
            })
            .collect();
        let warnings = candidate.caveats.iter().filter(|caveat| caveat.is_warning());
        let caveats: String = warnings
            .map(|caveat| format!(", but {} are {}", cell(caveat.estimate, true), caveat.name()))
            .collect();
        format!("{}: {}{caveats}", candidate.point, claims.join(", and "))
    };
    match (tuning.best(), tuning.nearest_miss()) {
        (Some(best), _) => {
            let beside = tuning.runner_up().map(|other| {
                format!(
                    "; {}: {}",
                    other.point,
                    figures(tuning, other, |style, estimate| style.value(estimate.value), false)
                        .join(" and ")
                )
            });
            format!("{}{}.", claims(best), beside.unwrap_or_default())
        }
        (None, _) if is_partial => "The search has not reached an answer yet.".into(),
        (None, Some(nearest)) => {
            format!("No scenario is confirmed to meet the targets. The nearest miss is {}.", claims(nearest))
        }
        (None, None) => "No scenario could be played.".into(),
    }
}

/// Rounding must not put a figure, or an end of its interval, on the goal that it is judged by.
fn style_for(target: &Target, shows_interval: bool) -> impl Fn(Estimate, bool) -> Style {
    move |estimate, is_share| {
        let ends = estimate
            .interval
            .filter(|_| shows_interval)
            .into_iter()
            .flat_map(|interval| [interval.low, interval.high]);
        let judged: Vec<f64> = ends.chain([estimate.value]).filter(|_| target.relation.is_some()).collect();
        Style::of(estimate, is_share).apart_from(target.goal, &judged)
    }
}

fn nearness(estimate: Estimate, goal: f64, is_share: bool) -> String {
    let (style, off) = (Style::of(estimate, is_share), estimate.value - goal);
    let aim = Style::exact(is_share).value(goal);
    match off {
        0.0 => format!(", just the {aim} asked for"),
        _ => format!(
            ", the nearest to {aim} and {}{} {} it",
            style.number(off.abs()),
            if is_share { " pt" } else { "" },
            if off < 0.0 { "below" } else { "above" }
        ),
    }
}

fn plateau(tuning: &Tuning) -> Option<String> {
    let mut tied: Vec<&Candidate> = tuning.ties().chain(tuning.best()).collect();
    tied.sort_by_key(|candidate| candidate.point.index);
    let [first, .., last] = tied[..] else { return None };
    Some(format!(
        "{} scenarios are equally near, from {} to {}; the answer is the middle one.",
        tied.len(),
        first.point,
        last.point
    ))
}

/// Why the nearest may be less of an answer than it seems.
fn warnings(tuning: &Tuning) -> [Option<String>; 2] {
    let Some(near) = tuning.near() else { return [None, None] };
    let target = &tuning.targets[near];
    let style = Style::exact(target.stat.is_share(&tuning.metrics[near]));
    let out_of_range = tuning.goal_out_of_range().map(|range| {
        let [low, high] = [range.low, range.high].map(|end| style.value(end));
        format!("The target {target} lies outside the range of the results, {low} to {high}; widen --vary, or change another setting.")
    });
    let skipped = tuning.skipped.first().map(|first| {
        format!(
            "Skipped {} of {}, which cannot be played and might have been nearer. With {}: {}.",
            grouped(tuning.skipped.len() as u64),
            counted(tuning.grid.len() as u64, "scenario"),
            first.point,
            first.skipped().unwrap_or_default()
        )
    });
    [out_of_range, skipped]
}

/// A search with no answer tries every scenario, unless it is replayed from the games of a run that ended sooner.
/// That happens when an earlier version judged those games differently.
fn unplayed(tuning: &Tuning) -> Option<String> {
    let unplayed = tuning.grid.len().saturating_sub(tuning.candidates.len() + tuning.skipped.len());
    (unplayed > 0 && tuning.best().is_none()).then(|| {
        format!(
            "This run has no games for {}, where the answer might lie; run the search again.",
            counted(unplayed as u64, "scenario")
        )
    })
}

fn doubt(tuning: &Tuning, candidate: &Candidate) -> String {
    let open = candidate.checks.iter().filter(|check| check.verdict == Verdict::Undecided);
    let needed =
        open.map(|check| check.games_to_settle).try_fold(0.0, |most: f64, games| Some(most.max(games?)));
    let advice = match needed {
        _ if candidate.checks.iter().any(|check| check.estimate.is_none()) => {
            "its games gave nothing to measure".into()
        }
        Some(games) if games < 1e12 => {
            format!("about --games {} would settle it", figure::significant(games.max(FEWEST_TO_ADVISE), 2))
        }
        _ => "it is too close for any number of games to be sure of settling".into(),
    };
    let might = if tuning.seeks_nearest() { "be nearer" } else { "meet the targets" };
    format!("Undecided: {} might {might}; {advice}.", candidate.point)
}

/// The scenario that the answer is about, and those that come nearest the goals.
fn closest<'a>(tuning: &'a Tuning, subject: Option<&'a Candidate>) -> impl Iterator<Item = &'a Candidate> {
    let mut closest: Vec<&Candidate> = tuning.candidates.iter().collect();
    closest.sort_by(|a, b| tuning.miss(a).total_cmp(&tuning.miss(b)));
    closest.sort_by_key(|&candidate| subject.is_none_or(|subject| subject.point != candidate.point));
    closest.truncate(LISTED);
    closest.sort_by_key(|candidate| candidate.point.index);
    closest.into_iter()
}

fn table<'a>(tuning: &Tuning, candidates: impl Iterator<Item = &'a Candidate>) -> Table {
    let candidates: Vec<&Candidate> = candidates.collect();
    let jams = candidates.iter().flat_map(|candidate| &candidate.caveats).any(|caveat| caveat.is_warning());
    let mut table = Table::of_grid(&tuning.grid, TUNE);
    for (target, metric) in tuning.targets.iter().zip(&tuning.metrics) {
        table.add_column(figure::label(&target.stat, metric), target.to_string());
    }
    for caveat in candidates.iter().take(1).flat_map(|first| &first.caveats).filter(|_| jams) {
        table.add_column(&caveat.metric.label, caveat.name());
    }
    ["games", "verdict"].into_iter().for_each(|title| table.add_column(title, ""));
    for candidate in candidates {
        let mut row: Vec<String> = candidate.point.values().map(String::from).collect();
        row.extend(figures(tuning, candidate, Style::cell, true));
        row.extend(candidate.caveats.iter().filter(|_| jams).map(|caveat| cell(caveat.estimate, true)));
        row.extend([grouped(candidate.games), candidate.verdict().to_string()]);
        table.rows.push(row);
    }
    table
}

/// A candidate's figure for each target.
fn figures(
    tuning: &Tuning,
    candidate: &Candidate,
    write: impl Fn(Style, Estimate) -> String,
    shows_interval: bool,
) -> Vec<String> {
    let checks = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
    checks
        .map(|((target, metric), check)| {
            check.estimate.map_or("–".into(), |estimate| {
                write(style_for(target, shows_interval)(estimate, target.stat.is_share(metric)), estimate)
            })
        })
        .collect()
}
