//! A table proper: a header and the rows below it, without what people write around them.

use std::{cmp::Reverse, ops::Range};

use oddsmith_core::error::{Result, refuse};

use super::{Cell, Row, number::DecimalMark};

/// The header stands among so many first rows.
const TOP: usize = 12;
/// Rows times columns. Each column is searched in every row, however short that row is.
const MAX_AREA: usize = 10_000_000;
/// What a row of totals begins with, as [`plain`] spells it.
const TOTALS: [&str; 8] = ["total", "totals", "grandtotal", "sum", "summe", "gesamt", "totaal", "totale"];

#[derive(Default)]
pub struct Table {
    pub header: Option<Row>,
    pub rows: Vec<Row>,
    /// What was passed over.
    pub warnings: Vec<String>,
}

impl Table {
    /// `names_in` counts the cells of a row that are known as names of columns.
    pub fn new(rows: impl Iterator<Item = Result<Row>>, names_in: impl Fn(&Row) -> usize) -> Result<Self> {
        let mut table = Self { rows: rows.collect::<Result<_>>()?, ..Self::default() };
        if let Some(widest) = table.rows.iter().max_by_key(|row| row.width())
            && widest.width().saturating_mul(table.rows.len()) > MAX_AREA
        {
            refuse!("line {} has far too many cells for a table of so many rows; shorten it", widest.line);
        }
        let named = table.row_of_names(names_in);
        let start =
            named.or_else(|| table.rows.iter().take(TOP).position(|row| table.spans(row))).unwrap_or(0);
        table.pass_over(0..start, "stands above the table");
        if named.is_some() || table.begins_with_words_over_figures() {
            let header = table.rows.remove(0);
            table.rows.retain(|row| header.filled().count() == 1 || !row.repeats(&header));
            table.header = Some(header);
            table.drop_units();
        }
        table.drop_totals();
        Ok(table)
    }

    /// The cells of a column that are not empty.
    pub fn column(&self, column: usize) -> impl Iterator<Item = Cell<'_>> {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.text.is_empty())
    }

    /// The mark that the numbers in these columns are written with, if they show it and agree.
    pub fn decimal_mark(&self, columns: impl Iterator<Item = usize>) -> Option<DecimalMark> {
        let mut marks = columns.flat_map(|column| self.column(column)).filter_map(Cell::decimal_mark);
        let first = marks.next()?;
        marks.all(|mark| mark == first).then_some(first)
    }

    /// Refuses a row that reaches past the header: a separator inside a value has shifted its cells.
    pub fn check_widths(&self) -> Result<()> {
        let Some(header) = &self.header else { return Ok(()) };
        let is_too_wide = |row: &&Row| row.filled().any(|cell| cell.column >= header.width());
        match self.rows.iter().filter(|row| row.kinds.is_empty()).find(is_too_wide) {
            Some(Row { line, .. }) => refuse!(
                "line {line} has more cells than the header; put quotation marks around a value that has a comma"
            ),
            None => Ok(()),
        }
    }

    /// Whether a row could be one of the table's: no comment, and of several cells if the table's rows are.
    fn spans(&self, row: &Row) -> bool {
        let is_one_column = self.rows[self.rows.len() / 2].filled().count() == 1;
        !is_comment(row) && (is_one_column || row.filled().count() > 1)
    }

    /// One name may be a value like any other, so it counts only in a row that could begin the table.
    fn row_of_names(&self, names_in: impl Fn(&Row) -> usize) -> Option<usize> {
        let could_begin = |index: usize| {
            let (above, row) = (&self.rows[..index], &self.rows[index]);
            let follows_gap = above.last().is_some_and(|last| last.line + 1 < row.line);
            let is_widest =
                above.iter().all(|title| is_comment(title) || title.filled().count() < row.filled().count());
            self.spans(row) && (follows_gap || is_widest)
        };
        let top = self.rows.iter().take(TOP).map(names_in).enumerate();
        let headers = top.filter(|&(index, names)| names > 1 || (names == 1 && could_begin(index)));
        headers.min_by_key(|&(_, names)| Reverse(names)).map(|(index, _)| index)
    }

    /// Whether a column has only figures below its first cell.
    fn has_figures_below(&self, cell: Cell) -> bool {
        let below = || self.column(cell.column).skip(1);
        below().count() > 1 && below().all(Cell::is_figure)
    }

    fn begins_with_words_over_figures(&self) -> bool {
        let heads_figures = |cell: Cell| !cell.is_figure() && self.has_figures_below(cell);
        self.rows.first().is_some_and(|first| first.filled().any(heads_figures))
    }

    /// Drops a row such as `-,$,(minutes)` under the header.
    fn drop_units(&mut self) {
        let is_unit = |cell: Cell| {
            let is_sign = cell.text.starts_with(['(', '[']) || !cell.text.contains(char::is_alphanumeric);
            cell.text == "-" || (is_sign && self.has_figures_below(cell))
        };
        if self.rows.first().is_some_and(|row| row.filled().all(is_unit)) {
            self.pass_over(0..1, "gives units");
        }
    }

    fn drop_totals(&mut self) {
        let is_total = |row: &Row| match &Vec::from_iter(row.filled())[..] {
            [label, sums @ ..] if TOTALS.contains(&plain(label.text).as_str()) => {
                !sums.is_empty() && sums.iter().all(|sum| sum.is_figure() || sum.value().is_err())
            }
            _ => false,
        };
        if self.rows.last().is_some_and(is_total) {
            self.pass_over(self.rows.len() - 1..self.rows.len(), "is a total");
        }
    }

    /// Removes these rows. If there are any, a warning quotes the first.
    fn pass_over(&mut self, rows: Range<usize>, why: &str) {
        let warning = |row: Row| format!("passed over line {}, which {why}: `{}`", row.line, row.excerpt());
        self.warnings.extend(self.rows.drain(rows).next().map(warning));
    }
}

/// Programs write such lines above what they export.
fn is_comment(row: &Row) -> bool {
    row.cell(0).text.starts_with("# ")
}

/// A name as it is compared: in lower case, and without spaces or punctuation. No name is very long.
pub fn plain(name: &str) -> String {
    name.chars().take(200).flat_map(char::to_lowercase).filter(|letter| letter.is_alphanumeric()).collect()
}
