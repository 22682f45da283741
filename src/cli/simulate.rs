//! `bingo` and `shed`: what does this game look like over millions of plays?

use clap::{ArgMatches, Command};

use super::{Exit, examples, games::Listing, run};
use crate::{
    error::Result,
    output::folder::{Record, Verb},
    sim::Game,
};

pub fn command(&Listing { game, about, example }: &Listing) -> Command {
    let example = format!("{0} {example} --out out/{0}", game.name());
    run::add_arguments(Command::new(game.name()), game, Verb::Simulate)
        .about(about)
        .after_help(examples(&[example.as_str()]))
}

pub fn run(matches: &ArgMatches, game: &dyn Game) -> Result<Exit> {
    run::run(matches, game, Verb::Simulate, Record::default())
}
