//! The grid of scenarios that `--vary` spans.

use std::{collections::BTreeSet, sync::Arc};

use oddsmith_core::{
    error::{Result, refuse},
    sim::{
        Dice, Game, Purpose,
        settings::{Layer, PRESET},
    },
    text::grouped,
};

use crate::Axis;

/// The scenarios of a study: every combination of the values of some keys, with the last key changing fastest, or
/// else a list of some combinations.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub axes: Vec<Axis>,
    /// If the grid has only some combinations: for each of them, the index of every key's value.
    listed: Option<Arc<[Vec<usize>]>>,
}

/// One scenario's place in a grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Point {
    pub index: usize,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    pub value: String,
}

/// How large a grid may be, and what to tell someone whose grid is larger.
#[derive(Clone, Copy)]
pub struct GridLimit {
    pub scenarios: u64,
    pub way_out: &'static str,
}

impl GridLimit {
    pub const MOST_PLAYED: u64 = 100_000;

    /// For a study that goes through every scenario.
    pub const fn to_play(way_out: &'static str) -> Self {
        Self { scenarios: Self::MOST_PLAYED, way_out }
    }

    /// For a study that plays only some of the scenarios. Scenario numbers must stay exact in JSON and in a spreadsheet.
    pub const TO_PICK_FROM: Self = Self {
        scenarios: if usize::BITS < 64 { u32::MAX as u64 } else { 1_000_000_000_000_000 },
        way_out: "narrow a range, or give it a step, as in 10..1000:10",
    };
}

impl Grid {
    pub fn new(game: &dyn Game, axes: Vec<Axis>, limit: GridLimit) -> Result<Self> {
        let size = axes.iter().map(Axis::count).fold(1, u128::saturating_mul);
        if size > limit.scenarios.into() {
            let size = u64::try_from(size).map_or("countless".into(), grouped);
            refuse!(
                "that grid has {size} scenarios, and the limit is {}; {}",
                grouped(limit.scenarios),
                limit.way_out
            );
        }
        Self { axes, listed: None }.checked(game)
    }

    /// A grid of only these scenarios. Each scenario is given as the index of every key's value.
    pub(crate) fn listed(game: &dyn Game, axes: Vec<Axis>, scenarios: Arc<[Vec<usize>]>) -> Result<Self> {
        Self { axes, listed: Some(scenarios) }.checked(game)
    }

    fn checked(self, game: &dyn Game) -> Result<Self> {
        for (place, Axis { key, .. }) in self.axes.iter().enumerate() {
            if self.axes[..place].iter().any(|earlier| earlier.key == *key) {
                refuse!("`{key}` is varied twice; list all its values once, as in {key}=2,3,10..20");
            }
        }
        self.point(0).layer(game)?.check_variable().map(|()| self)
    }

    /// A grid of `count` different scenarios chosen at random, in their original order. A grid with no more than
    /// `count` is returned whole.
    pub fn sample(self, count: usize, seed: u64) -> Self {
        if count >= self.len() {
            return self;
        }
        let (mut dice, mut chosen) = (Dice::new(seed, Purpose::Scenarios, 0), BTreeSet::new());
        while chosen.len() < count {
            chosen.insert(self.random_index(&mut dice));
        }
        Self { listed: Some(chosen.into_iter().map(|index| self.places(index)).collect()), ..self }
    }

    /// Whether the grid has only some of the combinations, because it is a random sample or comes from a table.
    pub fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    /// The grid of every combination of `axes`, which are taken from a grid that has been checked already.
    pub fn of(axes: &[Axis]) -> Self {
        Self { axes: axes.into(), listed: None }
    }

    pub fn len(&self) -> usize {
        self.listed.as_ref().map_or_else(|| self.axes.iter().map(Axis::len).product(), |listed| listed.len())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| axis.key.as_str())
    }

    pub fn varies_preset(&self) -> bool {
        self.keys().any(|key| key == PRESET.name)
    }

    pub fn point(&self, index: usize) -> Point {
        let setting =
            |(axis, place): (&Axis, usize)| Setting { key: axis.key.clone(), value: axis.value(place) };
        Point { index, settings: self.axes.iter().zip(self.places(index)).map(setting).collect() }
    }

    /// For the scenario at `index`: the index of each key's value on its axis.
    pub fn places(&self, mut index: usize) -> Vec<usize> {
        if let Some(listed) = &self.listed {
            return listed[index].clone();
        }
        let mut places = vec![0; self.axes.len()];
        for (place, axis) in places.iter_mut().zip(&self.axes).rev() {
            (*place, index) = (index % axis.len(), index / axis.len());
        }
        places
    }

    /// The inverse of [`Self::places`]. Valid only in a grid that has every combination.
    pub fn index(&self, places: &[usize]) -> usize {
        self.axes.iter().zip(places).fold(0, |index, (axis, place)| index * axis.len() + place)
    }

    /// The index of a point's value on the axis at index `key`.
    pub fn place(&self, point: &Point, key: usize) -> usize {
        self.places(point.index)[key]
    }

    /// The scenarios in which every numeric key has its first or its last value. If the grid is a list of combinations,
    /// any of them might be extreme, so all are returned.
    pub fn corners(&self) -> impl Iterator<Item = usize> {
        let ends: Vec<Vec<usize>> = self.axes.iter().map(Axis::ends).collect();
        let count = if self.is_listed() { self.len() } else { ends.iter().map(Vec::len).product() };
        (0..count).map(move |mut corner| {
            if self.is_listed() {
                return corner;
            }
            let mut places = vec![0; ends.len()];
            for (place, ends) in places.iter_mut().zip(&ends).rev() {
                (*place, corner) = (ends[corner % ends.len()], corner / ends.len());
            }
            self.index(&places)
        })
    }

    /// The index of a scenario chosen uniformly at random.
    pub fn random_index(&self, dice: &mut Dice) -> usize {
        self.index(&Vec::from_iter(self.axes.iter().map(|axis| dice.wide_index(axis.len()))))
    }
}

impl Point {
    pub fn layer(&self, game: &dyn Game) -> Result<Layer> {
        let mut layer = Layer::default();
        self.settings.iter().try_for_each(|setting| layer.set(game, &setting.key, &setting.value))?;
        Ok(layer)
    }

    /// `players=4 hand=7`
    pub fn assignments(&self) -> String {
        Vec::from_iter(self.settings.iter().map(|Setting { key, value }| format!("{key}={value}"))).join(" ")
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.settings.iter().find(|setting| setting.key == key).map(|setting| setting.value.as_str())
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|setting| setting.value.as_str())
    }
}

/// `31 players`, `5 rows, 6 columns`, `stacking=none`.
impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.settings.iter().map(Setting::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl std::fmt::Display for Setting {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { key, value } = self;
        let noun = key.strip_suffix('s').filter(|noun| noun.chars().all(char::is_alphabetic));
        match (noun, value.parse()) {
            (Some(noun), Ok(number)) => f.write_str(&oddsmith_core::text::counted(number, noun)),
            _ => write!(f, "{key}={value}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corners_are_the_ends_of_each_range_with_every_word() {
        let bingo = oddsmith_bingo::Bingo::new();
        let axes =
            ["unique=lines,cards,none", "players=1..30000"].map(|text| Axis::parse(&bingo, text).unwrap());
        let grid = Grid::new(&bingo, axes.into(), GridLimit::to_play("")).unwrap();
        assert!(grid.corners().eq([0, 29_999, 30_000, 59_999, 60_000, 89_999]));
    }
}
