//! The rows of a card file, with each cell read as a ball or as something else.

use oddsmith_core::error::{Result, refuse};
use oddsmith_readers::table::{self, Document, SAMPLE_BYTES, SAMPLE_ROWS, Separator, Style};

use super::cell::Cell;
use crate::Format;

const LONGEST_LINE: usize = 100_000;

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
}

/// The rows that are not empty, cut at whichever separator finds the most balls.
pub fn rows<'a>(
    document: &'a Document,
    format: &'a Format,
) -> Result<impl Iterator<Item = Result<Row>> + 'a> {
    rows_at(document.separator(Style::Grid, |text| Cell::read(text, format).is_value()), document, format)
}

pub fn rows_at<'a>(
    separator: Separator,
    document: &'a Document,
    format: &'a Format,
) -> Result<impl Iterator<Item = Result<Row>> + 'a> {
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

/// The first rows, as far as they can be read.
pub fn sample(document: &Document, format: &Format) -> Vec<Row> {
    let start = document.start(usize::MAX, SAMPLE_BYTES);
    rows(&start, format).into_iter().flatten().take(SAMPLE_ROWS).flatten().collect()
}
