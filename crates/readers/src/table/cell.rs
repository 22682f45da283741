//! Rows, and what their cells hold.

use csv::StringRecord;
use oddsmith_core::{
    error::{Error, Result, refuse},
    text::{excerpt, from_cell},
};

use super::{Number, number::DecimalMark};

/// What a spreadsheet saves for a formula that failed.
const ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"];

/// What a workbook says of a cell. Every cell of a text file is `Typed`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    /// Text, which may spell a number in any country's way.
    #[default]
    Typed,
    /// A number that the sheet shows as it is stored.
    Number,
    /// A number that the sheet shows in another way, as a price or a percentage.
    Formatted,
    Date,
    Error,
    /// A program that writes a workbook may leave its formulas for the spreadsheet to calculate.
    Uncalculated,
}

#[derive(Clone, Default)]
pub struct Row {
    /// From 1.
    pub line: usize,
    pub(super) texts: StringRecord,
    pub(super) kinds: Vec<Kind>,
}

impl Row {
    pub fn new(line: usize, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self { line, texts: texts.into_iter().collect(), kinds: Vec::new() }
    }

    pub fn width(&self) -> usize {
        self.texts.len()
    }

    /// Past the end of the row, cells are empty.
    pub fn cell(&self, column: usize) -> Cell<'_> {
        let text = from_cell(self.texts.get(column).unwrap_or_default().trim());
        Cell { text, column, line: self.line, kind: self.kinds.get(column).copied().unwrap_or_default() }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column).text)
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Cell<'_>> {
        (0..self.width()).map(|column| self.cell(column)).filter(|cell| !cell.text.is_empty())
    }

    /// Whether it says the same as another row, as a header does that is repeated on each page.
    pub fn repeats(&self, other: &Self) -> bool {
        self.filled().map(|cell| cell.text).eq(other.filled().map(|cell| cell.text))
    }

    /// As a message quotes it.
    pub fn excerpt(&self) -> String {
        excerpt(&Vec::from_iter(self.filled().map(|cell| cell.text)).join(" "))
    }
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// From 0.
    pub column: usize,
    line: usize,
    kind: Kind,
}

impl<'a> Cell<'a> {
    /// Whether it holds a number, a date or a time.
    pub fn is_figure(self) -> bool {
        let has_digits_only =
            self.text.contains(char::is_numeric) && !self.text.contains(char::is_alphabetic);
        has_digits_only
            || self.number_with(DecimalMark::Point).or(self.number_with(DecimalMark::Comma)).is_some()
    }

    /// Its text or its number, however the sheet shows that.
    pub fn value(self) -> Result<&'a str> {
        match self.kind {
            Kind::Date => Err(self.unreadable("is a date or a time")),
            Kind::Uncalculated => Err(self.unreadable("is a formula with no stored value")),
            kind if kind == Kind::Error || ERRORS.contains(&self.text) => {
                refuse!("cell {} holds the error {}; correct it", self.name(), self.text)
            }
            _ => Ok(self.text),
        }
    }

    /// Its text as the sheet shows it: a 7 that is shown as `$7.00` is not the word `7`.
    pub fn as_shown(self) -> Result<&'a str> {
        if self.kind == Kind::Formatted {
            Err(self.unreadable("is a formatted number"))
        } else {
            self.value()
        }
    }

    /// `None` if it holds no number. `mark` decides for a number such as `1.200`, which is refused without one.
    pub fn number(self, mark: Option<DecimalMark>) -> Result<Option<Number>> {
        match (self.number_with(DecimalMark::Point), self.number_with(DecimalMark::Comma), mark) {
            (Some(point), Some(comma), None) if point != comma => refuse!(
                "line {}: `{}` is {point} to some people and {comma} to others; write the one that you mean",
                self.line,
                excerpt(self.text)
            ),
            (point, comma, Some(DecimalMark::Comma)) => Ok(comma.or(point)),
            (point, comma, _) => Ok(point.or(comma)),
        }
    }

    /// The mark that it was typed with, if it is a number with no other.
    pub(super) fn decimal_mark(self) -> Option<DecimalMark> {
        match (self.number_with(DecimalMark::Point), self.number_with(DecimalMark::Comma)) {
            (Some(_), None) => Some(DecimalMark::Point),
            (None, Some(_)) => Some(DecimalMark::Comma),
            _ => None,
        }
    }

    fn number_with(self, mark: DecimalMark) -> Option<Number> {
        match self.kind {
            Kind::Typed => Number::read(self.text, mark),
            Kind::Number | Kind::Formatted => Number::read(self.text, DecimalMark::Point),
            Kind::Date | Kind::Error | Kind::Uncalculated => None,
        }
    }

    fn unreadable(self, cause: &str) -> Error {
        Error::input(format!(
            "cell {} {cause}, which cannot be read as the sheet shows it; save the sheet as CSV UTF-8, or type the cell again with ' before it",
            self.name()
        ))
    }

    /// Such as `B7`.
    fn name(self) -> String {
        let places = std::iter::successors(Some(self.column), |rest| (rest / 26).checked_sub(1));
        let letter = |place: usize| char::from(b'A' + (place % 26) as u8);
        places.fold(self.line.to_string(), |later, place| format!("{}{later}", letter(place)))
    }
}
