//! The options of a run: all about it but the game's settings. Each is declared once, here. Its flag and help, its
//! key in `run.toml` and its place in the command that repeats a run all follow from that.

mod value;

use serde::{Deserialize, Serialize};
pub use value::{Arity, Count, TableSpec, VariantSpec};
use value::{Level, OptionValue};

use super::Command::{self, Calls, Cards, Compare, Odds, Simulate, Sweep, Tune};
use crate::{
    error::{Error, Result},
    sim::{
        Engine, Shard,
        settings::{Assignment, spelling},
    },
    text::{excerpt, suggest},
};

/// What is known of an option besides its type.
#[derive(Clone, Copy)]
pub struct OptionSpec {
    pub name: &'static str,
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

const PLAYING: &[Command] = &[Simulate, Sweep, Tune, Compare];
/// `tune` has its targets, and decides its own length.
const MEASURING: &[Command] = &[Simulate, Sweep, Compare];

const fn spec(placeholder: &'static str, group: &'static str, commands: &'static [Command]) -> OptionSpec {
    OptionSpec {
        name: "",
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
        }

        impl RunOptions {
            pub const SCHEMA: &[OptionSpec] = &[$(OptionSpec {
                name: [$($spelling,)? stringify!($name)][0],
                help: $help.trim_ascii(),
                arity: <$type as value::Shaped>::ARITY,
                choices: <$type as value::Shaped>::CHOICES,
                ..$spec
            }),+];

            /// Each option, after its entry in the schema.
            pub fn each(&mut self) -> impl Iterator<Item = (&'static OptionSpec, &mut dyn OptionValue)> {
                Self::SCHEMA.iter().zip([$(&mut self.$name as &mut dyn OptionValue),+])
            }

            /// These options, and where one is not given, the `earlier` one.
            pub fn or(self, earlier: Self) -> Self {
                Self { $($name: if self.$name.is_unset() { earlier.$name } else { self.$name }),+ }
            }
        }
    };
}

run_options! {
    /// A setting and its values: `a,b,c` or `3..9` or `10..100:10`, with square brackets around a list; repeatable
    vary: Vec<String> = spec("KEY=VALUES", "Question", &[Sweep, Tune, Compare, Odds]),
    /// What to meet: `P(rounds<=40)>=0.9`, `P(winners>1)<=10%`, or `mean(rounds)~50` for the nearest; repeatable
    target: Vec<String> = spec("EXPR", "Question", &[Tune]),
    /// Of the scenarios that meet the targets, choose the one in which this statistic is largest, such as `mean(options)`
    maximise: Option<String> = spec("STAT", "Question", &[Tune]),
    /// Of the scenarios that meet the targets, choose the one in which this statistic is smallest
    minimise: Option<String> = spec("STAT", "Question", &[Tune]),
    /// A setting that is not to be chosen, such as `players=3..6`: every target must hold at each of its values; repeatable
    for_all as "for-all": Vec<String> = spec("KEY=VALUES", "Question", &[Tune]),
    /// Search a grid too large to play in full, with at most this many games in all, such as 100M
    budget: Option<Count> = spec("GAMES", "Question", &[Tune]),
    /// Judge bingo by its exact odds, and play no games
    exact: bool = spec("", "Question", &[Tune]),
    /// Play only this many scenarios of the grid, chosen at random
    sample: Option<Count> = spec("N", "Question", &[Sweep]),
    /// Play the rows of a table, whose header names the settings, in place of a grid
    scenarios: Option<TableSpec> = spec("FILE", "Question", &[Sweep]),
    /// Changes to the baseline: 'KEY=VALUE …' or a settings file, with 'NAME: ' before it if you like; repeatable
    variant: Vec<VariantSpec> = spec("CHANGES", "Question", &[Compare]),
    /// Give each variant luck of its own, in place of the baseline's
    independent: bool = spec("", "Question", &[Compare]),
    /// A figure to put first: `P(rounds<=40)`, `P(rounds<=20 & winners=1)`, `mean(rounds)`, `median(turns)` or `p95(rounds)`; repeatable
    show: Vec<String> = spec("STAT", "Question", &[Simulate, Sweep, Compare, Odds]),
    /// How many orders to prepare, up to 1,000
    draws: Option<Count> = spec("N", "Question", &[Calls]).or("1"),
    /// What each game must be like, such as 'winners=1 & rounds<=35'. Without it, each is a plain fair draw
    condition as "where": Option<String> = spec("CONDITION", "Question", &[Calls]),
    /// Play until an interval is this narrow, as in `rounds=0.01`; at most 1G games, or as many as are asked for
    precision: Option<String> = spec("METRIC=HALF_WIDTH", "Run", MEASURING),
    /// Also write games.csv, with the figures of every game
    records: bool = spec("", "Output", &[Simulate]),
    /// The name of the game, which heads the report, or is printed on every card
    title: Option<String> = spec("TEXT", "Output", &[Simulate, Sweep, Tune, Compare, Odds, Cards, Calls]),
    /// Play only the Ith of N parts, for `merge` to join; needs a seed
    shard: Option<Shard> = spec("I/N", "Run", MEASURING),
    /// The share of intervals that should hold the truth
    confidence: Option<Level> = spec("LEVEL", "Run", PLAYING).or("0.95").carrying_over(),
    /// The algorithm
    engine: Option<Engine> = spec("ENGINE", "Run", PLAYING).or("fast").carrying_over(),
    /// Games for each scenario, such as 250k, 10M or 1e7; the most, if the run decides. By default 1M, or 10,000 seasons of a hall
    games: Option<Count> = spec("N", "Run", PLAYING).carrying_over(),
    /// Equal seeds give equal results. By default one is drawn, and printed
    seed: Option<Count> = spec("N", "Run", &[Simulate, Sweep, Tune, Compare, Cards, Calls]).carrying_over(),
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
            why.map_err(|why| Error::Input(why).about(key))?;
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

    /// Whether the figures decide how many of the games are played.
    pub fn may_stop_early(&self) -> bool {
        self.precision.is_some()
            || !self.target.is_empty()
            || self.maximise.is_some()
            || self.minimise.is_some()
    }

    /// What still holds when the same game is asked another question.
    pub fn carried_over(mut self) -> Self {
        // With a precision or a budget, the games were only a cap.
        self.games = self.games.filter(|_| self.precision.is_none() && self.budget.is_none());
        self.each().filter(|(spec, _)| !spec.carries_over).for_each(|(_, value)| value.clear());
        self
    }
}
