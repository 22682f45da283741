//! The baseline and one variant, figure by figure.

use oddsmith_core::{
    sim::{Dice, Kind, Measure, Metric, Outcome, Purpose, Stat, measure},
    stats::{Difference, Estimate, Gap, Interval, Sample},
};

use super::{Aspect, Change};
use crate::Setup;

pub struct Pair<'a> {
    pub case: usize,
    pub variant: usize,
    pub before: &'a Outcome,
    pub after: &'a Outcome,
}

impl Pair<'_> {
    /// A metric that either side never observed is left out.
    pub fn changes(&self, setup: &Setup) -> Vec<Change> {
        let mut changes: Vec<Change> =
            setup.show.iter().filter_map(|stat| self.change(stat, Aspect::Asked)).collect();
        for metric in self.before.own_metrics() {
            let Some(other) = self.after.metrics.iter().find(|other| other.name == metric.name) else {
                continue;
            };
            let usual = [metric, other].map(Stat::usual).into_iter().max_by_key(Vec::len).unwrap_or_default();
            let unasked =
                usual.iter().filter(|stat| metric.kind == Kind::Count || !setup.show.contains(stat));
            changes.extend(unasked.filter_map(|stat| self.change(stat, Aspect::Usual)));
            if let Some(stat) = metric.stand_in().filter(|stat| !setup.show.contains(stat)) {
                changes.extend(self.change(&stat, Aspect::Usual));
            }
            if metric.kind == Kind::Count {
                changes
                    .extend(self.gap(&usual[0], Dice::new(setup.seed, Purpose::Signs, self.variant as u64)));
            }
        }
        changes
    }

    pub fn change(&self, stat: &Stat, aspect: fn(Stat) -> Aspect) -> Option<Change> {
        let (metric, before, after) =
            self.samples(stat, |outcome, metric| outcome.sample_for(metric, &stat.measure))?;
        let aspect = aspect(stat.clone());
        let is_plain_mean = matches!((&aspect, &stat.measure), (Aspect::Usual(_), Measure::Mean));
        let name = if is_plain_mean { metric.name.clone() } else { stat.to_string() };
        let [old, new] = match &stat.measure {
            Measure::Worth(which) => [self.before.worth(which)?, self.after.worth(which)?],
            _ => [&before, &after].map(|sample| measure(sample, metric, stat)),
        };
        let change = self.untested(name, metric, aspect, [old, new]);
        let difference = match stat.measure {
            Measure::Mean => Difference::of_means(&before, &after),
            Measure::Share(..) | Measure::Meeting(_) => {
                Difference::of_shares(&before, &after, |value| stat.includes(value))
            }
            // The jackknife does not work for quantiles, edges and the largest worth, and a standard deviation hangs on rare values, so
            // the interval of the difference is built from the two sides' intervals.
            Measure::Quantile(_) | Measure::Edge | Measure::Sd | Measure::Worth(_) => {
                let interval = old
                    .interval
                    .zip(new.interval)
                    .map(|(old, new)| Interval { low: new.low - old.high, high: new.high - old.low });
                return Some(Change {
                    interval,
                    is_significant: interval.is_some_and(|interval| !interval.contains(0.0)),
                    ..change
                });
            }
        };
        Some(Change {
            interval: difference.map(|found| found.interval),
            p_value: difference.map(|found| found.p_value),
            is_mostly_unseen: difference.is_some_and(|found| found.is_mostly_unseen),
            ..change
        })
    }

    fn gap(&self, stat: &Stat, mut signs: Dice) -> Option<Change> {
        let (metric, before, after) = self.samples(stat, Outcome::sample)?;
        let gap = Gap::between(&before, &after, || signs.word())?;
        let change = self.untested(
            format!("gap({})", metric.name),
            metric,
            Aspect::Shape(gap.at),
            [gap.before, gap.after].map(Estimate::bare),
        );
        Some(Change { p_value: Some(gap.p_value), ..change })
    }

    fn samples(
        &self,
        stat: &Stat,
        sample: impl Fn(&Outcome, usize) -> Option<Sample<'_>>,
    ) -> Option<(&Metric, Sample<'_>, Sample<'_>)> {
        let (old, new) = (stat.locate(&self.before.metrics).ok()?, stat.locate(&self.after.metrics).ok()?);
        Some((&self.before.metrics[old], sample(self.before, old)?, sample(self.after, new)?))
    }

    fn untested(&self, name: String, metric: &Metric, aspect: Aspect, sides: [Estimate; 2]) -> Change {
        // A variant may have other prizes, so that the two sides label a metric differently. The metric's name is then
        // used as its label.
        let other = self.after.metrics.iter().find(|other| other.name == metric.name);
        let is_alike = other.is_some_and(|other| other.label == metric.label);
        Change {
            case: self.case,
            variant: self.variant,
            name,
            baseline: sides[0].value,
            estimate: sides[1].value,
            sides,
            interval: None,
            p_value: None,
            p_adjusted: None,
            is_significant: false,
            metric: Metric {
                label: if is_alike { &metric.label } else { &metric.name }.clone(),
                jam_setting: metric.jam_setting.or(other.and_then(|other| other.jam_setting)),
                ..metric.clone()
            },
            aspect,
            detectable: None,
            is_mostly_unseen: false,
        }
    }
}
