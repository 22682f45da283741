//! `calls`: call orders for printed cards, with who will win and when.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, ValueHint};
use oddsmith_answer::{
    api,
    bingo::print::calls::FOR_PARTIES,
    run::files::{CALLER, CALLS_PAGE, CARDS, RUN},
};
use oddsmith_bingo::Bingo;
use oddsmith_core::error::{Result, refuse};

use super::{
    ask, console,
    exit::Exit,
    flags,
    help::examples,
    options::{Data, Everywhere, Output, read},
    progress::Meter,
};

const EXAMPLES: &[&str] = &[
    "calls out/cards",
    "calls out/cards --draws 5 --where 'winners=1 & rounds>=30 & rounds<=35'",
    "calls out/cards --players 48 --seconds-per-call 40 --where 'minutes<=25' --force",
];
/// The settings that can change once the cards are printed.
const KEYS: &[&str] = &["players", "prizes", "lines", "precalled", "seconds-per-call"];

#[derive(Args)]
struct Arguments {
    /// A folder that `cards` wrote
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    #[command(flatten)]
    data: Data,
    /// Save the orders in this folder [default: DIR]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace call orders that are already saved in the folder
    #[arg(long)]
    force: bool,
}

pub fn command() -> Command {
    let options =
        flags::add_options(Command::new("calls"), |spec| spec.commands.contains(&api::Command::Calls));
    flags::add_keys(Arguments::augment_args(options), &Bingo::new(), |key| KEYS.contains(&key))
        .about("Prepare call orders for printed bingo cards, for example so that a game has one winner in about 25 minutes")
        .after_help(format!("{FOR_PARTIES}\n\n{}", examples(EXAMPLES)))
}

pub fn run(matches: &ArgMatches) -> Result<Exit> {
    let Arguments { folder, data, out, force } = read(matches);
    if let Some(missing) = [RUN, CARDS].into_iter().find(|file| !folder.join(file).is_file()) {
        refuse!("{} has no {missing}; name a folder that `oddsmith cards --out` wrote", folder.display());
    }
    let question = flags::question(matches, &Bingo::new(), api::Command::Calls)?
        .config(folder.join(RUN))
        .set("cards", folder.join(CARDS).display());
    let out = out.unwrap_or_else(|| folder.clone());
    let output = Output { out: Some(out.clone()), force, data, quiet: read::<Everywhere>(matches).quiet };
    let meter = Meter::without_bar(matches);
    let reply = api::ask(&question, &ask::context(matches, &meter).save_in(&out, output.occupied()))?;
    if reply.file_names().is_empty() {
        console::tell(reply.text());
        console::tell(format_args!(
            "Loosen --where. `oddsmith bingo --config {}` shows how these cards usually play.",
            folder.join(RUN).display()
        ));
    } else {
        let [page, caller] = [CALLS_PAGE, CALLER].map(|file| out.join(file).display().to_string());
        let seed = reply.answer.seed();
        let footer =
            format!("{FOR_PARTIES}\nSeed {seed}. To print them, open {page}; to call them, open {caller}");
        ask::show(&reply, &output, &footer)?;
    }
    Ok(ask::exit(&reply))
}
