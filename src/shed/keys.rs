//! Shed's settings and presets.

use super::{
    deck::{Cancel, Hands, MAX_CARDS},
    powers::{self, Asks},
    rules::{
        AfterPenalty, Blocked, EmptyPack, MAX_PLAYERS, Multiples, NoLimit, Opening, RequestLasts, Stacking,
    },
    strategy::{self, BuiltIn, CardKind},
};
use crate::{
    error::Result,
    sim::settings::{Choice, Key, Preset, Settings, Shape},
};

/// The key that lets a saved run which names presets, without spelling them out, keep its meaning.
const EDITION: &str = "preset-edition";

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
    Key::flag(
        "last-penalty",
        "Whether the next player draws the penalty of a winning card before points are counted",
    ),
    Key::integer("out-at", "A player whose hand reaches this many cards is knocked out; 0 for never")
        .within(0, MAX_CARDS as u64),
    Key::word(
        "opening",
        "The first card: any, facing the starter; as if the last seat played it; or one without powers",
    )
    .one_of(Opening::NAMES),
    Key::word("empty-pack", "What happens when the pack runs out").one_of(EmptyPack::NAMES),
    Key::word("multiples", "Whether several cards of one rank may be played in a turn")
        .one_of(Multiples::NAMES),
    Key::flag("jump-in", "Whether the twin of a plain top card may be played out of turn"),
    Key::word("blocked", "How a game ends in which nobody can play or draw").one_of(Blocked::NAMES),
    Key::integer("match", "The score that wins a match, or 0 for single games").within(0, 100_000),
    Key::integer("max-turns", "Turns after which a game counts as unfinished").within(1, 100_000),
    Key::list(
        "bots",
        "Built-in bots or strategies: one for all, or one each; a last name with * fills the table",
    )
    .one_of(BuiltIn::NAMES),
    Key::flag(
        "detail",
        "Whether to measure draws, hands, lead changes, comebacks, options, holding back and bluffs too",
    ),
    Key::integer("seconds-per-turn", "How long a turn takes; it adds the metric `minutes`").within(1, 3600),
    Key::flag("per-card", "Also measure how much being dealt each card changes the chance of winning")
        .fixed(),
    Key::integer(
        EDITION,
        "1 for the presets without points, cancelling, bars, the two-player reverse and the last penalty",
    )
    .within(1, 2)
    .normalizing(drop_later_powers),
    Key::new(
        "cards",
        Shape::Table(POWERS),
        "The powers of a RANK, or of one RANK-SUIT. This table replaces the preset's.",
    )
    .normalizing(powers::fit_to_deck),
    Key::new(
        "strategy",
        Shape::OpenTable(STRATEGY),
        "Ways to play, by the NAME that `bots` takes. This table adds to the preset's.",
    )
    .normalizing(strategy::unify_names),
];

const STRATEGY: &[Key] = &[
    Key::word("like", "the built-in bot to start from; by default greedy").one_of(BuiltIn::NAMES),
    Key::list("order", "what to shed first: ranks, or kinds of card").one_of(CardKind::NAMES),
    Key::list("keep", "ranks or kinds that it would rather not spend"),
    Key::integer("keep-until", "it spends them once anyone holds no more cards than this").within(0, 255),
    Key::integer("keep-most", "it spends them while it holds more of them than this").within(0, 255),
    Key::integer("keep-penalty", "the largest penalty that it takes in order to keep one").within(0, 255),
    Key::flag("substitute", "whether it looks for another legal card before drawing to keep one"),
    Key::integer("bluff", "the percentage of its requests that are for something it lacks").within(0, 100),
    Key::integer("playouts", "for search: the most games that it plays out to weigh one action")
        .within(1, 100_000),
];

const POWERS: &[Key] = &[
    // A stack of every card at the most is still a value that a metric can hold.
    Key::integer("penalty", "cards that the next player takes").within(0, 1000),
    Key::word(
        "request",
        "what its player names; with roulette, the next player names a suit and draws until it comes",
    )
    .one_of(Asks::NAMES),
    Key::flag("wild", "goes on any card"),
    Key::flag("skip", "passes over the next seat"),
    Key::flag("reverse", "turns the order of play round"),
    Key::flag("skip-if-two", "skips only at a table of two"),
    Key::flag("again", "its player takes the next turn too"),
    Key::word("cancel", "clears a penalty; on which top cards it may").one_of(Cancel::NAMES),
    Key::word("hands", "swaps hands with a chosen player, or moves all on a seat").one_of(Hands::NAMES),
    Key::flag("sheds-suit", "its player also discards every other card of its suit"),
    Key::integer("points", "what it scores when left in a hand; by default 1").within(0, 1000),
    Key::flag("on-own-rank", "if false, it never goes on a card of its rank"),
    Key::flag("restricted", "a suitless card that may not be played while holding the suit in force"),
    Key::integer("copies", "cards of this rank in each suit of a deck").within(0, MAX_CARDS as u64),
    Key::flag("suitless", "a wild rank without a suit; its copies count per deck"),
];

/// The second edition of the presets only added keys to the first.
fn drop_later_powers(settings: &mut Settings) -> Result<()> {
    if settings.optional(EDITION, Settings::number)? == Some(1) {
        let later = [".points", ".cancel", ".on-own-rank", ".restricted", ".skip-if-two", "last-penalty"];
        settings.drop_defaults(|key| later.iter().any(|power| key.ends_with(power)));
    }
    Ok(())
}

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("crazy-eights", include_str!("presets/crazy-eights.toml")),
    Preset::new("mau-mau", include_str!("presets/mau-mau.toml")),
    Preset::new("switch", include_str!("presets/switch.toml")),
    Preset::new("uno", include_str!("presets/uno.toml")).corrected_by(&["last-penalty"]),
    Preset::new("pesten", include_str!("presets/pesten.toml")),
    Preset::new("no-mercy", include_str!("presets/no-mercy.toml")),
];
