//! `tune`: which settings meet my target?

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, Games,
    options::{Vary, read},
    run,
};
use crate::{
    error::Result,
    output::folder::{Record, Verb},
};

const EXAMPLES: &[&str] = &[
    "tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9'",
    "tune bingo --vary rows=1..9 --vary columns=3..10 --target 'median(rounds)~30'",
    "tune shed --players 4 --vary hand=10..1 --target 'p95(turns)<100'",
];

#[derive(Args)]
struct Aim {
    #[command(flatten)]
    grid: Vary,
    /// What to meet: P(rounds<=40)>=0.9, P(winners>1)<=10%, or mean(rounds)~50 for the nearest; repeatable
    #[arg(long, value_name = "EXPR")]
    target: Vec<String>,
}

pub fn command(games: &Games) -> Command {
    let command = Command::new("tune").about("Find the settings that meet a target");
    games.under(command, EXAMPLES, |command, game| {
        run::add_arguments(Aim::augment_args(command), game, Verb::Tune)
    })
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, matches) = games.chosen(matches);
    let Aim { grid, target } = read(matches);
    run::run(matches, game, Verb::Tune, Record { vary: grid.vary, target, ..Record::default() })
}
