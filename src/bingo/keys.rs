//! Bingo's settings and presets.

use super::words;
use crate::sim::settings::{Key, Preset, Shape};

pub const KEYS: &[Key] = &[
    Key::integer("balls", "How many balls there are, at most 255"),
    Key::integer("first-ball", "The lowest ball's number"),
    Key::integer("rows", "Rows on a card"),
    Key::integer("columns", "Columns on a card"),
    Key::integer("players", "How many play, at most 250,000"),
    Key::integer("cards-per-player", "Cards that each player holds; at most 1,000,000 in all"),
    Key::word(
        "layout",
        "plain (any ball in any cell), columns (a range of balls each) or strips (90-ball tickets)",
    ),
    Key::flag("free-centre", "Whether the centre cell starts covered"),
    Key::word("lines", "What counts as a line: rows, rows-columns, or all (with both diagonals)"),
    Key::word("unique", "What never repeats in a set: lines, cards or none"),
    Key::list(
        "prizes",
        "Patterns, played on one draw: line, two-lines, three-lines, full-house, corners, x, frame,\n\
         stamp, six-pack, nine-pack, or a drawing such as #.#/.#./#.# with | between alternatives",
    ),
    Key::new(
        "words",
        Shape::Listing(words::read),
        "A file of words or songs, one a line, that stand in for the numbers",
    ),
    Key::new(
        "cards",
        Shape::File,
        "A file of cards to use in place of dealt ones; --players is then the turnout",
    )
    .fixed(),
    Key::flag("per-card", "On one set, also write how often each card wins, to card_wins.csv").fixed(),
    Key::integer("sets", "Deal exactly this many card sets [default: one for every 1,024 games]").fixed(),
];

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("75-ball", include_str!("presets/75-ball.toml")),
    Preset::new("90-ball", include_str!("presets/90-ball.toml")),
    Preset::new("80-ball", include_str!("presets/80-ball.toml")),
    Preset::new("30-ball", include_str!("presets/30-ball.toml")),
];
