//! `play`: show me one game, or let me take a seat.

mod bingo;
mod person;
mod shed;
mod transcript;

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, Games, console,
    options::{Seed, read},
    sources::{self, Sources},
};
use crate::{error::Result, sim::Game};

const EXAMPLES: &[&str] = &[
    "play bingo --preset 75-ball --players 3",
    "play bingo --balls 9 --rows 2 --columns 2 --players 2 --calls 7,4,9,1",
    "play shed --preset mau-mau",
    "play shed --preset uno --bots greedy --seat 1",
];

pub fn command(games: &Games) -> Command {
    let command = Command::new("play").about("Show one game, or take a seat in it");
    games.under(command, EXAMPLES, |command, game| {
        let command = if game.name() == games.bingo.name() {
            bingo::Calls::augment_args(command)
        } else {
            shed::Seating::augment_args(command)
        };
        Seed::augment_args(sources::add_flags(command, game, &["sets", "per-card"]))
    })
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, matches) = games.chosen(matches);
    let sources = Sources::read(matches, game)?;
    let settings = sources.settings(game)?;
    let seed =
        read::<Seed>(matches).seed.map(|seed| seed.0).or(sources.seed()).unwrap_or_else(|| Seed::draw().0);
    game.attachment(&settings)?.iter().flat_map(|file| &file.remarks).for_each(console::warn);
    if game.name() == games.bingo.name() {
        bingo::play(&games.bingo, &settings, seed, read(matches))?;
    } else {
        shed::play(&settings, seed, read(matches))?;
    }
    Ok(Exit::Done)
}
