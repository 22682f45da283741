//! The values of one varied key. A range is kept as its ends, so a long one takes no more memory than a short one.

use indexmap::IndexSet;

use crate::{
    error::Result,
    sim::{Game, Scanner, settings::Layer},
    text::whole_number,
};

#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    /// Each item, paired with the index of its first value among all the values of the axis.
    items: Vec<(u128, Item)>,
    count: u128,
    /// Whether every value is a number.
    pub is_numeric: bool,
}

#[derive(Clone, Debug)]
enum Item {
    One(String),
    Range { first: i128, step: i128, length: u128 },
}

impl Axis {
    /// Reads `KEY=VALUES`.
    pub fn parse(game: &dyn Game, text: &str) -> Result<Self> {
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
        scanner.end().map(|()| Self::of_items(key, items))
    }

    pub fn of_values(key: &str, values: impl IntoIterator<Item = String>) -> Self {
        Self::of_items(key.into(), values.into_iter().map(Item::One).collect())
    }

    /// Each of the values once: numbers in ascending order, and words in the order in which they first come.
    pub fn of_distinct<'a>(key: &str, values: impl Iterator<Item = &'a str>) -> Self {
        let mut distinct = Vec::from_iter(values.collect::<IndexSet<&str>>());
        if distinct.iter().all(|value| whole_number(value).is_some()) {
            distinct.sort_by_cached_key(|value| whole_number(value));
        }
        Self::of_values(key, distinct.into_iter().map(String::from))
    }

    fn of_items(key: String, items: Vec<Item>) -> Self {
        let mut axis = Self { key, items: Vec::new(), count: 0, is_numeric: true };
        for item in items {
            let (length, is_numeric) = match &item {
                Item::One(value) => (1, whole_number(value).is_some()),
                Item::Range { length, .. } => (*length, true),
            };
            axis.items.push((axis.count, item));
            axis.count += length;
            axis.is_numeric &= is_numeric;
        }
        axis
    }

    /// How many values the axis has. Unlike [`Self::len`], this cannot overflow before a grid has checked its size.
    pub fn count(&self) -> u128 {
        self.count
    }

    pub fn len(&self) -> usize {
        self.count as usize
    }

    pub fn value(&self, place: usize) -> String {
        let place = place as u128;
        match &self.items[self.items.partition_point(|(start, _)| *start <= place) - 1] {
            (_, Item::One(value)) => value.clone(),
            (start, Item::Range { first, step, .. }) => (first + (place - start) as i128 * step).to_string(),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|place| self.value(place))
    }

    /// The value at this index as a number, if every value of the axis is a number.
    pub fn number(&self, place: usize) -> Option<f64> {
        whole_number(&self.value(place)).filter(|_| self.is_numeric).map(|number| number as f64)
    }

    /// The indices of the values that could be mistyped: the first and the last if all are numbers, and otherwise every
    /// value.
    pub fn ends(&self) -> Vec<usize> {
        (0..self.len()).step_by(if self.is_numeric { (self.len() - 1).max(1) } else { 1 }).collect()
    }
}

fn parse_item(scanner: &mut Scanner) -> Result<Item> {
    if scanner.eat("[") {
        let list = scanner.until(|letter| letter == ']');
        return if scanner.eat("]") { Ok(Item::One(list.into())) } else { Err(scanner.expected("`]`")) };
    }
    let mut whole = scanner.clone();
    let value = whole.until(|letter| letter == ',');
    if value.is_empty() {
        return Err(scanner.expected("a value"));
    }
    // A pattern's drawing or a path may contain `..` too, but unlike a range it also has `#` or a slash.
    if !value.contains("..") || value.contains(['#', '/', '\\']) {
        *scanner = whole;
        return Ok(Item::One(value.into()));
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
