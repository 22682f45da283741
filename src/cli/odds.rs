//! `odds`: bingo's exact distribution, where mathematics gives one.

use clap::{ArgMatches, Command};
use oddsmith_answer::run::{self, shell_line};
use oddsmith_bingo::Bingo;
use oddsmith_core::{
    error::{Error, ErrorKind, Result},
    text::with_flags,
};
use oddsmith_output::Findings;

use super::{
    ask,
    exit::Exit,
    help::examples,
    options::{Output, read, typed_words},
};

const EXAMPLES: &[&str] = &[
    "odds --preset 75-ball --players 100",
    "odds --preset 75-ball --vary players=10,50,100 --show 'P(rounds<=20)'",
    "odds --preset 75-ball --players 200 --prizes full-house --show 'P(rounds<=45)'",
];

pub fn command() -> Command {
    ask::add_arguments(Command::new("odds"), &Bingo::new(), run::Command::Odds)
        .about("Work out bingo's odds exactly, without playing")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let output = read::<Output>(matches);
    let (reply, _) = ask::answer(matches, &Bingo::new(), run::Command::Odds)?;
    ask::show(&reply, &output, &output.saved_note().unwrap_or_default())?;
    if let (true, Some(Findings::Figures(figures))) = (output.data.csv, reply.answer.found.findings()) {
        output.aside(&with_flags(&figures.assumptions.join(" ")));
    }
    Ok(Exit::Done)
}

/// Adds the command that simulates, to an error that recommends it.
pub fn with_advice(error: Error) -> Error {
    if error.kind() != ErrorKind::NoExactOdds {
        return error;
    }
    let mut words = typed_words();
    words.retain(|word| word != "--exact");
    let is_varied = words.iter().any(|word| word.starts_with("--vary"));
    if let Some(place) = words.iter().position(|word| word == "odds") {
        words.splice(place..=place, is_varied.then(|| "sweep".into()).into_iter().chain(["bingo".into()]));
    }
    Error::impossible(format!("{error}:\n  {}", shell_line(&words)))
}
