//! The summary of a sweep.

use oddsmith_core::{
    section::{
        SUMMARY, Table,
        about::{about, short},
        figure::{self, Style, cell, interval_title},
    },
    sim::{Stop, Summary},
    stats::{Confidence, Estimate, Interval},
    text::{counted, listed},
};
use oddsmith_study::{Effect, Effects, Level, Scenario, Sweep};

use super::{TextSummary, jams};
use crate::RunInfo;

/// The most scenarios that each get a sentence on which bot wins.
const SPELLED_OUT: usize = 8;
/// The most settings that are named after the first.
const NAMED: usize = 4;
/// The most figures in the table of a sweep that asks for none.
const USUAL_COLUMNS: usize = 6;

pub fn summarize(sweep: &Sweep, run: &RunInfo) -> TextSummary {
    let featured = sweep.featured();
    let played: Vec<&Scenario> = sweep.played().collect();
    let who_wins = |scenario: &&Scenario| {
        Some(format!("With {}, {}.", scenario.point, figure::who_wins(&scenario.summaries)?))
    };
    let mut lead: Vec<String> = played.iter().filter_map(who_wins).collect();
    // The table has them all, and the span says how far they range.
    let is_spelled_out = (1..=SPELLED_OUT).contains(&lead.len());
    lead.truncate(if is_spelled_out { SPELLED_OUT } else { 0 });
    let first = featured
        .iter()
        .find(|summary| !is_spelled_out || summary.was_asked || summary.metric.contenders.is_empty());
    lead.extend(first.and_then(|first| span(sweep, first, Confidence::of(run.level))));
    let lacks_scenarios = |effects: &Effects| {
        effects.found().next().is_none() && effects.keys.iter().any(Effect::lacks_scenarios)
    };
    let judged = sweep.effects.iter().filter(|effects| !lacks_scenarios(effects));
    lead.splice(..0, judged.map(|effects| what_matters(sweep, effects, run)));
    if sweep.effects.iter().any(lacks_scenarios) {
        lead.push("There are too few scenarios to tell which setting matters most.".into());
    }
    for caveat in featured.iter().filter(|summary| summary.is_warning()) {
        let jammed = sweep.estimates(&caveat.stat).filter(|(_, share)| share.value > 0.0);
        lead.push(format!(
            "In {}, some games are {}. Those games were cut off, so the rules can look quicker than they are.",
            counted(jammed.count() as u64, "scenario"),
            caveat.name()
        ));
    }
    let games = counted(played.iter().map(|scenario| scenario.games).sum(), run.noun);
    let scenarios = counted(played.len() as u64, "scenario");
    let mut notes = vec![match sweep.is_exact {
        true => format!("{scenarios}; distributions.csv, which ⟦out⟧ writes, has the odds of each round."),
        false => format!(
            "{games} in {scenarios}. In brackets, the {}. A figure without one is rounded to the digits that its interval supports.",
            interval_title(run.level)
        ),
    }];
    notes.extend(sweep.assumptions.iter().cloned());
    let columns = columns(&featured);
    let with_intervals = columns.iter().take(headline(&columns) + 1);
    let shown = with_intervals.flat_map(|column| {
        sweep.estimates(&column.stat).map(|(_, estimate)| (&column.stat, &column.metric, Some(estimate)))
    });
    notes.extend(jams::note(shown));
    if let Some(precision) = &run.precision {
        let reached = played.iter().filter(|scenario| scenario.stop.is_some_and(Stop::is_reached)).count();
        let (stat, width) = (&precision.stat, precision.half_width);
        notes.push(format!(
            "Of the scenarios, {reached} stopped once {stat} was known to ±{width}, and {} reached the limit of ⟦games⟧ first.",
            played.len() - reached
        ));
    }
    TextSummary { lead, notes, tables: vec![table(sweep, &columns, run)], ..TextSummary::default() }
}

/// `“Cards dealt to each” matters most for turns in a game (mean): …`
fn what_matters(sweep: &Sweep, effects: &Effects, run: &RunInfo) -> String {
    let key = |effect: &Effect| run.label(&sweep.grid.axes[effect.key].key);
    let figure = figure::lower(&figure::label(&effects.figure.stat, &effects.figure.metric));
    let found = Vec::from_iter(effects.found());
    let Some((first, others)) = found.split_first() else {
        return format!(
            "For {figure}, these games show no effect of any one setting beyond chance. If there is one, it takes more games to show."
        );
    };
    let explains = format!("explains {} of the variation between the scenarios", whole_percent(first.share));
    let mut sentences = vec![match effects.has_clear_leader() {
        true => format!(
            "{} matters most for {figure}: {}. Alone it {explains}.",
            key(first),
            from_least_to_most(sweep, first, &effects.figure)
        ),
        false => format!(
            "For {figure}, this run cannot tell which setting matters most. Alone, {} {explains}.",
            key(first)
        ),
    }];
    let share = |effect: &&Effect| format!("{} {}", key(effect), whole_percent(effect.share));
    let mut next = Vec::from_iter(others.iter().take(NAMED).map(share));
    if others.len() > NAMED {
        next.push(counted((others.len() - NAMED) as u64, "other setting"));
    }
    if !next.is_empty() {
        sentences.push(format!("Next: {}.", listed(&next)));
    }
    // Estimates from a sample can add up to a little more than the whole.
    if found.iter().map(|effect| effect.share.value).sum::<f64>() > 1.1 {
        sentences
            .push("These shares overlap, because the settings change together in these scenarios.".into());
    }
    let unproven = Vec::from_iter(effects.keys.iter().filter(|effect| !effect.is_found()).map(key));
    if !unproven.is_empty() {
        sentences.push(format!("Any effect of {} cannot be told from chance.", listed(&unproven)));
    }
    sentences.join(" ")
}

