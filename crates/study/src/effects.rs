//! Which setting matters: the share of a figure's variance across a sweep that each key explains alone, beyond chance.
//!
//! Chance comes in twice. Every scenario's figure holds the luck of its games. And where only some combinations were
//! played, the scenarios with one value of a key also happen to differ in the other keys.
//!
//! Scenarios share their random numbers, so their luck is tied together in a way that a sweep does not record, and
//! need not average out over many scenarios. The bounds here hold however it is tied. At worst all of the luck lines
//! up with one key, and adds the sum of the squared standard errors to that key's sum of squares. It adds more than z²
//! times as much no more often than a normal figure strays z standard errors (Székely and Bakirov's inequality).

use std::collections::BTreeMap;

use oddsmith_core::{
    sim::Summary,
    stats::{Confidence, Estimate, Interval},
};
use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use crate::{Grid, Point, Sweep};

/// A sample or a table with fewer scenarios cannot tell its keys apart.
const FEWEST_FOR_EACH_KEY: usize = 5;

/// The main effects of every key on one figure.
pub struct Effects {
    pub figure: Summary,
    /// The largest first.
    pub keys: Vec<Effect>,
}

pub struct Effect {
    /// The index of the key among the grid's keys.
    pub key: usize,
    /// Zero unless the effect is found. The intervals of all the keys hold together.
    pub share: Estimate,
    finding: Finding,
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Finding {
    Found,
    /// The luck of the games could explain the key's effect.
    WithinLuck,
    /// The choice of scenarios could explain it.
    TooFewScenarios,
}

/// The scenarios in which a key has one particular value, or any of a group of neighbouring values.
pub struct Level {
    /// The index of the group's middle value among the key's values.
    pub place: usize,
    pub scenarios: usize,
    pub mean: Estimate,
}

/// The figure of one scenario.
struct Reading<'a> {
    point: &'a Point,
    value: f64,
    luck: f64,
}

/// How far luck typically moves a simulated figure: its standard error, or more where its interval allows for few
/// games. The shorter arm of a mean's interval is taken, because the longer one is room for a rare game.
pub(crate) fn luck_of(estimate: Estimate, confidence: Confidence) -> f64 {
    let Some(interval) = estimate.interval else { return f64::INFINITY };
    let shorter_arm = (estimate.value - interval.low).min(interval.high - estimate.value);
    match estimate.std_err {
        Some(error) => error.max(shorter_arm / confidence.z()),
        None => interval.half_width() / confidence.z(),
    }
}

impl Effect {
    /// Whether it exceeds chance.
    pub fn is_found(&self) -> bool {
        self.finding == Finding::Found
    }

    /// Whether it takes more scenarios, and not more games, to tell.
    pub fn lacks_scenarios(&self) -> bool {
        self.finding == Finding::TooFewScenarios
    }
}

impl Effects {
    /// The effects on each statistic that was asked for, and then on the headline metric. A figure that is the same in
    /// every scenario is left out.
    pub fn of(sweep: &Sweep, confidence: Confidence) -> Vec<Self> {
        if sweep.grid.axes.len() < 2 {
            return Vec::new();
        }
        let featured = sweep.featured();
        let asked = featured.iter().take_while(|figure| figure.was_asked).count();
        let of_figure = |figure: &&Summary| {
            let readings = Vec::from_iter(sweep.estimates(&figure.stat).map(|(point, estimate)| Reading {
                point,
                value: estimate.value,
                luck: luck_of(estimate, confidence),
            }));
            Some(Self { figure: (*figure).clone(), keys: main_effects(&sweep.grid, &readings, confidence)? })
        };
        featured.iter().take(asked + 1).filter_map(of_figure).collect()
    }

    /// The effects that exceed chance, the largest first.
    pub fn found(&self) -> impl Iterator<Item = &Effect> {
        self.keys.iter().filter(|effect| effect.is_found())
    }

