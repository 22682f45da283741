//! What bingo says of its figures.

mod awards;
mod luck;
pub(crate) mod prizes;

pub use luck::CARD_WINS;
use oddsmith_core::{section::Section, sim::Figures};

use crate::{PayTable, luck::CardLuck};

/// The answer is about the pay table if there is one, and about the race for the prizes if there is none or a
/// statistic of that race was asked for. `race` describes it.
pub fn new(figures: &Figures, pay_table: &PayTable, race: String, luck: Option<CardLuck>) -> Section {
    let mut section = Section { has_headline: true, ..Section::default() };
    if pay_table.is_in_use() {
        section.sentences = awards::sentences(figures, pay_table);
        section.tables.push(awards::table(figures, pay_table));
        section.charts.extend(awards::chart(figures, pay_table));
    }
    let asks_about_the_race =
        figures.summaries.iter().any(|row| row.was_asked && !PayTable::has_metric(&row.metric.name));
    if asks_about_the_race || !pay_table.is_in_use() {
        section.sentences.extend(prizes::sentences(figures));
        if pay_table.is_in_use() {
            section.notes.push(race);
        }
        section.notes.push(prizes::USUALLY.into());
        if figures.outcome.is_none() {
            section.further_tables = prizes::odds_tables(figures);
        }
    }
    if let Some(luck) = luck {
        if luck.cards.len() > 1 {
            section.sentences.push(luck::best_cards(&luck));
        }
        section.listing = Some(luck::listing(luck));
    }
    section
}
