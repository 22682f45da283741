//! The summary of a search.

use oddsmith_core::{
    section::{
        Table,
        about::about,
        figure::{self, Style, cell, claim},
    },
    stats::Estimate,
    text::{counted, grouped, listed},
};
use oddsmith_study::{Aim, Candidate, SearchLog, Target, Tuning, Verdict};

use super::{TextSummary, jams, ranges};
use crate::{RunInfo, TUNE};

/// Lists of scenarios stop here.
const LISTED: usize = 5;
/// A handful of games says little about how many are needed.
const FEWEST_TO_ADVISE: f64 = 30_000.0;

pub fn summarize(tuning: &Tuning, run: &RunInfo, is_partial: bool) -> TextSummary {
    let mut lead = vec![answer(tuning, is_partial)];
    let subject = tuning.subject();
    let mut undecided: Vec<&Candidate> =
        tuning.undecided().filter(|_| !is_partial && tuning.log.is_none()).collect();
    undecided.sort_by(|a, b| tuning.order(a, b));
    lead.extend(undecided.iter().take(LISTED).map(|candidate| doubt(tuning, candidate)));
    lead.extend(all_undecided(&undecided));
    lead.extend(plateau(tuning));
    lead.extend(ranges::advice(tuning));
    lead.extend(close_finalists(tuning));
    lead.extend(tuning.log.iter().flat_map(|_| runners_up(tuning)));
    lead.extend(tuning.log.iter().flat_map(|_| better_but_unconfirmed(tuning)));
    let mut notes = vec![effort(tuning, run)];
    notes.extend(cases_note(tuning));
    notes.extend(tuning.assumptions.iter().cloned());
    let quoted = undecided.iter().copied().chain(subject).flat_map(|candidate| {
        let checks = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
        checks.map(|((target, metric), check)| (&target.stat, metric, check.estimate))
    });
    notes.extend(jams::note(quoted));
    let table = match tuning.grid.axes.split_last() {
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
        _ => table(tuning, closest(tuning, subject))
            .captioned("The closest scenarios; a saved run has all that were played, in tune.csv"),
    };
    TextSummary {
        lead,
        warnings: warnings(tuning).chain(unplayed(tuning)).filter(|_| !is_partial).collect(),
        notes,
        tables: vec![table],
        ..TextSummary::default()
    }
}

/// A scenario and its figures, with no full stop at the end.
fn claims(tuning: &Tuning, candidate: &Candidate) -> String {
    let claims = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks).enumerate();
    // The statistic to maximise or minimise may also have a limit, and its figure is then given only once.
    let is_said = |objective: &Target, worst_case: usize| {
        tuning.targets.iter().zip(&candidate.checks).any(|(target, check)| {
            target.has_goal() && target.stat == objective.stat && check.worst_case == worst_case
        })
    };
    let claims =
        claims.filter(|(_, ((target, _), check))| target.has_goal() || !is_said(target, check.worst_case));
    let claims = claims.map(|(index, ((target, metric), check))| {
        let case = tuning.worst_case(candidate, index).map(|case| format!(" in the worst case, {case}"));
        let nearness = check
            .estimate
            .filter(|_| target.aim == Aim::Near)
            .map(|estimate| nearness(tuning, estimate, target.goal, target.stat.is_share(metric)));
        claim(&target.stat, metric, check.estimate, style_for(target))
            + &case.unwrap_or_default()
            + &nearness.unwrap_or_default()
    });
    let warnings = candidate.caveats.iter().filter(|caveat| caveat.is_warning());
    let warnings = warnings.map(|caveat| (cell(caveat.estimate, true), caveat.name()));
    // A design has many keys and targets, which are too much for one sentence.
    if tuning.log.is_some() || !tuning.cases.axes.is_empty() {
        let warnings = warnings.map(|(share, name)| format!("but {share} of the games are {name}"));
        let sentences = claims.chain(warnings).map(|claim| figure::capital(&claim));
        return format!("{}. {}", candidate.point, Vec::from_iter(sentences).join(". "));
    }
    let warnings = String::from_iter(warnings.map(|(share, name)| format!(", but {share} are {name}")));
    format!("{}: {}{warnings}", candidate.point, Vec::from_iter(claims).join(", and "))
}

