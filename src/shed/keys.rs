//! Shed's settings and presets.

use crate::sim::settings::{Key, Preset, Shape};

pub const KEYS: &[Key] = &[
    Key::integer("players", "How many play, from 2 to 16"),
    Key::integer("hand", "Cards dealt to each player"),
    Key::integer("decks", "Copies of the deck; at most 256 cards in all"),
    Key::list("suits", "The names of the suits"),
    Key::list("ranks", "The names of the ranks"),
    Key::word("stacking", "Which penalty cards pass a penalty on: same-rank, any or none"),
    Key::flag("overrides", "Whether a card of the same rank may override a request"),
    Key::word("request-lasts", "How long a request stands: one-turn or until-met"),
    Key::integer("draw-limit", "Most cards drawn in a turn in search of a legal one: a number, or unlimited"),
    Key::flag("play-drawn", "Whether a legal card just drawn may be played at once"),
    Key::word("after-penalty", "What follows taking a penalty: lose-turn or play"),
    Key::flag("finish-on-action", "Whether an action card may be the last card"),
    Key::word(
        "opening",
        "The first card: starter (it faces the starter), dealer (as if the last seat played it) or plain",
    ),
    Key::word("empty-pack", "When the pack runs out: reshuffle or pass"),
    Key::integer("max-turns", "Turns after which a game counts as unfinished, at most 100,000"),
    Key::list(
        "bots",
        "random, greedy, hoarder or bluffer: one for all, or one each; a last name with * fills the table",
    ),
    Key::new(
        "cards",
        Shape::Table(POWERS),
        "The powers of a RANK, or of one RANK-SUIT. This table replaces the preset's.",
    ),
];

const POWERS: &[Key] = &[
    Key::integer("penalty", "cards that the next player takes"),
    Key::word("request", "suit, rank or none"),
    Key::flag("wild", "goes on any card"),
    Key::flag("skip", "passes over the next seat"),
    Key::flag("reverse", "turns the order of play round"),
    Key::integer("copies", "cards of this rank in each suit of a deck"),
    Key::flag("suitless", "a wild rank without a suit; its copies count per deck"),
];

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("crazy-eights", include_str!("presets/crazy-eights.toml")),
    Preset::new("mau-mau", include_str!("presets/mau-mau.toml")),
    Preset::new("switch", include_str!("presets/switch.toml")),
    Preset::new("uno", include_str!("presets/uno.toml")),
];
