//! Words or songs that stand in for the numbers.

use std::{collections::HashMap, path::Path};

use unicode_normalization::UnicodeNormalization;

use super::Ball;
use crate::{
    error::{Error, Result, refuse},
    sim::settings::{Files, Settings},
    text::{excerpt, from_cell},
};

const MAX_WORDS: usize = 255;
const MAX_LETTERS: usize = 200;
/// A first line that says one of these heads the list.
const HEADINGS: [&str; 8] = ["word", "words", "song", "songs", "title", "titles", "item", "items"];

#[derive(Debug, PartialEq)]
pub struct Words {
    list: Vec<String>,
    balls: HashMap<String, Ball>,
}

impl Words {
    pub fn new(settings: &Settings) -> Result<Option<Self>> {
        let Some(list) = settings.has("words").then(|| settings.list("words")).transpose()? else {
            return Ok(None);
        };
        let words =
            Self::of(list, "word", |index| index + 1).map_err(|error| settings.locate("words", error))?;
        match settings.optional("balls", Settings::number::<usize>)? {
            Some(balls) if balls != words.len() => Err(settings.impossible(
                "balls",
                format_args!(
                    "the {} words are the balls, so there cannot be {balls}; drop ⟦balls⟧",
                    words.len()
                ),
            )),
            _ => Ok(Some(words)),
        }
    }

    /// A mistake is said to be at this `unit`, of the number that `place` gives.
    fn of(list: &[String], unit: &str, place: impl Fn(usize) -> usize) -> Result<Self> {
        if list.len() > MAX_WORDS {
            refuse!(
                "{} words are more than the {MAX_WORDS} that a game can have; shorten the list",
                list.len()
            );
        }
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
        Ok(Self { list: list.to_vec(), balls })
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
fn key(word: &str) -> String {
    word.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'").nfc().collect()
}

/// Reads a list of one word a line, as typed or as a spreadsheet saves one column.
pub fn read(files: &Files, path: &Path) -> Result<Vec<String>> {
    let text = files.read(path, 1)?;
    let mut lines: Vec<(usize, String)> =
        (1..).zip(text.lines().map(word_on)).filter(|(_, word)| !word.is_empty()).collect();
    if lines.first().is_some_and(|(_, word)| HEADINGS.contains(&key(word).as_str())) {
        lines.remove(0);
    }
    let (numbers, list): (Vec<usize>, Vec<String>) = lines.into_iter().unzip();
    let gaps: Vec<usize> =
        (1..numbers.len()).filter(|&index| numbers[index] > numbers[index - 1] + 1).collect();
    let checked = match gaps[..] {
        _ if list.len() < 2 => Err(Error::Input("a game needs several words; put one on each line".into())),
        [1] if list.len() > 3 => Err(Error::Input(format!(
            "line {}: `{}` stands apart, like a title; remove it, or the empty line after it if it is a word",
            numbers[0],
            excerpt(&list[0])
        ))),
        _ => Words::of(&list, "line", |index| numbers[index]),
    };
    checked.map(|_| list).map_err(|error| error.at(path.display()))
}

fn word_on(line: &str) -> String {
    let bare = line.trim_end_matches([',', ';', '\t', ' ']).trim();
    let quoted = bare
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'))
        .filter(|inner| !inner.replace("\"\"", "").contains('"'));
    from_cell(&quoted.map_or(bare.into(), |inner| inner.replace("\"\"", "\""))).trim().replace('\t', " ")
}