fn answer(tuning: &Tuning, is_partial: bool) -> String {
    let claims = |candidate| claims(tuning, candidate);
    match (tuning.best(), tuning.nearest_miss()) {
        (Some(best), _) if tuning.log.is_some() => format!("The search chose {}.", claims(best)),
        (Some(best), _) if tuning.ranks() && !tuning.seeks_nearest() && has_rivals(tuning) => {
            format!("These games are too few to tell which scenario is best. The leader is {}.", claims(best))
        }
        (Some(best), _) if tuning.ranks() && !tuning.seeks_nearest() => {
            format!("The best is {}.", claims(best))
        }
        (Some(best), _) => {
            let beside = tuning.runner_up().map(|other| {
                let results = figures(tuning, other);
                let are = if results.len() == 1 { "result is" } else { "results, in the same order, are" };
                let is_open = !tuning.ranks() && other.verdict() == Verdict::Undecided;
                let why =
                    if is_open { ", but these games cannot tell whether it meets the targets" } else { "" };
                format!(". For comparison, with {} the {are} {}{why}", other.point, results.join(" and "))
            });
            format!("{}{}.", claims(best), beside.unwrap_or_default())
        }
        (None, _) if is_partial => {
            let leader = tuning.log.as_ref().and_then(|log| log.leaders.last());
            let so_far =
                leader.map(|leader| format!(" So far {} leads, but that is not confirmed.", leader.point));
            format!("The search has not reached an answer yet.{}", so_far.unwrap_or_default())
        }
        (None, Some(nearest)) if tuning.log.is_some() => {
            let advice = if nearest.verdict() == Verdict::Fails {
                "Loosen a target, or widen a range."
            } else {
                "A larger budget might confirm it."
            };
            format!(
                "No scenario that was found is confirmed to meet the targets. The nearest miss is {}.{} {advice}",
                claims(nearest),
                failed_limits(tuning, nearest)
            )
        }
        (None, Some(nearest)) => {
            let (claims, failed) = (claims(nearest), failed_limits(tuning, nearest));
            format!("No scenario is confirmed to meet the targets. The nearest miss is {claims}.{failed}")
        }
        (None, None) => "No scenario could be played.".into(),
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
fn limits_with(verdict: Verdict, tuning: &Tuning, candidate: &Candidate) -> Vec<String> {
    let limits = tuning.targets.iter().zip(&candidate.checks).filter(|(target, _)| !target.ranks());
    limits.filter(|(_, check)| check.verdict == verdict).map(|(target, _)| target.to_string()).collect()
}

/// Rounding must not put a figure, or an end of its interval, on the goal that it is judged by.
fn style_for(target: &Target) -> impl Fn(Estimate, bool) -> Style {
    move |estimate, is_share| {
        let ends = estimate.interval.into_iter().flat_map(|interval| [interval.low, interval.high]);
        let judged: Vec<f64> = ends.chain([estimate.value]).filter(|_| !target.ranks()).collect();
        Style::of(estimate, is_share).apart_from(target.goal, &judged)
    }
}

fn nearness(tuning: &Tuning, estimate: Estimate, goal: f64, is_share: bool) -> String {
    let (style, off) = (Style::of(estimate, is_share), estimate.value - goal);
    let aim = Style::exact(is_share).value(goal);
    let distance = style.number(off.abs()) + if is_share { " pt" } else { "" };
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

/// Why the answer may be less of one than it seems.
fn warnings(tuning: &Tuning) -> impl Iterator<Item = String> {
    let out_of_range = tuning.goals_out_of_range().map(|(index, range)| {
        let target = &tuning.targets[index];
        let is_share = target.stat.is_share(&tuning.metrics[index]);
        let [low, high] = [range.low, range.high].map(|end| {
            let mut results = tuning.candidates.iter().filter_map(|candidate| candidate.estimate(index));
            about(results.find(|result| result.value == end).unwrap_or(Estimate::bare(end)), is_share)
        });
        format!("The target {target} lies outside the range of the results, {low} to {high}; widen ⟦vary⟧, or change another setting.")
    });
    let skipped =
        tuning.skipped.first().filter(|_| tuning.seeks_nearest() && tuning.log.is_none()).map(|first| {
            format!(
                "Skipped {} of {}, which cannot be played and might have been nearer. With {}: {}.",
                grouped(tuning.skipped.len() as u64),
                counted(tuning.grid.len() as u64, "scenario"),
                first.point,
                first.skipped().unwrap_or_default()
            )
        });
    out_of_range.chain(skipped)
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

/// With a budget, the answer is the finalist with the best figures, even if luck could have put it ahead.
fn close_finalists(tuning: &Tuning) -> Option<String> {
    let best = tuning.best()?;
    if tuning.log.is_none() || !tuning.ranks() {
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
    tuning.best().filter(|_| tuning.ranks())?;
    let mut finalists = by_merit(tuning).into_iter().enumerate();
    let (place, finalist) = finalists.find(|(_, finalist)| finalist.verdict() == Verdict::Undecided)?;
    Some(format!(
        "Finalist No. {} might be better, but these games cannot tell whether it meets {}. A larger ⟦budget⟧ might confirm it.",
        place + 1,
        listed(&limits_with(Verdict::Undecided, tuning, finalist))
    ))
}

/// The answer first, and then those that meet the targets.
fn by_merit(tuning: &Tuning) -> Vec<&Candidate> {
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
    let mut table = super::table_of_grid(&tuning.grid, TUNE);
    for (target, metric) in tuning.targets.iter().zip(&tuning.metrics) {
        table.add_column(figure::label(&target.stat, metric), target.to_string());
    }
    for caveat in candidates.iter().take(1).flat_map(|first| &first.caveats).filter(|_| jams) {
        table.add_column(&caveat.metric.label, caveat.name());
    }
    let games_title = (!tuning.is_exact).then_some("games");
    games_title.into_iter().chain(["verdict"]).for_each(|title| table.add_column(title, ""));
    for candidate in candidates {
        let mut row: Vec<String> = candidate.point.values().map(String::from).collect();
        row.extend(figures(tuning, candidate));
        row.extend(candidate.caveats.iter().filter(|_| jams).map(|caveat| cell(caveat.estimate, true)));
        row.extend(games_title.map(|_| grouped(candidate.games)));
        row.push(candidate.verdict().to_string());
        table.rows.push(row);
    }
    table
}

/// A candidate's figure for each target.
fn figures(tuning: &Tuning, candidate: &Candidate) -> Vec<String> {
    let checks = tuning.targets.iter().zip(&tuning.metrics).zip(&candidate.checks);
    checks
        .map(|((target, metric), check)| {
            check.estimate.map_or("–".into(), |estimate| {
                style_for(target)(estimate, target.stat.is_share(metric)).suited_to(metric).cell(estimate)
            })
        })
        .collect()
}
