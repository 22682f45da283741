//! Shed's settings and presets.

use oddsmith_core::sim::settings::{Choice, Key, Preset, Shape};

use crate::{
    card_set::MAX_CARDS,
    deck::{Cancel, Hands},
    powers::{self, Asks},
    rules::{
        AfterPenalty, Blocked, EmptyPack, MAX_PLAYERS, Multiples, NoLimit, Opening, RequestLasts, Stacking,
    },
    strategy::{self, BuiltIn, CardKind},
};

pub const KEYS: &[Key] = &[
    Key::integer("players", "How many play").labelled("Players").within(2, MAX_PLAYERS as u64),
    Key::integer("hand", "Cards dealt to each player").labelled("Cards dealt to each").within(1, 255),
    Key::integer("decks", "Copies of the deck; at most 256 cards in all").labelled("Decks").within(1, MAX_CARDS as u64),
    Key::list("suits", "The names of the suits").labelled("Suits"),
    Key::list("ranks", "The names of the ranks").labelled("Ranks"),
    Key::word("stacking", "Which penalty cards a player may play to pass a penalty on to the next player").labelled("Passing a penalty on").one_of(Stacking::NAMES).values_labelled(&[("same-rank", "the same rank"), ("suit-or-rank", "the same suit or rank")]),
    Key::flag("overrides", "Whether a player may ignore a requested suit or rank by playing a card of the top card's rank").labelled("Same rank overrides a request"),
    Key::word("request-lasts", "How long a requested suit or rank stays in effect").labelled("A request lasts").one_of(RequestLasts::NAMES).values_labelled(&[("one-turn", "one turn"), ("until-met", "until it is met")]),
    Key::integer("draw-limit", "Most cards drawn in a turn in search of a legal one").labelled("Most cards to draw")
        .within(1, 1_000_000)
        .one_of(NoLimit::NAMES),
    Key::flag("play-drawn", "Whether a legal card just drawn may be played at once").labelled("May play a card just drawn"),
    Key::word("after-penalty", "Whether a player who draws a penalty loses the turn, or still plays").labelled("After a penalty").one_of(AfterPenalty::NAMES).values_labelled(&[("lose-turn", "the turn is lost"), ("play", "the player still plays")]),
    Key::flag("finish-on-action", "Whether an action card may be the last card").labelled("May finish on an action card"),
    Key::flag(
        "last-penalty",
        "Whether the next player draws the penalty of a winning card before points are counted",
    ).labelled("A winning card's penalty is drawn"),
    Key::integer("out-at", "A player whose hand reaches this many cards is knocked out; 0 for never").labelled("Knocked out at this many cards")
        .within(0, MAX_CARDS as u64),
    Key::word(
        "opening",
        "The card turned up to begin: any card, whose penalty or request goes to the first player (starter); a card that is not wild, which acts as if the last seat had played it (dealer); or a card without powers (plain)",
    ).labelled("The first card")
    .one_of(Opening::NAMES),
    Key::word("empty-pack", "What happens when the pack runs out").labelled("When the pack runs out").one_of(EmptyPack::NAMES),
    Key::word("multiples", "Whether several cards of one rank may be played in a turn").labelled("Several cards at once")
        .one_of(Multiples::NAMES),
    Key::flag("jump-in", "Whether a card of the same rank and suit as the top card may be played out of turn, unless it is an action card").labelled("Jumping in"),
    Key::word("blocked", "How a game ends in which nobody can play or draw").labelled("If nobody can play").one_of(Blocked::NAMES).values_labelled(&[("unfinished", "nobody wins"), ("fewest-points", "fewest points wins")]),
    Key::integer("match", "The score that wins a match, or 0 for single games").labelled("Points that win a match").within(0, 100_000),
    Key::integer("max-turns", "Turns after which a game counts as unfinished").labelled("Most turns in a game").within(1, 100_000),
    Key::list(
        "bots",
        "The built-in bots or strategies that play: one name for all players, or one for each. A * after the last name repeats it for the remaining players",
    ).labelled("How the players play")
    .one_of(BuiltIn::NAMES),
    Key::flag(
        "detail",
        "Whether to measure draws, hands, lead changes, comebacks, options, holding back and bluffs too",
    ).labelled("Measure choices and comebacks"),
    Key::integer("seconds-per-turn", "How long a turn takes; it adds the metric `minutes`").labelled("Seconds for each turn").within(1, 3600),
    Key::flag("per-card", "Also measure how much being dealt each card changes the chance of winning").labelled("Figures for each card")
        .fixed(),
    Key::new(
        "cards",
        Shape::Table(POWERS),
        "The powers of a RANK, or of one RANK-SUIT. This table replaces the preset's.",
    ).labelled("Cards and their powers")
    .normalizing(powers::fit_to_deck),
    Key::new(
        "strategy",
        Shape::OpenTable(STRATEGY),
        "Ways to play, by the NAME that `bots` takes. This table adds to the preset's.",
    ).labelled("Ways to play")
    .normalizing(strategy::unify_names),
];

