//! `cards`: a set of cards, as a table and as pages to print.

use clap::{ArgMatches, Args, Command};

use super::{
    Exit, Games, console, examples,
    options::{Output, Seed, read},
    run,
    sources::{self, Sources},
};
use crate::{
    bingo::{
        BingoRules, NamedSet,
        file::{self, CARDS},
    },
    error::{Error, Result},
    output::{
        cards::{self, PAGES},
        folder::{Record, Status, Verb},
    },
    sim::Rules,
};

const EXAMPLES: &[&str] = &[
    "cards --preset 75-ball --players 100 --title 'Summer fair' --out out/cards",
    "cards --words songs.txt --rows 4 --columns 4 --players 40 --out out/music",
    "cards --preset 90-ball --cards bought.txt --csv",
];

#[derive(Args)]
#[command(next_help_heading = "Output")]
struct Heading {
    /// Printed on every card
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

pub fn command(games: &Games) -> Command {
    let command = sources::add_flags(Command::new("cards"), &games.bingo, &["sets", "per-card"]);
    Heading::augment_args(Output::augment_args(Seed::augment_args(command)))
        .about("Deal a set of bingo cards to print, or convert a file of them")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let (game, output) = (&games.bingo, read::<Output>(matches));
    let mut sources = Sources::read(matches, game)?;
    // So that `bingo --config run.toml` plays on these very cards.
    sources.layers.last_mut().expect("flags make a layer").set(game, "sets", "1")?;
    let given = Record {
        seed: read::<Seed>(matches).seed,
        title: read::<Heading>(matches).title,
        ..Record::default()
    };
    let mut recipe =
        run::recipe(game, Verb::Cards, &sources, sources.record(given, Verb::Cards, game), &output)?;
    let rules = BingoRules::new(game, &sources.settings(game)?)?;
    let named = rules.first_set(recipe.study.seed)?;
    let mut table = Vec::new();
    file::write(&mut table, &rules.format, named.names.iter().cloned().zip(named.set.cards()))
        .map_err(Error::io("list the cards"))?;
    if let Some(out) = &output.out {
        recipe.attachment.iter_mut().for_each(|copy| copy.content.clone_from(&table));
        let mut folder = run::open_folder(out, &recipe, output.occupied())?;
        folder.write(CARDS, |out| out.write_all(&table))?;
        folder.write(PAGES, |out| cards::pages(out, &rules.format, &named, recipe.title.as_deref()))?;
        folder.close(Status::Complete)?;
    }
    let seed = recipe.attachment.is_none().then(|| format!("Seed {}.", recipe.study.seed));
    let print = output.out.as_ref().map(|out| format!("To print them, open {}", out.join(PAGES).display()));
    let summary: Vec<String> =
        [rules.describe(), rules.assumptions().remove(0)].into_iter().chain(seed).chain(print).collect();
    if output.csv {
        console::stream(|out| out.write_all(&table))?;
        output.aside(&summary.join("\n"));
    } else {
        if output.out.is_none() {
            show(&rules, &named)?;
        }
        console::say(summary.join("\n"))?;
    }
    Ok(Exit::Done)
}

pub fn show(rules: &BingoRules, named: &NamedSet) -> Result<()> {
    named
        .names
        .iter()
        .zip(named.set.cards())
        .try_for_each(|(holding, card)| console::say(cards::grid(&rules.format, holding, card) + "\n"))
}
