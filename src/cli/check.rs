//! `check`: is this set of cards sound?

use clap::{ArgMatches, Args, Command, ValueHint};

use super::{
    Exit, Games, ask, console, examples, flags,
    options::{Data, read},
    progress::Meter,
};
use crate::{api, error::Result, run};

const EXAMPLES: &[&str] =
    &["check bought.csv --preset 75-ball", "check tickets.txt --preset 90-ball --csv > faults.csv"];

#[derive(Args)]
struct Arguments {
    /// The file of cards to check; say what kind of cards they are with --preset or other settings
    #[arg(value_hint = ValueHint::FilePath)]
    file: String,
    #[command(flatten)]
    data: Data,
}

pub fn command(games: &Games) -> Command {
    flags::add_settings(
        Arguments::augment_args(Command::new("check")),
        &games.bingo,
        run::Command::Odds.keys_left_out(),
    )
    .about("Find repeated lines and other faults in a file of bingo cards")
    .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let Arguments { file, data } = read(matches);
    let question = flags::question(matches, &games.bingo, api::Command::Check)?.set("cards", file);
    let reply = api::ask(&question, &ask::context(matches, &Meter::without_bar(matches)))?;
    if data.json || data.csv {
        ask::print_data(&reply, data)?
    } else {
        console::say(reply.text())?
    }
    Ok(ask::exit(&reply))
}
