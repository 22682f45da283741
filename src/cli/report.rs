//! `report`: draws the report of a saved run again.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command};

use super::{Exit, Games, console, examples, odds, options::read};
use crate::{
    error::{Result, refuse},
    output::{
        folder::{Claim, REPORT, Saved, Status, Verb},
        report,
    },
    sim::Runner,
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
    let Arguments { folder } = read(matches);
    let saved = Saved::open(&folder, &games.all())?;
    let (recipe, claim) = (&saved.recipe, Claim::new(&folder, &[])?);
    let (answer, status) = match recipe.verb {
        Verb::Cards => refuse!("{} holds cards, not games; open its cards.html", folder.display()),
        Verb::Odds => (odds::answer(recipe)?, Status::Complete),
        _ => {
            let mut tallies = saved.tallies()?;
            let mut runner = Runner::replaying().with_store(&mut tallies);
            (runner.shard, runner.store_is_complete) = (recipe.shard, saved.status == Status::Complete);
            (recipe.question()?.answer(&recipe.study, &mut runner, None)?, Status::of(&runner))
        }
    };
    claim.write(REPORT, |out| out.write_all(report::page(&answer, recipe, status).as_bytes()))?;
    console::say(folder.join(REPORT).display()).map(|()| Exit::Done)
}
