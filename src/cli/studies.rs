//! The commands that play games: one for each game, `sweep`, `tune` and `compare` for any of them, and `review`.

use oddsmith_answer::{
    games::{Entry, GAMES},
    run::Command,
};
use oddsmith_core::sim::{Game, settings::Choice};

use super::{ask, games, help::examples};

pub fn commands() -> Vec<clap::Command> {
    let study = |command: Command, about: &'static str| {
        let parser = clap::Command::new(command.name()).about(about);
        let has_it = |game: &dyn Game| command != Command::Review || game.reviewer().is_some();
        games::under_some(parser, has_it, &examples_of(command.name()), |parser, game| {
            ask::add_arguments(parser, game, command)
        })
    };
    let studies = [
        study(Command::Sweep, "Play every combination of some settings"),
        study(Command::Tune, "Find the settings that meet a target"),
        study(Command::Compare, "Measure what a change of rules does"),
        study(Command::Review, "Say what needs attention in a card game"),
    ];
    GAMES.iter().map(simulate).chain(studies).collect()
}

fn simulate(&Entry { game, about, .. }: &Entry) -> clap::Command {
    ask::add_arguments(clap::Command::new(game.name()), game, Command::Simulate)
        .about(about)
        .after_help(examples(&examples_of(game.name())))
}

fn examples_of(command: &str) -> Vec<&'static str> {
    let all = GAMES.iter().flat_map(|entry| entry.examples).copied();
    all.filter(|line| line.split(' ').next() == Some(command)).collect()
}
