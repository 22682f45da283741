//! The options of a run: everything about the run except the game's settings. Each option is declared once, here. Its
//! flag and help, its key in `run.toml` and its place in the command that repeats a run all follow from that
//! declaration.

mod value;

use serde::{Deserialize, Serialize};
pub use value::{Arity, Count, TableSpec, VariantSpec};
use value::{Level, OptionValue};

use super::Command::{self, Calls, Cards, Compare, Kit, Odds, Review, Simulate, Sweep, Tune};
use oddsmith_bingo::SetCode;
use oddsmith_core::{
    error::{Error, Result},
    sim::{
        Engine, Shard,
        settings::{Assignment, Choice, spelling},
    },
    text::{excerpt, listed, suggest},
};

/// What is known of an option besides its type.
#[derive(Clone, Copy)]
pub struct OptionSpec {
    pub name: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    pub help: &'static str,
    pub arity: Arity,
    /// The values that it takes, if they are few.
    pub choices: &'static [&'static str],
    /// What stands for its value in help.
    pub placeholder: &'static str,
    /// The heading under which help lists it.
    pub group: &'static str,
    pub commands: &'static [Command],
    /// The value that it has if none is given.
    pub default: Option<&'static str>,
    /// Whether its value in a `run.toml` still applies when that file is given to another command.
    pub carries_over: bool,
}

const PLAYING: &[Command] = &[Simulate, Sweep, Tune, Compare, Review];
/// The commands that play games, except `tune`, which has targets and decides its own length.
const MEASURING: &[Command] = &[Simulate, Sweep, Compare];

const fn spec(
    label: &'static str,
    placeholder: &'static str,
    group: &'static str,
    commands: &'static [Command],
) -> OptionSpec {
    OptionSpec {
        name: "",
        label,
        help: "",
        arity: Arity::One,
        choices: &[],
        placeholder,
        group,
        commands,
        default: None,
        carries_over: false,
    }
}

impl OptionSpec {
    const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    const fn carrying_over(self) -> Self {
        Self { carries_over: true, ..self }
    }
}

/// Declares [`RunOptions`], its schema, and a way to reach each field by its place in the schema.
macro_rules! run_options {
    ($(#[doc = $help:literal] $name:ident $(as $spelling:literal)?: $type:ty = $spec:expr,)+) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct RunOptions {
            $(#[doc = $help] #[serde(skip_serializing_if = "OptionValue::is_unset")] $(#[serde(rename = $spelling)])? pub $name: $type,)+
            /// For `calls`: the seed in the `run.toml` of the printed cards. Nobody types it, and it is not saved.
            #[serde(skip)]
            pub printing_seed: Option<Count>,
        }

        impl RunOptions {
            pub const SCHEMA: &[OptionSpec] = &[$(OptionSpec {
                name: [$($spelling,)? stringify!($name)][0],
                help: $help.trim_ascii(),
                arity: <$type as value::Shaped>::ARITY,
                choices: <$type as value::Shaped>::CHOICES,
                ..$spec
            }),+];

            /// Each option's entry in the schema, paired with the option's value.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static OptionSpec, &mut dyn OptionValue)> {
                Self::SCHEMA.iter().zip([$(&mut self.$name as &mut dyn OptionValue),+])
            }

            /// These options, with each one that is unset taken from `earlier`.
            pub fn or(self, earlier: Self) -> Self {
                Self {
                    $($name: if self.$name.is_unset() { earlier.$name } else { self.$name },)+
                    printing_seed: self.printing_seed.or(earlier.printing_seed),
                }
            }
        }
    };
}

