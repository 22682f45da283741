//! Scenarios that a user lists in a table: a header of keys, and then a scenario to a row.

use std::collections::HashMap;

use super::{Axis, Grid, GridLimit};
use crate::{
    error::{Error, Result, refuse},
    sim::{Game, settings::Layer},
    text::{from_cell, grouped},
};

impl Grid {
    /// Reads a table with commas, semicolons or tabs between its cells.
    pub fn of_table(game: &dyn Game, text: &str) -> Result<Self> {
        let mut rows = rows_of(text);
        let Some((line, header)) = rows.next().transpose()? else {
            refuse!(
                "it is empty; give a header that names the keys, such as players,hand, and then a scenario on each row"
            )
        };
        let key = |name: &String| {
            Layer::find(game, name).map(|(key, _)| key).map_err(|why| why.at(format_args!("line {line}")))
        };
        let keys: Vec<String> = header.iter().map(key).collect::<Result<_>>()?;
        let mut scenarios = Vec::new();
        for row in rows {
            let (line, cells) = row?;
            if cells.len() > keys.len() {
                refuse!(
                    "line {line} has more cells than the header; put quotation marks around a value that has a comma"
                );
            }
            if let Some(column) =
                (0..keys.len()).find(|&column| cells.get(column).is_none_or(String::is_empty))
            {
                refuse!("line {line} has no value for `{}`; fill in every cell", keys[column]);
            }
            if scenarios.len() as u64 == GridLimit::MOST_PLAYED {
                refuse!("it has more than {} scenarios; split it", grouped(GridLimit::MOST_PLAYED));
            }
            scenarios.push(cells);
        }
        if scenarios.is_empty() {
            refuse!("it has a header and no scenario; add a row of values");
        }
        let axes = Vec::from_iter(keys.iter().enumerate().map(|(column, key)| {
            Axis::of_distinct(key, scenarios.iter().map(|cells| cells[column].as_str()))
        }));
        let places: Vec<HashMap<String, usize>> =
            axes.iter().map(|axis| axis.values().zip(0..).collect()).collect();
        let row =
            |cells: &Vec<String>| cells.iter().zip(&places).map(|(value, places)| places[value]).collect();
        Self::listed(game, axes, scenarios.iter().map(row).collect())
    }
}

/// The line number and the cells of each row that is not blank. Empty cells at the end of a row are removed.
fn rows_of(text: &str) -> impl Iterator<Item = Result<(u64, Vec<String>)>> {
    // No key's name contains a tab or a semicolon, so one in the header must be the delimiter.
    let header = text.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    let delimiter = [b'\t', b';'].into_iter().find(|&mark| header.contains(char::from(mark))).unwrap_or(b',');
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes());
    let row = |record: csv::Result<csv::StringRecord>| {
        let record = record.map_err(|why| Error::Input(why.to_string()))?;
        let mut cells = Vec::from_iter(record.iter().map(|cell| from_cell(cell.trim()).to_owned()));
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        Ok((record.position().map_or(0, csv::Position::line), cells))
    };
    reader.into_records().map(row).filter(|row| !matches!(row, Ok((_, cells)) if cells.is_empty()))
}
