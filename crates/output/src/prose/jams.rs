//! The note for intervals that are wide mostly because a rare game might jam.

use oddsmith_core::{
    sim::{Metric, Stat},
    stats::Estimate,
    text::listed,
};

/// The note for those of these figures whose interval is mostly the allowance for a jam.
pub fn note<'a>(
    figures: impl IntoIterator<Item = (&'a Stat, &'a Metric, Option<Estimate>)>,
) -> Option<String> {
    let is_widened = |(stat, metric, estimate): &(&Stat, &Metric, Option<Estimate>)| {
        stat.is_mean_of_count(metric) && estimate.is_some_and(Estimate::is_mostly_room_above)
    };
    note_on_means(figures.into_iter().filter(is_widened).map(|(_, metric, _)| metric))
}

/// The note for metrics whose means have such intervals. It leaves out those that a jam cannot run up.
pub fn note_on_means<'a>(metrics: impl IntoIterator<Item = &'a Metric>) -> Option<String> {
    let (mut means, mut setting) = (Vec::new(), None);
    for metric in metrics.into_iter().filter(|metric| metric.jam_setting.is_some()) {
        let mean = format!("mean({})", metric.name);
        means.extend((!means.contains(&mean)).then_some(mean));
        setting = metric.jam_setting;
    }
    let setting = setting?;
    Some(format!(
        "For {}, most of the interval is an allowance for a game that jams, which means that it runs on until {setting}. \
         Such games are too rare for this run to measure. To narrow the interval, lower ⟦{setting}⟧ or raise ⟦games⟧.",
        listed(&means)
    ))
}
