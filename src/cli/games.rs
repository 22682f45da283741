//! The games that the program plays.

use clap::{ArgMatches, Command};

use crate::{bingo::Bingo, hall::Hall, shed::Shed, sim::Game};

#[derive(Default)]
pub struct Games {
    pub bingo: Bingo,
    pub shed: Shed,
    pub hall: Hall,
}

pub struct Listing<'a> {
    pub game: &'a dyn Game,
    pub about: &'static str,
    /// The arguments of an example.
    pub example: &'static str,
}

impl Games {
    /// A line here gives a game its own command, and a place in `sweep`, `tune`, `compare` and `preset`.
    pub fn listed(&self) -> Vec<Listing<'_>> {
        vec![
            Listing {
                game: &self.bingo,
                about: "Play millions of games of bingo",
                example: "--players 100 --games 10M --show 'P(winners>1)'",
            },
            Listing {
                game: &self.shed,
                about: "Play millions of games of Crazy Eights and its kin",
                example: "--preset uno --bots 'greedy,random*'",
            },
            Listing {
                game: &self.hall,
                about: "Play thousands of seasons of a bingo hall, and count the money",
                example: "--players 60 --turnout-spread 20 --costs 150",
            },
        ]
    }

    pub fn all(&self) -> Vec<&dyn Game> {
        self.listed().into_iter().map(|listing| listing.game).collect()
    }

    /// The name must have passed the parser.
    pub fn named(&self, name: &str) -> &dyn Game {
        self.all().into_iter().find(|game| game.name() == name).expect("the parser knows the games")
    }

    /// A command that takes a game next, and then what `arguments` adds for it.
    pub fn under(
        &self,
        command: Command,
        examples: &[&str],
        arguments: impl Fn(Command, &dyn Game) -> Command,
    ) -> Command {
        let about = command.get_about().cloned().unwrap_or_default();
        let for_game = |game: &dyn Game| {
            let own = examples.iter().filter(|line| line.split(' ').nth(1) == Some(game.name()));
            arguments(Command::new(game.name()), game)
                .about(format!("{about}, for {}", game.name()))
                .after_help(super::examples(own))
        };
        let subcommands: Vec<Command> = self.all().into_iter().map(for_game).collect();
        command
            .subcommands(subcommands)
            .subcommand_required(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_value_name("GAME")
            .subcommand_help_heading("Games")
            .after_help(super::examples(examples))
    }

    /// The game that follows such a command, and its arguments.
    pub fn chosen<'m>(&self, matches: &'m ArgMatches) -> (&dyn Game, &'m ArgMatches) {
        let (name, matches) = matches.subcommand().expect("a game is required");
        (self.named(name), matches)
    }
}
