//! Where on a line the cells of a card stand. Every possible form is tried on a sample of the file,
//! and the one that fits best is then held to, line by line.

use oddsmith_core::{
    error::{Error, Result},
    text::{counted, excerpt},
};

use super::{
    cell::{Cell, number},
    header::Header,
    rows::Row,
};
use crate::{BLANK, Ball, Format, Layout};

/// Columns that may stand before the cells.
const MAX_LABELS: usize = 12;
/// A misfit counts as this many balls in the wrong column, which a card may have and still be read.
const MISFIT: usize = 4;

pub struct Form {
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

impl Form {
    /// A card a line, in these fields.
    pub fn named(format: &Format, fields: Vec<usize>, labels: usize) -> Self {
        Self { fields, rows_per_line: format.rows, is_packed: false, is_label: vec![true; labels] }
    }

    /// A card a line, and nothing else.
    pub fn bare(format: &Format, is_packed: bool) -> Self {
        Self::at(format, 0, format.rows, is_packed, Vec::new())
    }

    fn at(
        format: &Format,
        offset: usize,
        rows_per_line: usize,
        is_packed: bool,
        is_label: Vec<bool>,
    ) -> Self {
        let width = if is_packed { Format::TICKET_ROW } else { format.columns };
        Self {
            fields: (offset..offset + width * rows_per_line).collect(),
            rows_per_line,
            is_packed,
            is_label,
        }
    }

    pub fn fitting(format: &Format, header: &Header, sample: &[&Row]) -> Self {
        let widest =
            sample.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(format.cells() + 2 * MAX_LABELS);
        let is_label: Vec<bool> =
            (0..widest).map(|field| header.is_worded(field) || is_counter(sample, field)).collect();
        let mut forms = Vec::new();
        for is_packed in
            [false, true].into_iter().filter(|&is_packed| !is_packed || format.layout == Layout::Strips)
        {
            for rows_per_line in [format.rows, 1] {
                forms.extend(
                    (0..=MAX_LABELS.min(widest))
                        .map(|offset| Self::at(format, offset, rows_per_line, is_packed, is_label.clone())),
                );
            }
        }
        let cost = |form: &Self| {
            let on_labels =
                form.fields.iter().filter(|&&field| header.is_known(field)).count() * MISFIT * sample.len();
            let lines = format.rows / form.rows_per_line;
            on_labels
                + sample
                    .iter()
                    .enumerate()
                    .map(|(index, row)| form.cost(format, row, index % lines))
                    .sum::<usize>()
        };
        forms.into_iter().min_by_key(cost).expect("there is a form")
    }

    /// The first field before the cells that holds a number: the card's, if no header says otherwise.
    pub fn leading_number(&self, row: &Row) -> Option<usize> {
        (0..self.fields[0].min(MAX_LABELS)).find(|&field| number(row.text(field)).is_some())
    }

    /// The balls on a line that starts at row `first_row` of its card.
    pub fn read(&self, format: &Format, row: &Row, first_row: usize) -> Result<Vec<Ball>> {
        let (balls, misfits) = self.arrange(format, row, first_row);
        let Some(misfit) = misfits.first() else { return Ok(balls) };
        let shape = format!("{} × {}", format.rows, format.columns);
        Err(Error::input(match *misfit {
            Misfit::NoBall(field) => {
                format!("`{}` is not one of {}", excerpt(row.written.cell(field).value()?), format.pool())
            }
            Misfit::Stray(field) => format!(
                "its {} do not fit a card of {shape}: `{}` is left over",
                counted(row.filled() as u64, "cell"),
                excerpt(row.text(field))
            ),
            Misfit::Short => format!(
                "it ends after {}, too soon for a card of {shape}",
                counted(row.cells.len() as u64, "cell")
            ),
        }))
    }

    fn cost(&self, format: &Format, row: &Row, first_row: usize) -> usize {
        let (balls, misfits) = self.arrange(format, row, first_row);
        let cells = || {
            (first_row * format.columns..)
                .zip(&balls)
                .filter(|&(cell, &ball)| ball != BLANK && !format.is_free(cell))
        };
        let misplaced = cells()
            .filter(|&(cell, &ball)| !format.balls_of(cell % format.columns).contains(&ball.into()))
            .count();
        let free = (0..balls.len()).filter(|cell| format.is_free(first_row * format.columns + cell)).count();
        let lacking = (format.numbers_in_a_row() * self.rows_per_line - free).abs_diff(cells().count());
        let in_centre = balls.iter().filter(|&&ball| ball != BLANK).count() - cells().count();
        misplaced + in_centre + (lacking + misfits.len()) * MISFIT
    }

    fn arrange(&self, format: &Format, row: &Row, first_row: usize) -> (Vec<Ball>, Vec<Misfit>) {
        let is_ticket = format.layout == Layout::Strips;
        let is_stray = |&field: &usize| {
            row.cells[field].is_value()
                && self.is_label.get(field) != Some(&true)
                && !self.fields.contains(&field)
        };
        let mut misfits: Vec<Misfit> = (0..row.cells.len()).filter(is_stray).map(Misfit::Stray).collect();
        let centre = (0..self.fields.len()).find(|cell| format.is_free(first_row * format.columns + cell));
        let mut fields = self.fields.clone();
        // A line that leaves the free centre out altogether is one cell short.
        if let Some(centre) = centre.filter(|&centre| row.cell(fields[centre]).is_value())
            && matches!(row.cell(fields[fields.len() - 1]), Cell::Missing | Cell::Empty)
            && row.cell(fields[centre]) != Cell::Number(0)
        {
            fields.pop();
            fields.insert(centre, usize::MAX);
        }
        let mut is_short = false;
        let mut ball = |(cell, &field): (usize, &usize)| {
            match row.cell(field) {
                Cell::Ball(ball)
                    if centre != Some(cell)
                        || !row.text(field).eq_ignore_ascii_case("free") && row.text(field) != "0" =>
                {
                    return ball;
                }
                _ if centre == Some(cell) => {}
                Cell::Missing => is_short = true,
                Cell::Number(0) if is_ticket => {}
                Cell::Empty => {}
                Cell::Ball(_) | Cell::Number(_) | Cell::Text => misfits.push(Misfit::NoBall(field)),
            }
            BLANK
        };
        let balls: Vec<Ball> = fields.iter().enumerate().map(&mut ball).collect();
        // Editors trim the gaps at the end of a ticket's line.
        let is_whole_ticket = is_ticket
            && balls.iter().filter(|&&ball| ball != BLANK).count() == Format::TICKET_ROW * self.rows_per_line;
        misfits.extend((is_short && !is_whole_ticket).then_some(Misfit::Short));
        let balls = if self.is_packed {
            balls.chunks(Format::TICKET_ROW).flat_map(|numbers| unpack(format, numbers)).collect()
        } else {
            balls
        };
        (balls, misfits)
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
    let numbers: Vec<u64> = sample.iter().filter_map(|row| number(row.text(field))).collect();
    let is_past_the_balls = sample.iter().all(|row| !matches!(row.cell(field), Cell::Ball(_)));
    let by_steps = numbers
        .windows(2)
        .all(|pair| matches!(pair[1].checked_sub(pair[0]), Some(0 | 1)) || pair[1] == numbers[0]);
    match numbers.first() {
        Some(&first) => {
            (by_steps && (first <= 1 || numbers.len() > 2)) || (is_past_the_balls && numbers.is_sorted())
        }
        None => false,
    }
}
