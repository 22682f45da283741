//! Scenarios that a user lists in a table: a header of keys, and then a scenario to a row.

use std::collections::HashMap;

use oddsmith_core::{
    error::{Result, refuse},
    sim::{
        Game,
        settings::{Layer, Shape},
    },
    text::{excerpt, grouped, to_cell},
};
use oddsmith_readers::table::{Document, Row, Style, Table, plain};

use crate::{Axis, Grid, GridLimit};

/// Columns that people keep beside the settings, as [`plain`] spells them. Any other name may be a misspelt key.
const NOTES: [&str; 9] =
    ["note", "notes", "remark", "remarks", "comment", "comments", "description", "name", "scenario"];
/// More rows than the titles, header and totals around the scenarios take.
const OTHER_ROWS: usize = 100;

struct Column {
    /// In the file, from 0.
    place: usize,
    key: String,
    /// In any other column, `1,200` is a list or a name.
    holds_numbers: bool,
}

impl Grid {
    /// A user's table in the plain form that a run keeps: CSV of the keys, and of values as a setting takes them.
    pub fn plain_table(game: &dyn Game, document: &Document, warn: impl Fn(&str)) -> Result<String> {
        let keys_in = |row: &Row| row.texts().filter(|name| Layer::find(game, name).is_ok()).count();
        let table = Table::new(rows_of(game, document), keys_in)?;
        table.warnings.iter().for_each(|warning| warn(warning));
        let Some(header) = table.header.as_ref().or(table.rows.first()) else { return Ok(String::new()) };
        let columns = columns_of(game, header, warn)?;
        table.check_widths()?;
        let mark = table.decimal_mark(columns.iter().filter(|it| it.holds_numbers).map(|it| it.place));
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(columns.iter().map(|column| &column.key)).expect("memory takes every write");
        for row in &table.rows {
            let line = row.line;
            if let Some(stray) = row.filled().find(|cell| header.cell(cell.column).text.is_empty()) {
                refuse!("line {line}: `{}` has no key above it; name its column", excerpt(stray.text));
            }
            let value = |column: &Column| {
                let cell = row.cell(column.place);
                let number = if column.holds_numbers { cell.number(mark)? } else { None };
                match (number, cell.value()?) {
                    (Some(number), _) => Ok(number.to_string()),
                    (None, "") => {
                        refuse!("line {line} has no value for `{}`; fill in every cell", column.key)
                    }
                    (None, text) => Ok(to_cell(text)),
                }
            };
            let values: Vec<String> = columns.iter().map(value).collect::<Result<_>>()?;
            writer.write_record(values).expect("memory takes every write");
        }
        Ok(String::from_utf8(writer.into_inner().expect("memory takes every write")).expect("it is text"))
    }

    /// Reads the table that a run keeps, with every value as it is written there.
    pub fn of_table(game: &dyn Game, text: &str) -> Result<Self> {
        let rows: Vec<Row> = rows_of(game, &Document::of_text(text)).collect::<Result<_>>()?;
        let Some((header, rows)) = rows.split_first() else {
            refuse!(
                "it is empty; give a header that names the keys, such as players,hand, and then a scenario on each row"
            )
        };
        if rows.is_empty() {
            refuse!("it has a header and no scenario; add a row of values");
        }
        if rows.len() as u64 > GridLimit::MOST_PLAYED {
            refuse!("it has more than {} scenarios; split it", grouped(GridLimit::MOST_PLAYED));
        }
        let columns = columns_of(game, header, |_| ())?;
        let axis = |column: &Column| {
            Axis::of_distinct(&column.key, rows.iter().map(|row| row.cell(column.place).text))
        };
        let axes: Vec<Axis> = columns.iter().map(axis).collect();
        let places: Vec<HashMap<String, usize>> =
            axes.iter().map(|axis| axis.values().zip(0..).collect()).collect();
        let scenario = |row: &Row| {
            columns.iter().zip(&places).map(|(column, places)| places[row.cell(column.place).text]).collect()
        };
        Self::listed(game, axes, rows.iter().map(scenario).collect())
    }
}

/// Enough rows to show that a table has too many.
fn rows_of<'a>(game: &dyn Game, document: &'a Document) -> impl Iterator<Item = Result<Row>> + use<'a> {
    let could_be_key = |text: &str| text.starts_with(char::is_alphabetic) && Layer::find(game, text).is_ok();
    let separator = document.separator(Style::Columns, could_be_key);
    document.rows(separator).take(GridLimit::MOST_PLAYED as usize + OTHER_ROWS)
}

fn columns_of(game: &dyn Game, header: &Row, warn: impl Fn(&str)) -> Result<Vec<Column>> {
    let is_note = |name: &str| NOTES.contains(&plain(name).as_str());
    let has_keys = header.filled().any(|cell| !is_note(cell.text));
    let mut columns = Vec::new();
    for cell in header.filled() {
        match Layer::find(game, cell.text) {
            Ok((key, declared)) => {
                let holds_numbers = matches!(declared.shape, Shape::Integer | Shape::Amount);
                columns.push(Column { place: cell.column, key, holds_numbers });
            }
            Err(_) if has_keys && is_note(cell.text) => {
                warn(&format!("passed over the column `{}`, which is no setting", excerpt(cell.text)));
            }
            Err(why) => {
                let advice = "If the column holds names or remarks, call it Notes";
                let why = why
                    .reworded(|why| format!("{}. {advice}", why.trim_end_matches('.')).replace("?. ", "? "));
                return Err(why.at(format_args!("line {}", header.line)));
            }
        }
    }
    Ok(columns)
}
