//! `play`: show me one game, or let me take a seat.

mod bingo;
mod person;
mod shed;
mod transcript;

use clap::{ArgMatches, Command};

use super::{Exit, Games, flags, sources::Sources};
use crate::{
    error::{Result, refuse},
    run::{self, Count},
    sim::settings::Settings,
};

/// How one game is shown. A game that has none is not offered.
struct Player {
    game: &'static str,
    add_arguments: fn(Command) -> Command,
    play: fn(&Settings, u64, &ArgMatches) -> Result<()>,
}

const PLAYERS: [Player; 2] = [
    Player { game: "bingo", add_arguments: bingo::add_arguments, play: bingo::play },
    Player { game: "shed", add_arguments: shed::add_arguments, play: shed::play },
];

fn player(game: &str) -> Option<&'static Player> {
    PLAYERS.iter().find(|player| player.game == game)
}

const EXAMPLES: &[&str] = &[
    "play bingo --preset 75-ball --players 3",
    "play bingo --balls 9 --rows 2 --columns 2 --players 2 --calls 7,4,9,1",
    "play shed --preset mau-mau",
    "play shed --preset uno --bots greedy --seat 1",
];

pub fn command(games: &Games) -> Command {
    let command = Command::new("play").about("Show one game, or take a seat in it");
    games.under(command, EXAMPLES, |command, game| {
        let Some(player) = player(game.name()) else { return command.hide(true) };
        let command = (player.add_arguments)(command);
        flags::add_options(flags::add_settings(command, game, run::Command::Cards.keys_left_out()), |spec| {
            spec.name == "seed"
        })
    })
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, matches) = games.chosen(matches);
    let Some(player) = player(game.name()) else {
        refuse!("a game of {} cannot be shown; simulate it", game.name())
    };
    let sources = Sources::read(matches, game)?;
    let seed = sources.spec(run::Command::Simulate).options.seed.unwrap_or_else(Count::random).0;
    (player.play)(&sources.settings()?, seed, matches).map(|()| Exit::Done)
}
