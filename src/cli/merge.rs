//! `merge`: joins the shards of a run into what one machine would have written.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};
use oddsmith_answer::api;
use oddsmith_core::{error::Result, text::counted};

use super::{
    ask,
    exit::Exit,
    help::examples,
    options::{Output, read},
    progress::Meter,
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
        .about("Join the parts of a run that was split with --shard")
        .after_help(examples(&["merge out/shard-1 out/shard-2 out/shard-3 --out out/whole"]))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let Arguments { shards, output } = read(matches);
    let (folder, meter) = (output.out.as_ref().expect("--out is required"), Meter::without_bar(matches));
    let reply = api::merge(&shards, &ask::context(matches, &meter).save_in(folder, output.occupied()))?;
    let (shards, saved) = (counted(shards.len() as u64, "shard"), output.saved_note().unwrap_or_default());
    ask::show(&reply, &output, &format!("Merged {shards}. Seed {}. {saved}", reply.answer.seed()))
        .map(|()| Exit::Done)
}