/// `over the scenarios, that figure averages about 30 with 4, and about 51 with 9`
fn from_least_to_most(sweep: &Sweep, effect: &Effect, figure: &Summary) -> String {
    let by_mean = |a: &&Level, b: &&Level| a.mean.value.total_cmp(&b.mean.value);
    let ends = [effect.levels.iter().min_by(by_mean), effect.levels.iter().max_by(by_mean)];
    let [least, most] = ends.map(|level| {
        let level = level.expect("a key has values");
        let value = sweep.grid.axes[effect.key].value(level.place);
        let mean = if sweep.is_exact { Estimate::bare(level.mean.value) } else { level.mean };
        format!("{} with {value}", about(mean, figure.is_share()))
    });
    format!("over the scenarios, that figure averages {least}, and {most}")
}

/// `62% (51–74%)`
fn whole_percent(share: Estimate) -> String {
    let Interval { low, high } = share.interval.expect("every key's share has one");
    match share.value * 100.0 {
        _ if high < 0.01 => "under 1%".into(),
        percent => format!("{percent:.0}% ({}–{}%)", (low * 100.0).floor(), (high * 100.0).ceil()),
    }
}

/// From where to where the first figure runs. The scenarios at the ends are named only if they differ beyond chance.
fn span(sweep: &Sweep, figure: &Summary, confidence: Confidence) -> Option<String> {
    let estimates = || sweep.estimates(&figure.stat);
    let (lowest, least) = estimates().min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let (highest, most) = estimates().max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let [from, to] = [least, most]
        .map(|estimate| Style::of(estimate, figure.is_share()).suited_to(&figure.metric).cell(estimate));
    let label = figure::label(&figure.stat, &figure.metric);
    Some(if least.value == most.value {
        format!("{label}: {from} in every scenario.")
    } else if sweep.tells_apart(least, most, confidence) {
        format!("{label}: from {from} with {lowest} to {to} with {highest}.")
    } else {
        format!("{label}: from {from} to {to}. These games are too few to tell whether the scenarios differ.")
    })
}

/// The place of the headline metric, which follows the statistics that were asked for.
fn headline(featured: &[&Summary]) -> usize {
    featured.iter().position(|summary| !summary.was_asked).unwrap_or(featured.len())
}

/// What was asked for, or else the first few figures; and any warning. `summary.csv` has the rest.
fn columns<'a>(featured: &[&'a Summary]) -> Vec<&'a Summary> {
    let asked = featured.iter().take_while(|summary| summary.was_asked).count();
    let contenders = featured.iter().filter(|summary| !summary.metric.contenders.is_empty()).count();
    let (first, rest) = featured.split_at(match asked {
        0 => featured.len().min(USUAL_COLUMNS.max(contenders)),
        _ => asked,
    });
    first.iter().chain(rest.iter().filter(|summary| summary.is_warning())).copied().collect()
}

/// Statistics asked for, the headline metric and stand-ins have intervals; the other figures are rounded instead.
fn table(sweep: &Sweep, featured: &[&Summary], run: &RunInfo) -> Table {
    let headline = headline(featured);
    let mut table = super::table_of_grid(&sweep.grid, SUMMARY);
    featured
        .iter()
        .for_each(|summary| table.add_column(figure::label(&summary.stat, &summary.metric), summary.name()));
    run.precision.iter().for_each(|_| table.add_column("games", ""));
    for scenario in sweep.played() {
        let figure = |(column, summary): (usize, &&Summary)| match scenario
            .summary(&summary.stat)
            .and_then(|own| own.estimate)
        {
            Some(estimate) if column > headline && summary.metric.stand_in().is_none() => {
                short(estimate, summary.is_share())
            }
            Some(estimate) => {
                Style::of(estimate, summary.is_share()).suited_to(&summary.metric).cell(estimate)
            }
            None => cell(None, summary.is_share()),
        };
        let games = run.precision.as_ref().map(|_| oddsmith_core::text::grouped(scenario.games));
        table.rows.push(
            scenario
                .point
                .values()
                .map(String::from)
                .chain(featured.iter().enumerate().map(figure))
                .chain(games)
                .collect(),
        );
    }
    table
}
