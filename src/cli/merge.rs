//! `merge`: joins the shards of a run into what one machine would have written.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, Games, examples,
    options::{Output, read},
    run,
};
use crate::{
    error::{Result, refuse},
    output::folder::{Shards, is_same_place},
    sim::Runner,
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
    let out = output.out.as_ref().expect("--out is required");
    if shards.iter().any(|shard| is_same_place(out, shard)) {
        refuse!("{} is one of the shards; choose another --out", out.display());
    }
    let Shards { recipe, mut tallies } = Shards::open(&shards, &games.all())?;
    let question = recipe.question()?;
    let mut folder = run::open_folder(out, &recipe, output.occupied())?;
    Shards::pour(&mut tallies, &mut folder)?;
    let (answer, status) = folder.answer(question, Runner::replaying())?;
    let footer = format!(
        "Merged {}. Seed {}. Saved in {}",
        counted(shards.len() as u64, "shard"),
        recipe.study.seed,
        out.display()
    );
    run::show(&answer, &recipe, status, &output, &footer).map(|()| Exit::Done)
}
