//! Shed's settings and presets.

use oddsmith_core::sim::settings::{Choice, Key, Preset, Shape};

use crate::{
    card_kind::CardKind,
    card_set::MAX_CARDS,
    card_table, powers,
    rules::{
        AfterPenalty, Blocked, EmptyPack, MAX_PLAYERS, Multiples, NoLimit, Opening, PlayDrawn, RequestLasts,
        Scoring, SkipStacking, Stacking, table_size,
    },
    series::MAX_MATCH_GAMES,
    strategy::{self, BuiltIn},
};

const HAND: Key =
    Key::integer("hand", "Cards dealt to each player").labelled("Cards dealt to each").within(1, 255);
const DECKS: Key = Key::integer("decks", "Copies of the deck; at most 256 cards in all")
    .labelled("Decks")
    .within(1, MAX_CARDS as u64);
const MATCH: Key = Key::integer("match", "The score that ends a match, or 0 for none")
    .labelled("Points that end a match")
    .within(0, 100_000);

pub const KEYS: &[Key] = &[
    Key::integer("players", "How many play").labelled("Players").within(2, MAX_PLAYERS as u64),
    HAND,
    DECKS,
    Key::list("suits", "The names of the suits").labelled("Suits"),
    Key::list("ranks", "The names of the ranks").labelled("Ranks"),
    Key::word("stacking", "Which penalty cards a player may play to pass a penalty on to the next player").labelled("Passing a penalty on").one_of(Stacking::NAMES).values_labelled(&[("same-rank", "the same rank"), ("suit-or-rank", "the same suit or rank")]),
    Key::word("skip-stacking", "Whether a player who would be skipped may answer with a skip of the same rank, which replaces the skips that stand (pass) or adds to them (add)")
        .labelled("Passing a skip on")
        .one_of(SkipStacking::NAMES)
        .values_labelled(&[("none", "not allowed"), ("pass", "it passes on"), ("add", "the skips add up")]),
    Key::flag("challenge", "Whether a restricted card may be played in spite of its restriction, and its victim may challenge it").labelled("Cheating and challenges"),
    Key::flag("overrides", "Whether a player may ignore a requested suit or rank by playing a card of the top card's rank").labelled("Same rank overrides a request"),
    Key::word("request-lasts", "How long a requested suit or rank stays in effect").labelled("A request lasts").one_of(RequestLasts::NAMES).values_labelled(&[("one-turn", "one turn"), ("until-met", "until it is met")]),
    Key::integer("draw-limit", "Most cards drawn in a turn in search of a legal one").labelled("Most cards to draw")
        .within(1, 1_000_000)
        .one_of(NoLimit::NAMES),
    Key::flag("play-drawn", "Whether a legal card just drawn may be played at once, or must be")
        .labelled("May play a card just drawn")
        .one_of(PlayDrawn::NAMES)
        .values_labelled(&[("true", "yes"), ("false", "no"), ("must", "yes, and must")]),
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
    Key::flag("runs", "Whether a player may add cards of the top card's suit whose ranks are next to each other").labelled("Runs of one suit"),
    Key::flag("jump-in", "Whether a card of the same rank and suit as the top card may be played out of turn, unless it is an action card").labelled("Jumping in"),
    Key::integer("call-fine", "Cards drawn by a player who forgets to call their last card; 0 for no call").labelled("Fine for not calling the last card").within(0, 100),
    Key::integer("forget", "The percentage of calls that a bot forgets").labelled("Calls forgotten, in percent").within(0, 100),
    Key::flag("play-on", "Whether the others play on after a win, until one loser is left").labelled("Play on to a loser"),
    Key::word("blocked", "How a game ends in which nobody can play or draw").labelled("If nobody can play").one_of(Blocked::NAMES).values_labelled(&[("unfinished", "nobody wins"), ("fewest-points", "fewest points wins")]),
    MATCH,
    Key::integer("deals", "The games after which a match ends, or 0 for no limit").labelled("Games in a match").within(0, MAX_MATCH_GAMES as u64),
    Key::word("scoring", "Who scores the cards left in the hands: the winner, and the highest total wins a match; or each player their own, and the lowest wins")
        .labelled("Points go to")
        .one_of(Scoring::NAMES)
        .values_labelled(&[("winner", "the winner; most points win"), ("own", "each holder; fewest points win")]),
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
    Key::new("seconds-per-turn", Shape::Amount, "How long a turn takes; it adds the metric `minutes`").labelled("Seconds for each turn"),
    Key::flag("per-card", "Also measure how much being dealt each card changes the chance of winning").labelled("Figures for each card")
        .fixed(),
    Key::new(
        "cards",
        Shape::Table(&powers::COLUMNS),
        "The powers of a RANK, or of one RANK-SUIT. This table replaces the preset's.",
    ).labelled("Cards and their powers")
    .normalizing(card_table::fit_to_deck),
    Key::new(
        table_size::TABLE,
        Shape::Table(&[HAND, DECKS, MATCH]),
        "Settings for tables of N or more players, as from-players.N.hand. The largest N that applies wins.",
    ).labelled("Changes for larger tables"),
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
    Key::integer("mistakes", "the percentage of its turns in which the bot plays a random legal card")
        .labelled("Mistakes, in percent")
        .within(0, 100),
    Key::integer(
        "cheat",
        "with `challenge`: the percentage of its turns in which the bot is willing to cheat",
    )
    .labelled("Cheats, in percent")
    .within(0, 100),
    Key::integer("challenge", "with `challenge`: the percentage of restricted cards that the bot challenges")
        .labelled("Challenges, in percent")
        .within(0, 100),
    Key::integer("playouts", "for the search bot: the most games that it simulates to judge one action")
        .labelled("Games to judge an action")
        .within(1, 100_000),
];

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("crazy-eights", include_str!("presets/crazy-eights.toml")),
    Preset::new("mau-mau", include_str!("presets/mau-mau.toml")),
    Preset::new("switch", include_str!("presets/switch.toml")),
    Preset::new("uno", include_str!("presets/uno.toml")),
    Preset::new("pesten", include_str!("presets/pesten.toml")),
    Preset::new("no-mercy", include_str!("presets/no-mercy.toml")),
    Preset::new("prsi", include_str!("presets/prsi.toml")),
    Preset::new("makao", include_str!("presets/makao.toml")),
    Preset::new("whot", include_str!("presets/whot.toml")),
    Preset::new("taki", include_str!("presets/taki.toml")),
];
