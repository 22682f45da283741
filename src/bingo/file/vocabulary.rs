//! Cards of words that come with no list: their own words are then the pool.

use std::{collections::HashSet, sync::Arc};

use super::{
    ParsedCards,
    cell::{Cell, number},
    header::Header,
    rows::{FIRST_CARD_WITHIN, Row, SAMPLE, Separator, head},
};
use crate::{
    bingo::{
        Format,
        ball::MAX_BALLS,
        words::{Words, key},
    },
    text::from_cell,
};

/// The format with the file's words, and the cards; if it reads as cards of words.
pub fn read(text: &str, format: &Format) -> Option<(Format, ParsedCards)> {
    let is_grid_row = |row: &Row| {
        [format.columns, format.cells()].contains(&row.filled()) || Header::new(&row.texts).shape().is_some()
    };
    let fitting = |separator: &Separator| {
        separator
            .rows(head(text, FIRST_CARD_WITHIN), format)
            .take(SAMPLE)
            .flatten()
            .filter(is_grid_row)
            .count()
    };
    // Words may have spaces, and a single column of them is a list and no card.
    let separator = Separator::ALL[1..]
        .iter()
        .copied()
        .max_by_key(fitting)
        .filter(|_| format.words.is_none() && format.columns > 1)?;
    let (mut seen, mut list, mut fields) = (HashSet::new(), Vec::new(), None);
    for row in separator.rows(text, format).take_while(Result::is_ok).flatten() {
        let is_lettering = row.texts.iter().all(|text| text.trim().chars().count() <= 1);
        if let Some(named) = Header::new(&row.texts).cell_fields(format).ok()? {
            fields = Some(named);
        } else if fields.is_some() || (is_grid_row(&row) && !is_lettering) {
            let fields = fields.clone().unwrap_or_else(|| (0..row.cells.len()).collect());
            let words = fields
                .into_iter()
                .filter(|&field| !matches!(row.cell(field), Cell::Empty | Cell::Missing))
                .map(|field| from_cell(row.text(field)));
            list.extend(
                words
                    .filter(|word| {
                        !(format.free_centre && key(word).starts_with("free")) && seen.insert(key(word))
                    })
                    .map(String::from),
            );
        }
        if list.len() > MAX_BALLS || (list.is_empty() && row.line > SAMPLE) {
            return None;
        }
    }
    let words = Words::of(&list, "word", |index| index + 1)
        .ok()
        .filter(|_| 2 * list.iter().filter_map(|word| number(word)).count() < list.len())?;
    let format = Some(Format { balls: list.len(), words: Some(Arc::new(words)), ..format.clone() })
        .filter(|format| format.conflict().is_none())?;
    let mut found = ParsedCards::parse(text, &format).ok()?;
    found.remarks.push(format!("there is no word list, so the {} words on its cards are the pool; if more are called, give them all as ⟦words⟧", list.len()));
    Some((format, found))
}
