//! How much a word list may hold. A cell takes far more memory than its text, so cells are counted before parsing.

use oddsmith_core::{
    error::{Result, refuse},
    text::grouped,
};

/// An export of a music library has much besides the names of its songs.
pub const MAX_MEGABYTES: u64 = 16;
pub const MAX_CELLS: usize = 500_000;

/// Refuses a text in which too many bytes could each begin a cell, a line or another piece that the parser keeps.
pub fn check_text(text: &str, begins_a_cell: impl Fn(u8) -> bool) -> Result<()> {
    check_cells(text.bytes().filter(|&byte| begins_a_cell(byte)).take(MAX_CELLS + 1).count())
}

pub fn check_cells(cells: usize) -> Result<()> {
    if cells > MAX_CELLS {
        refuse!(
            "it has more than {} cells, lines or values, the limit for a word list; check that it is the right file, or keep only the rows and columns that you need",
            grouped(MAX_CELLS as u64)
        );
    }
    Ok(())
}
