//! `merge`: joins the shards of a run into what one machine would have written.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, Games, ask, examples,
    options::{Output, read},
    progress::Meter,
};
use crate::{
    error::Result,
    output::ResultFiles,
    run::{self, Destination},
    sim::settings::{Disk, Files},
    text::counted,
};

#[derive(Args)]
struct Arguments {
    /// The folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub fn command() -> Command {
    Arguments::augment_args(Command::new("merge"))
        .mut_arg("out", |out| out.required(true))
        .about("Join the shards of a run")
        .after_help(examples(&["merge out/shard-1 out/shard-2 out/shard-3 --out out/whole"]))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let Arguments { shards, output } = read(matches);
    let (path, meter) = (output.out.as_ref().expect("--out is required"), Meter::new(true));
    let host = ask::host(matches, games.all(), Files::new(Disk), &meter)?;
    let destination = Destination { path, occupied: output.occupied(), writer: &mut ResultFiles::default() };
    let answer = run::merge(&shards, &host, destination)?;
    let (shards, saved) = (counted(shards.len() as u64, "shard"), output.saved_note().unwrap_or_default());
    ask::show(&answer, &output, &format!("Merged {shards}. Seed {}. {saved}", answer.run.seed()))
        .map(|()| Exit::Done)
}
