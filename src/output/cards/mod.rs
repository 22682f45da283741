//! Bingo cards for people: pages to print, and grids in the terminal.

mod pages;

pub use pages::pages;

use super::{prose::Table, terminal};
use crate::bingo::{Ball, Format, Holding};

/// One card, for the terminal.
pub fn grid(format: &Format, holding: &Holding, card: &[Ball]) -> String {
    let mut rows = format.labels_by_row(card);
    rows.iter_mut().flatten().filter(|label| label.is_empty()).for_each(|gap| gap.push('·'));
    terminal::table(&Table {
        caption: Some(format!("Card {}, player {}", holding.card, holding.player)),
        rows,
        text_columns: if format.words.is_some() { format.columns } else { 0 },
        ..Table::default()
    })
}
