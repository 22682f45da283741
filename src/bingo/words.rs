//! Words or songs that stand in for the numbers.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Ball, ball::MAX_BALLS};
use crate::{
    error::{Result, refuse},
    sim::settings::Settings,
    text::{excerpt, grouped, single_spaced},
};

pub(super) const MAX_LETTERS: usize = 200;

#[derive(Debug, PartialEq)]
pub struct Words {
    list: Vec<String>,
    balls: HashMap<String, Ball>,
    /// False if the pool is only the start of a longer list.
    pub are_all_used: bool,
}

impl Words {
    pub fn new(settings: &Settings) -> Result<Option<Self>> {
        if settings.has("word-columns") {
            return Err(settings.impossible(
                "word-columns",
                "⟦word-columns⟧ chooses columns of a file; give that file as ⟦words⟧, or drop it",
            ));
        }
        let Some(list) = settings.has("words").then(|| settings.items("words")).transpose()? else {
            return Ok(None);
        };
        let balls = settings.optional("balls", Settings::number)?.unwrap_or(list.len());
        let Some(used) = list.get(..balls) else {
            return Err(settings.impossible("balls", format_args!("the list has only {} words, so there cannot be {balls} balls; lower or drop ⟦balls⟧, or list more words", list.len())));
        };
        if balls > MAX_BALLS {
            return Err(settings.impossible("words", format_args!("the list has more than the {} words that a game can have; take its first words with ⟦balls⟧, or shorten it", grouped(MAX_BALLS as u64))));
        }
        let words =
            Self::of(used, "word", |index| index + 1).map_err(|error| settings.locate("words", error))?;
        Ok(Some(Self { are_all_used: balls == list.len(), ..words }))
    }

    /// A mistake is said to be at this `unit`, of the number that `place` gives.
    pub(super) fn of(list: &[String], unit: &str, place: impl Fn(usize) -> usize) -> Result<Self> {
        let mut balls = HashMap::new();
        for (index, word) in list.iter().enumerate() {
            let (quoted, at) = (excerpt(word), place(index));
            if word.chars().count() > MAX_LETTERS || word.contains('\n') {
                refuse!(
                    "{unit} {at}: `{quoted}` would not fit a cell; keep each word to one line of at most {MAX_LETTERS} letters"
                );
            }
            if let Some(earlier) = balls.insert(key(word), index as Ball) {
                refuse!(
                    "{unit} {at}: `{quoted}` repeats {unit} {}; remove one, or tell them apart",
                    place(earlier.into())
                );
            }
        }
        Ok(Self { list: list.to_vec(), balls, are_all_used: true })
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn word(&self, ball: Ball) -> &str {
        &self.list[usize::from(ball)]
    }

    pub fn ball(&self, word: &str) -> Option<Ball> {
        self.balls.get(&key(word)).copied()
    }
}

/// Words are the same whatever their letter case, spacing, apostrophes and way of encoding accents.
pub(super) fn key(word: &str) -> String {
    single_spaced(word).to_lowercase().replace('’', "'").nfc().collect()
}
