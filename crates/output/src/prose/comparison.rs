//! The summary of a comparison: what changed, in words, and what could have been missed.

use oddsmith_core::{
    section::{
        about::about,
        figure::{self, Style, lower, significant},
    },
    sim::{Kind, Measure, Topic},
    stats::Interval,
    text::{counted, listed},
};
use oddsmith_study::{Aspect, Case, Change, Comparison, Side};

use super::{
    TextSummary,
    comparison_table::{amount, table},
    jams, stop_note,
};
use crate::RunInfo;

/// The most variants, over all the cases, that each get a sentence.
const SPELLED_OUT: usize = 12;
/// A smaller change, as a share of a mean or in points of a share, is not worth leading with.
const NOTABLE: f64 = 0.005;
/// While a change may be larger than this, in the same terms, it is not called little.
const LARGE: f64 = 0.02;

pub fn summarize(comparison: &Comparison, run: &RunInfo) -> TextSummary {
    let mut text = TextSummary { notes: notes(comparison, run), ..TextSummary::default() };
    let (cases, sides) = (&comparison.cases, &comparison.cases[0].sides);
    let is_spelled_out = !comparison.is_varied() || cases.len() * (sides.len() - 1) <= SPELLED_OUT;
    for (index, case) in cases.iter().enumerate() {
        if is_spelled_out || index == 0 || index == cases.len() - 1 {
            text.lead.extend(sentences(comparison, index, case, run));
        }
    }
    text.lead.extend(
        (!is_spelled_out && cases.len() > 2)
            .then(|| "Only the first and last cases are described here; the tables have the others.".into()),
    );
    for (variant, side) in sides[1..].iter().enumerate() {
        let changes: Vec<&Change> = comparison
            .changes
            .iter()
            .filter(|change| change.variant == variant && is_shown(comparison, change))
            .collect();
        let rest = if comparison.is_varied() { "; compare.csv has every figure" } else { "" };
        text.tables.push(
            table(comparison, &changes, run).captioned(format!("{} against the baseline{rest}", side.name)),
        );
    }
    text
}

/// Whether it has a row in the tables.
fn is_shown(comparison: &Comparison, change: &Change) -> bool {
    if comparison.is_varied() { leads(change) } else { change.is_listed() }
}

fn notes(comparison: &Comparison, run: &RunInfo) -> Vec<String> {
    let first = &comparison.cases[0];
    let (baseline, games) =
        (&first.sides[0].figures, || comparison.sides().filter_map(|(_, side)| side.figures.games));
    let most = games().max().unwrap_or(0);
    let luck = if run.is_independent {
        "with independent random numbers"
    } else {
        "all with the same random numbers"
    };
    let subject = if comparison.is_varied() { format!("With {}, the", first.point) } else { "The".into() };
    let mut notes = Vec::from_iter(
        (!baseline.description.is_empty())
            .then(|| format!("{subject} baseline is {}", lower(&baseline.description))),
    );
    notes.extend(baseline.assumptions.iter().cloned());
    notes.push(format!(
        "{}{} for the baseline and for each variant, {luck}. The p-values are adjusted for all tests together (Holm).",
        if games().all(|games| games == most) { "" } else { "Up to " },
        counted(most, run.noun)
    ));
    let is_widened = |change: &&Change| {
        change.is_mostly_unseen
            && is_shown(comparison, change)
            && !comparison.side_of(change).repeats_baseline
            && change.stat().is_some_and(|stat| stat.is_mean_of_count(&change.metric))
    };
    notes.extend(jams::note_on_means(
        comparison.changes.iter().filter(is_widened).map(|change| &change.metric),
    ));
    for case in &comparison.cases {
        let note = stop_note(run, "the difference in ", case.stop, case.sides[0].figures.games.unwrap_or(0));
        notes.extend(
            note.map(
                |note| if comparison.is_varied() { format!("With {}: {note}", case.point) } else { note },
            ),
        );
    }
    notes
}

