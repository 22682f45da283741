//! `odds`: bingo's exact distribution, where mathematics gives one.

use clap::{ArgMatches, Command};

use super::{
    Exit, Games, ask, examples,
    options::{Output, read, typed_words},
};
use crate::{
    error::Result,
    run::{self, Findings, SIMULATE_INSTEAD, shell_line},
};

const EXAMPLES: &[&str] = &[
    "odds --preset 75-ball --players 100",
    "odds --preset 75-ball --players 200 --prizes full-house --show 'P(rounds<=45)'",
];

pub fn command(games: &Games) -> Command {
    ask::add_arguments(Command::new("odds"), &games.bingo, run::Command::Odds)
        .about("Work out bingo's odds exactly, without playing")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let output = read::<Output>(matches);
    let (answer, _) =
        ask::answer(matches, &games.bingo, run::Command::Odds).map_err(|error| error.reworded(advise))?;
    ask::show(&answer, &output, &output.saved_note().unwrap_or_default())?;
    if let (true, Findings::Figures(figures)) = (output.data.csv, &answer.findings) {
        output.aside(&figures.assumptions.join(" "));
    }
    Ok(Exit::Done)
}

/// Adds the command that simulates, to an error that recommends it.
fn advise(why: &str) -> String {
    let mut words = typed_words();
    words.iter_mut().filter(|word| *word == "odds").take(1).for_each(|word| *word = "bingo".into());
    if why.ends_with(SIMULATE_INSTEAD) { format!("{why}:\n  {}", shell_line(&words)) } else { why.into() }
}