    /// Whether the first key is shown to matter more than every other.
    pub fn has_clear_leader(&self) -> bool {
        let band = |effect: &Effect| effect.share.interval.expect("every key's share has one");
        self.keys[1..].iter().all(|other| band(other).high < band(&self.keys[0]).low)
    }

    /// Each key with its share, and last of all `interplay`.
    pub fn shares<'a>(&'a self, grid: &'a Grid) -> impl DoubleEndedIterator<Item = (&'a str, Estimate)> {
        let of_keys = self.keys.iter().map(|effect| (grid.axes[effect.key].key.as_str(), effect.share));
        of_keys.chain([("interplay", Estimate::bare(self.interplay()))])
    }

    /// The share of the variance that no key is shown to explain alone: interactions between keys, and chance.
    fn interplay(&self) -> f64 {
        (1.0 - self.keys.iter().map(|effect| effect.share.value).sum::<f64>()).max(0.0)
    }
}

fn main_effects(grid: &Grid, readings: &[Reading], confidence: Confidence) -> Option<Vec<Effect>> {
    readings.iter().find(|reading| reading.value != readings[0].value)?;
    let count = readings.len() as f64;
    let mean = readings.iter().map(|reading| reading.value).sum::<f64>() / count;
    let total: f64 = readings.iter().map(|reading| (reading.value - mean).powi(2)).sum();
    let variance = Variance {
        scenarios: readings.len(),
        luck: readings.iter().map(|reading| reading.luck.powi(2)).sum::<f64>() / total,
        grid,
        confidence: confidence.shared_among(grid.axes.len()),
    };
    let effect = |key| {
        let levels = levels(grid, key, readings, confidence);
        let between: f64 =
            levels.iter().map(|level| level.scenarios as f64 * (level.mean.value - mean).powi(2)).sum();
        let (share, finding) = variance.judge((between / total).min(1.0), levels.len());
        Effect { key, share, finding, levels }
    };
    let mut effects = Vec::from_iter((0..grid.axes.len()).map(effect));
    effects.sort_by(|a, b| b.share.value.total_cmp(&a.share.value));
    Some(effects)
}

/// The variance of a figure between the scenarios, as far as it bears on what chance can do.
struct Variance<'a> {
    grid: &'a Grid,
    scenarios: usize,
    /// The share of the variance that the luck of the games is expected to make, at most.
    luck: f64,
    /// For each key, so that the findings of all keys hold together.
    confidence: Confidence,
}

impl Variance<'_> {
    /// What is left, beyond chance, of the share that lies between a key's levels.
    fn judge(&self, seen: f64, levels: usize) -> (Estimate, Finding) {
        let z = self.confidence.z();
        let mut share = seen;
        // A share is the square of a length, to which errors add. So the margin applies to its root.
        let mut margin = z * self.luck.sqrt();
        let mut finding = if seen.sqrt() > margin { Finding::Found } else { Finding::WithinLuck };
        if self.grid.is_listed() && levels > 1 {
            if self.scenarios <= levels || self.scenarios < FEWEST_FOR_EACH_KEY * self.grid.axes.len() {
                let interval = Some(Interval { low: 0.0, high: 1.0 });
                return (Estimate::bare(0.0).with_interval(interval), Finding::TooFewScenarios);
            }
            let freedom_between = (levels - 1) as f64;
            let freedom_within = (self.scenarios - levels) as f64;
            // Even a key that does nothing gets this much from the other keys. Taking it off gives Kelley's ε².
            let by_chance = (1.0 - seen) * freedom_between / freedom_within;
            let ratios = FisherSnedecor::new(freedom_between, freedom_within).expect("both are positive");
            let could_be_chance = seen < 1.0 && ratios.sf(seen / by_chance) >= self.confidence.risk();
            if finding == Finding::Found && could_be_chance {
                finding = Finding::TooFewScenarios;
            }
            share = (seen - by_chance).max(0.0);
            // The root is a correlation, with this standard error. The two kinds of chance are independent.
            margin = margin.hypot(z * (1.0 - share) / freedom_within.sqrt());
        }
        let root = Interval::around(share.sqrt(), margin).clamp(0.0, 1.0);
        let (value, low) = match finding {
            Finding::Found => ((share - self.luck).max(0.0), root.low.powi(2)),
            _ => (0.0, 0.0),
        };
        let interval = Some(Interval { low: low.min(value), high: root.high.powi(2) });
        (Estimate::bare(value).with_interval(interval), finding)
    }
}

