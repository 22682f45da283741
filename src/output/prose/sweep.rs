//! The summary of a sweep.

use super::{
    Table, TextSummary,
    figure::{self, cell},
    interval_title, jams, skipped_table,
};
use crate::{
    run::{RunInfo, files::SUMMARY},
    sim::Summary,
    study::{Effect, Effects, Scenario, Stop, Sweep},
    text::counted,
};

/// The most scenarios that each get a sentence on which bot wins.
const SPELLED_OUT: usize = 8;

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
    lead.extend(first.and_then(|first| span(sweep, first)));
    if Effects::are_guesses(sweep) && !sweep.effects.is_empty() {
        lead.push("There are too few scenarios to tell which setting matters most.".into());
    } else {
        lead.splice(..0, sweep.effects.iter().map(|effects| what_matters(sweep, effects)));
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
        false => format!("{games} in {scenarios}. In brackets, the {}.", interval_title(run)),
    }];
    notes.extend(sweep.assumptions.iter().cloned());
    let with_intervals = featured.iter().take(headline(&featured) + 1);
    let shown = with_intervals.flat_map(|column| {
        sweep.estimates(&column.stat).map(|(_, estimate)| (&column.stat, &column.metric, Some(estimate)))
    });
    notes.extend(jams::note(shown));
    if let Some(precision) = &run.precision {
        let reached = played.iter().filter(|scenario| scenario.stop.is_some_and(Stop::is_reached)).count();
        let (stat, width) = (&precision.stat, precision.half_width);
        notes.push(format!(
            "Of the scenarios, {reached} stopped once {stat} was known to ±{width}, and {} reached the limit of --games first.",
            played.len() - reached
        ));
    }
    TextSummary {
        lead,
        notes,
        tables: vec![table(sweep, &featured, run), skipped_table(&sweep.scenarios)],
        ..TextSummary::default()
    }
}

/// `For turns in a game (mean), hand matters most: …`
fn what_matters(sweep: &Sweep, effects: &Effects) -> String {
    const NAMED: usize = 5;
    const NOTABLE: f64 = 0.1;
    let percent =
        |share: f64| if share < 0.005 { "under 1%".into() } else { format!("{:.0}%", share * 100.0) };
    let key = |effect: &Effect| &sweep.grid.axes[effect.key].key;
    let (first, others) = effects.keys.split_first().expect("there are several keys");
    let figure = figure::lower(&figure::label(&effects.figure.stat, &effects.figure.metric));
    if first.share < NOTABLE {
        return format!(
            "For {figure}, no setting matters much alone: none explains more than {} of the variance between the scenarios. The rest comes from interactions between settings, and from chance.",
            percent(first.share.max(0.01))
        );
    }
    let mut shares = Vec::from_iter(
        others.iter().take(NAMED - 1).map(|effect| format!("{} {}", key(effect), percent(effect.share))),
    );
    if others.len() >= NAMED {
        let rest = &others[NAMED - 1..];
        shares.push(format!(
            "{} {}",
            counted(rest.len() as u64, "other setting"),
            percent(rest.iter().map(|effect| effect.share).sum())
        ));
    }
    // Estimates from a sample can add up to a little more than the whole.
    let rest = match effects.keys.iter().map(|effect| effect.share).sum::<f64>() {
        1.1.. => "These shares overlap, because the settings change together in these scenarios.".into(),
        _ => format!(
            "That leaves {} to interactions between settings, and to chance.",
            percent(effects.interplay())
        ),
    };
    format!(
        "For {figure}, {} matters most: alone it explains {} of the variance between the scenarios. Next: {}. {rest}",
        key(first),
        percent(first.share),
        shares.join(", "),
    )
}

/// From where to where the first figure runs.
fn span(sweep: &Sweep, figure: &Summary) -> Option<String> {
    let least = sweep.estimates(&figure.stat).min_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let most = sweep.estimates(&figure.stat).max_by(|a, b| a.1.value.total_cmp(&b.1.value))?;
    let [least, most] = [least, most]
        .map(|(point, estimate)| format!("{} ({point})", figure::value(estimate, figure.is_share())));
    Some(format!("{}: from {least} to {most}.", figure::label(&figure.stat, &figure.metric)))
}

/// The place of the headline metric, which follows the statistics that were asked for.
fn headline(featured: &[&Summary]) -> usize {
    featured.iter().position(|summary| !summary.was_asked).unwrap_or(0)
}

/// Statistics asked for and the headline metric have intervals; the other metrics, only their means.
fn table(sweep: &Sweep, featured: &[&Summary], run: &RunInfo) -> Table {
    let headline = headline(featured);
    let mut table = Table::of_grid(&sweep.grid, SUMMARY);
    featured
        .iter()
        .for_each(|summary| table.add_column(figure::label(&summary.stat, &summary.metric), summary.name()));
    run.precision.iter().for_each(|_| table.add_column("games", ""));
    for scenario in sweep.played() {
        let figure = |(column, summary): (usize, &&Summary)| match scenario
            .summary(&summary.stat)
            .and_then(|own| own.estimate)
        {
            Some(estimate) if column > headline => figure::value(estimate, summary.is_share()),
            Some(estimate) => {
                figure::Style::of(estimate, summary.is_share()).suited_to(&summary.metric).cell(estimate)
            }
            None => cell(None, summary.is_share()),
        };
        let games = run.precision.as_ref().map(|_| crate::text::grouped(scenario.games));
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
