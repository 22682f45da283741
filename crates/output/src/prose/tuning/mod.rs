//! The summary of a search: what to do, then what is in doubt, and last the method.

mod decision;
mod doubts;
mod ranges;
mod tables;

use oddsmith_core::{
    section::{about::about, figure},
    stats::Estimate,
    text::{counted, grouped, listed},
};
use oddsmith_study::{Candidate, SearchLog, Tuning};

use super::{TextSummary, jams};
use crate::RunInfo;

/// Lists of scenarios stop here.
pub(super) const LISTED: usize = 5;

pub fn summarize(tuning: &Tuning, run: &RunInfo) -> TextSummary {
    let is_partial = run.is_partial();
    let mut lead = vec![decision::paragraph(tuning, run)];
    lead.extend_from_slice(&tuning.consequences);
    lead.extend(ranges::advice(tuning, run));

    let mut undecided: Vec<&Candidate> =
        if is_partial || tuning.log.is_some() { Vec::new() } else { tuning.undecided().collect() };
    undecided.sort_by(|a, b| tuning.order(a, b));

    let mut notes = vec![effort(tuning, run)];
    notes.extend(cases_note(tuning));
    notes.extend(tuning.assumptions.iter().cloned());
    let quoted = undecided.iter().copied().chain(tuning.subject()).flat_map(|candidate| {
        let checks = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
        checks.map(|((target, metric), check)| (&target.stat, metric, check.estimate))
    });
    notes.extend(jams::note(quoted));
    TextSummary {
        lead,
        doubts: doubts::sentences(tuning, &undecided),
        warnings: if is_partial {
            Vec::new()
        } else {
            warnings(tuning, run).chain(unplayed(tuning)).collect()
        },
        notes,
        tables: vec![tables::of(tuning)],
        ..TextSummary::default()
    }
}

/// Why the answer may be less of one than it seems.
fn warnings<'a>(tuning: &'a Tuning, run: &'a RunInfo) -> impl Iterator<Item = String> + 'a {
    let out_of_range = tuning.goals_out_of_range().map(|(index, range)| {
        let target = &tuning.targets[index];
        let is_share = tables::is_in_percent(target, &tuning.metrics[index]);
        let [low, high] = [range.low, range.high].map(|end| {
            let mut results = tuning.candidates.iter().filter_map(|candidate| candidate.estimate(index));
            about(results.find(|result| result.value == end).unwrap_or(Estimate::bare(end)), is_share)
        });
        let way_out =
            tuning.subject().map(|nearest| ranges::way_out(tuning, nearest, run)).unwrap_or_default();
        let goal = figure::Style::exact(is_share).value(target.goal);
        let results =
            if low == high { format!("are all {low}") } else { format!("run from {low} to {high}") };
        format!("Nothing that was tried reaches the {goal} asked for: the results {results}. {way_out}")
    });
    out_of_range.chain(nearer_but_skipped(tuning))
}

fn nearer_but_skipped(tuning: &Tuning) -> Option<String> {
    let first = tuning.skipped.first()?;
    if !tuning.seeks_nearest() || tuning.log.is_some() || !borders_on_skipped(tuning) {
        return None;
    }
    Some(format!(
        "Skipped {} of {}, which cannot be played and might have been nearer. With {}: {}.",
        grouped(tuning.skipped.len() as u64),
        counted(tuning.grid.len() as u64, "scenario"),
        first.point,
        first.skipped().unwrap_or_default()
    ))
}

/// Whether a scenario that cannot be played might have been the answer. One that lies beyond worse scenarios is no rival.
fn borders_on_skipped(tuning: &Tuning) -> bool {
    let Some(subject) = tuning.subject() else { return true };
    let own = tuning.grid.places(subject.point.index);
    tuning.skipped.iter().any(|skipped| {
        let mut places = tuning.grid.places(skipped.point.index).into_iter().zip(&own).zip(&tuning.grid.axes);
        places.all(|((place, &own), axis)| !axis.is_numeric || place.abs_diff(own) <= 1)
    })
}

/// What was played, and how sure the answer is.
fn effort(tuning: &Tuning, run: &RunInfo) -> String {
    let (judged, all) =
        (grouped(tuning.candidates.len() as u64), counted(tuning.grid.len() as u64, "scenario"));
    let games = counted(tuning.candidates.iter().map(|candidate| candidate.games).sum(), run.noun);
    let sure = format!(
        "All of these intervals and verdicts hold together with {}% confidence.",
        figure::significant(run.level * 100.0, 6)
    );
    match &tuning.log {
        _ if tuning.is_exact => {
            format!("The exact odds of {judged} of {all} were worked out, and no games were played.")
        }
        None => format!("The search played {games} in {judged} of {all}. {sure}"),
        Some(SearchLog { tried, games: exploring, games_to_learn, .. }) => {
            let mut explored = format!(
                "The search tried {} of {all}, on {}.",
                grouped(*tried),
                counted(*exploring, run.noun)
            );
            if *games_to_learn > 0 {
                explored += &format!(
                    " Another {} went into learning: once to explore with, and once for each finalist.",
                    counted(*games_to_learn, "game")
                );
            }
            match tuning.candidates.len() {
                0 => explored,
                _ => format!(
                    "{explored} The search then played the {judged} most promising again, on {games} that were not used to choose them, and only the figures of those new games are shown. {sure} A better scenario may exist."
                ),
            }
        }
    }
}

fn cases_note(tuning: &Tuning) -> Option<String> {
    let keys = Vec::from_iter(tuning.cases.keys().map(String::from));
    (!keys.is_empty()).then(|| format!("Each figure is the worst over all the values of {}.", listed(&keys)))
}

/// A search with no answer tries every scenario, unless it is replayed from the games of a run that ended sooner.
/// That happens when an earlier version judged those games differently.
fn unplayed(tuning: &Tuning) -> Option<String> {
    let unplayed = tuning.grid.len().saturating_sub(tuning.candidates.len() + tuning.skipped.len());
    (unplayed > 0 && tuning.best().is_none() && tuning.log.is_none()).then(|| {
        format!(
            "This run has no games for {}, where the answer might lie; run the search again.",
            counted(unplayed as u64, "scenario")
        )
    })
}
