//! Advice on the ranges of a search, for when a better answer may lie outside them or at their other end.

use oddsmith_core::text::listed;
use oddsmith_study::{Axis, Tuning};

pub fn advice(tuning: &Tuning) -> impl Iterator<Item = String> {
    [range_should_count_down(tuning), range_starts_too_late(tuning), best_is_at_an_end(tuning)]
        .into_iter()
        .flatten()
}

/// An answer at the very start of its range is not the threshold that the user is looking for.
fn range_starts_too_late(tuning: &Tuning) -> Option<String> {
    let axis = axis_met_at_once(tuning)?;
    let side = untried_side(axis, 0)?;
    Some(format!(
        "{} is the first value of {} that was tried. To see whether a {side} value meets the targets too, add {side} values to ⟦vary⟧.",
        axis.value(0),
        axis.key,
    ))
}

/// A user who counts up, and whose first number meets the targets, often wanted the highest number that does.
fn range_should_count_down(tuning: &Tuning) -> Option<String> {
    let axis = axis_met_at_once(tuning)?;
    let last = axis.len() - 1;
    (axis.number(0)? < axis.number(last)?).then(|| {
        format!(
            "The search stops at the first value that meets the targets. To find the highest value of {} that does, make ⟦vary⟧ count down, from {} to {}.",
            axis.key,
            axis.value(last),
            axis.value(0)
        )
    })
}

/// The last key's values, if the very first of them met the targets and so ended the search.
fn axis_met_at_once(tuning: &Tuning) -> Option<&Axis> {
    let best = tuning.best().filter(|_| !tuning.ranks() && tuning.log.is_none())?;
    tuning.grid.axes.last().filter(|_| tuning.grid.place(&best.point, tuning.grid.axes.len() - 1) == 0)
}

/// A statistic that is best at the end of a key's range may be better still beyond it.
fn best_is_at_an_end(tuning: &Tuning) -> Option<String> {
    let has_objective = tuning.ranks() && !tuning.seeks_nearest();
    let best =
        tuning.best().filter(|_| has_objective && tuning.log.is_none() && tuning.ties().next().is_none())?;
    // With only two values, the answer is always at an end.
    let axes = tuning.grid.axes.iter().enumerate().filter(|(_, axis)| axis.len() > 2);
    let untried = Vec::from_iter(axes.filter_map(|(key, axis)| {
        let place = tuning.grid.place(&best.point, key);
        Some(format!("{} {} than {}", axis.key, untried_side(axis, place)?, axis.value(place)))
    }));
    (!untried.is_empty()).then(|| {
        format!(
            "The answer is at an end of the values that were tried, so a better one may lie beyond them. To find out, add values to ⟦vary⟧: {}.",
            listed(&untried)
        )
    })
}

/// "higher" if the value at `place` is the highest number of its axis, and "lower" if it is the lowest. Whole numbers
/// from 0 or 1, and decimals from 0, are taken to go as low as they can.
fn untried_side(axis: &Axis, place: usize) -> Option<&'static str> {
    let own = axis.number(place).filter(|_| axis.len() > 1)?;
    let numbers: Vec<f64> = (0..axis.len()).map(|place| axis.number(place)).collect::<Option<_>>()?;
    if numbers.iter().all(|&number| number <= own) {
        Some("higher")
    } else {
        let least = if numbers.iter().all(|number| number.fract() == 0.0) { 1.0 } else { 0.0 };
        (own > least && numbers.iter().all(|&number| number >= own)).then_some("lower")
    }
}
