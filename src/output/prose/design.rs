//! What a designer of a card game wants to know first, in plain words.

use super::figure::{cell, significant};
use crate::{
    stats::{Estimate, Interval},
    study::Figures,
    text::counted,
};

/// A sentence for each of these questions that the game has the metrics for.
pub fn sentences(figures: &Figures) -> Vec<String> {
    if estimate(figures, "turns").is_none() {
        return Vec::new();
    }
    [minutes, starter, choice, no_jams].iter().filter_map(|sentence| sentence(figures)).collect()
}

fn estimate(figures: &Figures, stat: &str) -> Option<Estimate> {
    figures.outcome.as_ref()?.estimate(stat).ok()?
}

fn minutes(figures: &Figures) -> Option<String> {
    let spread =
        figures.summaries.iter().filter(|row| row.metric.name == "minutes").find_map(|row| row.spread)?;
    let usually = format!(
        ", and nine games in ten take from {} to {}",
        spread.p05,
        counted(spread.p95 as u64, "minute")
    );
    Some(format!(
        "A typical game takes {}{}.",
        counted(spread.median as u64, "minute"),
        if spread.p05 < spread.p95 { &usually } else { "" }
    ))
}

fn starter(figures: &Figures) -> Option<String> {
    let share = estimate(figures, "P(winner_seat=1)")?;
    let seats = figures.distributions.iter().find(|each| each.metric.name == "winner_seat")?.bins.len();
    let fair = 1.0 / seats as f64;
    let verdict = match share.interval? {
        Interval { low, high } if low > fair && high < 1.05 * fair => "The starter has a slight advantage",
        Interval { low, .. } if low > fair => "The starter has an advantage",
        Interval { high, .. } if high < fair => "The starter is at a disadvantage",
        _ => "These games show no advantage for the starter",
    };
    Some(format!(
        "{verdict}. The starter sits in seat 1 and takes {} of the wins, where a fair share is {}%.",
        cell(Some(share), true),
        significant(fair * 100.0, 3)
    ))
}

fn choice(figures: &Figures) -> Option<String> {
    let share = cell(Some(estimate(figures, "P(options>=2)")?), true);
    Some(format!(
        "In {share} of turns there is a real choice, in that the player holds two or more legal cards. Copies of one card count separately."
    ))
}

/// Where some games did jam, the caveat of their metric says so.
fn no_jams(figures: &Figures) -> Option<String> {
    (estimate(figures, "unfinished")?.value == 0.0).then(|| "No game jammed: every one had a winner.".into())
}
