//! What a designer of a card game wants to know first, in plain words.

use oddsmith_core::{
    section::{
        about::{Typical, too_few},
        figure::{cell, significant},
    },
    sim::Figures,
    stats::{Estimate, Interval},
};

use crate::rules::ShedRules;

/// An advantage of less than this, relative to a fair share, is slight.
const SLIGHT: f64 = 0.05;

/// A sentence for each of these questions that the game has the metrics for.
pub fn sentences(rules: &ShedRules, figures: &Figures) -> Vec<String> {
    [minutes(figures), starter(rules, figures), choice(figures), no_jams(figures)]
        .into_iter()
        .flatten()
        .collect()
}

fn estimate(figures: &Figures, stat: &str) -> Option<Estimate> {
    figures.estimate(stat).ok()?
}

fn minutes(figures: &Figures) -> Option<String> {
    let typical = Typical::of(figures, "minutes")?;
    let usually = typical.span().map(|span| format!(", and nine games in ten take from about {span}"));
    Some(format!("A typical game takes {}{}.", typical.middle("minute"), usually.unwrap_or_default()))
}

fn starter(rules: &ShedRules, figures: &Figures) -> Option<String> {
    let share = estimate(figures, "P(winner_seat=1)")?;
    let seats = figures.distributions.iter().find(|each| each.metric.name == "winner_seat")?.bins.len();
    let fair = 1.0 / seats as f64;
    let Interval { low, high } = share.interval?;
    let is_nearly_fair = low > (1.0 - SLIGHT) * fair && high < (1.0 + SLIGHT) * fair;
    let verdict = match is_nearly_fair {
        true if low > fair => "The starter has a slight advantage".into(),
        true if high < fair => "The starter is at a slight disadvantage".into(),
        true => "The starter has little or no advantage".into(),
        false if low > fair => "The starter has an advantage".into(),
        false if high < fair => "The starter is at a disadvantage".into(),
        false => too_few(figures, rules.unit()) + " to tell whether the starter has an advantage",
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
    let jammed = estimate(figures, "unfinished")?;
    let most = significant(jammed.interval?.high * 100.0, 2);
    (jammed.value == 0.0).then(|| format!("No game jammed in this run, so at most {most}% of games do."))
}
