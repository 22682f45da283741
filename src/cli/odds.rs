//! `odds`: bingo's exact distribution, where mathematics gives one.

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, Games, examples,
    options::{Output, Show, read, typed_words},
    run,
    sources::{self, Sources},
};
use crate::{
    bingo::Odds,
    error::{Error, Result},
    output::folder::{Recipe, Record, Status, Verb, shell_line},
    study::{Answer, Figures},
};

const EXAMPLES: &[&str] = &[
    "odds --preset 75-ball --players 100",
    "odds --preset 75-ball --players 200 --prizes full-house --show 'P(rounds<=45)'",
];

pub fn command(games: &Games) -> Command {
    let command = sources::add_flags(
        Show::augment_args(Command::new("odds")),
        &games.bingo,
        &["cards", "sets", "per-card"],
    );
    Output::augment_args(command)
        .about("Work out bingo's odds exactly, without playing")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, output) = (&games.bingo, read::<Output>(matches));
    let sources = Sources::read(matches, game)?;
    let record =
        sources.record(Record { show: read::<Show>(matches).show, ..Record::default() }, Verb::Odds, game);
    let recipe = Recipe::new(game, Verb::Odds, &sources.layers, &record)?;
    let answer = answer(&recipe)?;
    if let Some(out) = &output.out {
        run::open_folder(out, &recipe, output.occupied())?.finish(&answer, Status::Complete)?;
    }
    run::show(&answer, &recipe, Status::Complete, &output, &output.saved_note().unwrap_or_default())?;
    if let (true, Answer::Figures(figures)) = (output.csv, &answer) {
        output.aside(&figures.assumptions.join(" "));
    }
    Ok(Exit::Done)
}

pub fn answer(recipe: &Recipe) -> Result<Answer> {
    let settings = recipe.study.settings(&Default::default())?;
    let Odds { description, distributions } = match Odds::new(&settings)? {
        Ok(odds) => odds,
        Err(why) => return Err(advise(why)),
    };
    let assumption = "These odds are exact for cards dealt independently: they ignore `unique`.";
    Figures::exact(description, vec![assumption.into()], distributions, &recipe.study.show)
        .map(Answer::Figures)
        .map_err(advise)
}

fn advise(why: impl std::fmt::Display) -> Error {
    let mut words = typed_words();
    words.iter_mut().filter(|word| *word == "odds").take(1).for_each(|word| *word = "bingo".into());
    Error::Impossible(format!("{why}. Simulate it instead:\n  {}", shell_line(&words)))
}
