//! The command line. This is the only layer that reads arguments or prints.

mod ask;
mod bench;
mod calls;
mod cards;
mod check;
mod completions;
mod console;
mod flags;
mod games;
mod interrupt;
mod merge;
mod odds;
mod options;
mod play;
mod preset;
mod progress;
mod report;
#[cfg(feature = "serve")]
mod serve;
mod studies;

use std::{ffi::OsString, io::ErrorKind};

use clap::{ArgMatches, Args, Command};
use games::Games;
use options::Everywhere;

use crate::{
    error::{Error, Result},
    run,
    text::with_flags,
};

/// How the program ends.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Done = 0,
    Failed = 1,
    BadInput = 2,
    NoSetting = 3,
    Interrupted = 130,
}

const EXAMPLES: &[&str] = &[
    "bingo --preset 75-ball --players 100",
    "tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9'",
    "compare shed --variant stacking=none",
];

/// Runs a command line, whose first word names the program, and returns the exit status. A process may do so only once.
pub fn main(words: Vec<OsString>) -> u8 {
    let (games, words) = (Games::default(), options::TYPED.get_or_init(|| words));
    let program = command(&games);
    let words = flags::spell_out_switches(&program, words);
    let exit = match dispatch(&program.get_matches_from(words), &games) {
        Ok(exit) => exit,
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Exit::Done,
        Err(error) => {
            console::tell(format_args!("error: {}", with_flags(&error.to_string())));
            if matches!(error, Error::Io { .. }) { Exit::Failed } else { Exit::BadInput }
        }
    };
    exit as u8
}

fn command(games: &Games) -> Command {
    let program = Everywhere::augment_args(Command::new("oddsmith"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(examples(EXAMPLES))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .max_term_width(110);
    program.subcommands(studies::commands(games)).subcommands([
        odds::command(games),
        cards::command(games),
        calls::command(games),
        check::command(games),
        play::command(games),
        #[cfg(feature = "serve")]
        serve::command(),
        bench::command(games),
        merge::command(),
        report::command(),
        preset::command(games),
        completions::command(),
    ])
}

fn dispatch(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    interrupt::listen()?;
    let (name, matches) = matches.subcommand().expect("a command is required");
    let study = |command| {
        let (game, matches) = games.chosen(matches);
        ask::run(matches, game, command)
    };
    match name {
        "sweep" => study(run::Command::Sweep),
        "tune" => study(run::Command::Tune),
        "compare" => study(run::Command::Compare),
        "odds" => odds::run(matches, games),
        "cards" => cards::run(matches, games),
        "calls" => calls::run(matches, games),
        "check" => check::run(matches, games),
        "play" => play::run(matches, games),
        #[cfg(feature = "serve")]
        "serve" => serve::run(matches),
        "bench" => bench::run(matches, games),
        "merge" => merge::run(matches),
        "report" => report::run(matches),
        "preset" => preset::run(matches, games),
        "completions" => completions::run(matches, command(games)),
        game => ask::run(matches, games.named(game), run::Command::Simulate),
    }
}

/// The end of a command's help.
fn examples<'a>(lines: impl IntoIterator<Item = &'a &'a str>) -> String {
    lines.into_iter().fold("Examples:".into(), |help, line| format!("{help}\n  oddsmith {line}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_examples(program: &Command, command: &Command) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let lines: Vec<&str> = help.lines().filter(|line| line.starts_with("  oddsmith ")).collect();
        assert!(!lines.is_empty(), "`{}` has no example", command.get_name());
        for line in lines {
            let words = shlex::split(line.split(" > ").next().unwrap()).unwrap();
            program.clone().try_get_matches_from(words).unwrap_or_else(|why| panic!("{line}: {why}"));
        }
        command
            .get_subcommands()
            .filter(|inner| !inner.is_hide_set())
            .for_each(|inner| check_examples(program, inner));
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        let program = command(&Games::default());
        check_examples(&program, &program);
    }
}
