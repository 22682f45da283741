//! What may stand in a cell, and when two words are the same.

use std::collections::HashMap;

use oddsmith_core::{
    error::{Result, refuse},
    text::{excerpt, single_spaced},
};
use unicode_normalization::UnicodeNormalization;

/// The most words that a game can use.
pub const MAX_WORDS: usize = 1000;
pub const MAX_LETTERS: usize = 200;

/// The place of each word in the list, by its [`key`]. A mistake is said to be at this `unit`, of the number that
/// `place` gives.
pub fn index(list: &[String], unit: &str, place: impl Fn(usize) -> usize) -> Result<HashMap<String, usize>> {
    let mut indices = HashMap::new();
    for (index, word) in list.iter().enumerate() {
        let (quoted, at) = (excerpt(word), place(index));
        if word.chars().count() > MAX_LETTERS || word.contains('\n') {
            refuse!(
                "{unit} {at}: `{quoted}` would not fit a cell; keep each word to one line of at most {MAX_LETTERS} letters"
            );
        }
        if let Some(earlier) = indices.insert(key(word), index) {
            refuse!(
                "{unit} {at}: `{quoted}` repeats {unit} {}; remove one, or tell them apart",
                place(earlier)
            );
        }
    }
    Ok(indices)
}

/// Words are the same whatever their letter case, spacing, apostrophes and way of encoding accents.
pub fn key(word: &str) -> String {
    single_spaced(word).to_lowercase().replace('’', "'").nfc().collect()
}
