//! Commands that take the name of a game next.

use clap::{ArgMatches, Command};
use oddsmith_answer::games;
use oddsmith_core::sim::Game;

use super::help::examples;

/// The name must have passed the parser.
pub fn named(name: &str) -> &'static dyn Game {
    games::all().into_iter().find(|game| game.name() == name).expect("the parser knows the games")
}

/// A command that takes a game next, and then what `arguments` adds for it.
pub fn under(command: Command, lines: &[&str], arguments: impl Fn(Command, &dyn Game) -> Command) -> Command {
    under_some(command, |_| true, lines, arguments)
}

/// The same, for only the games that are `wanted`.
pub fn under_some(
    command: Command,
    wanted: impl Fn(&dyn Game) -> bool,
    lines: &[&str],
    arguments: impl Fn(Command, &dyn Game) -> Command,
) -> Command {
    let about = command.get_about().cloned().unwrap_or_default();
    let for_game = |game: &dyn Game| {
        let own = lines.iter().filter(|line| line.split(' ').nth(1) == Some(game.name()));
        arguments(Command::new(game.name()), game)
            .about(format!("{about}, for {}", game.name()))
            .after_help(examples(own))
    };
    command
        .subcommands(games::all().into_iter().filter(|&game| wanted(game)).map(for_game))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .disable_help_subcommand(true)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
        .after_help(examples(lines))
}

/// The game that follows such a command, and its arguments.
pub fn chosen(matches: &ArgMatches) -> (&'static dyn Game, &ArgMatches) {
    let (name, matches) = matches.subcommand().expect("a game is required");
    (named(name), matches)
}
