//! `report`: draws the report of a saved run again.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};

use super::{Exit, Games, ask, console, examples, options::read, progress::Meter};
use crate::{
    error::Result,
    output::report,
    run::{
        self,
        folder::{FolderLock, files::REPORT},
    },
    sim::settings::{Disk, Files},
};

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

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (Arguments { folder }, meter) = (read(matches), Meter::new(true));
    let answer = run::reopen(&folder, &ask::host(matches, games.all(), Files::new(Disk), &meter)?)?;
    FolderLock::new(&folder, || Ok(()))?
        .write(REPORT, |out| out.write_all(report::page(&answer).as_bytes()))?;
    console::say(folder.join(REPORT).display()).map(|()| Exit::Done)
}