run_options! {
    /// A setting and the values to try: `a,b,c`, a range `3..9`, one that counts down `9..3`, or one with a step `10..100:10`. Money takes `4..4.5:0.05` and `10%..20%` too. Put square brackets around a value that is itself a list; repeatable
    vary: Vec<String> = spec("What to try", "KEY=VALUES", "Question", &[Sweep, Tune, Compare, Odds]),
    /// A target to meet, such as `P(rounds<=40)>=0.9` or `P(winners>1)<=10%`; `mean(rounds)~50` means as near to 50 as possible; repeatable
    target: Vec<String> = spec("What I want", "EXPR", "Question", &[Tune]),
    /// Of the scenarios that meet the targets, choose the one in which this statistic is largest, such as `mean(options)`
    maximise: Option<String> = spec("Make this as large as possible", "STAT", "Question", &[Tune]),
    /// Of the scenarios that meet the targets, choose the one in which this statistic is smallest
    minimise: Option<String> = spec("Make this as small as possible", "STAT", "Question", &[Tune]),
    /// A setting and values at which every target must hold, such as `players=3..6`; or at which a game is reviewed, or its rules are printed. A search does not choose among these values; repeatable
    for_all as "for-all": Vec<String> = spec("It must work for all of", "KEY=VALUES", "Question", &[Tune, Review, Kit]),
    /// Search a grid too large to play in full, with at most this many games in all, such as 100M
    budget: Option<Count> = spec("Games to search with", "GAMES", "Question", &[Tune]),
    /// Use bingo's exact odds in place of simulated games
    exact: bool = spec("Use exact odds", "", "Question", &[Tune]),
    /// Play only this many scenarios of the grid, chosen at random
    sample: Option<Count> = spec("Play only this many combinations", "N", "Question", &[Sweep]),
    /// Play the rows of a table, whose header names the settings, in place of a grid
    scenarios: Option<TableSpec> = spec("Table of combinations", "FILE", "Question", &[Sweep]),
    /// Changes to compare with the baseline (the unchanged settings): 'KEY=VALUE …' or a settings file. Quote a name that has a space, as in a shell. Put 'NAME: ' first to name the variant; repeatable
    variant: Vec<VariantSpec> = spec("Changes to try", "CHANGES", "Question", &[Compare]),
    /// Give each variant its own random numbers. By default it reuses the baseline's, which makes small differences easier to detect
    independent: bool = spec("Give each change its own luck", "", "Question", &[Compare]),
    /// A statistic to show at the top of the answer, such as `P(rounds<=40)`, `P(rounds<=20 & winners=1)`, `mean(rounds)`, `median(turns)`, `p95(rounds)` or `worth(CARD)`; repeatable
    show: Vec<String> = spec("Figures to show first", "STAT", "Question", &[Simulate, Sweep, Compare, Odds]),
    /// The code that is printed on every card, such as 60-K7M2-9XQ4. Any other cards are then refused
    set_code as "set-code": Option<SetCode> = spec("Set code of the printed cards", "CODE", "Question", &[Calls]),
    /// How many call orders to prepare, up to 1,000
    draws: Option<Count> = spec("How many orders", "N", "Question", &[Calls]).or("1"),
    /// Keep only call orders whose game meets this condition, such as 'winners=1 & rounds<=35'. Without a condition, each order is a plain fair draw
    condition as "where": Option<String> = spec("Each game must have", "CONDITION", "Question", &[Calls]),
    /// Play until a confidence interval is this narrow: `rounds=0.01` asks for the mean of rounds to within ±0.01. The run stops sooner if it reaches its limit of games, by default 1G (a billion)
    precision: Option<String> = spec("Play until this precise", "METRIC=HALF_WIDTH", "Run", MEASURING),
    /// Also write games.csv, with the figures of every game
    records: bool = spec("Figures of every game", "", "Output", &[Simulate]),
    /// How many cards to print on a page, up to 12. By default, as many as can be read well
    per_page as "per-page": Option<Count> = spec("Cards on a page", "N", "Output", &[Cards]),
    /// The name of the game, which heads the report, or is printed on every card
    title: Option<String> = spec("Title", "TEXT", "Output", &[Simulate, Sweep, Tune, Compare, Review, Odds, Cards, Calls, Kit]),
    /// Split the run into N parts and play only part I; `merge` joins the parts. Give every part the same seed
    shard: Option<Shard> = spec("Part of the run", "I/N", "Run", MEASURING),
    /// The confidence level of the intervals: how often they should contain the true value
    confidence: Option<Level> = spec("Confidence of the intervals", "LEVEL", "Run", PLAYING).or("0.95").carrying_over(),
    /// Which engine plays the games; the naive one is slow and simple, and serves to check the fast one
    engine: Option<Engine> = spec("Engine", "ENGINE", "Run", PLAYING).or("fast").carrying_over(),
    /// Games for each scenario, such as 250k, 10M or 1e7. For a run that can stop early (one that tunes, or plays to a precision), this is the upper limit. By default 1M; 100k in a review; and 10,000 seasons of a hall
    games: Option<Count> = spec("Games to play", "N", "Run", PLAYING).carrying_over(),
    /// The random seed: the same seed gives the same results. By default a seed is chosen at random, and printed
    seed: Option<Count> = spec("Seed of the shuffles", "N", "Run", &[Simulate, Sweep, Tune, Compare, Review, Cards, Calls]).carrying_over(),
}

impl RunOptions {
    /// Reads options as they were typed.
    pub fn parse(typed: &[Assignment]) -> Result<Self> {
        let mut options = Self::default();
        for Assignment { key, value } in typed {
            let why =
                match options.each().find(|(spec, _)| spec.name == spelling(key).replace("imize", "imise")) {
                    Some((spec, option)) => option
                        .add(value)
                        .map_err(|why| format!("⟦{}⟧ cannot be `{}`: {why}", spec.name, excerpt(value))),
                    None => Err(format!(
                        "there is no option `{}`; {}",
                        excerpt(key),
                        suggest(key, Self::SCHEMA.iter().map(|spec| spec.name))
                    )),
                };
            why.map_err(|why| Error::input(why).about(key))?;
        }
        Ok(options)
    }

    /// Only the options that a command takes, with the default of each that is not given.
    pub fn for_command(mut self, command: Command) -> Self {
        for (spec, value) in self.each() {
            match spec.default {
                _ if !spec.commands.contains(&command) => value.clear(),
                Some(default) if value.is_unset() => value.add(default).expect("a default is well formed"),
                _ => {}
            }
        }
        self
    }

    /// A warning for each option that is given to a command that does not take it. The options that carry over from
    /// command to command, such as the seed, get none.
    pub fn ignored_by(mut self, command: Command) -> Vec<String> {
        let warning = |spec: &OptionSpec| {
            let takers = Vec::from_iter(spec.commands.iter().map(|taker| taker.name().to_owned()));
            format!("{} ignores ⟦{}⟧, which is only for {}", command.name(), spec.name, listed(&takers))
        };
        self.each()
            .filter(|(spec, value)| {
                !(value.is_unset() || spec.carries_over || spec.commands.contains(&command))
            })
            .map(|(spec, _)| warning(spec))
            .collect()
    }

    /// Whether the figures decide how many of the games are played.
    pub fn may_stop_early(&self) -> bool {
        self.precision.is_some()
            || !self.target.is_empty()
            || self.maximise.is_some()
            || self.minimise.is_some()
    }

    /// The options that still apply when a run's `run.toml` is given to another command.
    pub fn carried_over(mut self) -> Self {
        // With a precision or a budget, `games` was only an upper limit, so it does not carry over.
        self.games = self.games.filter(|_| self.precision.is_none() && self.budget.is_none());
        self.each().filter(|(spec, _)| !spec.carries_over).for_each(|(_, value)| value.clear());
        self
    }
}
