//! What one cell of a file says.

use oddsmith_readers::table::Number;

use crate::{Ball, Format};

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
        let word = format.words.as_ref().and_then(|words| words.ball(text));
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

/// A whole number, however a spreadsheet spells it. Nearly all are plain, and a file may have many millions.
pub fn number(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| Number::whole(text))
}
