//! How sure the answer of a search is: what is undecided, and what comes close.

use oddsmith_core::{
    section::figure,
    text::{counted, listed},
};
use oddsmith_study::{Candidate, Tuning, Verdict};

use super::{
    LISTED,
    decision::limits_with,
    tables::{by_merit, figures},
};

/// A handful of games says little about how many are needed.
const FEWEST_TO_ADVISE: f64 = 30_000.0;

/// `undecided` has the likeliest first.
pub fn sentences(tuning: &Tuning, undecided: &[&Candidate]) -> Vec<String> {
    let mut sentences = Vec::new();
    if tuning.log.is_some() {
        sentences.extend(close_finalists(tuning));
        sentences.extend(runners_up(tuning));
        sentences.extend(better_but_unconfirmed(tuning));
    } else {
        sentences.extend(neighbour(tuning));
    }
    sentences.extend(undecided.iter().take(LISTED).map(|candidate| doubt(tuning, candidate)));
    sentences.extend(all_undecided(undecided));
    sentences.extend(plateau(tuning));
    sentences
}

fn neighbour(tuning: &Tuning) -> Option<String> {
    let other = tuning.runner_up()?;
    let results = figures(tuning, other);
    let are = if results.len() == 1 { "result is" } else { "results, in the same order, are" };
    let is_open = !tuning.ranks() && other.verdict() == Verdict::Undecided;
    let why = if is_open { ", but these games cannot tell whether it meets the targets" } else { "" };
    Some(format!("For comparison, with {} the {are} {}{why}.", other.point, results.join(" and ")))
}

/// Where the undecided scenarios lie, if there are too many to list.
fn all_undecided(undecided: &[&Candidate]) -> Option<String> {
    let points = || undecided.iter().map(|candidate| &candidate.point);
    let (first, last) =
        (points().min_by_key(|point| point.index)?, points().max_by_key(|point| point.index)?);
    (undecided.len() > LISTED).then(|| {
        format!(
            "In all, {} are undecided, from {first} to {last}. With more games, the answer could move to one of them.",
            counted(undecided.len() as u64, "scenario")
        )
    })
}

fn plateau(tuning: &Tuning) -> Option<String> {
    let mut tied: Vec<&Candidate> = tuning.ties().chain(tuning.best()).collect();
    tied.sort_by_key(|candidate| candidate.point.index);
    let [first, .., last] = tied[..] else { return None };
    Some(format!(
        "{} scenarios are equally {}, from {} to {}; the answer is the middle one.",
        tied.len(),
        if tuning.seeks_nearest() { "near" } else { "good" },
        first.point,
        last.point
    ))
}

/// With a budget, the answer is the finalist with the best figures, even if luck could have put it ahead.
fn close_finalists(tuning: &Tuning) -> Option<String> {
    let best = tuning.best()?;
    if !tuning.ranks() {
        return None;
    }
    let is_close = |other: &&Candidate| {
        let mut ranking = (0..tuning.targets.len()).filter(|&index| tuning.targets[index].ranks());
        ranking.all(|index| {
            let [own, other] =
                [best, other].map(|each| each.estimate(index).and_then(|figure| figure.interval));
            own.zip(other).is_none_or(|(own, other)| own.low < other.high && other.low < own.high)
        })
    };
    let others = tuning.candidates.iter().filter(|other| other.meets_the_limits && other.point != best.point);
    let close = others.filter(is_close).count() as u64;
    (close > 0).then(|| {
        format!(
            "These games are too few to tell whether the answer is better than {}.",
            counted(close, "other finalist")
        )
    })
}

/// The next best that are confirmed to meet the targets, each by what it changes in the answer.
fn runners_up(tuning: &Tuning) -> Vec<String> {
    const NAMED: usize = 3;
    let Some(best) = tuning.best() else { return Vec::new() };
    let runner_up = |other: &Candidate| {
        let changes = other.point.settings.iter().filter(|setting| !best.point.settings.contains(setting));
        let figures = figures(tuning, other);
        let ranking = tuning.targets.iter().zip(figures).filter(|(target, _)| target.ranks());
        let figures = Vec::from_iter(ranking.map(|(target, figure)| format!("{} is {figure}", target.stat)));
        let figures = if figures.is_empty() { "it meets the targets too".into() } else { listed(&figures) };
        format!(
            "A runner-up differs from the answer only in {}; {figures}.",
            listed(&Vec::from_iter(changes.map(ToString::to_string)))
        )
    };
    by_merit(tuning)
        .into_iter()
        .skip(1)
        .filter(|other| other.meets_the_limits)
        .take(NAMED)
        .map(runner_up)
        .collect()
}

/// A finalist that may beat the answer, but is too close to a limit for these games to tell whether it meets it.
fn better_but_unconfirmed(tuning: &Tuning) -> Option<String> {
    if tuning.best().is_none() || !tuning.ranks() {
        return None;
    }
    let mut finalists = by_merit(tuning).into_iter().enumerate();
    let (place, finalist) = finalists.find(|(_, finalist)| finalist.verdict() == Verdict::Undecided)?;
    Some(format!(
        "Finalist No. {} might be better, but these games cannot tell whether it meets {}. A larger ⟦budget⟧ might confirm it.",
        place + 1,
        listed(&limits_with(Verdict::Undecided, tuning, finalist))
    ))
}

fn doubt(tuning: &Tuning, candidate: &Candidate) -> String {
    let open = candidate.checks.iter().filter(|check| check.verdict == Verdict::Undecided);
    let needed =
        open.map(|check| check.games_to_settle).try_fold(0.0, |most: f64, games| Some(most.max(games?)));
    let advice = match needed {
        _ if candidate.checks.iter().any(|check| check.estimate.is_none()) => {
            "its games gave nothing to measure".into()
        }
        _ if tuning.targets.iter().any(|target| target.stat.to_string() == "mean(payout)") => {
            "⟦exact⟧ would settle it, if the pay table has exact odds".into()
        }
        Some(games) if games < 1e12 => {
            let (unit, suffix) = if games < 1e6 { (1e3, "k") } else { (1e6, "M") };
            let rounded = figure::significant(games.max(FEWEST_TO_ADVISE) / unit, 2);
            format!("about ⟦games⟧ {rounded}{suffix} would settle it")
        }
        _ => "it is so close that more games may never settle it".into(),
    };
    let might = match tuning.ranks() {
        true if tuning.seeks_nearest() => "be nearer",
        true if tuning.best().is_some() => "be better",
        _ => "meet the targets",
    };
    format!("Undecided: {} might {might}; {advice}.", candidate.point)
}
