//! The grid of scenarios that `--vary` spans.

use crate::{
    error::{Result, refuse},
    sim::{
        Game, Scanner,
        settings::{Layer, PRESET},
    },
    text::{grouped, whole_number},
};

const MAX_SCENARIOS: u128 = 100_000;

/// Every combination of the values of some keys. The last key changes fastest.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub axes: Vec<Axis>,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
    /// The values, if all are numbers.
    pub numbers: Option<Vec<f64>>,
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

/// Values, counted before any is made.
enum Item<'a> {
    One(&'a str),
    Range { first: i128, step: i128, length: u128 },
}

impl Grid {
    pub fn parse(game: &dyn Game, axes: &[impl AsRef<str>]) -> Result<Self> {
        if axes.is_empty() {
            refuse!("say what to vary, as in ⟦vary⟧ players=2..8");
        }
        let parsed = axes.iter().map(|axis| parse_axis(game, axis.as_ref())).collect::<Result<Vec<_>>>()?;
        let length = |items: &[Item]| items.iter().map(Item::len).fold(0, u128::saturating_add);
        let size = parsed.iter().map(|(_, items)| length(items)).fold(1, u128::saturating_mul);
        if size > MAX_SCENARIOS {
            let size = u64::try_from(size).map_or("countless".into(), grouped);
            refuse!(
                "that grid has {size} scenarios, and the limit is 100,000; narrow a range, or give it a step, as in 10..1000:10"
            );
        }
        let mut grid = Self::default();
        for (key, items) in parsed {
            if grid.keys().any(|earlier| earlier == key) {
                refuse!("`{key}` is varied twice; list all its values once, as in {key}=2,3,10..20");
            }
            let values: Vec<String> = items.iter().flat_map(Item::values).collect();
            let numbers =
                values.iter().map(|value| whole_number(value).map(|number| number as f64)).collect();
            grid.axes.push(Axis { key, values, numbers });
        }
        grid.point(0).layer(game)?.check_variable().map(|()| grid)
    }

    pub fn len(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| axis.key.as_str())
    }

    pub fn varies_preset(&self) -> bool {
        self.keys().any(|key| key == PRESET.name)
    }

    pub fn point(&self, index: usize) -> Point {
        let mut point = Point { index, settings: Vec::new() };
        for (key, axis) in self.axes.iter().enumerate() {
            point
                .settings
                .push(Setting { key: axis.key.clone(), value: axis.values[self.place(&point, key)].clone() });
        }
        point
    }

    /// The scenarios in which each key that is a number has its first or its last value.
    pub fn corners(&self) -> Vec<usize> {
        self.axes.iter().fold(vec![0], |corners, axis| {
            let length = axis.values.len();
            let step = if axis.numbers.is_some() { (length - 1).max(1) } else { 1 };
            corners
                .iter()
                .flat_map(|corner| (0..length).step_by(step).map(move |place| corner * length + place))
                .collect()
        })
    }

    /// Which of the values of the key at this index a point has.
    pub fn place(&self, point: &Point, key: usize) -> usize {
        let stride: usize = self.axes[key + 1..].iter().map(|axis| axis.values.len()).product();
        point.index / stride % self.axes[key].values.len()
    }
}

impl Point {
    pub fn layer(&self, game: &dyn Game) -> Result<Layer> {
        let mut layer = Layer::default();
        self.settings.iter().try_for_each(|setting| layer.set(game, &setting.key, &setting.value))?;
        Ok(layer)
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
            (Some(noun), Ok(number)) => f.write_str(&crate::text::counted(number, noun)),
            _ => write!(f, "{key}={value}"),
        }
    }
}

impl Item<'_> {
    fn len(&self) -> u128 {
        if let Self::Range { length, .. } = self { *length } else { 1 }
    }

    fn values(&self) -> Vec<String> {
        match *self {
            Self::One(value) => vec![value.into()],
            Self::Range { first, step, length } => {
                (0..length as i128).map(|n| (first + n * step).to_string()).collect()
            }
        }
    }
}

fn parse_axis<'a>(game: &dyn Game, text: &'a str) -> Result<(String, Vec<Item<'a>>)> {
    let mut scanner = Scanner::new(
        text,
        "players=2,4,8 or rows=3..9 or players=10..100:10 or bots=[greedy,random],[random]",
    );
    let key = scanner.until(|letter| letter == '=');
    if !scanner.eat("=") {
        return Err(scanner.expected("`=` and the values"));
    }
    let (key, _) = Layer::find(game, key)?;
    let mut items = vec![parse_item(&mut scanner)?];
    while scanner.eat(",") {
        items.push(parse_item(&mut scanner)?);
    }
    scanner.end().map(|()| (key, items))
}

fn parse_item<'a>(scanner: &mut Scanner<'a>) -> Result<Item<'a>> {
    if scanner.eat("[") {
        let list = scanner.until(|letter| letter == ']');
        return if scanner.eat("]") { Ok(Item::One(list)) } else { Err(scanner.expected("`]`")) };
    }
    let mut whole = scanner.clone();
    let value = whole.until(|letter| letter == ',');
    if value.is_empty() {
        return Err(scanner.expected("a value"));
    }
    // Drawings and paths have dots too, but also one of these.
    if !value.contains("..") || value.contains(['#', '/', '\\']) {
        *scanner = whole;
        return Ok(Item::One(value));
    }
    let number = |scanner: &mut Scanner, least: i64, what| {
        let start = scanner.clone();
        let number = whole_number(scanner.until(|letter| ".:,".contains(letter)));
        number
            .filter(|number| (least.into()..=i64::MAX.into()).contains(number))
            .ok_or_else(|| start.expected(what))
    };
    let first = number(scanner, i64::MIN, "a whole number")?;
    if !scanner.eat("..") {
        return Err(scanner.expected("`..`"));
    }
    let last = number(scanner, i64::MIN, "a whole number")?;
    let step = if scanner.eat(":") { number(scanner, 1, "a step of 1 or more")? } else { 1 };
    Ok(Item::Range {
        first,
        step: if last < first { -step } else { step },
        length: first.abs_diff(last) / step as u128 + 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_corners_are_the_ends_of_each_range_with_every_word() {
        let grid =
            Grid::parse(&crate::Bingo::new(), &["unique=lines,cards,none", "players=1..30000"]).unwrap();
        assert_eq!(grid.corners(), [0, 29_999, 30_000, 59_999, 60_000, 89_999]);
    }
}
