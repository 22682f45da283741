//! The sheets of an `.xlsx` workbook as CSV text, a line for each row, so that every reader of tables reads them too.

use std::{
    collections::HashSet,
    fmt::Display,
    io::{Cursor, Read},
};

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};

use crate::error::{Error, Result, refuse};

/// A sheet's XML is many times the size of its text.
const UNPACKED_PER_BYTE: u64 = 4;
/// Real sheets shrink to no less than about a fortieth when they are packed.
const MAX_COMPRESSION: u64 = 100;
/// A part of a workbook may unpack to this many bytes, however well it is compressed.
const SMALL_PART: u64 = 8 << 20;
/// More bytes than the 32,767 letters that a spreadsheet allows in a cell can take.
const LONGEST_CELL: u64 = 512 << 10;

/// Begins the text that stands in for a cell which the workbook does not store as it shows it. The rest of that text
/// names the cell and the cause. Such a cell does no harm in a column that is not used, so the readers decide.
pub const UNREADABLE: &str = "#UNREADABLE ";

/// What the whole numbers in a workbook are needed for.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    /// Balls: a 7 that is shown as `07` is still ball 7.
    AsValues,
    /// Words: a 7 that is shown as `$7.00` is not the word `7`.
    AsShown,
}

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The visible sheets that are not empty. Together they may have at most `megabytes` of text.
pub fn sheets(bytes: &[u8], megabytes: u64, numbers: Numbers) -> Result<Vec<String>> {
    check_unpacked_size(bytes, megabytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut room) = (Vec::new(), (megabytes << 20) as usize);
    for sheet in workbook.sheets_metadata().to_vec() {
        if (sheet.typ, sheet.visible) != (SheetType::WorkSheet, SheetVisible::Visible) {
            continue;
        }
        let uncalculated = formulas_without_a_value(&mut workbook, &sheet.name)?;
        let (mut cells, mut text, mut at) =
            (workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?, String::new(), (0, 0));
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let position @ (row, column) = cell.get_position();
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let format = format.map_or("General", |format| &format.format_code);
            let stand_in = |cause: &str| format!("{UNREADABLE}cell {} {cause}", cell_name(position));
            let value = match cell.get_value() {
                DataRef::Empty if uncalculated.contains(&position) => {
                    stand_in("is a formula with no stored value")
                }
                DataRef::Empty => continue,
                DataRef::Bool(flag) => flag.to_string().to_uppercase(),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
                    stand_in("is a date or a time")
                }
                DataRef::Error(error) => stand_in(&format!("holds the error {error}")),
                &DataRef::Float(number) if !is_readable(number, format, numbers) => {
                    stand_in("is a formatted number")
                }
                other => other.as_string().unwrap_or_default(),
            };
            let (down, right) = (
                row.saturating_sub(at.0) as usize,
                column.saturating_sub(if row > at.0 { 0 } else { at.1 }) as usize,
            );
            room = room.checked_sub(down + right + value.len()).ok_or_else(|| too_large(megabytes))?;
            text.extend(["\n".repeat(down), ",".repeat(right), quoted(value)]);
            at = position;
        }
        sheets.extend((!text.is_empty()).then(|| text + "\n"));
    }
    if sheets.is_empty() {
        refuse!("its sheets are empty; check that it is the right file");
    }
    Ok(sheets)
}

/// Unpacks the workbook a piece at a time and keeps nothing, because the parser holds whole cells in memory.
fn check_unpacked_size(bytes: &[u8], megabytes: u64) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut room, mut piece) = (UNPACKED_PER_BYTE * (megabytes << 20), Vec::new());
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(unreadable)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_lowercase();
        let has_cells =
            name.ends_with(".xml") && (name.contains("worksheets/") || name.contains("sharedstrings"));
        let most = SMALL_PART.max(part.compressed_size().saturating_mul(MAX_COMPRESSION));
        if part.size() > room {
            return Err(too_large(megabytes));
        }
        let mut unpacked = 0;
        loop {
            piece.clear();
            let length = part.by_ref().take(LONGEST_CELL).read_to_end(&mut piece).map_err(unreadable)? as u64;
            room = room.checked_sub(length).ok_or_else(|| too_large(megabytes))?;
            unpacked += length;
            if length < LONGEST_CELL {
                break;
            } else if has_cells && !piece.contains(&b'<') {
                refuse!(
                    "one of its cells is longer than the 32,767 letters that a spreadsheet allows; shorten that cell"
                );
            } else if unpacked > most {
                refuse!(
                    "it unpacks to over {MAX_COMPRESSION} times its size, which an ordinary workbook does not; save it as CSV"
                );
            }
        }
    }
    Ok(())
}

/// A program that writes a workbook may leave its formulas for the spreadsheet to calculate.
fn formulas_without_a_value(workbook: &mut Workbook, sheet: &str) -> Result<HashSet<(u32, u32)>> {
    let (mut cells, mut positions) =
        (workbook.worksheet_cells_reader(sheet).map_err(unreadable)?, HashSet::new());
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        positions.extend((cell.formula.is_some() && cell.value == DataRef::Empty).then_some(cell.pos));
    }
    Ok(positions)
}

/// Whether the stored number will do for a cell that has this number format.
fn is_readable(number: f64, format: &str, numbers: Numbers) -> bool {
    let is_whole = number.fract() == 0.0;
    match format {
        _ if is_whole && numbers == Numbers::AsValues => true,
        "0" => is_whole,
        "#,##0" => is_whole && number.abs() < 1000.0,
        // The general format rounds what is longer than eleven characters.
        _ => (format == "@" || format.eq_ignore_ascii_case("general")) && number.to_string().len() <= 11,
    }
}

/// `B7` for row 6 and column 1, which count from 0.
fn cell_name((row, column): (u32, u32)) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters = places
        .fold(String::new(), |later, place| format!("{}{later}", char::from(b'A' + (place % 26) as u8)));
    format!("{letters}{}", u64::from(row) + 1)
}

/// Every character that a reader might take for a separator is quoted.
fn quoted(value: String) -> String {
    if value.contains([',', ';', '|', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", value.replace('"', "\"\"").replace(['\n', '\r'], " "))
    } else {
        value
    }
}

fn too_large(megabytes: u64) -> Error {
    Error::Input(format!(
        "it unpacks to more than the limit for this kind of file, {megabytes} MB of text; split it"
    ))
}

fn unreadable(why: impl Display) -> Error {
    Error::Input(format!(
        "it cannot be read as a workbook ({why}); save it again, with no password, or as CSV"
    ))
}
