//! A scenario's tally, read as estimates.

use super::{Kind, Logging, Measure, Metric, Stat, Tally};
use crate::{
    error::Result,
    stats::{Bin, Confidence, Estimate, Quantile, Rough, Sample, Scale, Spread},
};

/// What the games of one scenario showed.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The metrics that the game declares, followed by one for each condition that is counted.
    pub metrics: Vec<Metric>,
    own: usize,
    #[doc(hidden)]
    pub tally: Tally,
    #[doc(hidden)]
    pub confidence: Confidence,
}

/// One row of `summary.csv`: a metric, or a statistic that was asked for.
#[derive(Clone, Debug)]
pub struct Summary {
    pub metric: Metric,
    pub stat: Stat,
    pub was_asked: bool,
    /// The number of observations. An exact figure has none.
    pub n: Option<u64>,
    pub estimate: Option<Estimate>,
    pub spread: Option<Spread>,
}

impl Summary {
    pub fn name(&self) -> String {
        if self.was_asked || self.is_derived() { self.stat.to_string() } else { self.metric.name.clone() }
    }

    /// Whether this row is a share that is shown by default for its metric, such as one contender's share of the wins.
    /// `summary.csv` has a row for such a share only if the user asked for it.
    pub fn is_derived(&self) -> bool {
        !self.was_asked && self.stat.measure != Measure::Mean
    }

    pub fn is_share(&self) -> bool {
        self.stat.is_share(&self.metric)
    }

    /// The name of the figure's unit, if it is an amount.
    pub fn unit(&self) -> Option<&str> {
        self.metric.unit_name().filter(|_| !self.is_share())
    }

    /// Whether this row is shown in output that has room for only a few figures.
    pub fn is_featured(&self) -> bool {
        self.was_asked
            || self.is_derived()
            || self.is_warning()
            || !(self.metric.is_minor || matches!(self.metric.kind, Kind::Category(_)))
    }

    /// A run that an earlier release saved may lack the metric that answers now lead with.
    pub fn is_headline(&self) -> bool {
        self.metric.is_headline && self.estimate.is_some()
    }

    /// Whether this is a caveat that applies: some games were unfinished, say.
    pub fn is_warning(&self) -> bool {
        self.metric.is_caveat && !self.was_asked && self.estimate.is_some_and(|share| share.value > 0.0)
    }
}

#[derive(Clone, Debug)]
pub struct Distribution {
    pub metric: Metric,
    pub bins: Vec<Bin>,
}

impl Distribution {
    /// Works out a statistic exactly. `all` holds the exact distribution of every metric of the scenario.
    pub fn exact_estimate(all: &[Self], stat: &Stat) -> Result<Option<Estimate>> {
        let metrics = Vec::from_iter(all.iter().map(|each| each.metric.clone()));
        Ok(Self::exact_summary(all, stat.locate_exact(&metrics)?, Some(stat)).estimate)
    }

    /// The row for the statistic `asked`, or else for the metric itself. `all` holds every exact distribution of the
    /// scenario, and `index` says which metric is meant.
    pub fn exact_summary(all: &[Self], index: usize, asked: Option<&Stat>) -> Summary {
        let metric = &all[index].metric;
        let metrics = Vec::from_iter(all.iter().map(|each| each.metric.clone()));
        let (source, scale) = Metric::unrounded_source(index, &metrics);
        let bins = &all[source].bins;
        let amount = |bin: &Bin| scale.apply(bin.amount);
        let expect = |score: &dyn Fn(f64) -> f64| {
            bins.iter().fold(0.0, |sum, bin| sum + score(amount(bin)) * bin.probability.value)
        };
        let (min, max) = (amount(&bins[0]), amount(&bins[bins.len() - 1]));
        // The tolerance lets a cumulative chance of exactly one half reach the median despite floating-point error.
        let quantile = |at: Quantile| {
            bins.iter().find(|bin| bin.cumulative.value >= at.share() - 1e-12).map_or(max, amount)
        };
        let mean = expect(&|value| value);
        let sd = expect(&|value| (value - mean).powi(2)).sqrt();
        let stat = asked.cloned().unwrap_or_else(|| Stat::new(metric, Measure::Mean));
        let value = match stat.measure {
            Measure::Mean => mean,
            Measure::Sd => sd,
            Measure::Share(..) | Measure::Meeting(_) => expect(&|value| stat.includes(value).into()).min(1.0),
            Measure::Quantile(at) => quantile(at),
            Measure::Edge | Measure::Worth(_) => unreachable!("no exact distribution is of a category"),
        };
        Summary {
            metric: metric.clone(),
            stat,
            was_asked: asked.is_some(),
            n: None,
            estimate: Some(Estimate::bare(value)),
            spread: asked.is_none().then(|| Spread::new(Some(sd), min, max, quantile)),
        }
    }

