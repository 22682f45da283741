//! Grids that stand side by side, with empty columns between them.

use std::{
    iter::{StepBy, from_fn},
    ops::RangeFrom,
};

use oddsmith_core::error::Result;
use oddsmith_readers::table;

use super::rows::{Cell, Row, sample};
use crate::Format;

/// The most empty columns before the first grid, and between two.
const MAX_GAP: usize = 3;

/// The same rows, with each band of grids taken from left to right; or `None` if no grids stand side by side. Each row
/// keeps the number of its line.
pub fn one_below_another(
    mut rows: impl Iterator<Item = Result<Row>>,
    format: &Format,
) -> Result<Option<impl Iterator<Item = Result<Row>>>> {
    let sample = sample(&mut rows)?;
    let Some(starts) = grid_starts(&sample, format) else { return Ok(None) };
    let mut rows = sample.into_iter().map(Ok).chain(rows).peekable();
    let next_band = move || {
        let is_data = |row: &Result<Row>| row.as_ref().is_ok_and(|row| row.is_data(format));
        let band: Vec<Row> = from_fn(|| rows.next_if(is_data)?.ok()).take(format.rows).collect();
        let Some(width) = band.iter().map(|row| row.cells.len()).max() else {
            return Some(vec![rows.next()?]);
        };
        let part = |row: &Row, start: usize| {
            let texts = (start..start + format.columns).map(|field| row.text(field));
            Row::new(table::Row::new(row.line, texts), format)
        };
        let starts = starts.clone().take_while(|&start| start < width);
        let grids = starts.flat_map(|start| band.iter().map(move |row| part(row, start)));
        Some(grids.filter(|row| row.filled() > 0).map(Ok).collect())
    };
    Ok(Some(from_fn(next_band).flatten()))
}

/// The first field of each grid on a line.
fn grid_starts(sample: &[Row], format: &Format) -> Option<StepBy<RangeFrom<usize>>> {
    let data = sample.iter().filter(|row| row.is_data(format));
    let filled = data.flat_map(|row| (0..row.cells.len()).filter(|&field| row.cells[field] != Cell::Empty));
    for stride in format.columns + 1..=format.columns + MAX_GAP {
        for first in 0..=MAX_GAP {
            let is_in_a_grid = |field: usize| field >= first && (field - first) % stride < format.columns;
            if filled.clone().all(is_in_a_grid) && filled.clone().any(|field| field >= first + stride) {
                return Some((first..).step_by(stride));
            }
        }
    }
    None
}
