//! What one cell of a file says.

use unicode_normalization::UnicodeNormalization;

use crate::{
    bingo::{Ball, Format},
    text::from_cell,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Ball(Ball),
    /// A number that is on no ball.
    Number(u64),
    Empty,
    Text,
    /// Past the end of its line.
    Missing,
}

impl Cell {
    pub fn read(text: &str, format: &Format) -> Self {
        let text = text.trim();
        let word =
            format.words.as_ref().and_then(|words| words.ball(from_cell(text)).or_else(|| words.ball(text)));
        match (word, number(text)) {
            (Some(ball), _) => Self::Ball(ball),
            (None, Some(number)) if format.words.is_none() => {
                format.numbered(number).map_or(Self::Number(number), Self::Ball)
            }
            _ if matches!(text, "" | "-" | "_" | "." | "–" | "—" | "null" | "NULL") => Self::Empty,
            _ => Self::Text,
        }
    }

    /// Whether it is, or is meant for, a ball.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Ball(_) | Self::Number(_))
    }
}

/// A whole number as spreadsheets write it: `7`, `07`, `'07`, `7.0`, `7,00`, `7E+00`, `７` or `="07"`.
pub fn number(text: &str) -> Option<u64> {
    let text = text.trim();
    text.parse().ok().or_else(|| {
        let bare = text.trim_start_matches(['\'', '=']).trim_matches('"');
        let bare =
            bare.starts_with(char::is_numeric).then(|| bare.nfkc().collect::<String>().replace(',', "."))?;
        // "1.000" is one to some people and a thousand to others.
        let is_ambiguous = bare.ends_with(".000");
        bare.parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && !is_ambiguous)
            .map(|number| number as u64)
    })
}