const STRATEGY: &[Key] = &[
    Key::word("like", "the built-in bot to start from; by default greedy")
        .labelled("Plays like")
        .one_of(BuiltIn::NAMES),
    Key::list("order", "what to shed first: ranks, or kinds of card")
        .labelled("Sheds first")
        .one_of(CardKind::NAMES),
    Key::list("keep", "ranks or kinds of card that the bot holds back").labelled("Holds back"),
    Key::integer(
        "keep-until",
        "the bot plays its `keep` cards once any player holds this many cards or fewer",
    )
    .labelled("Until a hand is down to")
    .within(0, 255),
    Key::integer("keep-most", "the bot plays its `keep` cards while it holds more than this many of them")
        .labelled("Most cards held back")
        .within(0, 255),
    Key::integer("keep-penalty", "the largest penalty that the bot takes rather than play a `keep` card")
        .labelled("Largest penalty taken instead")
        .within(0, 255),
    Key::flag(
        "substitute",
        "whether the bot looks for another legal card before it draws to avoid playing a `keep` card",
    )
    .labelled("Looks for another card"),
    Key::integer(
        "bluff",
        "the percentage of the bot's requests that are for a suit or rank that it does not hold",
    )
    .labelled("Bluffs, in percent")
    .within(0, 100),
    Key::integer("playouts", "for the search bot: the most games that it simulates to judge one action")
        .labelled("Games to judge an action")
        .within(1, 100_000),
];

const POWERS: &[Key] = &[
    // A stack of every card at the most is still a value that a metric can hold.
    Key::integer("penalty", "cards that the next player takes").labelled("Next player draws").within(0, 1000),
    Key::word(
        "request",
        "what its player names for the next player to match; with roulette, the next player names a suit and draws until they get a card of that suit",
    ).labelled("Names a suit or rank")
    .one_of(Asks::NAMES),
    Key::flag("wild", "goes on any card").labelled("Wild"),
    Key::flag("skip", "the next player misses their turn").labelled("Skips"),
    Key::flag("reverse", "turns the order of play round").labelled("Reverses"),
    Key::flag("skip-if-two", "skips the next player only when just two are playing").labelled("Skips between two"),
    Key::flag("again", "its player takes the next turn too").labelled("Plays again"),
    Key::word("cancel", "cancels a penalty: one from a card of the same rank, or any penalty").labelled("Cancels a penalty").one_of(Cancel::NAMES).values_labelled(&[("same-rank", "of the same rank")]),
    Key::word("hands", "its player swaps hands with a chosen player (swap), or everyone passes their hand to the next player (rotate)").labelled("Moves hands").one_of(Hands::NAMES),
    Key::flag("sheds-suit", "its player also discards every other card of its suit").labelled("Discards its whole suit"),
    Key::integer("points", "what it scores when left in a hand; by default 1").labelled("Points").within(0, 1000),
    Key::flag("on-own-rank", "if false, it never goes on a card of its rank").labelled("May go on its own rank"),
    Key::flag("restricted", "for a suitless card: it may be played only by a player who holds no card of the current suit").labelled("Only without the suit"),
    Key::integer("copies", "cards of this rank in each suit of a deck").labelled("Copies (in each suit, if it has one)").within(0, MAX_CARDS as u64),
    Key::flag("suitless", "a wild rank without a suit; `copies` is then the number in each deck, not in each suit").labelled("Has no suit"),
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
