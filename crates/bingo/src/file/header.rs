//! The row above the cards, and what it says about their columns.

use oddsmith_core::error::{Result, refuse};
use oddsmith_readers::table::{Number, plain};

use super::rows::{Cell, NO_FIELD, Row};
use crate::{Format, Layout};

/// As [`plain`] spells them. Of several that a header has, the first here is taken.
const CARD_NAMES: &str = "card id cardid cardno cardnumber code serial ticket no nr number index";
const PLAYER_NAMES: [&str; 3] = ["player", "owner", "holder"];

pub struct Header {
    names: Vec<String>,
    /// For each field with a name like `r1c1`, or `B1` to `O5`: its row and column, from 1.
    places: Vec<Option<[usize; 2]>>,
    pub card: Option<usize>,
    pub player: Option<usize>,
}

impl Header {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<String> = names.map(plain).collect();
        let field = |name: &str| names.iter().position(|other| other == name);
        let is_lettered = field("b1").is_some() && field("o1").is_some();
        Self {
            places: names.iter().map(|name| place(name, is_lettered)).collect(),
            card: CARD_NAMES.split(' ').find_map(field),
            player: names.iter().position(|name| PLAYER_NAMES.contains(&name.as_str())),
            names,
        }
    }

    /// A row that names the cells, or counts the columns off, or stands right above the first card and is as wide.
    pub fn find<'a>(sample: &'a [Row], format: &Format) -> Option<&'a Row> {
        let (above, cards) = sample.split_at(sample.iter().take_while(|row| !row.is_data(format)).count());
        if let Some(naming) = above.iter().find(|row| Header::new(row.written.texts()).shape().is_some()) {
            return Some(naming);
        }
        let first = cards.first()?;
        if is_numbering(first, cards.get(1), format) {
            return Some(first);
        }
        above.last().filter(|row| row.filled() + 1 >= first.filled())
    }

    /// Whether a column certainly holds no cell of a card.
    pub fn is_known(&self, field: usize) -> bool {
        self.names.get(field).is_some_and(|name| name == "name")
            || [self.card, self.player].contains(&Some(field))
    }

    /// Whether a column is headed by a word, such as `price`, rather than by `B` or `n7`.
    pub fn is_worded(&self, field: usize) -> bool {
        let is_word = |name: &String| name.len() > 2 && name.chars().all(char::is_alphabetic);
        self.is_known(field) || self.names.get(field).is_some_and(is_word)
    }

    /// The rows and columns that the names of cells span.
    pub fn shape(&self) -> Option<[usize; 2]> {
        self.places.iter().flatten().copied().reduce(|a, b| [a[0].max(b[0]), a[1].max(b[1])])
    }

    /// The field of each cell, if the header names the cells. A free centre needs none.
    pub fn cell_fields(&self, format: &Format) -> Result<Option<Vec<usize>>> {
        let Some([high, wide]) = self.shape() else { return Ok(None) };
        let Format { rows, columns, .. } = *format;
        if [high, wide] != [rows, columns] {
            refuse!("the header is for cards of {high} × {wide}, and this game's are {rows} × {columns}");
        }
        let field = |cell: usize| {
            let place @ [row, column] = [cell / columns + 1, cell % columns + 1];
            let fields = (0..self.places.len()).filter(|&field| self.places[field] == Some(place));
            match Vec::from_iter(fields)[..] {
                [field] => Ok(field),
                [] if format.is_free(cell) => Ok(NO_FIELD),
                _ => {
                    refuse!("the header must name each cell once, but r{row}c{column} is missing or repeated")
                }
            }
        };
        (0..format.cells()).map(field).collect::<Result<_>>().map(Some)
    }
}

fn place(name: &str, is_lettered: bool) -> Option<[usize; 2]> {
    match name.strip_prefix('r').and_then(|rest| rest.split_once('c')) {
        Some((row, column)) => Some([row.parse().ok()?, column.parse().ok()?]),
        None if is_lettered => Some([name.get(1..)?.parse().ok()?, "bingo".find(name.get(..1)?)? + 1]),
        None => None,
    }
}

/// Whether the first row of numbers only counts the columns off, as in `code,1,2,3,…`.
fn is_numbering(row: &Row, next: Option<&Row>, format: &Format) -> bool {
    let numbers: Vec<u64> = row.written.texts().filter_map(Number::whole).collect();
    let breaks = numbers.windows(2).filter(|pair| pair[1].checked_sub(pair[0]) != Some(1)).count();
    // A long header is still one with a cell or two spoilt.
    let spoilt = numbers.len() / 12;
    let counts_up = numbers.len() > 2 && numbers[0] <= 1 + spoilt as u64 && breaks <= spoilt;
    let heads_labels = row.cell(0) == Cell::Empty && next.is_some_and(|next| next.cell(0) != Cell::Empty);
    // In the plain layout it could be a card.
    counts_up
        && (format.layout != Layout::Plain || heads_labels || Header::new(row.written.texts()).is_known(0))
}
