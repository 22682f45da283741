//! `cards`: a set of cards, as a table and as pages to print.

use clap::{ArgMatches, Command};
use oddsmith_answer::{
    bingo::print,
    run::{
        self,
        files::{CALLER, PAGES},
    },
};
use oddsmith_bingo::{Bingo, Format, NamedSet};
use oddsmith_core::error::Result;

use super::{
    ask, console,
    exit::Exit,
    help::examples,
    options::{Output, read},
};

const EXAMPLES: &[&str] = &[
    "cards --preset 75-ball --players 100 --title 'Summer fair' --out out/cards",
    "cards --words songs.txt --rows 4 --columns 4 --players 40 --out out/music",
    "cards --preset 90-ball --cards bought.txt --csv",
];

pub fn command() -> Command {
    ask::add_arguments(Command::new("cards"), &Bingo::new(), run::Command::Cards)
        .about("Deal a set of bingo cards to print, or convert a file of them")
        .after_help(examples(EXAMPLES))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let ((reply, _), output) =
        (ask::answer(matches, &Bingo::new(), run::Command::Cards)?, read::<Output>(matches));
    let answer = &reply.answer;
    let deal = answer.found.deal().expect("`cards` deals cards");
    let seed = (!deal.is_from_a_file).then(|| format!("Seed {}.", answer.seed()));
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
        print::print_warning(answer).iter().for_each(console::warn);
    }
    Ok(Exit::Done)
}

pub fn show(format: &Format, cards: &NamedSet) -> Result<()> {
    let mut each = cards.names.iter().zip(cards.set.cards());
    each.try_for_each(|(holding, card)| console::say(print::grid(format, holding, card) + "\n"))
}
