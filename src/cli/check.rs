//! `check`: is this set of cards sound?

use clap::{ArgMatches, Args, Command, ValueHint};
use oddsmith_answer::{api, run};
use oddsmith_bingo::Bingo;
use oddsmith_core::error::Result;

use super::{
    ask, console,
    exit::Exit,
    flags,
    help::examples,
    options::{Data, read},
    progress::Meter,
};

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

pub fn command() -> Command {
    flags::add_settings(
        Arguments::augment_args(Command::new("check")),
        &Bingo::new(),
        run::Command::Odds.keys_left_out(),
    )
    .about("Find repeated lines and other faults in a file of bingo cards")
    .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let Arguments { file, data } = read(matches);
    let question = flags::question(matches, &Bingo::new(), api::Command::Check)?.set("cards", file);
    let reply = api::ask(&question, &ask::context(matches, &Meter::without_bar(matches)))?;
    if data.json || data.csv {
        ask::print_data(&reply, data)?
    } else {
        console::say(reply.text())?
    }
    Ok(ask::exit(&reply))
}
