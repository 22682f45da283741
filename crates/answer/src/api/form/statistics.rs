//! The statistics that the form's menus offer, and what they are called.

use oddsmith_core::sim::{Kind, Metric};

use crate::{api::schema::Labelled, messages};

const CHANCE: (&str, &str) = ("P", "the chance that it is");

messages! {
    pub struct Statistics {
        measures: Measures,
        /// How a chance or a condition compares a metric with a number.
        comparisons: Vec<Labelled>,
        /// How a target compares a statistic with its goal.
        goals: Vec<Labelled>,
    }

    /// What can be asked about each kind of metric. The first is the usual one.
    struct Measures {
        count: Vec<Labelled>,
        rate: Vec<Labelled>,
        category: Vec<Labelled>,
    }

    pub struct MetricSchema {
        name: String,
        label: String,
        kind: MetricKind,
    }

    enum MetricKind {
        Count,
        Rate,
        Category,
    }
}

impl Statistics {
    pub(super) fn offered() -> Self {
        let relations = [("<=", "at most"), (">=", "at least"), ("<", "below"), (">", "above")];
        let measures = Measures {
            count: Labelled::all(&[
                ("mean", "on average"),
                ("median", "typically (the median)"),
                ("p95", "in 19 cases of 20, up to"),
                ("sd", "how much it varies (the standard deviation)"),
                CHANCE,
            ]),
            rate: Labelled::all(&[("mean", "as a share")]),
            category: Labelled::all(&[("edge", "the largest share, above an even share"), CHANCE]),
        };
        Self {
            measures,
            comparisons: Labelled::all(&[&relations[..], &[("=", "exactly")]].concat()),
            goals: Labelled::all(&[&[("~", "close to")], &relations[..]].concat()),
        }
    }
}

impl MetricSchema {
    pub(super) fn new(metric: Metric) -> Self {
        let kind = match metric.kind {
            Kind::Count => MetricKind::Count,
            Kind::Rate => MetricKind::Rate,
            Kind::Category(_) => MetricKind::Category,
        };
        Self { name: metric.name, label: metric.label, kind }
    }
}
