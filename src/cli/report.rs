//! `report`: draws the report of a saved run again.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use oddsmith_answer::{
    api,
    run::{
        files::REPORT,
        folder::{Draft, FolderLock},
    },
};
use oddsmith_core::error::Result;

use super::{ask, console, exit::Exit, help::examples, options::read, progress::Meter};

#[derive(Args)]
struct Arguments {
    /// A folder that was given as --out
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn command() -> Command {
    Arguments::augment_args(Command::new("report"))
        .about("Draw the report of a saved run again")
        .after_help(examples(&["report out/bingo"]))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let Arguments { folder } = read(matches);
    let reply = api::reopen(&folder, &ask::context(matches, &Meter::without_bar(matches)))?;
    let lock = FolderLock::new(&folder, |_| Ok(()))?;
    let report = Draft::of(&folder, REPORT, |out| reply.write_file(REPORT, out))?;
    lock.replace(vec![report], &[])?.iter().for_each(console::warn);
    console::say(folder.join(REPORT).display()).map(|()| Exit::Done)
}