    /// Whether this distribution is drawn in output that has room for only a few histograms.
    pub fn is_featured_count(&self) -> bool {
        self.metric.kind == Kind::Count && !self.metric.is_minor && !self.bins.is_empty()
    }
}

impl Outcome {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.tally.games()
    }

    /// The names of its metrics, the headline first.
    pub fn metrics(&self) -> impl Iterator<Item = &str> {
        self.own_metrics().iter().map(|metric| metric.name.as_str())
    }

    /// The estimate of a statistic, such as `"P(rounds<=40)"`; `None` if its metric was never observed.
    pub fn estimate(&self, stat: &str) -> Result<Option<Estimate>> {
        let stat: Stat = stat.parse()?;
        stat.locate(&self.metrics)?;
        Ok(self.summary_of(&stat).and_then(|summary| summary.estimate))
    }

    /// The distribution of a metric, in ascending order of value.
    pub fn distribution(&self, metric: &str) -> Result<Vec<Bin>> {
        Ok(self.bins(Metric::find(metric, &self.metrics)?))
    }
}

#[doc(hidden)]
impl Outcome {
    /// An empty outcome, before any game is played.
    pub fn new(logging: &Logging, confidence: Confidence) -> Self {
        let counted = logging
            .conditions
            .iter()
            .map(|condition| Metric::rate(&condition.to_string(), &condition.in_words()));
        let metrics = logging.metrics.iter().cloned().chain(counted).collect();
        Self { metrics, own: logging.metrics.len(), tally: Tally::default(), confidence }
    }

    pub fn own_metrics(&self) -> &[Metric] {
        &self.metrics[..self.own]
    }

