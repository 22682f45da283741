//! The opening of a search's answer: what to do, and the figures that follow from it.

use oddsmith_core::{
    section::figure::{self, Style, capital, cell, claim},
    sim::Metric,
    stats::Estimate,
    text::listed,
};
use oddsmith_study::{Aim, Candidate, Target, Tuning, Verdict};

use super::{
    ranges,
    tables::{is_in_percent, style_for},
};
use crate::RunInfo;

pub fn paragraph(tuning: &Tuning, run: &RunInfo) -> String {
    let instruction = &run.advice.instruction;
    if let Some(best) = tuning.best() {
        let has_objective = tuning.ranks() && !tuning.seeks_nearest();
        let caveat = match has_objective && tuning.log.is_none() && has_rivals(tuning) {
            true => " It leads, but these games are too few to tell that it is the best.",
            false => "",
        };
        return format!("{}. Then {}.{caveat}", capital(instruction), claims(tuning, best));
    }
    if run.is_partial() {
        let leader = tuning.log.as_ref().and_then(|log| log.leaders.last());
        let so_far =
            leader.map(|leader| format!(" So far {} leads, but that is not confirmed.", leader.point));
        return format!("The search has not reached an answer yet.{}", so_far.unwrap_or_default());
    }
    let Some(nearest) = tuning.nearest_miss() else { return "No scenario could be played.".into() };
    let verdict = match nearest.verdict() {
        Verdict::Fails => {
            format!("Nothing that was tried meets the targets. {}", ranges::way_out(tuning, nearest, run))
        }
        _ => {
            let key = if tuning.log.is_some() { "budget" } else { "games" };
            format!("Nothing is confirmed to meet the targets. Raise ⟦{key}⟧, which might confirm an answer.")
        }
    };
    format!(
        "{verdict} You come nearest if you {instruction}: {}.{}",
        claims(tuning, nearest),
        failed_limits(tuning, nearest)
    )
}

/// A scenario's figures, in lower case and with no full stop at the end.
fn claims(tuning: &Tuning, candidate: &Candidate) -> String {
    // The statistic to maximise or minimise may also have a limit, and its figure is then given only once.
    let is_said = |objective: &Target, worst_case: usize| {
        tuning.targets.iter().zip(&candidate.checks).any(|(target, check)| {
            target.has_goal() && target.stat == objective.stat && check.worst_case == worst_case
        })
    };
    let mut claims = Vec::new();
    for (index, (target, check)) in tuning.targets.iter().zip(&candidate.checks).enumerate() {
        if !target.has_goal() && is_said(target, check.worst_case) {
            continue;
        }
        let metric = &tuning.metrics[index];
        let mut words = figure_in_words(target, metric, check.estimate);
        if let Some(case) = tuning.worst_case(candidate, index) {
            words += &format!(" in the worst case, {case}");
        }
        if let (Aim::Near, Some(estimate)) = (target.aim, check.estimate) {
            words += &nearness(tuning, estimate, target.goal, is_in_percent(target, metric));
        }
        claims.push(if claims.is_empty() { words } else { capital(&words) });
    }
    for caveat in candidate.caveats.iter().filter(|caveat| caveat.is_warning()) {
        claims.push(format!("But {} of the games are {}", cell(caveat.estimate, true), caveat.name()));
    }
    claims.join(". ")
}

fn figure_in_words(target: &Target, metric: &Metric, estimate: Option<Estimate>) -> String {
    match estimate {
        Some(estimate) if is_in_percent(target, metric) && !target.stat.is_share(metric) => {
            format!("the table returns {}", style_for(target)(estimate, true).cell(estimate))
        }
        _ => claim(&target.stat, metric, estimate, style_for(target)),
    }
}

/// Whether another scenario might be better or nearer than the answer.
fn has_rivals(tuning: &Tuning) -> bool {
    tuning.undecided().next().is_some()
}

/// If there are several targets: a sentence, after a space, that names the limits that a scenario fails.
fn failed_limits(tuning: &Tuning, candidate: &Candidate) -> String {
    let failed = limits_with(Verdict::Fails, tuning, candidate);
    match failed.is_empty() || tuning.targets.len() == 1 {
        true => String::new(),
        false => format!(" It fails {}.", listed(&failed)),
    }
}

/// The limits on which a scenario has this verdict, as text.
pub fn limits_with(verdict: Verdict, tuning: &Tuning, candidate: &Candidate) -> Vec<String> {
    let limits = tuning.targets.iter().zip(&candidate.checks).filter(|(target, _)| !target.ranks());
    limits.filter(|(_, check)| check.verdict == verdict).map(|(target, _)| target.to_string()).collect()
}

fn nearness(tuning: &Tuning, estimate: Estimate, goal: f64, is_share: bool) -> String {
    let (style, off) = (Style::of(estimate, is_share), estimate.value - goal);
    let aim = Style::exact(is_share).value(goal);
    let distance = match estimate.interval {
        Some(_) => style.number(off.abs()),
        None => figure::significant(off.abs() * if is_share { 100.0 } else { 1.0 }, 3),
    } + if is_share { " pt" } else { "" };
    let side = if off < 0.0 { "below" } else { "above" };
    let may_be_on_goal = estimate.interval.is_some_and(|band| band.low < band.high && band.contains(goal));
    let is_shown_nearest = tuning.targets.len() == 1 && tuning.log.is_none() && !has_rivals(tuning);
    match off {
        _ if may_be_on_goal => format!(", which these games cannot tell from the {aim} asked for"),
        0.0 => format!(", exactly the {aim} asked for"),
        _ if is_shown_nearest => format!(", the nearest to {aim} and {distance} {side} it"),
        // Another scenario may be nearer to this goal, and have lost on another target.
        _ => format!(", which is {distance} {side} the {aim} asked for"),
    }
}
