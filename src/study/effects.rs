//! Which setting matters: the share of a figure's variance across a sweep that each key explains alone.

use std::collections::BTreeMap;

use super::{Grid, Point, Sweep};
use crate::sim::Summary;

/// The main effects of every key on one figure.
pub struct Effects {
    pub figure: Summary,
    /// The largest first.
    pub keys: Vec<Effect>,
}

pub struct Effect {
    /// The index of the key among the grid's keys.
    pub key: usize,
    pub share: f64,
    pub levels: Vec<Level>,
}

/// The scenarios in which a key has one particular value, or any of a group of neighbouring values.
pub struct Level {
    /// The index of the group's middle value among the key's values.
    pub place: usize,
    pub scenarios: usize,
    pub mean: f64,
}

impl Effects {
    /// The effects on each statistic that was asked for, and then on the headline metric. A figure that is the same in
    /// every scenario is left out.
    pub fn of(sweep: &Sweep) -> Vec<Self> {
        let featured = sweep.featured();
        let asked = featured.iter().take_while(|figure| figure.was_asked).count();
        let of_figure = |figure: &&Summary| {
            let values = Vec::from_iter(
                sweep.estimates(&figure.stat).map(|(point, estimate)| (point, estimate.value)),
            );
            Some(Self { figure: (*figure).clone(), keys: main_effects(&sweep.grid, &values)? })
        };
        featured.iter().take(asked + 1).filter(|_| sweep.grid.axes.len() > 1).filter_map(of_figure).collect()
    }

    /// Whether a sample or a table has too few scenarios for the shares to mean anything.
    pub fn are_guesses(sweep: &Sweep) -> bool {
        const FEWEST_FOR_EACH_KEY: usize = 5;
        sweep.grid.is_listed() && sweep.played().count() < FEWEST_FOR_EACH_KEY * sweep.grid.axes.len()
    }

    /// Each key with its share, and last of all `interplay`.
    pub fn shares<'a>(&'a self, grid: &'a Grid) -> impl DoubleEndedIterator<Item = (&'a str, f64)> {
        let of_keys = self.keys.iter().map(|effect| (grid.axes[effect.key].key.as_str(), effect.share));
        of_keys.chain([("interplay", self.interplay())])
    }

    /// The share of the variance that no key explains alone: interactions between keys, and sampling noise.
    pub fn interplay(&self) -> f64 {
        (1.0 - self.keys.iter().map(|effect| effect.share).sum::<f64>()).max(0.0)
    }
}

fn main_effects(grid: &Grid, values: &[(&Point, f64)]) -> Option<Vec<Effect>> {
    values.iter().find(|(_, value)| *value != values[0].1)?;
    let count = values.len() as f64;
    let mean = values.iter().map(|(_, value)| value).sum::<f64>() / count;
    let total: f64 = values.iter().map(|(_, value)| (value - mean).powi(2)).sum();
    let effect = |key| {
        let levels = levels(grid, key, values);
        let between: f64 =
            levels.iter().map(|level| level.scenarios as f64 * (level.mean - mean).powi(2)).sum();
        // In a sample, the means of the levels differ somewhat by chance alone. Taking that off gives Kelley's ε².
        let (groups, within) = (levels.len() as f64, total - between);
        let by_chance =
            if grid.is_listed() && count > groups { (groups - 1.0) * within / (count - groups) } else { 0.0 };
        Effect { key, share: ((between - by_chance) / total).clamp(0.0, 1.0), levels }
    };
    let mut effects = Vec::from_iter((0..grid.axes.len()).map(effect));
    effects.sort_by(|a, b| b.share.total_cmp(&a.share));
    Some(effects)
}

/// Groups the scenarios by their value of a key. In a sample, a numeric key with many values has too few scenarios at
/// each value, so neighbouring values are grouped together.
fn levels(grid: &Grid, key: usize, values: &[(&Point, f64)]) -> Vec<Level> {
    let mut by_place: BTreeMap<usize, (usize, f64)> = BTreeMap::new();
    for (point, value) in values {
        let (scenarios, sum) = by_place.entry(grid.place(point, key)).or_default();
        (*scenarios, *sum) = (*scenarios + 1, *sum + value);
    }
    let most =
        if grid.is_listed() && grid.axes[key].is_numeric { values.len().isqrt().max(2) } else { usize::MAX };
    let places = Vec::from_iter(by_place);
    let level = |together: &[(usize, (usize, f64))]| {
        let (scenarios, sum) = together.iter().fold((0, 0.0), |all, (_, own)| (all.0 + own.0, all.1 + own.1));
        Level { place: together[together.len() / 2].0, scenarios, mean: sum / scenarios as f64 }
    };
    places.chunks(places.len().div_ceil(most)).map(level).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Bingo,
        study::{Axis, GridLimit},
    };

    fn shares(axes: [&str; 2], sample: Option<usize>, figure: fn(f64, f64) -> f64) -> [f64; 2] {
        let axes = axes.map(|text| Axis::parse(&Bingo::new(), text).unwrap());
        let grid = Grid::new(&Bingo::new(), axes.into(), GridLimit::TO_PICK_FROM).unwrap();
        let grid = sample.map_or(grid.clone(), |count| grid.sample(count, 1));
        let points = Vec::from_iter((0..grid.len()).map(|index| grid.point(index)));
        let number = |point: &Point, key: usize| point.settings[key].value.parse().unwrap();
        let values =
            Vec::from_iter(points.iter().map(|point| (point, figure(number(point, 0), number(point, 1)))));
        let effects = main_effects(&grid, &values).unwrap();
        [0, 1].map(|key| effects.iter().find(|effect| effect.key == key).unwrap().share)
    }

    #[test]
    fn a_sum_has_only_main_effects_and_a_product_of_signs_none() {
        let [rows, columns] =
            shares(["rows=1..3", "columns=1..3"], None, |rows, columns| 2.0 * rows + columns);
        assert!((rows - 0.8).abs() < 1e-12 && (columns - 0.2).abs() < 1e-12);
        assert_eq!(shares(["rows=-1,1", "columns=-1,1"], None, |rows, columns| rows * columns), [0.0, 0.0]);
    }

    #[test]
    fn in_a_sample_a_key_with_many_values_explains_nothing_by_having_many() {
        let [rows, players] = shares(["rows=1..3", "players=1..1000000000"], Some(400), |rows, _| rows);
        // With 20 levels, ε² has a standard deviation of √(2 × 19) ÷ 380.
        assert!(rows > 0.999 && players < 4.0 * 0.0163, "{rows} {players}");
    }
}
