//! `sweep`: how does the game change across a grid of settings?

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
    "sweep bingo --vary rows=3..6 --vary players=10,50,100 --show 'P(winners>1)'",
    "sweep shed --vary players=2..8 --vary decks=1,2 --out out/tables",
];

pub fn command(games: &Games) -> Command {
    let command = Command::new("sweep").about("Play every combination of some settings");
    games.under(command, EXAMPLES, |command, game| {
        run::add_arguments(Vary::augment_args(command), game, Verb::Sweep)
    })
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, matches) = games.chosen(matches);
    run::run(matches, game, Verb::Sweep, Record { vary: read::<Vary>(matches).vary, ..Record::default() })
}