fn sentences(comparison: &Comparison, index: usize, case: &Case, run: &RunInfo) -> Vec<String> {
    let with = |side: &Side, says_settings: bool| {
        let name = match side.scenario == case.sides[0].scenario {
            true => "the baseline".into(),
            false if says_settings && !names_its_settings(side) => {
                format!("{} ({})", side.name, side.settings)
            }
            false => side.name.clone(),
        };
        if comparison.is_varied() {
            format!("With {} and {name}", case.point)
        } else {
            format!("With {name}")
        }
    };
    let who_wins =
        |side: &Side| Some(format!("{}, {}.", with(side, false), figure::who_wins(&side.figures.summaries)?));
    let mut sentences: Vec<String> = case.sides.iter().filter_map(who_wins).collect();
    for (variant, side) in case.sides[1..].iter().enumerate() {
        let is_its =
            |change: &&Change| (change.case, change.variant) == (index, variant) && change.is_listed();
        let changes: Vec<&Change> = comparison.changes.iter().filter(is_its).collect();
        let found = || verdict(&changes, side, comparison.is_varied());
        let same = "it is the same game as the baseline, which already has these settings";
        let conclusion = match (side.repeats_baseline, run.is_independent) {
            (true, false) => format!("{same}."),
            (true, true) => format!("{same}, so any difference is chance. Here, {}", found()),
            (false, _) => found(),
        };
        sentences.push(format!("{}, {conclusion}", with(side, index == 0)));
    }
    for side in &case.sides {
        let warnings = side.figures.summaries.iter().filter(|summary| summary.is_warning());
        sentences
            .extend(warnings.map(|caveat| format!("{}, {}", with(side, false), figure::warning(caveat))));
    }
    sentences
}

pub fn change_label(change: &Change) -> String {
    change.stat().map_or_else(
        || format!("{} (shape)", change.metric.label),
        |stat| figure::label(stat, &change.metric),
    )
}

/// Whether it was asked for, or says how long games are, how fair, or how often nobody wins.
pub fn leads(change: &Change) -> bool {
    match &change.aspect {
        Aspect::Asked(_) => true,
        Aspect::Usual(stat) => {
            let metric = &change.metric;
            let stands_for_metric = match metric.stand_in() {
                Some(stand_in) => *stat == stand_in,
                None => stat.measure == Measure::Mean || stat.featured_share(metric).is_some(),
            };
            metric.topic.is_some() && stands_for_metric
        }
        Aspect::Shape(_) => false,
    }
}

/// Whether its interval leaves room for a large change.
fn may_be_large(change: &Change) -> bool {
    let large = LARGE * if change.is_share() { 1.0 } else { change.baseline.abs() };
    change.interval.is_none_or(|interval| interval.high.max(-interval.low) > large)
}

/// One of many is `brief`, and says only what does change.
fn verdict(changes: &[&Change], side: &Side, brief: bool) -> String {
    let moved = changes.iter().filter(|change| change.is_significant).count();
    if moved == 0 {
        return match changes.iter().find_map(|change| Some((change, change.detectable?))) {
            Some((change, least)) if may_be_large(change) => format!(
                "these games are too few to tell what changes; they could be expected to show only a difference of about {} or more in {}.",
                amount(change, least),
                subject(change)
            ),
            Some((change, least)) => format!(
                "nothing changes beyond chance; the run would have found a difference of about {} in {}.",
                amount(change, least),
                subject(change)
            ),
            None => "there were too few games to tell anything.".into(),
        };
    }
    let is_asked = |change: &Change| matches!(change.aspect, Aspect::Asked(_));
    let is_notable = |change: &&Change| {
        let size = if change.is_share() { Some(change.difference()) } else { change.relative() };
        change.is_significant && (is_asked(change) || size.is_none_or(|size| size.abs() >= NOTABLE))
    };
    let mut leading: Vec<&Change> = changes.iter().copied().filter(|change| leads(change)).collect();
    // The mean of a count has its usual row even if it was also asked for, but is said only once.
    leading.retain(|change| {
        is_asked(change) || !changes.iter().any(|other| is_asked(other) && other.stat() == change.stat())
    });
    leading.sort_by_key(|change| (!is_asked(change), change.metric.topic));
    let (notable, steady): (Vec<&Change>, Vec<&Change>) = leading.into_iter().partition(is_notable);
    let steady = steady
        .into_iter()
        .filter(|change| is_asked(change) || change.metric.topic != Some(Topic::Unfinished));
    let (unknown, steady): (Vec<&Change>, Vec<&Change>) = steady.partition(|change| may_be_large(change));
    let [unknown, steady] = [unknown, steady].map(|some| Vec::from_iter(some.into_iter().map(subject)));
    let mut said: Vec<String> = notable.iter().map(|change| movement(change, side)).collect();
    let says_the_rest = !brief || said.is_empty();
    said.extend(
        (!steady.is_empty() && says_the_rest)
            .then(|| format!("there is little or no change in {}", listed(&steady))),
    );
    said.extend(
        (!unknown.is_empty() && says_the_rest)
            .then(|| format!("this run is too short to tell what happens to {}", listed(&unknown))),
    );
    said.extend(
        (moved > notable.len() && !brief)
            .then(|| format!("the table has {}", counted((moved - notable.len()) as u64, "more change"))),
    );
    said.join("; ") + "."
}

