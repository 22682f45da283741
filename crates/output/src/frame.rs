//! A table as typed columns, for a program. No column mixes numbers and text, and text is as its user wrote it.

use std::{collections::HashMap, io};

use oddsmith_core::text::whole_number;
use oddsmith_study::Axis;
use serde::{Deserialize, Serialize};

use crate::tables::{Cell, TableSink, rounded};

#[derive(Clone, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub kind: ColumnKind,
    /// For each row: its number, 0 or 1 for a flag, or the index of its text. An empty cell has none.
    pub values: Vec<Option<f64>>,
    pub texts: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColumnKind {
    /// Estimates, which are fractions even where they happen to be whole.
    #[default]
    Figure,
    /// Numbers that are whole if all of them are.
    Value,
    Flag,
    Text,
}

/// Collects a table's rows.
pub struct Frame<'a> {
    columns: Vec<OpenColumn>,
    /// The varied keys. All their values decide a column's type, so that it is the same in every table.
    axes: Vec<&'a Axis>,
    /// Whether the set may have only numbers for the names of its cards and players.
    names_may_be_numbers: bool,
    is_partial: bool,
}

#[derive(Default)]
struct OpenColumn {
    name: String,
    /// Any cell that is not empty.
    sample: Cell,
    values: Vec<Option<f64>>,
    places: HashMap<String, usize>,
}

impl<'a> Frame<'a> {
    pub fn new(axes: Vec<&'a Axis>, names_may_be_numbers: bool, is_partial: bool) -> Self {
        Self { columns: Vec::new(), axes, names_may_be_numbers, is_partial }
    }

    pub fn finish(mut self) -> Vec<Column> {
        std::mem::take(&mut self.columns).into_iter().map(|column| self.close(column)).collect()
    }

    fn close(&self, OpenColumn { name, sample, mut values, places }: OpenColumn) -> Column {
        let mut texts = vec![String::new(); places.len()];
        places.into_iter().for_each(|(text, place)| texts[place] = text);
        let axis = self.axes.iter().find(|axis| axis.key == name);
        let all_as =
            |read: fn(&str) -> Option<f64>| texts.iter().map(|text| read(text)).collect::<Option<Vec<f64>>>();
        let numbers = match sample {
            Cell::Name(_) if self.names_may_be_numbers => all_as(plain_whole_number),
            Cell::Setting(_) if axis.is_some_and(|axis| axis.is_numeric) => all_as(number),
            _ => None,
        };
        let (kind, meanings) = match sample {
            _ if numbers.is_some() => (ColumnKind::Value, numbers),
            Cell::Empty | Cell::Figure(_) => (ColumnKind::Figure, None),
            Cell::Count(_) | Cell::Value(_) => (ColumnKind::Value, None),
            Cell::Flag(_) => (ColumnKind::Flag, None),
            Cell::Setting(_) if axis.is_some_and(|axis| is_of_flags(axis)) => {
                (ColumnKind::Flag, all_as(flag))
            }
            Cell::Text(_) | Cell::Name(_) | Cell::Setting(_) => (ColumnKind::Text, None),
        };
        if let Some(meanings) = meanings {
            values.iter_mut().flatten().for_each(|value| *value = meanings[*value as usize]);
            texts.clear();
        }
        Column { name, kind, values, texts }
    }
}

impl TableSink for Frame<'_> {
    fn header(&mut self, mut columns: Vec<String>) -> io::Result<()> {
        if self.is_partial {
            columns.push("partial".into());
        }
        self.columns = columns.into_iter().map(|name| OpenColumn { name, ..OpenColumn::default() }).collect();
        Ok(())
    }

    fn row(&mut self, cells: Vec<Cell>) -> io::Result<()> {
        let cells = cells.into_iter().chain([Cell::Flag(self.is_partial)]);
        self.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        Ok(())
    }
}

impl OpenColumn {
    fn push(&mut self, cell: Cell) {
        if matches!(self.sample, Cell::Empty) {
            self.sample = cell.clone();
        }
        let next_place = self.places.len();
        self.values.push(match cell {
            Cell::Empty => None,
            Cell::Text(text) | Cell::Setting(text) | Cell::Name(text) => {
                Some(*self.places.entry(text).or_insert(next_place) as f64)
            }
            Cell::Flag(flag) => Some(flag.into()),
            Cell::Count(count) => Some(count as f64),
            Cell::Value(value) => Some(value),
            Cell::Figure(figure) => Some(rounded(figure)),
        });
    }
}

/// `7`, but not `007`.
pub fn plain_whole_number(text: &str) -> Option<f64> {
    text.parse::<u32>().ok().filter(|number| number.to_string() == text).map(f64::from)
}

/// A percentage is not one, since it would not be clear whether `20%` is 20 or 0.2.
fn number(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| whole_number(text).map(|number| number as f64))
}

fn flag(text: &str) -> Option<f64> {
    text.parse::<bool>().ok().map(f64::from)
}

fn is_of_flags(axis: &Axis) -> bool {
    axis.values().all(|value| flag(&value).is_some())
}
