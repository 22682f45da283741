//! Bingo cards for people: pages to print, the caller, and grids in the terminal.

mod caller;
pub mod calls;
mod layout;
mod pages;
mod what_wins;

pub use caller::caller;
pub use layout::small_print;
pub use pages::pages;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{prose::Table, terminal};
use crate::bingo::{Ball, BingoRules, Format, Holding, NamedSet};

/// What every page of a bingo night is about.
#[derive(Clone, Copy)]
pub struct Night<'a> {
    pub rules: &'a BingoRules,
    pub cards: &'a NamedSet,
    pub title: &'a str,
}

impl<'a> Night<'a> {
    pub fn new(rules: &'a BingoRules, cards: &'a NamedSet, title: Option<&'a str>) -> Self {
        Self { rules, cards, title: title.unwrap_or("Bingo") }
    }

    /// The start of a page that needs no other file.
    fn head(self, style: &str) -> Markup {
        html! {
            (DOCTYPE)
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            link rel="icon" href="data:,";
            title { (self.title) }
            style { (PreEscaped(style)) }
        }
    }
}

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
