//! `play`: show me one game, or let me take a seat.

mod bingo;
mod person;
mod shed;

use clap::{ArgMatches, Args, Command};
use oddsmith_answer::run::{self, Count};
use oddsmith_core::{
    error::{Result, refuse},
    sim::{Engine, MAX_GAMES, settings::Settings},
    text::grouped,
};

use super::{ask, flags, options::read};
use crate::cli::{exit::Exit, games};

/// How one game is shown. A game that has none is not offered.
struct Player {
    game: &'static str,
    add_arguments: fn(Command) -> Command,
    play: fn(&Settings, Showing, &ArgMatches) -> Result<()>,
}

#[derive(Args)]
struct Arguments {
    /// Show this game of a run, by its number in games.csv; give the run's run.toml as --config
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    game: Option<Count>,
}

/// Which game to show.
#[derive(Clone, Copy)]
struct Showing {
    seed: u64,
    engine: Engine,
    /// The games of the run, and one of them, counting from 0.
    games: u64,
    game: Option<u64>,
    may_stop_early: bool,
}

impl Showing {
    fn caption(self) -> String {
        match self.game {
            Some(game) => format!("Game {} of seed {}.", grouped(game + 1), self.seed),
            None => format!("Seed {}.", self.seed),
        }
    }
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
    "play shed --config out/shed/run.toml --game 4711",
    "play shed --preset uno --bots greedy --seat 1",
];

pub fn command() -> Command {
    let command = Command::new("play").about("Show one game move by move, or play in it yourself");
    games::under(command, EXAMPLES, |command, game| {
        let Some(player) = player(game.name()) else { return command.hide(true) };
        let command = (player.add_arguments)(Arguments::augment_args(command));
        flags::add_options(flags::add_settings(command, game, &["per-card"]), |spec| {
            ["seed", "games", "engine"].contains(&spec.name)
        })
    })
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let (game, matches) = games::chosen(matches);
    let Some(player) = player(game.name()) else {
        refuse!("a game of {} cannot be shown; simulate it", game.name())
    };
    let (settings, options) =
        ask::settings(matches, &flags::question(matches, game, run::Command::Simulate)?)?;
    let Arguments { game } = read(matches);
    let games = options.games.map_or(run::DEFAULT_GAMES, |games| games.0).clamp(1, MAX_GAMES);
    match game {
        Some(_) if options.seed.is_none() => {
            refuse!(
                "--game needs to know which run the game is from; give that run's run.toml as --config, or its --seed"
            )
        }
        Some(Count(game)) if !(1..=games).contains(&game) => {
            refuse!("there is no game {game}: the run's games are numbered from 1 to {}", grouped(games))
        }
        _ => {}
    }
    let showing = Showing {
        seed: options.seed.map_or_else(Count::random, Ok)?.0,
        engine: options.engine.unwrap_or_default(),
        games,
        game: game.map(|number| number.0 - 1),
        may_stop_early: options.may_stop_early(),
    };
    (player.play)(&settings, showing, matches).map(|()| Exit::Done)
}
