//! The note for intervals that are wide mostly because a rare game might jam.

use indexmap::IndexSet;
use oddsmith_core::{
    sim::{Measure, Metric, Stat},
    stats::Estimate,
    text::listed,
};

/// The note for those of these figures whose interval is mostly the allowance for a jam.
pub fn note<'a>(
    figures: impl IntoIterator<Item = (&'a Stat, &'a Metric, Option<Estimate>)>,
) -> Option<String> {
    let is_widened = |(stat, metric, estimate): &(&Stat, &Metric, Option<Estimate>)| {
        let hangs_on_rare_values = stat.is_mean_of_count(metric) || stat.measure == Measure::Sd;
        hangs_on_rare_values && estimate.is_some_and(Estimate::is_mostly_room_above)
    };
    note_on(figures.into_iter().filter(is_widened).map(|(stat, metric, _)| (stat.clone(), metric)))
}

/// The note for metrics whose means have such intervals.
pub fn note_on_means<'a>(metrics: impl IntoIterator<Item = &'a Metric>) -> Option<String> {
    note_on(metrics.into_iter().map(|metric| (Stat::new(metric, Measure::Mean), metric)))
}

/// Leaves out the metrics that a jam cannot run up.
fn note_on<'a>(figures: impl Iterator<Item = (Stat, &'a Metric)>) -> Option<String> {
    let mut names = IndexSet::new();
    let mut setting = None;
    for (stat, metric) in figures.filter(|(_, metric)| metric.jam_setting.is_some()) {
        names.insert(stat.to_string());
        setting = metric.jam_setting;
    }
    let setting = setting?;
    Some(format!(
        "For {}, most of the interval is an allowance for a game that jams, which means that it runs on until {setting}. \
         Such games are too rare for this run to measure. To narrow the interval, lower ⟦{setting}⟧ or raise ⟦games⟧.",
        listed(&Vec::from_iter(names))
    ))
}
