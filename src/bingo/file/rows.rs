//! Cuts a text into rows of cells, at whichever separator finds the most balls.

use csv::StringRecord;

use super::cell::Cell;
use crate::{
    bingo::Format,
    error::{Error, Result, refuse},
    text::line_at,
};

/// Rows looked at to learn the form of a file.
pub const SAMPLE: usize = 300;
const LONGEST_LINE: usize = 100_000;
/// A file's first card must stand within so many bytes.
pub const FIRST_CARD_WITHIN: usize = 256 << 10;

/// The whole lines in the first `bytes` of a text; or if there is none, those bytes.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes).rev().find(|&end| text.is_char_boundary(end)).unwrap_or(0);
    text[..end].rsplit_once('\n').filter(|_| end < text.len()).map_or(&text[..end], |(lines, _)| lines)
}

pub struct Row {
    /// From 1.
    pub line: usize,
    pub texts: StringRecord,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn new(line: usize, texts: StringRecord, format: &Format) -> Self {
        Self { line, cells: texts.iter().map(|text| Cell::read(text, format)).collect(), texts }
    }

    pub fn cell(&self, field: usize) -> Cell {
        self.cells.get(field).copied().unwrap_or(Cell::Missing)
    }

    pub fn text(&self, field: usize) -> &str {
        self.texts.get(field).unwrap_or_default().trim()
    }

    pub fn values(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_value()).count()
    }

    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != Cell::Empty).count()
    }

    /// Whether it holds part of a card, rather than a title with a number or two in it.
    pub fn is_data(&self, format: &Format) -> bool {
        let (values, in_a_row) = (self.values(), format.numbers_in_a_row());
        let is_bare = values == self.filled();
        if is_bare { values >= in_a_row.min(2) } else { values >= (in_a_row - 1).clamp(in_a_row.min(2), 4) }
    }
}

/// A character, or any run of white space.
#[derive(Clone, Copy)]
pub struct Separator(Option<u8>);

impl Separator {
    /// The last wins a tie: tabs are white space too, but only as tabs can they show an empty cell.
    pub const ALL: [Self; 5] =
        [Self(None), Self(Some(b'|')), Self(Some(b'\t')), Self(Some(b';')), Self(Some(b','))];

    pub fn of(text: &str, format: &Format) -> Result<Self> {
        // A line of twice the length covers one of these stretches, and looking for those is quick.
        let is_unbroken = |stretch: &[u8]| !stretch.contains(&b'\n');
        if let Some(stretch) = text.as_bytes().chunks_exact(LONGEST_LINE).position(is_unbroken) {
            refuse!(
                "line {}: it is far too long for a card; put each card, or each row of one, on a line of its own",
                line_at(text, stretch * LONGEST_LINE)
            );
        }
        let values = |separator: &Self| {
            separator
                .rows(head(text, FIRST_CARD_WITHIN), format)
                .take(SAMPLE)
                .flatten()
                .map(|row| row.values())
                .sum::<usize>()
        };
        let separators = Self::ALL;
        let most = separators.iter().map(values).collect::<Vec<_>>();
        // Spaces also find the numbers in titles, so they must win clearly.
        let weight = |index: usize| if index == 0 { most[0] * 2 } else { most[index] * 3 };
        Ok(separators[(0..separators.len()).max_by_key(|&index| weight(index)).unwrap_or(0)])
    }

    /// The rows that are not empty.
    pub fn rows<'a>(self, text: &'a str, format: &'a Format) -> impl Iterator<Item = Result<Row>> + 'a {
        let records: Box<dyn Iterator<Item = Result<(usize, StringRecord)>>> = match self.0 {
            Some(separator) => Box::new(delimited(text, separator)),
            None => Box::new((1..).zip(text.lines()).map(|(line, text)| Ok((line, spaced(text))))),
        };
        let rows = records.map(move |record| record.map(|(line, texts)| Row::new(line, texts, format)));
        rows.filter(|row| !row.as_ref().is_ok_and(|row| row.filled() == 0))
    }
}

fn delimited(text: &str, separator: u8) -> impl Iterator<Item = Result<(usize, StringRecord)>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader.into_records().map(move |record| {
        let record = record.map_err(|error| Error::Input(error.to_string()))?;
        // The position is that of any empty lines before the record.
        let empty_lines = |at: &csv::Position| {
            text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
        };
        let line = record.position().map_or(1, |at| at.line() as usize + empty_lines(at));
        if record.as_slice().contains('\n')
            && record
                .iter()
                .any(|cell| cell.contains('\n') && cell.matches(char::from(separator)).count() > 1)
        {
            refuse!(
                "line {line}: a quotation mark opens here and swallows the lines after it; close or remove it"
            );
        }
        Ok((line, record))
    })
}

fn spaced(line: &str) -> StringRecord {
    // "Free space" is one cell.
    line.split_whitespace().filter(|word| !word.eq_ignore_ascii_case("space")).collect()
}
