//! The rows of a card file, with each cell read as a ball or as something else.

use oddsmith_core::error::{Error, Result, refuse};
use oddsmith_readers::table::{self, Document, Number, SAMPLE_ROWS, Separator, Style};

use crate::{Ball, Format};

const LONGEST_LINE: usize = 100_000;
/// Past the end of every line: the field of a free centre that is left out.
pub const NO_FIELD: usize = usize::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Ball(Ball),
    /// A number that is on no ball.
    Number(u64),
    Empty,
    Text,
    /// Past the end of its line.
    Missing,
}

impl Cell {
    pub fn read(text: &str, format: &Format) -> Self {
        let numbered = |number| format.numbered(number).map_or(Self::Number(number), Self::Ball);
        let value = match &format.words {
            Some(words) => words.ball(text).map(Self::Ball),
            None => Number::whole(text).map(numbered),
        };
        value.unwrap_or(match text {
            "" | "-" | "_" | "." | "–" | "—" | "null" | "NULL" => Self::Empty,
            _ => Self::Text,
        })
    }

    /// Whether it is, or is meant for, a ball.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Ball(_) | Self::Number(_))
    }
}

pub struct Row {
    /// From 1.
    pub line: usize,
    pub written: table::Row,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn new(written: table::Row, format: &Format) -> Self {
        let cells = written.texts().map(|text| Cell::read(text, format)).collect();
        Self { line: written.line, written, cells }
    }

    pub fn cell(&self, field: usize) -> Cell {
        self.cells.get(field).copied().unwrap_or(Cell::Missing)
    }

    pub fn text(&self, field: usize) -> &str {
        self.written.cell(field).text
    }

    pub fn values(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_value()).count()
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != Cell::Empty).count()
    }

    /// Whether it holds balls, and nothing else.
    pub fn is_bare(&self) -> bool {
        self.values() == self.filled()
    }

    /// Whether it holds part of a card, rather than a title with a number or two in it.
    pub fn is_data(&self, format: &Format) -> bool {
        let in_a_row = format.numbers_in_a_row();
        let fewest = in_a_row.min(2);
        self.values() >= if self.is_bare() { fewest } else { (in_a_row - 1).clamp(fewest, 4) }
    }

    pub fn quoted(&self) -> String {
        format!("line {}: `{}`", self.line, self.written.excerpt())
    }

    pub fn locate(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.line))
    }
}

/// The rows that are not empty, cut at whichever separator finds the most balls.
pub fn rows(document: &Document, format: &Format) -> Result<impl Iterator<Item = Result<Row>>> {
    rows_at(document.separator(Style::Grid, |text| Cell::read(text, format).is_value()), document, format)
}

pub fn rows_at(
    separator: Separator,
    document: &Document,
    format: &Format,
) -> Result<impl Iterator<Item = Result<Row>>> {
    if let Some(line) = document.long_line(LONGEST_LINE) {
        refuse!(
            "line {line}: it is far too long for a card; put each card, or each row of one, on a line of its own"
        );
    }
    let read = move |mut row: table::Row| {
        // "Free space" is one cell.
        if separator == Separator::Spaces {
            row = table::Row::new(row.line, row.texts().filter(|word| !word.eq_ignore_ascii_case("space")));
        }
        Row::new(row, format)
    };
    let rows = document.rows(separator).map(move |row| row.map(read));
    Ok(rows.filter(|row| !row.as_ref().is_ok_and(|row| row.filled() == 0)))
}

/// Takes the first rows, which show what form the file has.
pub fn sample(rows: impl Iterator<Item = Result<Row>>) -> Result<Vec<Row>> {
    let mut sample = Vec::new();
    let mut cells = 0;
    for row in rows.take(SAMPLE_ROWS) {
        let row = row?;
        cells += row.cells.len();
        sample.push(row);
        if cells >= SAMPLE_ROWS * SAMPLE_ROWS {
            break;
        }
    }
    Ok(sample)
}