/// What changes, as it is called in a sentence.
fn subject(change: &Change) -> String {
    match change.stat() {
        Some(stat) if stat.measure == Measure::Mean => lower(&change.metric.title()),
        _ => lower(&change_label(change)),
    }
}

fn movement(change: &Change, side: &Side) -> String {
    let subject = subject(change);
    let [from, to] = change.sides.map(|figure| about(figure, change.is_share()));
    // At a table of another size a share changes of itself, so it is set beside the even one.
    let own_kind = side
        .figures
        .summaries
        .iter()
        .find(|own| own.metric.name == change.metric.name)
        .map(|own| own.metric.kind);
    if let (Kind::Category(before), Some(Kind::Category(after))) = (change.metric.kind, own_kind)
        && before != after
    {
        let [before, after] = [before, after].map(|choices| significant(100.0 / f64::from(choices), 3));
        return format!(
            "{subject} is {to} where a fair share is {after}%, against the baseline's {from} where a fair share is {before}%"
        );
    }
    let is_mean = !change.is_share() && change.stat().is_some_and(|stat| stat.measure == Measure::Mean);
    let is_amount = change.metric.unit.is_some() && !change.is_share();
    let singular =
        if is_amount || subject.starts_with("a ") || subject.starts_with("the ") { "s" } else { "" };
    let verb = if change.difference() > 0.0 { "rise" } else { "fall" };
    let average = if is_mean { " on average" } else { "" };
    if change.interval.is_some_and(|interval| interval.contains(0.0)) {
        let size = size(change);
        return format!(
            "{subject} {verb}{singular} by {size}{average}, unless rare games that this run missed undo that"
        );
    }
    // The difference can be known better than either side, and so be lost when the sides are rounded.
    let ends = if from == to { format!("from {from}") } else { format!("from {from} to {to}") };
    format!("{subject} {verb}{singular} by {}{average}, {ends}", size(change))
}

/// How far a figure rises or falls: `2.6 (2.4 to 2.8)`, or `1.2 points (0.9 to 1.5)`.
fn size(change: &Change) -> String {
    let mut size = change.shift();
    if size.value < 0.0 {
        size.value = -size.value;
        size.interval = size.interval.map(|band| Interval { low: -band.high, high: -band.low });
    }
    let style = Style::of(size, change.is_share());
    let figure = style.number(size.value) + if change.is_share() { " points" } else { "" };
    match size.interval {
        Some(Interval { low, high }) if low < high => {
            format!("{figure} ({} to {})", style.number(low), style.number(high))
        }
        _ => figure,
    }
}

/// Whether a variant is called by its settings, with or without quotation marks.
fn names_its_settings(side: &Side) -> bool {
    let name = side.name.replace(['\'', '"'], "");
    let settings = side.settings.replace(['\'', '"'], "");
    settings.split(' ').all(|setting| name.contains(setting.split_inclusive('=').next().unwrap_or_default()))
}
