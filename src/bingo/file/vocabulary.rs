//! Cards of words that come with no list: their own words are then the pool.

use std::{collections::HashSet, sync::Arc};

use super::{
    ParsedCards,
    cell::{Cell, number},
    header::Header,
    json,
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
    // A single column of words is a list, and no card.
    if format.words.is_some() || format.columns == 1 {
        return None;
    }
    let mut pool = Pool::default();
    if json::is_json(text) {
        json::cell_texts(text).try_for_each(|card| pool.add(card.iter().map(String::as_str), format))?;
    } else {
        add_rows(&mut pool, text, format)?;
    }
    let list = pool.list;
    let words = Words::of(&list, "word", |index| index + 1)
        .ok()
        .filter(|_| 2 * list.iter().filter_map(|word| number(word)).count() < list.len())?;
    let format = Some(Format { balls: list.len(), words: Some(Arc::new(words)), ..format.clone() })
        .filter(|format| format.conflict().is_none())?;
    let mut found = ParsedCards::parse(text, &format).ok()?;
    found.remarks.push(format!("there is no word list, so the {} words on its cards are the pool; if more are called, give them all as ⟦words⟧", list.len()));
    Some((format, found))
}

#[derive(Default)]
struct Pool {
    list: Vec<String>,
    keys: HashSet<String>,
}

impl Pool {
    /// Adds the cells of a card, or of one of its rows. `None` if they cannot be cards of words.
    fn add<'a>(&mut self, cells: impl Iterator<Item = &'a str>, format: &Format) -> Option<()> {
        let words: Vec<&str> = cells.filter(|cell| Cell::read(cell, format) != Cell::Empty).collect();
        for (index, word) in words.iter().map(|word| from_cell(word.trim())).enumerate() {
            let (key, is_in_the_middle) = (key(word), 2 * index + 1 == words.len());
            let is_free =
                format.free_centre && (key == "free" || (is_in_the_middle && key.starts_with("free")));
            self.list.extend((!is_free && self.keys.insert(key)).then(|| word.into()));
        }
        let has_words = self.list.iter().any(|word| number(word).is_none());
        (has_words && self.list.len() <= MAX_BALLS).then_some(())
    }
}

fn add_rows(pool: &mut Pool, text: &str, format: &Format) -> Option<()> {
    // This refuses lines that are too long to take apart.
    Separator::of(text, format).ok()?;
    let is_grid_row = |row: &Row| {
        let fills = |cells: usize| row.filled() == cells || (format.free_centre && row.filled() + 1 == cells);
        fills(format.columns) || fills(format.cells()) || Header::new(&row.texts).shape().is_some()
    };
    let fitting = |separator: &Separator| {
        separator
            .rows(head(text, FIRST_CARD_WITHIN), format)
            .take(SAMPLE)
            .flatten()
            .filter(is_grid_row)
            .count()
    };
    // Words may have spaces, so spaces do not separate them.
    let separator =
        Separator::ALL[1..].iter().copied().max_by_key(fitting).filter(|best| fitting(best) > 0)?;
    let mut fields = None;
    for row in separator.rows(text, format).take_while(Result::is_ok).flatten() {
        let is_lettering = row.texts.iter().all(|text| text.trim().chars().count() <= 1);
        if let Some(named) = Header::new(&row.texts).cell_fields(format).ok()? {
            fields = Some(named);
        } else if let Some(fields) = &fields {
            pool.add(fields.iter().map(|&field| row.text(field)), format)?;
        } else if is_grid_row(&row) && !is_lettering {
            pool.add(row.texts.iter(), format)?;
        }
        if pool.list.is_empty() && row.line > SAMPLE {
            return None;
        }
    }
    Some(())
}