    pub fn sample(&self, metric: usize) -> Option<Sample<'_>> {
        let Metric { name, unit, bounds, .. } = &self.metrics[metric];
        let (sample, sums) =
            (Sample::new(self.tally.replicates(metric), self.confidence)?, self.tally.sums(metric));
        assert!(
            sums.iter().map(|sums| sums.count).sum::<u64>() == if unit.is_some() { sample.size() } else { 0 },
            "`{name}` was recorded in the wrong way: an amount needs `record_amount`, and any other metric `record`"
        );
        Some(match unit {
            Some(unit) => sample.of_amounts(unit, sums),
            None => sample.within(*bounds),
        })
    }

    /// The observations that a statistic of this metric is taken from.
    pub fn sample_for(&self, metric: usize, measure: &Measure) -> Option<Sample<'_>> {
        let (source, scale) = self.source(metric, measure);
        Some(self.sample(source)?.scaled(scale))
    }

    /// The index of the metric whose observations give a statistic of `metric`, and how to convert them.
    fn source(&self, metric: usize, measure: &Measure) -> (usize, Scale) {
        match (measure, &self.metrics[metric].same_mean) {
            (Measure::Mean, Some(source)) => source.locate(&self.metrics),
            _ => Metric::unrounded_source(metric, &self.metrics),
        }
    }

    /// The row for one statistic, if this scenario has its metric.
    pub fn summary_of(&self, stat: &Stat) -> Option<Summary> {
        let index = stat.locate(&self.metrics).ok()?;
        let sample = self.sample_for(index, &stat.measure);
        Some(Summary {
            metric: self.metrics[index].clone(),
            stat: stat.clone(),
            was_asked: true,
            n: Some(sample.as_ref().map_or(0, Sample::size)),
            estimate: match &stat.measure {
                Measure::Worth(which) => self.worth(which),
                _ => sample.map(|sample| measure(&sample, &self.metrics[index], stat)),
            },
            spread: None,
        })
    }

    /// A quick estimate of a statistic, with no confidence interval. It works on a [sketch](Tally::sketch) too.
    pub fn rough(&self, stat: &Stat) -> Option<Rough> {
        let index = stat.locate(&self.metrics).ok()?;
        let sample = self.sample_for(index, &stat.measure)?;
        // Observations from the same game are correlated, so a game counts as at most one independent observation.
        let independent = sample.size().min(self.games()) as f64;
        Some(match stat.measure {
            Measure::Worth(ref which) => return self.rough_worth(which),
            Measure::Edge => sample.rough_edge(independent),
            _ if stat.is_share(&self.metrics[index]) => {
                sample.rough_share(&|value| stat.includes(value), independent)
            }
            Measure::Quantile(quantile) => sample.rough_quantile(quantile, independent),
            Measure::Sd => sample.rough_sd(independent),
            _ => sample.rough_mean(independent),
        })
    }

    /// The indices of the metrics whose counts a statistic is worked out from.
    pub fn metrics_behind(&self, stat: &Stat) -> Vec<usize> {
        Vec::from_iter(stat.locate(&self.metrics).ok().map(|metric| self.source(metric, &stat.measure).0))
    }

    /// The rows for the statistics `asked` for, then for every metric, and then for the shares that are shown by default.
    pub fn summaries(&self, asked: &[Stat]) -> Vec<Summary> {
        let of_metric = |(index, metric): (usize, &Metric)| {
            let sample = self.sample_for(index, &Measure::Sd);
            let n = Some(sample.as_ref().map_or(0, Sample::size));
            let sample = sample.filter(|_| !matches!(metric.kind, Kind::Category(_)));
            let for_mean = metric.same_mean.as_ref().and_then(|_| self.sample_for(index, &Measure::Mean));
            Summary {
                metric: metric.clone(),
                stat: Stat::new(metric, Measure::Mean),
                was_asked: false,
                n,
                estimate: for_mean
                    .as_ref()
                    .or(sample.as_ref())
                    .map(|sample| measure(sample, metric, &Stat::new(metric, Measure::Mean))),
                spread: sample.as_ref().map(Sample::spread),
            }
        };
        let is_featured =
            |stat: &Stat, metric| stat.featured_share(metric).is_some() || stat.contender(metric).is_some();
        let shares = self
            .metrics
            .iter()
            .flat_map(|metric| Stat::usual(metric).into_iter().filter(move |stat| is_featured(stat, metric)));
        let shares = shares.filter(|stat| !asked.contains(stat));
        let derived = shares.filter_map(|stat| Some(Summary { was_asked: false, ..self.summary_of(&stat)? }));
        let asked = asked.iter().filter_map(|stat| self.summary_of(stat));
        asked.chain(self.own_metrics().iter().enumerate().map(of_metric)).chain(derived).collect()
    }

    /// The rows of the metrics that change the meaning of every other figure, such as the share of unfinished games.
    pub fn caveats(&self) -> Vec<Summary> {
        let caveats = self.metrics.iter().filter(|metric| metric.is_caveat);
        let rows = caveats.filter_map(|metric| self.summary_of(&Stat::new(metric, Measure::Mean)));
        rows.map(|row| Summary { was_asked: false, ..row }).collect()
    }

    pub fn distributions(&self) -> Vec<Distribution> {
        let of_metric = |(index, metric): (usize, &Metric)| Distribution {
            metric: metric.clone(),
            bins: self.bins(index),
        };
        self.own_metrics().iter().enumerate().map(of_metric).collect()
    }

    /// Rates and categories have a bin for every possible value. Counts have a bin for each value that was observed.
    fn bins(&self, metric: usize) -> Vec<Bin> {
        let Some(sample) = self.sample(metric) else { return Vec::new() };
        match self.metrics[metric].kind {
            Kind::Count => sample.distribution(sample.values()),
            Kind::Rate => sample.distribution(0..=1),
            Kind::Category(choices) => sample.distribution(1..=choices),
        }
    }
}

pub fn measure(sample: &Sample, metric: &Metric, stat: &Stat) -> Estimate {
    match stat.measure {
        Measure::Edge => sample.edge(),
        _ if stat.is_share(metric) => sample.share(|value| stat.includes(value)),
        Measure::Quantile(quantile) => sample.quantile(quantile),
        Measure::Sd => sample.sd(),
        _ => sample.mean(),
    }
}
