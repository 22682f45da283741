//! Bingo cards for people: pages to print, the caller, and grids in the terminal.

mod caller;
pub mod calls;
mod layout;
mod pages;
mod what_wins;

pub use caller::caller;
pub use layout::MOST_ON_A_PAGE;
pub use pages::pages;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use oddsmith_bingo::{Ball, BingoRules, Format, Holding, NamedSet, SetCode};
use oddsmith_core::section::Table;
use oddsmith_output::terminal;

use crate::run::{Answer, Found};

/// What every page of a bingo night is about.
#[derive(Clone, Copy)]
pub struct Night<'a> {
    pub rules: &'a BingoRules,
    pub cards: &'a NamedSet,
    pub code: SetCode,
    pub title: &'a str,
    /// How many cards go on a page, if the user has said.
    pub per_page: Option<usize>,
}

impl<'a> Night<'a> {
    /// `None` unless the answer is cards or call orders.
    pub fn of(answer: &'a Answer) -> Option<Self> {
        let (rules, cards, code) = match &answer.found {
            Found::Cards(deal) => (&deal.rules, &deal.cards, deal.code),
            Found::Calls(prepared) => (&prepared.rules, &prepared.printed, prepared.code),
            _ => return None,
        };
        let title = answer.options.title.as_deref().unwrap_or("Bingo");
        Some(Self {
            rules,
            cards,
            code,
            title,
            per_page: answer.options.per_page.map(|cards| cards.0 as usize),
        })
    }

    /// The set code, as every page shows it.
    fn set_label(self) -> String {
        format!("Set {}", self.code)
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

/// A warning, if the answer is cards whose words are too long to print legibly.
pub fn print_warning(answer: &Answer) -> Option<String> {
    answer.found.deal()?;
    layout::small_print(Night::of(answer)?)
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
