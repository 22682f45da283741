//! How a suit looks. Each has a shape as well as a colour, whatever its name.

use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Look<'a> {
    /// How it is said.
    pub word: &'a str,
    pub symbol: &'a str,
    /// A class of the page's style sheet.
    pub colour: &'static str,
}

impl Look<'_> {
    /// `7♥`, `red 7`, or `7-acorns`.
    pub fn card(self, rank: &str) -> String {
        match self {
            Look { word, symbol, .. } if word == symbol => format!("{rank}-{word}"),
            Look { word, .. } if COLOURS.iter().any(|colour| colour.word == word) => {
                format!("{word}\u{a0}{rank}")
            }
            Look { symbol, .. } => format!("{rank}{symbol}"),
        }
    }
}

const fn look(word: &'static str, symbol: &'static str, colour: &'static str) -> Look<'static> {
    Look { word, symbol, colour }
}

const FRENCH: [Look; 4] = [
    look("hearts", "♥", "red"),
    look("spades", "♠", "black"),
    look("clubs", "♣", "black"),
    look("diamonds", "♦", "red"),
];
const COLOURS: [Look; 4] = [
    look("red", "●", "on-red"),
    look("yellow", "★", "on-yellow"),
    look("green", "▲", "on-green"),
    look("blue", "■", "on-blue"),
];
const OTHER_COLOURS: [&str; 5] = ["red", "black", "blue", "green", "purple"];

/// The look of each suit. A deck whose suits are not all of one known family shows their names.
pub fn looks<'a>(names: &'a [String]) -> Vec<Look<'a>> {
    let in_family = |family: [Look<'a>; 4]| -> Option<Vec<Look>> {
        let is_called =
            |look: &Look, name: &str| [look.word, &look.word[..1]].contains(&name.to_lowercase().as_str());
        let found: Vec<Look> = names
            .iter()
            .map(|name| family.into_iter().find(|look| is_called(look, name)))
            .collect::<Option<_>>()?;
        found
            .iter()
            .all(|look| found.iter().filter(|other| other.word == look.word).count() == 1)
            .then_some(found)
    };
    let by_name = |(name, colour): (&'a String, &&'static str)| Look { word: name, symbol: name, colour };
    in_family(FRENCH)
        .or_else(|| in_family(COLOURS))
        .unwrap_or_else(|| names.iter().zip(OTHER_COLOURS.iter().cycle()).map(by_name).collect())
}
