//! Grids that stand side by side, with empty columns between them.

use oddsmith_core::error::Result;
use oddsmith_readers::table;

use super::{cell::Cell, rows::Row};
use crate::Format;

/// The most empty columns before the first grid, and between two.
const MAX_GAP: usize = 3;

#[derive(Clone, Copy)]
pub struct Abreast {
    first_field: usize,
    /// From one grid to the next.
    stride: usize,
}

impl Abreast {
    pub fn of(sample: &[Row], format: &Format) -> Option<Self> {
        let data = || sample.iter().filter(|row| row.is_data(format));
        let filled =
            || data().flat_map(|row| (0..row.cells.len()).filter(|&field| row.cells[field] != Cell::Empty));
        let fits = |&Self { first_field, stride }: &Self| {
            let is_in_a_grid = |field: usize| {
                field.checked_sub(first_field).is_some_and(|place| place % stride < format.columns)
            };
            filled().all(is_in_a_grid) && filled().any(|field| field >= first_field + stride)
        };
        let strides = format.columns + 1..=format.columns + MAX_GAP;
        strides
            .flat_map(|stride| (0..=MAX_GAP).map(move |first_field| Self { first_field, stride }))
            .find(fits)
    }

    /// The same rows, with each band of grids taken from left to right. Each row keeps the number of its line.
    pub fn one_below_another(
        self,
        rows: impl Iterator<Item = Result<Row>>,
        format: &Format,
    ) -> impl Iterator<Item = Result<Row>> {
        let mut rows = rows.peekable();
        let next_band = move || {
            let is_data = |row: &Result<Row>| row.as_ref().is_ok_and(|row| row.is_data(format));
            let band: Vec<Row> =
                std::iter::from_fn(|| rows.next_if(is_data)?.ok()).take(format.rows).collect();
            let Some(width) = band.iter().map(|row| row.cells.len()).max() else {
                return Some(vec![rows.next()?]);
            };
            let part = |row: &Row, start: usize| {
                let texts = (start..start + format.columns).map(|field| row.text(field));
                Row::new(table::Row::new(row.line, texts), format)
            };
            let grids = (self.first_field..width)
                .step_by(self.stride)
                .flat_map(|start| band.iter().map(move |row| part(row, start)));
            Some(grids.filter(|row| row.filled() > 0).map(Ok).collect())
        };
        std::iter::from_fn(next_band).flatten()
    }
}
