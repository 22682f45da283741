//! `cards`: a set of cards, as a table and as pages to print.

use clap::{ArgMatches, Command};

use super::{
    Exit, Games, ask, console, examples,
    options::{Output, read},
};
use crate::{
    bingo::{Format, NamedSet},
    error::Result,
    output::cards,
    run::{
        self, Findings,
        files::{CALLER, PAGES},
    },
};

const EXAMPLES: &[&str] = &[
    "cards --preset 75-ball --players 100 --title 'Summer fair' --out out/cards",
    "cards --words songs.txt --rows 4 --columns 4 --players 40 --out out/music",
    "cards --preset 90-ball --cards bought.txt --csv",
];

pub fn command(games: &Games) -> Command {
    ask::add_arguments(Command::new("cards"), &games.bingo, run::Command::Cards)
        .about("Deal a set of bingo cards to print, or convert a file of them")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let ((reply, _), output) =
        (ask::answer(matches, &games.bingo, run::Command::Cards)?, read::<Output>(matches));
    let answer = &reply.answer;
    let Findings::Cards(deal) = &answer.findings else { unreachable!("`cards` is answered with cards") };
    let seed = (!deal.is_from_a_file).then(|| format!("Seed {}.", answer.run.seed()));
    let print = output.out.as_ref().map(|out| {
        format!(
            "To print them, open {}; to call a game, open {}",
            out.join(PAGES).display(),
            out.join(CALLER).display()
        )
    });
    let summary: Vec<String> = reply.sentences().iter().cloned().chain(seed).chain(print).collect();
    if output.prints_data() {
        ask::print_data(&reply, output.data)?;
        output.aside(&summary.join("\n"));
    } else {
        if output.out.is_none() {
            show(&deal.rules.format, &deal.cards)?;
        }
        console::say(summary.join("\n"))?;
    }
    if output.out.is_some() {
        cards::print_warning(answer).iter().for_each(console::warn);
    }
    Ok(Exit::Done)
}

pub fn show(format: &Format, cards: &NamedSet) -> Result<()> {
    let mut each = cards.names.iter().zip(cards.set.cards());
    each.try_for_each(|(holding, card)| console::say(cards::grid(format, holding, card) + "\n"))
}
