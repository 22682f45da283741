//! Where on a line the cells of a card stand. Every possible form is tried on a sample of the file,
//! and the one that fits best is then held to, line by line.

use oddsmith_core::{
    error::{Result, refuse},
    text::{counted, excerpt},
};
use oddsmith_readers::table::Number;

use super::{
    header::Header,
    rows::{Cell, NO_FIELD, Row},
};
use crate::{BLANK, Ball, Format, Layout};

/// Columns that may stand before the cells.
const MAX_LABELS: usize = 12;
/// A misfit counts as this many balls in the wrong column, which a card may have and still be read.
const MISFIT: usize = 4;

pub struct Form<'a> {
    format: &'a Format,
    /// The fields that hold cells, in the cells' order.
    fields: Vec<usize>,
    /// 1 for a grid, or all of them for a card a line.
    pub rows_per_line: usize,
    /// Whether a ticket's rows are written as their five numbers, without the gaps.
    is_packed: bool,
    /// By field: whether a number there may be passed over, being a card's name or the like.
    is_label: Vec<bool>,
}

/// Why a line cannot be read.
enum Misfit {
    NoBall(usize),
    Stray(usize),
    Short,
}

impl<'a> Form<'a> {
    /// The cells stand side by side from the field `offset`, and the line has no labels.
    pub fn new(format: &'a Format, offset: usize, rows_per_line: usize, is_packed: bool) -> Self {
        let width = if is_packed { Format::TICKET_ROW } else { format.columns };
        let fields = (offset..offset + width * rows_per_line).collect();
        Self { format, fields, rows_per_line, is_packed, is_label: Vec::new() }
    }

    /// A card a line, in these of a header's fields.
    pub fn named(format: &'a Format, fields: Vec<usize>, width: usize) -> Self {
        Self { format, fields, rows_per_line: format.rows, is_packed: false, is_label: vec![true; width] }
    }

    pub fn fitting(format: &'a Format, header: &Header, sample: &[&Row]) -> Self {
        let widest = sample.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let fields = 0..widest.min(format.cells() + 2 * MAX_LABELS);
        let is_label = Vec::from_iter(fields.map(|it| header.is_worded(it) || is_counter(sample, it)));
        let packings: &[bool] = if format.layout == Layout::Strips { &[false, true] } else { &[false] };
        let mut forms = Vec::new();
        for &is_packed in packings {
            for rows_per_line in [format.rows, 1] {
                for offset in 0..=MAX_LABELS.min(widest) {
                    let form = Self::new(format, offset, rows_per_line, is_packed);
                    forms.push(Self { is_label: is_label.clone(), ..form });
                }
            }
        }
        let cost = |form: &Self| -> usize {
            let on_labels = form.fields.iter().filter(|&&field| header.is_known(field)).count();
            let first_rows = (0..format.rows).step_by(form.rows_per_line).cycle();
            sample.iter().zip(first_rows).map(|(row, first)| on_labels * MISFIT + form.cost(row, first)).sum()
        };
        forms.into_iter().min_by_key(cost).expect("there is a form")
    }

    /// The first field before the cells that holds a number: the card's, if no header says otherwise.
    pub fn leading_number(&self, row: &Row) -> Option<usize> {
        (0..self.fields[0].min(MAX_LABELS)).find(|&field| Number::whole(row.text(field)).is_some())
    }

    /// The balls on a line that starts at row `first_row` of its card.
    pub fn read(&self, row: &Row, first_row: usize) -> Result<Vec<Ball>> {
        let (balls, misfits) = self.arrange(row, first_row);
        let Format { rows, columns, .. } = self.format;
        match misfits.first() {
            None => Ok(balls),
            Some(&Misfit::NoBall(field)) => {
                refuse!(
                    "`{}` is not one of {}",
                    excerpt(row.written.cell(field).value()?),
                    self.format.pool()
                )
            }
            Some(&Misfit::Stray(field)) => refuse!(
                "its {} do not fit a card of {rows} × {columns}: `{}` is left over",
                counted(row.filled() as u64, "cell"),
                excerpt(row.text(field))
            ),
            Some(Misfit::Short) => {
                let cells = counted(row.cells.len() as u64, "cell");
                refuse!("it ends after {cells}, too soon for a card of {rows} × {columns}")
            }
        }
    }

