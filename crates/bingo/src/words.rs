//! Words or songs that stand in for the numbers.

use std::collections::HashMap;

use oddsmith_core::{error::Result, sim::settings::Settings, text::grouped};
use oddsmith_readers::word_list;

use crate::{Ball, ball::MAX_BALLS};

#[derive(Debug, PartialEq)]
pub struct Words {
    list: Vec<String>,
    balls: HashMap<String, usize>,
    /// False if the pool is only the start of a longer list.
    pub are_all_used: bool,
}

impl Words {
    pub fn new(settings: &Settings) -> Result<Option<Self>> {
        if settings.has("word-columns") {
            let why = "⟦word-columns⟧ chooses columns of a file; give that file as ⟦words⟧, or drop it";
            return Err(settings.impossible("word-columns", why));
        }
        if !settings.has("words") {
            return Ok(None);
        }
        let list = settings.list("words")?;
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
    pub(crate) fn of(list: &[String], unit: &str, place: impl Fn(usize) -> usize) -> Result<Self> {
        Ok(Self { list: list.to_vec(), balls: word_list::index(list, unit, place)?, are_all_used: true })
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether most of them are a title with an artist.
    pub fn are_songs(&self) -> bool {
        word_list::are_songs(self.list.iter().map(String::as_str))
    }

    pub fn word(&self, ball: Ball) -> &str {
        &self.list[usize::from(ball)]
    }

    pub fn ball(&self, word: &str) -> Option<Ball> {
        self.balls.get(&word_list::key(word)).map(|&index| index as Ball)
    }
}
