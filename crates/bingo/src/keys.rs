//! Bingo's settings and presets.

use oddsmith_core::{
    error::Result,
    sim::{
        MAX_GAMES,
        settings::{Choice, Key, Preset, Settings, Shape},
    },
};
use oddsmith_readers::word_list;

use crate::{
    Layout, Unique,
    ball::MAX_BALLS,
    format::Lines,
    pattern::PATTERN_NAMES,
    set::{MAX_CARDS, MAX_PLAYERS},
};

// A hall has these keys too.
pub const FIRST_BALL: Key =
    Key::integer("first-ball", "The lowest ball's number").labelled("Lowest number").within(0, 1_000_000);
pub const ROWS: Key = Key::integer("rows", "Rows on a card").labelled("Rows on a card").within(1, 255);
pub const COLUMNS: Key =
    Key::integer("columns", "Columns on a card").labelled("Columns on a card").within(1, 255);
pub const LAYOUT: Key = Key::word(
    "layout",
    "Where numbers go on a card: in any cell (plain), in a range for each column (columns), or as on 90-ball tickets (strips)",
).labelled("Where numbers stand")
.one_of(Layout::NAMES);
pub const FREE_CENTRE: Key =
    Key::flag("free-centre", "Whether the centre cell starts covered").labelled("Free centre");
pub const LINES: Key =
    Key::word("lines", "What counts as a line; all means rows, columns and both diagonals")
        .labelled("What counts as a line")
        .one_of(Lines::NAMES)
        .values_labelled(&[("rows-columns", "rows and columns")]);
pub const UNIQUE: Key = Key::word("unique", "What must not repeat within a set of cards")
    .labelled("What never repeats")
    .one_of(Unique::NAMES)
    .values_labelled(&[("none", "nothing")]);

pub const KEYS: &[Key] = &[
    Key::integer("balls", "How many balls there are; with `words`, how many words to use from the top of the list").labelled("Balls")
        .within(1, MAX_BALLS as u64),
    FIRST_BALL,
    ROWS,
    COLUMNS,
    Key::integer("players", "How many play").labelled("Players").within(1, MAX_PLAYERS as u64),
    Key::integer("cards-per-player", "Cards that each player holds; the upper limit also applies to all the players' cards together").labelled("Cards for each player")
        .within(1, MAX_CARDS as u64),
    LAYOUT,
    FREE_CENTRE,
    LINES,
    UNIQUE,
    Key::list(
        "prizes",
        "The winning patterns, all played on one draw. Each is a name, a drawing such as #.#/.#./#.#, or any-N for any N numbers.\nA|B means either pattern, and A&B both. NAME= before a prize names it, and :2nd after a prize gives it to the second to finish",
    ).labelled("Prizes")
    .one_of(&PATTERN_NAMES),
    Key::integer("precalled", "How many balls count as called before round 1").labelled("Calls made beforehand")
        .within(0, MAX_BALLS as u64 - 1),
    Key::integer("seconds-per-call", "How long a call takes; it adds the metric `minutes`").labelled("Seconds for each call").within(1, 3600),
    Key::new(
        "words",
        Shape::Listing { read: word_list::read, columns: word_list::COLUMNS },
        "Words or songs that stand in for the numbers: a file of one a line, a table or a playlist",
    ).labelled("Songs or words")
    .normalizing(words_are_the_balls),
    Key::list(word_list::COLUMNS, "The columns of the `words` table that make a word, by name or number").labelled("Columns of that list to use")
        .fixed(),
    Key::new(
        "cards",
        Shape::File,
        "A file of cards to use in place of dealt ones; `players` is then how many of the file's players take part",
    ).labelled("File of cards")
    .fixed()
    .normalizing(a_file_has_its_own_players),
    Key::flag("per-card", "Play every game with the same set of cards, and write how often each card wins to card_wins.csv").labelled("Figures for each card").fixed(),
    Key::integer("sets", "Deal exactly this many card sets, in place of a new one every few thousand games").labelled("Sets of cards")
        .within(1, MAX_GAMES)
        .fixed(),
    Key::new("awards", Shape::Table(AWARD), "A pay table: a card that stakes 1 is paid the highest award that it earns.").labelled("Awards")
        .in_file_order(),
];

const AWARD: &[Key] = &[
    Key::new("prize", Shape::Text, "the pattern that earns it, written as in `prizes`").labelled("Pattern"),
    Key::integer("within", "the most calls in which the pattern must be complete")
        .labelled("Within this many calls")
        .within(1, MAX_BALLS as u64),
    Key::new("pays", Shape::Amount, "what it pays").labelled("Pays"),
];

fn words_are_the_balls(settings: &mut Settings) -> Result<()> {
    settings.drop_inherited("words", |key| key == "balls");
    Ok(())
}

fn a_file_has_its_own_players(settings: &mut Settings) -> Result<()> {
    if settings.has("cards") {
        settings.drop_defaults(|key| ["players", "cards-per-player"].contains(&key));
    }
    Ok(())
}

pub const PRESETS: &[Preset] = &[
    Preset::new("classic", include_str!("presets/classic.toml")),
    Preset::new("75-ball", include_str!("presets/75-ball.toml")),
    Preset::new("90-ball", include_str!("presets/90-ball.toml")),
    Preset::new("80-ball", include_str!("presets/80-ball.toml")),
    Preset::new("30-ball", include_str!("presets/30-ball.toml")),
    Preset::new("tambola", include_str!("presets/tambola.toml")),
];