    /// How ill a line fits.
    fn cost(&self, row: &Row, first_row: usize) -> usize {
        let format = self.format;
        let (balls, misfits) = self.arrange(row, first_row);
        let mut misplaced = 0;
        let mut filled = 0;
        for (cell, ball) in (first_row * format.columns..).zip(balls) {
            let is_in_place =
                !format.is_free(cell) && format.balls_of(cell % format.columns).contains(&ball.into());
            misplaced += usize::from(ball != BLANK && !is_in_place);
            filled += usize::from(ball != BLANK || format.is_free(cell));
        }
        let lacking = (format.numbers_in_a_row() * self.rows_per_line).abs_diff(filled);
        misplaced + (lacking + misfits.len()) * MISFIT
    }

    fn arrange(&self, row: &Row, first_row: usize) -> (Vec<Ball>, Vec<Misfit>) {
        let format = self.format;
        let is_ticket = format.layout == Layout::Strips;
        let is_stray = |&field: &usize| {
            row.cells[field].is_value()
                && self.is_label.get(field) != Some(&true)
                && !self.fields.contains(&field)
        };
        let mut misfits: Vec<Misfit> = (0..row.cells.len()).filter(is_stray).map(Misfit::Stray).collect();
        let centre = (0..self.fields.len()).find(|cell| format.is_free(first_row * format.columns + cell));
        let mut balls = vec![BLANK; self.fields.len()];
        let mut is_short = false;
        for (cell, field) in self.fields_on(row, centre).into_iter().enumerate() {
            let says_free = || row.text(field).eq_ignore_ascii_case("free") || row.text(field) == "0";
            match row.cell(field) {
                Cell::Ball(_) if centre == Some(cell) && says_free() => {}
                Cell::Ball(ball) => balls[cell] = ball,
                _ if centre == Some(cell) => {}
                Cell::Missing => is_short = true,
                Cell::Number(0) if is_ticket => {}
                Cell::Empty => {}
                Cell::Number(_) | Cell::Text => misfits.push(Misfit::NoBall(field)),
            }
        }
        // Editors trim the gaps at the end of a ticket's line.
        let numbers = balls.iter().filter(|&&ball| ball != BLANK).count();
        if is_short && !(is_ticket && numbers == Format::TICKET_ROW * self.rows_per_line) {
            misfits.push(Misfit::Short);
        }
        if self.is_packed {
            balls = balls.chunks(Format::TICKET_ROW).flat_map(|numbers| unpack(format, numbers)).collect();
        }
        (balls, misfits)
    }

    /// A line that leaves the free centre out altogether is one cell short, and its later cells stand one field early.
    fn fields_on(&self, row: &Row, centre: Option<usize>) -> Vec<usize> {
        let mut fields = self.fields.clone();
        if let Some(centre) = centre
            && matches!(row.cell(fields[centre]), Cell::Ball(_) | Cell::Number(1..))
            && matches!(row.cell(fields[fields.len() - 1]), Cell::Missing | Cell::Empty)
        {
            fields.pop();
            fields.insert(centre, NO_FIELD);
        }
        fields
    }
}

/// Puts each number of a ticket's row in its column, or failing that in the next that is free.
fn unpack(format: &Format, numbers: &[Ball]) -> Vec<Ball> {
    let mut row = vec![BLANK; format.columns];
    for &ball in numbers.iter().filter(|&&ball| ball != BLANK) {
        let mut columns = (0..format.columns).cycle().skip(format.column_of(ball));
        let column = columns.find(|&column| row[column] == BLANK).expect("a row has more cells than numbers");
        row[column] = ball;
    }
    row
}

/// Whether a column numbers the cards, their players or their rows: it goes up by steps of at most
/// one or starts again; or it only ever rises, past the balls.
fn is_counter(sample: &[&Row], field: usize) -> bool {
    let numbers: Vec<u64> = sample.iter().filter_map(|row| Number::whole(row.text(field))).collect();
    let Some(&first) = numbers.first() else { return false };
    let is_past_the_balls = sample.iter().all(|row| !matches!(row.cell(field), Cell::Ball(_)));
    let is_step = |pair: &[u64]| matches!(pair[1].checked_sub(pair[0]), Some(0 | 1)) || pair[1] == first;
    let by_steps = numbers.windows(2).all(is_step) && (first <= 1 || numbers.len() > 2);
    by_steps || (is_past_the_balls && numbers.is_sorted())
}
