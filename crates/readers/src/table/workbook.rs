//! The cells of an `.xlsx` workbook, each with its kind.

use std::{
    collections::HashSet,
    fmt::Display,
    io::{Cursor, Read},
    iter::repeat_n,
};

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};
use oddsmith_core::error::{Error, Result, refuse};

use super::{Document, Kind, Row};

/// A sheet's XML is many times the size of its text.
const UNPACKED_PER_BYTE: u64 = 4;
/// Real sheets shrink to no less than about a fortieth when they are packed.
const MAX_COMPRESSION: u64 = 100;
/// A part of a workbook may unpack to this many bytes, however well it is compressed.
const SMALL_PART: u64 = 8 << 20;
/// More bytes than the 32,767 letters that a spreadsheet allows in a cell can take.
const LONGEST_CELL: u64 = 512 << 10;

/// Which to read of the sheets that are visible and not empty.
#[derive(Clone, Copy, PartialEq)]
pub enum Sheets {
    First,
    /// One below another.
    All,
}

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// The sheets that are read may have at most `megabytes` of text.
pub fn read(bytes: &[u8], megabytes: u64, sheets: Sheets, warn: impl Fn(&str)) -> Result<Document> {
    check_unpacked_size(bytes, megabytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut text, mut kinds) = (String::new(), Vec::new());
    let mut unread_sheets = 0;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let is_wanted = sheets == Sheets::All || text.is_empty();
        let uncalculated = formulas_without_a_value(&mut workbook, &sheet.name)?;
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        let (mut last_row, mut next_column) = (0, 0);
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            let format = format.map_or("General", |format| &format.format_code);
            let (kind, value) = match cell.get_value() {
                DataRef::Empty if uncalculated.contains(&cell.get_position()) => {
                    (Kind::Uncalculated, "=".into())
                }
                DataRef::Empty => continue,
                value => typed(value, format),
            };
            if !is_wanted {
                unread_sheets += 1;
                break;
            }
            let (row, column) = cell.get_position();
            let rows_down = row.saturating_sub(last_row) as usize;
            let empty_cells = column.saturating_sub(if rows_down > 0 { 0 } else { next_column }) as usize;
            if text.len() + rows_down + empty_cells + value.len() > (megabytes << 20) as usize {
                return Err(too_large(megabytes));
            }
            text.extend(repeat_n('\n', rows_down).chain(repeat_n('\t', empty_cells)));
            text.extend(value.chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
            text.push('\t');
            kinds.extend(repeat_n(Kind::Typed, empty_cells).chain([kind]));
            (last_row, next_column) = (row, column.saturating_add(1));
        }
        if is_wanted && next_column > 0 {
            text += "\n\n";
        }
    }
    if text.is_empty() {
        refuse!("its sheets are empty; check that it is the right file");
    }
    if unread_sheets > 0 {
        warn(&format!("only the first of its {} sheets is read", unread_sheets + 1));
    }
    Ok(Document { text, kinds: Some(kinds), is_start: false })
}

/// Unpacks the rows that [`read`] packed.
pub fn rows<'a>(text: &'a str, kinds: &'a [Kind]) -> impl Iterator<Item = Row> + 'a {
    let mut kinds = kinds.iter().copied();
    let row = move |(line, cells): (usize, &str)| {
        let row = Row::new(line, cells.split_terminator('\t'));
        Row { kinds: kinds.by_ref().take(row.width()).collect(), ..row }
    };
    (1..).zip(text.lines()).map(row).filter(|row| row.filled().next().is_some())
}

fn typed(value: &DataRef, format: &str) -> (Kind, String) {
    match value {
        DataRef::Bool(flag) => (Kind::Typed, flag.to_string().to_uppercase()),
        DataRef::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            (Kind::Date, format!("{year}-{month:02}-{day:02}"))
        }
        DataRef::DateTimeIso(date) | DataRef::DurationIso(date) => (Kind::Date, date.clone()),
        DataRef::Error(error) => (Kind::Error, error.to_string()),
        &DataRef::Float(number) if is_shown_as_stored(number, format) => (Kind::Number, number.to_string()),
        // A quoted or escaped sign is only shown. A bare one also shows the number a hundred times larger.
        &DataRef::Float(number) if format.contains('%') => {
            let is_only_shown = format.contains("%\"") || format.contains("\\%");
            (Kind::Formatted, format!("{}%", rounded(if is_only_shown { number } else { 100.0 * number })))
        }
        &DataRef::Float(number) => (Kind::Formatted, rounded(number).to_string()),
        other => (Kind::Typed, other.as_string().unwrap_or_default()),
    }
}

/// To the fifteen digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
fn rounded(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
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

fn formulas_without_a_value(workbook: &mut Workbook, sheet: &str) -> Result<HashSet<(u32, u32)>> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let mut positions = HashSet::new();
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(unreadable)? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            positions.insert(cell.pos);
        }
    }
    Ok(positions)
}

fn is_shown_as_stored(number: f64, format: &str) -> bool {
    let is_whole = number.fract() == 0.0;
    match format {
        "0" => is_whole,
        "#,##0" => is_whole && number.abs() < 1000.0,
        // The general format rounds what is longer than eleven characters.
        _ => (format == "@" || format.eq_ignore_ascii_case("general")) && number.to_string().len() <= 11,
    }
}

fn too_large(megabytes: u64) -> Error {
    Error::input(format!(
        "it unpacks to more than the limit for this kind of file, {megabytes} MB of text; split it"
    ))
}

fn unreadable(why: impl Display) -> Error {
    Error::input(format!(
        "it cannot be read as a workbook ({why}); save it again, with no password, or as CSV"
    ))
}
