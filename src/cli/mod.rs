//! The command line. This is the only layer that reads arguments or prints.

mod ask;
mod bench;
mod calls;
mod cards;
mod check;
mod completions;
mod console;
mod exit;
mod flags;
mod games;
mod help;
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

use std::ffi::OsString;

use clap::{ArgMatches, Args, Command};
use exit::Exit;
use help::examples;
use oddsmith_answer::run;
use oddsmith_core::{
    error::{ErrorKind, Result},
    text::with_flags,
};
use options::Everywhere;

const EXAMPLES: &[&str] = &[
    "bingo --preset 75-ball --players 100",
    "tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9'",
    "compare shed --variant stacking=none",
];

/// Runs a command line, whose first word names the program, and returns the exit status. A process may do so only once.
pub fn main(words: Vec<OsString>) -> u8 {
    let words = options::TYPED.get_or_init(|| words);
    let program = command();
    let words = flags::spell_out_switches(&program, words);
    let exit = match dispatch(&program.get_matches_from(words)) {
        Ok(exit) => exit,
        Err(error) if error.is_broken_pipe() => Exit::Done,
        Err(error) => {
            console::tell(format_args!("error: {}", with_flags(&error.to_string())));
            if error.kind() == ErrorKind::Io { Exit::Failed } else { Exit::BadInput }
        }
    };
    exit as u8
}

fn command() -> Command {
    let program = Everywhere::augment_args(Command::new("oddsmith"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(examples(EXAMPLES))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .args_override_self(true)
        .max_term_width(110);
    program.subcommands(studies::commands()).subcommands([
        odds::command(),
        cards::command(),
        calls::command(),
        check::command(),
        play::command(),
        #[cfg(feature = "serve")]
        serve::command(),
        bench::command(),
        merge::command(),
        report::command(),
        preset::command(),
        completions::command(),
    ])
}

fn dispatch(matches: &ArgMatches) -> Result<Exit> {
    interrupt::listen()?;
    let (name, matches) = matches.subcommand().expect("a command is required");
    let study = |command| {
        let (game, matches) = games::chosen(matches);
        ask::run(matches, game, command)
    };
    match name {
        "sweep" => study(run::Command::Sweep),
        "tune" => study(run::Command::Tune),
        "compare" => study(run::Command::Compare),
        "review" => study(run::Command::Review),
        "odds" => odds::run(matches),
        "cards" => cards::run(matches),
        "calls" => calls::run(matches),
        "check" => check::run(matches),
        "play" => play::run(matches),
        #[cfg(feature = "serve")]
        "serve" => serve::run(matches),
        "bench" => bench::run(matches),
        "merge" => merge::run(matches),
        "report" => report::run(matches),
        "preset" => preset::run(matches),
        "completions" => completions::run(matches, command()),
        game => ask::run(matches, games::named(game), run::Command::Simulate),
    }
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
        let program = command();
        check_examples(&program, &program);
    }
}
