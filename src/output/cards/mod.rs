//! Bingo cards for people: pages to print, and grids in the terminal.

mod lettering;
mod pages;

pub use pages::{PAGES, pages};

use super::{prose::Table, terminal};
use crate::{
    bingo::{Ball, Format},
    sim::Holding,
};

/// One card, for the terminal.
pub fn grid(format: &Format, holding: &Holding, card: &[Ball]) -> String {
    let label = |(cell, &ball)| {
        Some(format.cell_label(cell, ball)).filter(|label| !label.is_empty()).unwrap_or("·".into())
    };
    let labels: Vec<String> = card.iter().enumerate().map(label).collect();
    terminal::table(&Table {
        caption: Some(format!("Card {}, player {}", holding.card, holding.player)),
        header: Vec::new(),
        rows: labels.chunks(format.columns).map(<[_]>::to_vec).collect(),
        text_columns: if format.words.is_some() { format.columns } else { 0 },
    })
}
