//! Shed's settings and presets.

use super::{
    bots::Bot,
    deck::MAX_CARDS,
    powers::{self, Asks},
    rules::{AfterPenalty, EmptyPack, MAX_PLAYERS, NoLimit, Opening, RequestLasts, Stacking},
};
use crate::sim::settings::{Choice, Key, Preset, Shape};

pub const KEYS: &[Key] = &[
    Key::integer("players", "How many play").within(2, MAX_PLAYERS as u64),
    Key::integer("hand", "Cards dealt to each player").within(1, 255),
    Key::integer("decks", "Copies of the deck; at most 256 cards in all").within(1, MAX_CARDS as u64),
    Key::list("suits", "The names of the suits"),
    Key::list("ranks", "The names of the ranks"),
    Key::word("stacking", "Which penalty cards pass a penalty on").one_of(Stacking::NAMES),
    Key::flag("overrides", "Whether a card of the same rank may override a request"),
    Key::word("request-lasts", "How long a request stands").one_of(RequestLasts::NAMES),
    Key::integer("draw-limit", "Most cards drawn in a turn in search of a legal one")
        .within(1, 1_000_000)
        .one_of(NoLimit::NAMES),
    Key::flag("play-drawn", "Whether a legal card just drawn may be played at once"),
    Key::word("after-penalty", "What follows taking a penalty").one_of(AfterPenalty::NAMES),
    Key::flag("finish-on-action", "Whether an action card may be the last card"),
    Key::word(
        "opening",
        "The first card: any, facing the starter; as if the last seat played it; or one without powers",
    )
    .one_of(Opening::NAMES),
    Key::word("empty-pack", "What happens when the pack runs out").one_of(EmptyPack::NAMES),
    Key::integer("max-turns", "Turns after which a game counts as unfinished").within(1, 100_000),
    Key::list("bots", "One for all, or one each; a last name with * fills the table").one_of(Bot::NAMES),
    Key::new(
        "cards",
        Shape::Table(POWERS),
        "The powers of a RANK, or of one RANK-SUIT. This table replaces the preset's.",
    )
    .normalizing(powers::drop_orphans),
];

const POWERS: &[Key] = &[
    // A stack of every card at the most is still a value that a metric can hold.
    Key::integer("penalty", "cards that the next player takes").within(0, 1000),
    Key::word("request", "what its player names").one_of(Asks::NAMES),
    Key::flag("wild", "goes on any card"),
    Key::flag("skip", "passes over the next seat"),
    Key::flag("reverse", "turns the order of play round"),
    Key::integer("copies", "cards of this rank in each suit of a deck").within(1, MAX_CARDS as u64),
    Key::flag("suitless", "a wild rank without a suit; its copies count per deck"),
];

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("crazy-eights", include_str!("presets/crazy-eights.toml")),
    Preset::new("mau-mau", include_str!("presets/mau-mau.toml")),
    Preset::new("switch", include_str!("presets/switch.toml")),
    Preset::new("uno", include_str!("presets/uno.toml")),
];
