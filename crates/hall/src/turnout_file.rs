//! Reads each night's players from a treasurer's spreadsheet.

use std::path::Path;

use oddsmith_core::{
    error::{Result, refuse},
    sim::settings::Files,
    text::{counted, excerpt, listed},
};
use oddsmith_readers::table::{Cell, Document, Number, Row, Sheets, Style, Table, plain};

pub const COLUMN: &str = "turnout-column";
const MEGABYTES: u64 = 1;
/// A last row that is the sum of fewer nights may be so by chance.
const FEWEST_IN_A_TOTAL: usize = 3;
/// What the column is called, and what a row is called that sums up others. Both are as [`plain`] spells them.
const NAMES: [&str; 8] =
    ["players", "attendance", "turnout", "headcount", "people", "attendees", "spieler", "besucher"];
const SUMS: [&str; 8] = ["total", "subtotal", "sum", "average", "avg", "mean", "summe", "durchschnitt"];

/// On the command line, the numbers themselves may stand in place of a `path`.
pub fn read(files: &Files, path: &Path, chosen: &[String]) -> Result<Vec<String>> {
    let typed = path.to_string_lossy();
    if typed.chars().all(|letter| letter.is_ascii_digit() || "[], ".contains(letter)) {
        return Ok(typed.trim_matches(['[', ']']).split(',').map(|item| item.trim().into()).collect());
    }
    let document = Document::open(files, path, MEGABYTES, Sheets::First)?;
    nights_in(&document, chosen, &|warning| files.warn(path, warning))
        .map(|(nights, column)| {
            let [fewest, most] =
                [nights.iter().min(), nights.iter().max()].map(|end| end.copied().unwrap_or(0));
            let count = counted(nights.len() as u64, "night");
            files.note(path, format!("read {count} from {column}, with {fewest} to {most} players"));
            nights.iter().map(u64::to_string).collect()
        })
        .map_err(|error| error.at(path.display()))
}

/// Also says which column they come from.
fn nights_in(document: &Document, chosen: &[String], warn: &dyn Fn(&str)) -> Result<(Vec<u64>, String)> {
    let is_a_name =
        |text: &str| NAMES.contains(&plain(text).as_str()) || chosen.iter().any(|name| is_called(text, name));
    let rows = document.rows(document.separator(Style::Columns, is_a_name));
    let mut table = Table::new(rows, |row| row.filled().filter(|cell| is_a_name(cell.text)).count())?;
    table.check_widths()?;
    table.warnings.iter().for_each(|warning| warn(warning));
    for row in table.rows.extract_if(.., |row| is_a_sum(row)) {
        warn(&format!("passed over line {}, which sums up others: `{}`", row.line, row.excerpt()));
    }
    if let ([row], None, []) = (&table.rows[..], &table.header, chosen)
        && let Some(nights) = row.filled().map(players_in).collect()
    {
        return Ok((nights, "its one row".into()));
    }
    let column = column_of_players(&table, chosen)?;
    let night = |row: &Row| match (players_in(row.cell(column)), row.cell(column).value()?) {
        (Some(players), _) => Ok(players),
        (None, "") => {
            refuse!(
                "line {} has no number of players; delete the row, or write 0 if the night had its costs and nobody came",
                row.line
            )
        }
        (None, text) => refuse!(
            "line {}: `{}` is no whole number of players; delete the row, or write 0 if the night had its costs and nobody came",
            row.line,
            excerpt(text)
        ),
    };
    let mut nights: Vec<u64> = table.rows.iter().map(night).collect::<Result<_>>()?;
    if let ([others @ .., last], Some(row)) = (&nights[..], table.rows.last())
        && others.iter().filter(|&&players| players > 0).count() >= FEWEST_IN_A_TOTAL
        && others.iter().fold(0, |sum: u64, &players| sum.saturating_add(players)) == *last
    {
        warn(&format!(
            "passed over line {}, which is the total of the others: `{}`",
            row.line,
            row.excerpt()
        ));
        nights.pop();
    }
    Ok((nights, name_of(&table, column)))
}

fn column_of_players(table: &Table, chosen: &[String]) -> Result<usize> {
    let width = table.rows.iter().chain(&table.header).map(Row::width).max().unwrap_or(0);
    let heading = |column: usize| table.header.as_ref().map_or("", |header| header.cell(column).text);
    let has_numbers =
        |&column: &usize| 2 * table.column(column).filter_map(players_in).count() > table.rows.len();
    let candidates = Vec::from_iter((0..width).filter(has_numbers));
    let all = || listed(&Vec::from_iter(candidates.iter().map(|&column| name_of(table, column))));
    let named = Vec::from_iter((0..width).filter(|&column| NAMES.contains(&plain(heading(column)).as_str())));
    match (chosen, &candidates[..], &named[..]) {
        _ if table.rows.is_empty() => refuse!("it has no nights; give it a row for each night"),
        ([name], ..) => {
            let by_number = name.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
            let by_name = (0..width).find(|&column| is_called(heading(column), name));
            match by_name.or(by_number.map(|number| number - 1)) {
                Some(column) => Ok(column),
                None => refuse!(
                    "it has no column `{}`; give ⟦{COLUMN}⟧ a column's heading, or its number",
                    excerpt(name)
                ),
            }
        }
        ([_, _, ..], ..) => refuse!("⟦{COLUMN}⟧ takes one column"),
        ([], _, &[column]) | ([], &[column], []) => Ok(column),
        ([], [], _) => refuse!(
            "no column holds whole numbers of players; give it a row for each night, with that number"
        ),
        ([], ..) => refuse!("{} all hold numbers; say which has the players, with ⟦{COLUMN}⟧", all()),
    }
}

fn players_in(cell: Cell) -> Option<u64> {
    Number::whole(cell.value().ok()?)
}

fn is_called(heading: &str, name: &str) -> bool {
    !heading.is_empty() && plain(heading) == plain(name)
}

/// A row such as `Average` or `January total`.
fn is_a_sum(row: &Row) -> bool {
    let label = match Vec::from_iter(row.filled())[..] {
        [number, label] if players_in(number).is_some() => label.text,
        [label, ..] => label.text,
        [] => "",
    };
    label.split_whitespace().any(|word| SUMS.contains(&plain(word).as_str()))
}

fn name_of(table: &Table, column: usize) -> String {
    match table.header.as_ref().map_or("", |header| header.cell(column).text) {
        "" => format!("column {}", column + 1),
        heading => format!("the column `{}`", excerpt(heading)),
    }
}
