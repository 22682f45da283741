//! Finds what parts the cells of a text, and cuts the text into rows.

use csv::StringRecord;
use oddsmith_core::{
    error::{Error, Result},
    text::head,
};

use super::{FENCE, Number, Row, SAMPLE_BYTES, SAMPLE_ROWS, number::DecimalMark};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Mark(u8),
    /// Any run of white space.
    Spaces,
    /// Each line is one cell.
    None,
}

/// How ready the reader is to find columns in a text.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// It has columns, among any number of titles, and even spaces may part them.
    Grid,
    /// It may have one column or several, as a CSV file does.
    Columns,
    /// Its lines may well hold commas, so only tabs or a header give it columns.
    Lines,
}

/// How well a separator suits a text. The first field matters most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    expected_cells: usize,
    rows_of_one_width: usize,
}

impl Separator {
    /// The last wins a tie, being the least likely to stand inside a cell.
    const ALL: [Self; 5] =
        [Self::Spaces, Self::Mark(b','), Self::Mark(b'|'), Self::Mark(b';'), Self::Mark(b'\t')];

    pub(super) fn of(text: &str, style: Style, is_expected: &dyn Fn(&str) -> bool) -> Self {
        let start = head(text, SAMPLE_BYTES);
        let fitting = |separator: Self| Some((separator.fit(start, style, is_expected)?, separator));
        let best = || Self::ALL.into_iter().filter_map(fitting).max_by(|a, b| a.0.cmp(&b.0));
        declared(start).map(Self::Mark).or_else(|| Some(best()?.1)).unwrap_or(Self::None)
    }

    fn fit(self, start: &str, style: Style, is_expected: &dyn Fn(&str) -> bool) -> Option<Fit> {
        if self == Self::Spaces && style != Style::Grid {
            return None;
        }
        let rows: Vec<Row> = self.rows(start).take(SAMPLE_ROWS).flatten().collect();
        let parted: Vec<&Row> = rows.iter().filter(|row| row.width() > 1).collect();
        let expected_in = |row: &&Row| row.texts().filter(|text| is_expected(text)).count();
        let expected: Vec<usize> = parted.iter().map(expected_in).collect();
        let as_wide_as = |row: &&Row| parted.iter().filter(|other| other.width() == row.width()).count();
        let rows_of_one_width = parted.iter().map(as_wide_as).max()?;

        let is_decimal =
            |row: &&Row| Number::read(&Vec::from_iter(&row.texts).join(","), DecimalMark::Comma).is_some();
        let are_decimals = self == Self::Mark(b',') && parted.iter().all(is_decimal);
        let has_one_heading = rows[0].width() == 1 && is_expected(rows[0].cell(0).text);
        let is_regular = 2 * rows_of_one_width > rows.len() && !are_decimals && !has_one_heading;
        let is_likely = match style {
            Style::Grid => self != Self::Spaces,
            Style::Columns => is_regular || (rows[0].width() > 1 && expected[0] > 0),
            Style::Lines => self == Self::Mark(b'\t') && 2 * parted.len() > rows.len(),
        };
        // Spaces also find the numbers in titles, so they must win clearly.
        let weight = if self == Self::Spaces { 2 } else { 3 };
        let fit = Fit { expected_cells: weight * expected.iter().sum::<usize>(), rows_of_one_width };
        (is_likely || expected.iter().any(|&cells| cells > 1)).then_some(fit)
    }

    pub(super) fn rows(self, text: &str) -> impl Iterator<Item = Result<Row>> {
        let lines = (1..).zip(text.lines());
        let rows: Box<dyn Iterator<Item = Result<Row>>> = match self {
            Self::Mark(mark) => Box::new(delimited(text, mark)),
            Self::Spaces => Box::new(lines.map(|(line, text)| Ok(Row::new(line, text.split_whitespace())))),
            Self::None => Box::new(lines.map(|(line, text)| whole_line(line, text))),
        };
        let declaration = declared(text).map(|_| 1);
        // A table that is copied from a chat or a web page may come between the fences of a code block.
        let has_content = move |row: &Row| {
            Some(row.line) != declaration
                && row.filled().next().is_some_and(|cell| !cell.text.starts_with(FENCE))
        };
        rows.filter(move |row| row.as_ref().map_or(true, has_content))
    }
}

/// A first line such as `sep=;` tells Excel the separator.
fn declared(text: &str) -> Option<u8> {
    let (word, rest) = text.trim_start_matches('"').split_at_checked(4)?;
    let mark = rest.bytes().next().filter(|mark| b",;|\t".contains(mark))?;
    word.eq_ignore_ascii_case("sep=").then_some(mark)
}

fn csv_reader(text: &str, mark: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().delimiter(mark).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

fn delimited(text: &str, mark: u8) -> impl Iterator<Item = Result<Row>> {
    let mut reader = csv_reader(text, mark);
    let mut texts = StringRecord::new();
    let separator = char::from(mark);
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        if !reader.read_record(&mut texts).expect("text in memory is readable, and rows may be of any width")
        {
            return None;
        }
        let with_empty_lines = &text[start.byte() as usize..reader.position().byte() as usize];
        let written = with_empty_lines.trim_start_matches('\n');
        let line = start.line() as usize + with_empty_lines.len() - written.len();
        if written.contains('"') {
            let holds_rows =
                |cell: &str| cell.contains('\n') && cell.lines().all(|line| line.contains(separator));
            if texts.iter().any(holds_rows) || (texts.as_slice().contains('\n') && has_odd_quotes(written)) {
                return Some(Err(unclosed_quote(line)));
            }
            // People type a space after the separator, and CSV then no longer honours the quotation marks.
            if texts.iter().any(|cell| cell.starts_with(" \"")) {
                let closed_up = written.replace(&format!("{separator} \""), &format!("{separator}\""));
                texts = csv_reader(&closed_up, mark).records().flatten().next()?;
            }
        }
        Some(Ok(Row { line, texts: texts.clone(), kinds: Vec::new() }))
    })
}

/// A line as it was typed, or as a spreadsheet saves a single column.
fn whole_line(line: usize, text: &str) -> Result<Row> {
    let bare = text.trim_end_matches([',', ';', '\t', ' ']).trim();
    let inner = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => Ok(Row::new(line, [inner.replace("\"\"", "\"")])),
        None if bare.starts_with('"') && has_odd_quotes(bare) => Err(unclosed_quote(line)),
        None => Ok(Row::new(line, [bare])),
    }
}

fn has_odd_quotes(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

fn unclosed_quote(line: usize) -> Error {
    Error::input(format!(
        "line {line}: a quotation mark opens here and swallows the lines after it; close or remove it"
    ))
}
