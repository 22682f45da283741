//! What to change in a search, when a better answer may lie outside its ranges or at their other end.

use oddsmith_core::{
    sim::Way,
    stats::{Estimate, Interval},
    text::{capital, listed, listed_with},
};
use oddsmith_study::{Axis, Candidate, Tuning};

use crate::{OpenEnd, RunInfo};

pub fn advice(tuning: &Tuning, run: &RunInfo) -> impl Iterator<Item = String> {
    [range_should_count_down(tuning, run), range_starts_too_late(tuning, run), best_is_at_an_end(tuning, run)]
        .into_iter()
        .flatten()
}

/// A sentence on how to get nearer to a target that the candidate falls short of.
pub fn way_out(tuning: &Tuning, candidate: &Candidate, run: &RunInfo) -> String {
    let mut ways = Vec::new();
    if !run.advice.open_ends.is_empty() {
        if is_shown_nearer_than_some(tuning, candidate) {
            return format!("Add values to ⟦vary⟧: {}.", open_ends(run));
        }
        ways.push("give ⟦vary⟧ a much wider range".into());
    }
    ways.extend(run.advice.remedies.iter().map(ToString::to_string));
    ways.push("ask for less in ⟦target⟧".into());
    capital(&listed_with(&ways, "or")) + "."
}

/// Whether the values make a difference to the target that is missed. If they make none, the nearest is so by chance.
fn is_shown_nearer_than_some(tuning: &Tuning, candidate: &Candidate) -> bool {
    let band = |estimate: Estimate| estimate.interval.unwrap_or(Interval::around(estimate.value, 0.0));
    let differs = |other: &Candidate, target: usize| {
        let bands = candidate.estimate(target).map(band).zip(other.estimate(target).map(band));
        bands.is_some_and(|(own, other)| own.high < other.low || other.high < own.low)
    };
    let is_tied =
        |other: &Candidate| other.point != candidate.point && tuning.order(other, candidate).is_eq();
    let missed = tuning.shortfall(candidate).map_or(0, |(target, _)| target);
    let is_off_a_plateau = tuning.seeks_nearest() || !tuning.candidates.iter().any(is_tied);
    is_off_a_plateau && tuning.candidates.iter().any(|other| differs(other, missed))
}

/// An answer at the very start of its range is not the threshold that the user is looking for.
fn range_starts_too_late(tuning: &Tuning, run: &RunInfo) -> Option<String> {
    let axis = axis_met_at_once(tuning)?;
    let side = side(run.advice.open_ends.iter().find(|end| end.setting.key == axis.key)?.way);
    Some(format!(
        "{} is the first value of {} that was tried. To see whether a {side} value meets the targets too, add {side} values to ⟦vary⟧.",
        axis.value(0),
        run.label(&axis.key),
    ))
}

/// A user who counts up, and whose first number meets the targets, often wanted the highest number that does.
fn range_should_count_down(tuning: &Tuning, run: &RunInfo) -> Option<String> {
    let axis = axis_met_at_once(tuning)?;
    let last = axis.len() - 1;
    (axis.number(0)? < axis.number(last)?).then(|| {
        format!(
            "The search stops at the first value that meets the targets. To find the highest value of {} that does, make ⟦vary⟧ count down, from {} to {}.",
            run.label(&axis.key),
            axis.value(last),
            axis.value(0)
        )
    })
}

/// The last key's values, if the very first of them met the targets and so ended the search.
fn axis_met_at_once(tuning: &Tuning) -> Option<&Axis> {
    if tuning.ranks() || tuning.log.is_some() {
        return None;
    }
    let (best, last) = (tuning.best()?, tuning.grid.axes.len().checked_sub(1)?);
    if tuning.grid.place(&best.point, last) == 0 { tuning.grid.axes.last() } else { None }
}

/// A statistic that is best at the end of a key's range may be better still beyond it.
fn best_is_at_an_end(tuning: &Tuning, run: &RunInfo) -> Option<String> {
    let has_objective = tuning.ranks() && !tuning.seeks_nearest();
    if tuning.best().is_none() || !has_objective || tuning.log.is_some() || tuning.ties().next().is_some() {
        return None;
    }
    // With only two values, the answer is always at an end.
    let has_several =
        |end: &&OpenEnd| tuning.grid.axes.iter().any(|axis| axis.key == end.setting.key && axis.len() > 2);
    let untried = Vec::from_iter(run.advice.open_ends.iter().filter(has_several).map(|end| beyond(end, run)));
    (!untried.is_empty()).then(|| {
        format!(
            "The answer is at an end of the values that were tried, so a better one may lie beyond them. To find out, add values to ⟦vary⟧: {}.",
            listed(&untried)
        )
    })
}

fn open_ends(run: &RunInfo) -> String {
    listed(&Vec::from_iter(run.advice.open_ends.iter().map(|end| beyond(end, run))))
}

/// `“Players” higher than 500`
fn beyond(OpenEnd { setting, way }: &OpenEnd, run: &RunInfo) -> String {
    format!("{} {} than {}", run.label(&setting.key), side(*way), setting.value)
}

fn side(way: Way) -> &'static str {
    match way {
        Way::Up => "higher",
        Way::Down => "lower",
    }
}
