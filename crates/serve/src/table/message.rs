//! What a table tells a page. Players count from 0.

use oddsmith_answer::{messages, shed::Look};
use oddsmith_core::sim::RulesSheet;

use super::order::Choice;

messages! {
    /// The workbench's reply when it has opened a table.
    pub struct OpenTable {
        pub table: String,
        /// The host's.
        pub token: String,
    }

    pub enum Message<'a> {
        Scene(Box<Scene<'a>>),
        Hint(Hint),
        Refused(String),
        /// The games so far, as CSV.
        Record(String),
        /// Why the table will say no more.
        Gone(String),
        Heartbeat(bool),
    }

    pub struct Scene<'a> {
        pub link: &'a str,
        pub title: Option<&'a str>,
        #[cfg_attr(feature = "ts", ts(type = "{ title: string, lines: string[] }[]"))]
        pub rules: &'a RulesSheet,
        pub you: Option<usize>,
        pub has_free_seat: bool,
        /// If the host has a seat.
        pub host_name: Option<String>,
        /// If the reader is the host.
        pub host: Option<ForTheHost<'a>>,
        pub allows_hints: bool,
        pub hurries_bots: bool,
        /// How many are over.
        pub games: u32,
        pub chairs: Vec<SeenChair<'a>>,
        pub game: Option<SeenGame<'a>>,
        pub playtest: &'a Findings,
    }

    /// What the finished games show.
    #[derive(Default)]
    pub struct Findings {
        /// A line for each of the latest games.
        pub games: Vec<String>,
        pub sentences: Vec<String>,
        /// The people's pace, as a value for that setting.
        pub seconds_per_turn: Option<String>,
    }

    pub struct ForTheHost<'a> {
        pub bots: Vec<&'a str>,
        pub games_not_downloaded: u32,
    }

    pub struct SeenChair<'a> {
        pub name: String,
        pub bot: &'a str,
        pub person: Option<SeenPerson>,
        pub wins: u32,
    }

    pub struct SeenPerson {
        pub is_ready: bool,
        pub is_replaced: bool,
        pub is_present: bool,
        pub is_host: bool,
        /// Whether another browser has taken the seat over since the last deal.
        pub has_moved: bool,
        /// Whether the seat was taken over from the reader, who may take it back.
        pub was_yours: bool,
    }

    pub struct SeenGame<'a> {
        /// Of those who were dealt in, whoever has their chairs now.
        pub names: Vec<&'a str>,
        /// Which of them the reader is.
        pub you: Option<usize>,
        /// In a match.
        pub scores: Option<Vec<u32>>,
        pub hand: Option<Vec<SeenCard<'a>>>,
        pub top: SeenCard<'a>,
        /// How many cards each player has.
        pub held: Vec<u32>,
        /// Whether each player is out of the game, for holding too many cards or none.
        pub is_out: Vec<bool>,
        /// Whether players leave by finishing, and not by being knocked out.
        pub plays_on: bool,
        pub turns_to_miss: Vec<u32>,
        pub pack: usize,
        pub penalty: u32,
        pub request: Option<Named<'a>>,
        pub turn: Option<usize>,
        pub pause: Option<Countdown>,
        pub is_reversed: bool,
        pub log: Vec<String>,
        /// If it is the reader's.
        pub decision: Option<Decision<'a>>,
        pub result: Option<Outcome>,
    }

    pub struct SeenCard<'a> {
        pub id: u8,
        pub rank: String,
        pub suit: Option<Look<'a>>,
        pub powers: String,
        pub is_action: bool,
    }

    /// What a request names.
    pub enum Named<'a> {
        Suit(Look<'a>),
        Rank(String),
    }

    /// The pause for jumping in.
    pub struct Countdown {
        /// Tells one pause from the next.
        pub after: usize,
        pub seconds: u64,
    }

    pub struct Decision<'a> {
        pub ticket: u32,
        pub prompt: String,
        pub options: Vec<Alternative<'a>>,
        /// Whether the last card may be called with it.
        pub may_call: bool,
    }

    pub struct Alternative<'a> {
        pub choice: Choice,
        pub label: String,
        pub named: Option<Named<'a>>,
        pub is_cheating: bool,
    }

    pub struct Outcome {
        pub headline: String,
        pub reason: Option<String>,
        pub comparison: String,
        pub match_goes_on: bool,
    }

    pub struct Hint {
        pub ticket: u32,
        pub chances: Vec<Chance>,
        /// Whether the game is won already, so that they are the chances of not losing.
        pub is_for_places: bool,
    }

    pub struct Chance {
        pub choice: Choice,
        pub chance: f64,
    }
}
