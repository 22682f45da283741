//! `compare`: what does this rule change do, and is the difference real?

use clap::{ArgMatches, Args, Command};

use super::{Exit, Games, options::read, run};
use crate::{
    error::Result,
    output::folder::{Record, SavedVariant, Verb},
    study::Variant,
};

const EXAMPLES: &[&str] = &[
    "compare shed --variant stacking=none --variant 'hand=7 decks=1'",
    "compare shed --players 4 --bots greedy --variant 'Hoarding: bots=hoarder,greedy*'",
    "compare bingo --preset 75-ball --players 1000 --variant unique=none",
];

#[derive(Args)]
#[command(next_help_heading = "Question")]
struct Variants {
    /// Changes to the baseline: 'KEY=VALUE …' or a settings file, with 'NAME: ' before it if you like; repeatable
    #[arg(long, value_name = "CHANGES")]
    variant: Vec<String>,
    /// Give each variant luck of its own, in place of the baseline's
    #[arg(long)]
    independent: bool,
}

pub fn command(games: &Games) -> Command {
    let command = Command::new("compare").about("Measure what a change of rules does");
    games.under(command, EXAMPLES, |command, game| {
        run::add_arguments(Variants::augment_args(command), game, Verb::Compare)
    })
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, matches) = games.chosen(matches);
    let Variants { variant, independent } = read(matches);
    let variants = variant.iter().map(|text| Variant::parse(game, text)).collect::<Result<Vec<_>>>()?;
    let variant = variants.iter().map(|variant| SavedVariant::of(game, variant)).collect();
    let inputs = variants.into_iter().flat_map(|variant| variant.changes.files).collect();
    run::run(
        matches,
        game,
        Verb::Compare,
        Record { variant, inputs, independent: independent.then_some(true), ..Record::default() },
    )
}
