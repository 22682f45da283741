//! The sheets of an `.xlsx` workbook as CSV text, a line for each row, so that every reader of tables reads them too.

use std::{fmt::Display, io::Cursor};

use calamine::{DataRef, DataType, Reader, SheetType, SheetVisible, Xlsx};

use crate::error::{Error, Result, refuse};

/// A sheet's XML is many times the size of its text.
const UNPACKED_PER_BYTE: u128 = 4;

/// The visible sheets that are not empty. Together they may have at most so many `megabytes` of text.
pub fn sheets(bytes: &[u8], megabytes: u64) -> Result<Vec<String>> {
    let too_large = || {
        Error::Input(format!(
            "it unpacks to more than the limit for this kind of file, {megabytes} MB of text; split it"
        ))
    };
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?.decompressed_size();
    if unpacked.is_some_and(|size| size > UNPACKED_PER_BYTE * u128::from(megabytes << 20)) {
        return Err(too_large());
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut sheets, mut room) = (Vec::new(), (megabytes << 20) as usize);
    for sheet in workbook.sheets_metadata().to_vec() {
        if (sheet.typ, sheet.visible) != (SheetType::WorkSheet, SheetVisible::Visible) {
            continue;
        }
        let (mut cells, mut text, mut at) =
            (workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?, String::new(), (0, 0));
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let (row, column) = cell.get_position();
            let value = match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::Bool(flag) => flag.to_string(),
                DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => DATE.into(),
                DataRef::Error(error) => error.to_string(),
                other => other.as_string().unwrap_or_default(),
            };
            let (down, right) = (
                row.saturating_sub(at.0) as usize,
                column.saturating_sub(if row > at.0 { 0 } else { at.1 }) as usize,
            );
            room = room.checked_sub(down + right + value.len()).ok_or_else(too_large)?;
            text.extend(["\n".repeat(down), ",".repeat(right), quoted(value)]);
            at = (row, column);
        }
        sheets.extend((!text.is_empty()).then(|| text + "\n"));
    }
    if sheets.is_empty() {
        refuse!("its sheets are empty; check that it is the right file");
    }
    Ok(sheets)
}

/// Stands for a date or a time, which a workbook keeps as a number and not as it is shown.
pub const DATE: &str = "#DATE";

/// Every character that a reader might take for a separator is quoted.
fn quoted(value: String) -> String {
    if value.contains([',', ';', '|', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", value.replace('"', "\"\"").replace(['\n', '\r'], " "))
    } else {
        value
    }
}

fn unreadable(why: impl Display) -> Error {
    Error::Input(format!(
        "it cannot be read as a workbook ({why}); save it again, with no password, or as CSV"
    ))
}
