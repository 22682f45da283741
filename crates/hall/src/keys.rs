//! A hall's settings and presets.

use oddsmith_bingo::{
    MAX_BALLS,
    keys::{COLUMNS, FIRST_BALL, FREE_CENTRE, LAYOUT, LINES, ROWS, UNIQUE},
};
use oddsmith_core::sim::settings::{Key, Preset, Shape};

use crate::{extra, turnout, turnout_file};

pub const MAX_NIGHTS: u64 = 1000;
pub const MAX_PLAYERS: u64 = 10_000;

pub const KEYS: &[Key] = &[
    Key::integer("nights", "Nights in a season; each season starts the jackpots afresh").labelled("Nights in a season")
        .within(1, MAX_NIGHTS),
    Key::integer("players", "How many come on an average night").labelled("Players").within(1, MAX_PLAYERS),
    Key::new(
        turnout::KEY,
        Shape::Listing { read: turnout_file::read, columns: turnout_file::COLUMN },
        "Each night's players, in place of `players`: a spreadsheet with a row for each night, or a list such as 62,58,21",
    ).labelled("Attendance of each night")
    .normalizing(turnout::replace_players),
    Key::list(turnout_file::COLUMN, "The column of that spreadsheet that has the players, by name or number").labelled("Column with the players").fixed(),
    Key::new("turnout-scale", Shape::Amount, "A percentage that multiplies each night of `turnout`").labelled("Attendance, as a share of the list"),
    Key::integer(
        "turnout-spread",
        "How far a night's turnout can be above or below `players`, or its number in `turnout`; every turnout in that range is equally likely",
    ).labelled("Players, give or take")
    .within(0, MAX_PLAYERS - 1),
    Key::new("costs", Shape::Amount, "What a night costs, apart from its prizes").labelled("Costs of a night"),
    Key::new("per-player", Shape::Amount, "What the hall nets from each player apart from bingo, as from the bar; it may be negative").labelled("Other income from each player"),
    Key::new("prize-scale", Shape::Amount, "A percentage that multiplies every prize that is a fixed amount").labelled("Fixed prizes, as a share"),
    Key::new("min-share", Shape::Amount, "The least that a winning card gets").labelled("Least for a winning card"),
    Key::new("currency", Shape::Text, "The sign to print with amounts, such as $ or kr").labelled("Currency sign"),
    Key::new(
        "round-to",
        Shape::Amount,
        "Each winning card's share of a prize is rounded up to a multiple of this",
    ).labelled("Round shares up to"),
    Key::integer("seconds-per-call", "How long a call takes").labelled("Seconds for each call").within(1, 3600),
    Key::integer("minutes-between", "The pause before each new draw but the first").labelled("Minutes between games").within(0, 600),
    Key::integer("balls", "How many balls there are").labelled("Balls").within(1, MAX_BALLS as u64),
    FIRST_BALL,
    ROWS,
    COLUMNS,
    LAYOUT,
    FREE_CENTRE,
    LINES,
    UNIQUE,
    Key::new(
        "packs",
        Shape::Table(PACK),
        "What players buy: each buys one pack, whose cards play in every game that is not sold as an extra.",
    ).labelled("Packs on sale")
    .in_file_order().normalizing(|settings| settings.respell_capitals("packs")),
    Key::new("programme", Shape::Table(GAME), "The games of a night, in order.").labelled("Games of a night").in_file_order().normalizing(|settings| settings.respell_capitals("programme")),
    Key::new("extras", Shape::Table(EXTRA), "Cards that are sold separately, for the games that are `sold-as` them.")
        .labelled("Extras on sale")
        .in_file_order()
        .normalizing(extra::drop_unused),
    Key::new("tiers", Shape::Table(TIER), "Smaller prizes on thin nights. Only the lowest tier that applies counts.")
        .labelled("Prizes on thin nights")
        .in_file_order()
        .normalizing(|settings| settings.respell_capitals("tiers")),
];

const EXTRA: &[Key] = &[
    Key::integer("cards", "how many cards or tickets it has").labelled("Cards").within(1, 1000),
    Key::new("price", Shape::Amount, "what it costs").labelled("Price"),
    Key::new("bought-by", Shape::Amount, "the chance that a player buys it; by default \"100%\"")
        .labelled("Bought by"),
];

const TIER: &[Key] = &[
    Key::integer("under", "it applies on a night with fewer players than this")
        .labelled("With fewer players than")
        .within(1, MAX_PLAYERS),
    Key::new("prizes", Shape::Amount, "a percentage that then multiplies the prizes that are fixed amounts")
        .labelled("Fixed prizes, as a share"),
];

const PACK: &[Key] = &[
    Key::integer("cards", "how many cards or tickets it has").labelled("Cards").within(1, 1000),
    Key::new("price", Shape::Amount, "what it costs").labelled("Price"),
    Key::new(
        "share",
        Shape::Amount,
        "how often it is chosen, compared with the other packs' shares; by default 1",
    )
    .labelled("Share of buyers"),
    Key::new("pays-times", Shape::Amount, "multiplies what its cards win, except jackpots; by default 1")
        .labelled("Multiplies a prize by"),
];

const GAME: &[Key] = &[
    Key::new(
        "prize",
        Shape::Text,
        "the pattern that wins, as in bingo: line, corners, full-house, row&column, line:2nd",
    )
    .labelled("Pattern"),
    Key::flag(
        "continues",
        "whether it carries on with the balls already called in the game before, in place of a new draw",
    )
    .labelled("Keeps the calls of the game before"),
    Key::new(
        "pays",
        Shape::Amount,
        "an amount, or a percentage of the night's sales such as \"20%\"; by default 0",
    )
    .labelled("Pays"),
    Key::new(
        "sold-as",
        Shape::Text,
        "the extra on whose cards it is played, and of whose sales its percentages are; or `packs`",
    )
    .labelled("Sold as the extra"),
    Key::new("at-least", Shape::Amount, "the least that `pays` comes to").labelled("Pays at least"),
    Key::new("at-most", Shape::Amount, "the most that `pays` comes to").labelled("Pays at most"),
    Key::new("jackpot", Shape::Amount, "paid in place of `pays` if the game is won within `within` calls")
        .labelled("Jackpot"),
    Key::integer("within", "the jackpot is paid only if the game is won within this many calls")
        .labelled("Within this many calls")
        .within(1, MAX_BALLS as u64),
    Key::new(
        "grows",
        Shape::Amount,
        "added to the jackpot after a night on which it is not won: an amount, or a percentage of sales",
    )
    .labelled("Jackpot grows by"),
    Key::new("cap", Shape::Amount, "the most that the jackpot grows to").labelled("Jackpot grows up to"),
    Key::integer("within-grows", "added to `within` after a night on which the jackpot is not won")
        .labelled("Extra calls each night")
        .within(0, MAX_BALLS as u64),
    Key::integer(
        "must-go-after",
        "after this many nights in a row on which the jackpot is not won, it is paid the next time",
    )
    .labelled("Must go after this many nights")
    .within(1, MAX_NIGHTS),
];

pub const PRESETS: &[Preset] = &[
    Preset::new("75-ball", include_str!("presets/75-ball.toml")),
    Preset::new("90-ball", include_str!("presets/90-ball.toml")),
];
