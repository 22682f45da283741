//! The values of one varied key. A range is kept as its ends, so a long one takes no more memory than a short one.

use indexmap::IndexSet;
use oddsmith_core::{
    error::Result,
    sim::{
        Game, Scanner,
        settings::{Assignment, Layer, Shape},
    },
};

use crate::decimal::Decimal;

#[derive(Clone, Debug)]
pub struct Axis {
    pub key: String,
    /// Each item, paired with the index of its first value among all the values of the axis.
    items: Vec<(u128, Item)>,
    count: u128,
    /// Whether the values lie on one scale: all are plain numbers, or all are percentages.
    pub is_numeric: bool,
    /// Whether a search steps from a value to those near it. Among listed decimals it jumps at random, as among words,
    /// since saved searches were played that way and must replay.
    pub has_steps: bool,
}

#[derive(Clone, Debug)]
enum Item {
    One(String),
    /// Its step is in hundredths.
    Range {
        first: Decimal,
        step: i128,
        length: u128,
    },
}

impl Item {
    fn first_number(&self) -> Option<Decimal> {
        match self {
            Self::One(value) => Decimal::parse(value),
            Self::Range { first, .. } => Some(*first),
        }
    }
}

impl Axis {
    /// Reads `KEY=VALUES`.
    pub fn parse(game: &dyn Game, text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(
            text,
            "players=2,4,8 or rows=3..9 or players=10..100:10 or bots=[greedy,random],[random]",
        );
        let key = Assignment::parse(game, text).map_or(text.into(), |assignment| assignment.key);
        scanner.eat(key.trim());
        if !scanner.eat("=") {
            return Err(scanner.expected("`=` and the values"));
        }
        let (key, declared) = Layer::find(game, key.trim())?;
        let mut items = vec![parse_item(&mut scanner, declared.shape)?];
        while scanner.eat(",") {
            items.push(parse_item(&mut scanner, declared.shape)?);
        }
        scanner.end().map(|()| Self::of_items(key, items))
    }

    pub fn of_values(key: &str, values: impl IntoIterator<Item = String>) -> Self {
        Self::of_items(key.into(), values.into_iter().map(Item::One).collect())
    }

    /// Each of the values once: numbers in ascending order, and words in the order in which they first come.
    pub fn of_distinct<'a>(key: &str, values: impl Iterator<Item = &'a str>) -> Self {
        let mut distinct = Vec::from_iter(values.collect::<IndexSet<&str>>());
        if are_on_one_scale(distinct.iter().map(|value| Decimal::parse(value))) {
            distinct.sort_by_cached_key(|value| Decimal::parse(value).map(|number| number.hundredths));
        }
        Self::of_values(key, distinct.into_iter().map(String::from))
    }

    fn of_items(key: String, items: Vec<Item>) -> Self {
        let is_numeric = are_on_one_scale(items.iter().map(Item::first_number));
        let is_listed_decimal = |item: &Item| {
            matches!(item, Item::One(_)) && item.first_number().is_some_and(|number| !number.is_count())
        };
        let has_steps = is_numeric && !items.iter().any(is_listed_decimal);
        let mut axis = Self { key, items: Vec::new(), count: 0, is_numeric, has_steps };
        for item in items {
            let length = match item {
                Item::One(_) => 1,
                Item::Range { length, .. } => length,
            };
            axis.items.push((axis.count, item));
            axis.count += length;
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
            (start, Item::Range { first, step, .. }) => {
                let hundredths = first.hundredths + (place - start) as i128 * step;
                Decimal { hundredths, ..*first }.to_string()
            }
        }
    }

    pub fn values(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|place| self.value(place))
    }

    /// The value at this index as a number, if the axis is numeric. `12%` is 12, as a chart labels it.
    pub fn number(&self, place: usize) -> Option<f64> {
        if self.is_numeric { Decimal::parse(&self.value(place)).map(Decimal::number) } else { None }
    }

    /// The indices of the values that could be mistyped. Of numbers, those are the first, the last, and any between
    /// them that was typed with decimals, which its key may not take. Of words, they are all.
    pub fn ends(&self) -> Vec<usize> {
        if !self.is_numeric {
            return (0..self.len()).collect();
        }
        let mut ends = vec![0];
        for (start, item) in &self.items {
            if item.first_number().is_some_and(|number| !number.is_count()) {
                ends.push(*start as usize);
            }
        }
        ends.push(self.len() - 1);
        ends.dedup();
        ends
    }
}

/// A prize of 50 is neither more nor less than a prize of 20%.
fn are_on_one_scale(numbers: impl Iterator<Item = Option<Decimal>>) -> bool {
    let numbers: Option<Vec<Decimal>> = numbers.collect();
    numbers.is_some_and(|all| all.iter().all(|number| number.is_percentage == all[0].is_percentage))
}

fn parse_item(scanner: &mut Scanner, shape: Shape) -> Result<Item> {
    if scanner.eat("[") {
        let list = scanner.until(|letter| letter == ']');
        return if scanner.eat("]") { Ok(Item::One(list.into())) } else { Err(scanner.expected("`]`")) };
    }
    let mut whole = scanner.clone();
    let value = whole.until(|letter| letter == ',');
    if value.is_empty() {
        return Err(scanner.expected("a value"));
    }
    match value.split_once("..") {
        // A pattern's drawing or a path may contain `..` too, but unlike a range it also has `#` or a slash.
        Some((first, _)) if !value.contains(['#', '/', '\\']) => {
            parse_range(scanner, first.trim_end(), shape)
        }
        _ => {
            *scanner = whole;
            Ok(Item::One(value.into()))
        }
    }
}

/// Reads `FIRST..LAST` or `FIRST..LAST:STEP`. The scanner stands before the text `first`.
fn parse_range(scanner: &mut Scanner, first: &str, shape: Shape) -> Result<Item> {
    let takes_decimals = matches!(shape, Shape::Amount);
    let number = |text| Decimal::parse(text).filter(|number| takes_decimals || number.is_count());
    let (an_end, a_step) = match takes_decimals {
        true => ("a number with at most two decimals, such as 4, 0.25 or 10%", "a step of 0.01 or more"),
        false => ("a whole number", "a step of 1 or more"),
    };

    let at_first = scanner.clone();
    scanner.eat(first);
    scanner.eat("..");
    let first = number(first).ok_or_else(|| at_first.expected(an_end))?;

    let at_last = scanner.clone();
    let last =
        number(scanner.until(|letter| ":,".contains(letter))).ok_or_else(|| at_last.expected(an_end))?;
    if first.is_percentage != last.is_percentage {
        return Err(at_first.expected("% after both ends of the range, or after neither"));
    }

    // Without a step, a range counts in the last decimal place of its ends, and so reaches both.
    let mut step = first.last_place().min(last.last_place());
    if scanner.eat(":") {
        let at_step = scanner.clone();
        let typed = number(scanner.until(|letter| letter == ',')).filter(|step| step.hundredths > 0);
        let typed = typed.ok_or_else(|| at_step.expected(a_step))?;
        if typed.is_percentage && !first.is_percentage {
            return Err(at_step.expected("a step without %, like the ends of the range"));
        }
        step = typed.hundredths;
    }
    Ok(Item::Range {
        first,
        step: if last.hundredths < first.hundredths { -step } else { step },
        length: first.hundredths.abs_diff(last.hundredths) / step as u128 + 1,
    })
}
