//! `cards`: a set of bingo cards, or a card game's kit, as a table and as pages to print.

use clap::{ArgMatches, Command};
use oddsmith_answer::{
    bingo::print,
    run::{
        self,
        files::{CALLER, DECK_PAGE, PAGES, RULES_PAGE},
    },
};
use oddsmith_bingo::{Bingo, Format, NamedSet};
use oddsmith_core::error::Result;
use oddsmith_shed::Shed;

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

const KIT_EXAMPLES: &[&str] =
    &["cards shed --config ferry.toml --title 'Last Ferry' --for-all players=2..6 --out kit"];

pub fn command() -> Command {
    let of_bingo = |name| ask::add_arguments(Command::new(name), &Bingo::new(), run::Command::Cards);
    let kit = ask::add_arguments(Command::new("shed"), &Shed::new(), run::Command::Kit)
        .about("Make a card game's deck and rules to print")
        .after_help(examples(KIT_EXAMPLES));
    of_bingo("cards")
        .about("Deal bingo cards to print, or convert a file of them; `cards shed` prints a card game")
        .after_help(examples(EXAMPLES.iter().chain(KIT_EXAMPLES)))
        .subcommands([kit, of_bingo("bingo").hide(true)])
        .args_conflicts_with_subcommands(true)
        .disable_help_subcommand(true)
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games other than bingo")
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    match matches.subcommand() {
        Some(("shed", matches)) => make_kit(matches),
        Some((_, matches)) => deal(matches),
        None => deal(matches),
    }
}

fn make_kit(matches: &ArgMatches) -> Result<Exit> {
    let (reply, _) = ask::answer(matches, &Shed::new(), run::Command::Kit)?;
    let output = read::<Output>(matches);
    let next_step = match &output.out {
        Some(out) => {
            format!(
                "To print them, open {} and {}",
                out.join(DECK_PAGE).display(),
                out.join(RULES_PAGE).display()
            )
        }
        None => "To get the pages to print, give --out DIR.".into(),
    };
    let summary = [reply.sentences(), &[next_step]].concat().join("\n");
    if output.prints_data() {
        ask::print_data(&reply, output.data)?;
        output.aside(&summary);
    } else {
        console::say(summary)?;
    }
    Ok(Exit::Done)
}

fn deal(matches: &ArgMatches) -> Result<Exit> {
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
