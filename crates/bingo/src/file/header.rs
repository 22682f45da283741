//! What the row above the cards says about their columns.

use oddsmith_core::error::{Result, refuse};
use oddsmith_readers::table::plain;

use super::{
    cell::{Cell, number},
    rows::Row,
};
use crate::{Format, Layout};

const CARD_NAMES: [&str; 12] = [
    "card",
    "id",
    "cardid",
    "cardno",
    "cardnumber",
    "code",
    "serial",
    "ticket",
    "no",
    "nr",
    "number",
    "index",
];
const PLAYER_NAMES: [&str; 3] = ["player", "owner", "holder"];

/// The names of a table's columns, in lower case and without punctuation.
#[derive(Default)]
pub struct Header {
    names: Vec<String>,
    /// Whether it names cells as `B1` to `O5`.
    is_lettered: bool,
}

impl Header {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names: Vec<String> = names.into_iter().map(plain).collect();
        Self { is_lettered: ["b1", "o1"].iter().all(|both| names.iter().any(|name| name == both)), names }
    }

    /// Whether the first row of numbers only counts the columns off, as in `code,1,2,3,…`.
    pub fn is_numbering(row: &Row, next: Option<&Row>, format: &Format) -> bool {
        let numbers: Vec<u64> = row.written.texts().filter_map(number).collect();
        let breaks = numbers.windows(2).filter(|pair| pair[1].checked_sub(pair[0]) != Some(1)).count();
        // A long header is still one with a cell or two spoilt.
        let counts_up =
            numbers.len() > 2 && numbers[0] <= 1 + numbers.len() as u64 / 12 && breaks <= numbers.len() / 12;
        let heads_labels = row.cell(0) == Cell::Empty && next.is_some_and(|next| next.cell(0) != Cell::Empty);
        // In the plain layout it could be a card.
        counts_up
            && (format.layout != Layout::Plain || heads_labels || Self::new(row.written.texts()).is_known(0))
    }

    pub fn card_field(&self) -> Option<usize> {
        CARD_NAMES.iter().find_map(|name| self.names.iter().position(|other| other == name))
    }

    pub fn player_field(&self) -> Option<usize> {
        self.names.iter().position(|name| PLAYER_NAMES.contains(&name.as_str()))
    }

    /// Whether a column certainly holds no cell of a card.
    pub fn is_known(&self, field: usize) -> bool {
        self.names.get(field).is_some_and(|name| name == "name")
            || [self.card_field(), self.player_field()].contains(&Some(field))
    }

    /// Whether a column is headed by a word, such as `price`, rather than by `B` or `n7`.
    pub fn is_worded(&self, field: usize) -> bool {
        self.is_known(field)
            || self
                .names
                .get(field)
                .is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic))
    }

    /// The rows and columns that names like `r1c1`, or `B1` to `O5`, span.
    pub fn shape(&self) -> Option<[usize; 2]> {
        let places: Vec<[usize; 2]> = self.names.iter().filter_map(|name| self.place(name)).collect();
        Some([places.iter().map(|place| place[0]).max()?, places.iter().map(|place| place[1]).max()?])
    }

    /// The field of each cell, if the header names the cells. A free centre needs none.
    pub fn cell_fields(&self, format: &Format) -> Result<Option<Vec<usize>>> {
        let Some([rows, columns]) = self.shape() else { return Ok(None) };
        if [rows, columns] != [format.rows, format.columns] {
            refuse!(
                "the header is for cards of {rows} × {columns}, and this game's are {} × {}",
                format.rows,
                format.columns
            );
        }
        let field = |cell: usize| {
            let place @ [row, column] = [cell / columns + 1, cell % columns + 1];
            match (0..self.names.len())
                .filter(|&field| self.place(&self.names[field]) == Some(place))
                .collect::<Vec<_>>()[..]
            {
                [field] => Ok(field),
                [] if format.is_free(cell) => Ok(usize::MAX),
                _ => {
                    refuse!("the header must name each cell once, but r{row}c{column} is missing or repeated")
                }
            }
        };
        (0..format.cells()).map(field).collect::<Result<_>>().map(Some)
    }

    /// Row and column, from 1.
    fn place(&self, name: &str) -> Option<[usize; 2]> {
        if let Some((row, column)) = name.strip_prefix('r').and_then(|rest| rest.split_once('c')) {
            return Some([row.parse().ok()?, column.parse().ok()?]);
        }
        let column = "bingo".find(name.chars().next()?).filter(|_| self.is_lettered)?;
        Some([name[1..].parse().ok()?, column + 1])
    }
}
