//! How much room a text takes. Reports and cards have no script to measure it, so it is judged here, generously.

use unicode_width::UnicodeWidthChar;

/// The height of a line, as a multiple of the type size. `pages.css` has the same.
const LINE_HEIGHT: f64 = 1.15;
/// Below this size, in millimetres, breaking a word is better than shrinking it.
const SMALL: f64 = 3.2;
/// The smallest type that people are asked to read: just over 7 pt.
pub const LEGIBLE: f64 = 2.5;

/// A box on paper, in millimetres.
#[derive(Clone, Copy)]
pub struct Space {
    pub width: f64,
    pub height: f64,
}

impl Space {
    /// The largest type size, up to `most`, at which `text` fits.
    pub fn type_size(self, text: &str, most: f64) -> f64 {
        self.type_size_above(text, "", most)
    }

    /// The largest type size at which `text` fits, with room below for `small_print` in [smaller] type.
    pub fn type_size_above(self, text: &str, small_print: &str, most: f64) -> f64 {
        let words: Vec<f64> = text.split_whitespace().map(ems).collect();
        let has_spaces = text.chars().all(|letter| letter.width() != Some(2));
        let fits = |&size: &f64| {
            let room = self.width / size;
            let keeps_words = size <= SMALL || !has_spaces || words.iter().all(|&word| word <= room);
            let small_words = small_print.split_whitespace().map(|word| ems(word) * smaller(size));
            let keeps_small_words = size <= SMALL || small_words.fold(0.0, f64::max) <= self.width;
            let below = height(small_print, smaller(size), self.width);
            keeps_words
                && keeps_small_words
                && lines(&words, room) * LINE_HEIGHT * size + below <= self.height
        };
        let next = |&size: &f64| Some(if size > LEGIBLE { LEGIBLE.max(size * 0.95) } else { size * 0.95 });
        std::iter::successors(Some(most), next).take(150).find(fits).unwrap_or(0.0)
    }
}

/// The size of small print that goes with this size: clearly smaller, and legible for as long as it can be both.
pub fn smaller(size: f64) -> f64 {
    (size * 0.75).max(LEGIBLE.min(size * 0.9))
}

/// The height of a text in type of this `size`, on lines of this `width`.
pub fn height(text: &str, size: f64, width: f64) -> f64 {
    lines(&text.split_whitespace().map(ems).collect::<Vec<_>>(), width / size) * LINE_HEIGHT * size
}

/// The width of a text, as a multiple of its type size.
pub fn ems(text: &str) -> f64 {
    text.chars().map(width).sum()
}

/// In ems, in a wide sans-serif.
fn width(letter: char) -> f64 {
    match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | '\'' | '!' => 0.35,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.45,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'A'..='Z' | '&' | '=' | '+' | '<' | '>' | '#' => 0.8,
        _ if letter.is_ascii() => 0.65,
        _ => [0.2, 0.8, 1.25][letter.width().unwrap_or(0).min(2)],
    }
}

/// How many lines, each with so much `room`, words of these widths take.
pub fn lines(words: &[f64], room: f64) -> f64 {
    const SPACE: f64 = 0.35;
    let (mut lines, mut left) = (0.0, 0.0);
    for &word in words {
        if word + SPACE <= left {
            left -= word + SPACE;
        } else if word <= room {
            (lines, left) = (lines + 1.0, room - word);
        } else {
            // Each line of a broken word may leave a letter's room unused.
            (lines, left) = (lines + (word / (room - 1.0).max(0.5)).ceil(), 0.0);
        }
    }
    lines
}