/// Groups the scenarios by their value of a key. In a sample, a numeric key with many values has too few scenarios at
/// each value, so neighbouring values are grouped together.
fn levels(grid: &Grid, key: usize, readings: &[Reading], confidence: Confidence) -> Vec<Level> {
    let mut by_place: BTreeMap<usize, Vec<&Reading>> = BTreeMap::new();
    for reading in readings {
        by_place.entry(grid.place(reading.point, key)).or_default().push(reading);
    }
    let is_grouped = grid.is_listed() && grid.axes[key].is_numeric;
    let most = if is_grouped { readings.len().isqrt().max(2) } else { usize::MAX };
    let places = Vec::from_iter(by_place);
    let level = |together: &[(usize, Vec<&Reading>)]| {
        let own = Vec::from_iter(together.iter().flat_map(|(_, readings)| readings));
        let value = own.iter().map(|reading| reading.value).sum::<f64>() / own.len() as f64;
        let luck = own.iter().map(|reading| reading.luck).sum::<f64>() / own.len() as f64;
        let interval = luck.is_finite().then(|| Interval::around(value, confidence.z() * luck));
        Level {
            place: together[together.len() / 2].0,
            scenarios: own.len(),
            mean: Estimate::bare(value).with_interval(interval),
        }
    };
    places.chunks(places.len().div_ceil(most)).map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Axis, GridLimit};
    use oddsmith_bingo::Bingo;

    fn shares(axes: [&str; 2], sample: Option<usize>, luck: f64, figure: fn(f64, f64) -> f64) -> [f64; 2] {
        let axes = axes.map(|text| Axis::parse(&Bingo::new(), text).unwrap());
        let grid = Grid::new(&Bingo::new(), axes.into(), GridLimit::TO_PICK_FROM).unwrap();
        let grid = sample.map_or(grid.clone(), |count| grid.sample(count, 1));
        let points = Vec::from_iter((0..grid.len()).map(|index| grid.point(index)));
        let number = |point: &Point, key: usize| point.settings[key].value.parse().unwrap();
        let reading = |point| Reading { point, value: figure(number(point, 0), number(point, 1)), luck };
        let readings = Vec::from_iter(points.iter().map(reading));
        let effects = main_effects(&grid, &readings, Confidence::of(0.95)).unwrap();
        [0, 1].map(|key| effects.iter().find(|effect| effect.key == key).unwrap().share.value)
    }

    #[test]
    fn a_sum_has_only_main_effects_and_a_product_of_signs_none() {
        let [rows, columns] =
            shares(["rows=1..3", "columns=1..3"], None, 0.0, |rows, columns| 2.0 * rows + columns);
        assert!((rows - 0.8).abs() < 1e-12 && (columns - 0.2).abs() < 1e-12);
        let signs = shares(["rows=-1,1", "columns=-1,1"], None, 0.0, |rows, columns| rows * columns);
        assert_eq!(signs, [0.0, 0.0]);
    }

    #[test]
    fn luck_that_many_scenarios_share_does_not_average_out() {
        assert_eq!(shares(["rows=1..3", "players=1..500"], None, 1.0, |rows, _| rows), [0.0, 0.0]);
    }

    #[test]
    fn in_a_sample_a_key_with_many_values_explains_nothing_by_having_many() {
        let [rows, players] = shares(["rows=1..3", "players=1..1000000000"], Some(400), 0.0, |rows, _| rows);
        assert!(rows > 0.999 && players == 0.0, "{rows} {players}");
    }
}
