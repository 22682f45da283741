//! Cards of words that come with no list: their own words are then the pool.

use std::{collections::HashSet, sync::Arc};

use oddsmith_readers::{
    table::{Document, Number, SAMPLE_ROWS, Style},
    word_list::key,
};

use super::{
    ParsedCards,
    header::Header,
    json,
    rows::{Cell, Row, rows_at},
};
use crate::{Format, ball::MAX_BALLS, words::Words};

/// The format with the file's words, and the cards; if it reads as cards of words.
pub fn read(document: &Document, format: &Format) -> Option<(Format, ParsedCards)> {
    // A single column of words is a list, and no card.
    if format.words.is_some() || format.columns == 1 {
        return None;
    }
    let mut pool = Pool::default();
    if let Some(text) = json::text_in(document) {
        json::cell_texts(text).try_for_each(|card| pool.add(card.iter().map(String::as_str), format))?;
    } else {
        add_rows(&mut pool, document, format)?;
    }
    let list = pool.list;
    let numbers = list.iter().filter_map(|word| Number::whole(word)).count();
    let words = Words::of(&list, "word", |index| index + 1).ok()?;
    let format = Format { balls: list.len(), words: Some(Arc::new(words)), ..format.clone() };
    if 2 * numbers >= list.len() || format.conflict().is_some() {
        return None;
    }
    let mut found = ParsedCards::parse(document, &format).ok()?;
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
        for (index, word) in words.iter().copied().enumerate() {
            let key = key(word);
            let is_in_the_middle = 2 * index + 1 == words.len();
            let is_free =
                format.free_centre && (key == "free" || (is_in_the_middle && key.starts_with("free")));
            if !is_free && self.keys.insert(key) {
                self.list.push(word.into());
            }
        }
        let has_words = self.list.iter().any(|word| Number::whole(word).is_none());
        (has_words && self.list.len() <= MAX_BALLS).then_some(())
    }
}

fn add_rows(pool: &mut Pool, document: &Document, format: &Format) -> Option<()> {
    let is_grid_row = |row: &Row| {
        let fills = |cells: usize| row.filled() == cells || (format.free_centre && row.filled() + 1 == cells);
        fills(format.columns) || fills(format.cells())
    };
    let mut add = |row: &Row, fields: &[usize]| {
        let words: Option<Vec<&str>> =
            fields.iter().map(|&field| row.written.cell(field).value().ok()).collect();
        pool.add(words?.into_iter(), format)
    };
    let mut named_fields = None;
    let mut has_words = false;
    // The words are not known yet, and a number within one says nothing of the separator.
    let separator = document.separator(Style::Grid, |_| false);
    for row in rows_at(separator, document, format).ok()?.map_while(Result::ok) {
        if let Some(named) = Header::new(row.written.texts()).cell_fields(format).ok()? {
            named_fields = Some(named);
        } else if let Some(fields) = &named_fields {
            add(&row, fields)?;
        } else if is_grid_row(&row) && !is_lettering(&row) {
            add(&row, &Vec::from_iter(0..row.cells.len()))?;
            has_words = true;
        } else if !has_words && row.line > SAMPLE_ROWS {
            return None;
        }
    }
    Some(())
}

/// Whether it is a heading such as `B,I,N,G,O`.
pub fn is_lettering(row: &Row) -> bool {
    row.written.texts().all(|text| text.chars().count() <= 1)
}
