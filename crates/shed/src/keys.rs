//! Shed's settings and presets.

use oddsmith_core::sim::settings::{Choice, Key, Preset, Shape};

use crate::{
    deck::{Cancel, Hands, MAX_CARDS},
    powers::{self, Asks},
    rules::{
        AfterPenalty, Blocked, EmptyPack, MAX_PLAYERS, Multiples, NoLimit, Opening, RequestLasts, Stacking,
    },
    strategy::{self, BuiltIn, CardKind},
};

pub const KEYS: &[Key] = &[
    Key::integer("players", "How many play").within(2, MAX_PLAYERS as u64),
    Key::integer("hand", "Cards dealt to each player").within(1, 255),
    Key::integer("decks", "Copies of the deck; at most 256 cards in all").within(1, MAX_CARDS as u64),
    Key::list("suits", "The names of the suits"),
    Key::list("ranks", "The names of the ranks"),
    Key::word("stacking", "Which penalty cards a player may play to pass a penalty on to the next player").one_of(Stacking::NAMES),
    Key::flag("overrides", "Whether a player may ignore a requested suit or rank by playing a card of the top card's rank"),
    Key::word("request-lasts", "How long a requested suit or rank stays in effect").one_of(RequestLasts::NAMES),
    Key::integer("draw-limit", "Most cards drawn in a turn in search of a legal one")
        .within(1, 1_000_000)
        .one_of(NoLimit::NAMES),
    Key::flag("play-drawn", "Whether a legal card just drawn may be played at once"),
    Key::word("after-penalty", "Whether a player who draws a penalty loses the turn, or still plays").one_of(AfterPenalty::NAMES),
    Key::flag("finish-on-action", "Whether an action card may be the last card"),
    Key::flag(
        "last-penalty",
        "Whether the next player draws the penalty of a winning card before points are counted",
    ),
    Key::integer("out-at", "A player whose hand reaches this many cards is knocked out; 0 for never")
        .within(0, MAX_CARDS as u64),
    Key::word(
        "opening",
        "The card turned up to begin: any card, whose penalty or request goes to the first player (starter); a card that is not wild, which acts as if the last seat had played it (dealer); or a card without powers (plain)",
    )
    .one_of(Opening::NAMES),
    Key::word("empty-pack", "What happens when the pack runs out").one_of(EmptyPack::NAMES),
    Key::word("multiples", "Whether several cards of one rank may be played in a turn")
        .one_of(Multiples::NAMES),
    Key::flag("jump-in", "Whether a card of the same rank and suit as the top card may be played out of turn, unless it is an action card"),
    Key::word("blocked", "How a game ends in which nobody can play or draw").one_of(Blocked::NAMES),
    Key::integer("match", "The score that wins a match, or 0 for single games").within(0, 100_000),
    Key::integer("max-turns", "Turns after which a game counts as unfinished").within(1, 100_000),
    Key::list(
        "bots",
        "The built-in bots or strategies that play: one name for all players, or one for each. A * after the last name repeats it for the remaining players",
    )
    .one_of(BuiltIn::NAMES),
    Key::flag(
        "detail",
        "Whether to measure draws, hands, lead changes, comebacks, options, holding back and bluffs too",
    ),
    Key::integer("seconds-per-turn", "How long a turn takes; it adds the metric `minutes`").within(1, 3600),
    Key::flag("per-card", "Also measure how much being dealt each card changes the chance of winning")
        .fixed(),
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
    Key::list("keep", "ranks or kinds of card that the bot holds back"),
    Key::integer(
        "keep-until",
        "the bot plays its `keep` cards once any player holds this many cards or fewer",
    )
    .within(0, 255),
    Key::integer("keep-most", "the bot plays its `keep` cards while it holds more than this many of them")
        .within(0, 255),
    Key::integer("keep-penalty", "the largest penalty that the bot takes rather than play a `keep` card")
        .within(0, 255),
    Key::flag(
        "substitute",
        "whether the bot looks for another legal card before it draws to avoid playing a `keep` card",
    ),
    Key::integer(
        "bluff",
        "the percentage of the bot's requests that are for a suit or rank that it does not hold",
    )
    .within(0, 100),
    Key::integer("playouts", "for the search bot: the most games that it simulates to judge one action")
        .within(1, 100_000),
];

const POWERS: &[Key] = &[
    // A stack of every card at the most is still a value that a metric can hold.
    Key::integer("penalty", "cards that the next player takes").within(0, 1000),
    Key::word(
        "request",
        "what its player names for the next player to match; with roulette, the next player names a suit and draws until they get a card of that suit",
    )
    .one_of(Asks::NAMES),
    Key::flag("wild", "goes on any card"),
    Key::flag("skip", "the next player misses their turn"),
    Key::flag("reverse", "turns the order of play round"),
    Key::flag("skip-if-two", "skips the next player only when just two are playing"),
    Key::flag("again", "its player takes the next turn too"),
    Key::word("cancel", "cancels a penalty: one from a card of the same rank, or any penalty").one_of(Cancel::NAMES),
    Key::word("hands", "its player swaps hands with a chosen player (swap), or everyone passes their hand to the next player (rotate)").one_of(Hands::NAMES),
    Key::flag("sheds-suit", "its player also discards every other card of its suit"),
    Key::integer("points", "what it scores when left in a hand; by default 1").within(0, 1000),
    Key::flag("on-own-rank", "if false, it never goes on a card of its rank"),
    Key::flag("restricted", "for a suitless card: it may be played only by a player who holds no card of the current suit"),
    Key::integer("copies", "cards of this rank in each suit of a deck").within(0, MAX_CARDS as u64),
    Key::flag("suitless", "a wild rank without a suit; `copies` is then the number in each deck, not in each suit"),
];

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("crazy-eights", include_str!("presets/crazy-eights.toml")),
    Preset::new("mau-mau", include_str!("presets/mau-mau.toml")),
    Preset::new("switch", include_str!("presets/switch.toml")),
    Preset::new("uno", include_str!("presets/uno.toml")),
    Preset::new("pesten", include_str!("presets/pesten.toml")),
    Preset::new("no-mercy", include_str!("presets/no-mercy.toml")),
];
