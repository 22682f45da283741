//! `calls`: call orders for printed cards, with who will win and when.

use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, ValueHint};

use super::{
    Exit, Games, console, examples, flags,
    options::{Data, Everywhere, read},
    sources::Sources,
};
use crate::{
    bingo::{BingoRules, CardFile},
    error::{Result, refuse},
    output::{
        cards::{Night, calls},
        save_calls, terminal,
    },
    run::{
        Count, PreparedCalls,
        folder::{
            FolderLock,
            files::{CALLER, CALLS_PAGE, CARDS, RUN},
            ownership::check_takes_orders,
        },
        thread_pool,
    },
    text::counted,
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
    /// How many orders to prepare, up to 1,000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000), allow_negative_numbers = true)]
    draws: u16,
    /// What each game must be like, such as 'winners=1 & rounds<=35'. Without it, each is a plain fair draw
    #[arg(long = "where", value_name = "CONDITION")]
    condition: Option<String>,
    /// Equal seeds give equal orders. By default one is drawn, and printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Count>,
    #[command(flatten)]
    data: Data,
    /// Save the orders in this folder [default: DIR]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace the orders that the folder holds
    #[arg(long)]
    force: bool,
}

pub fn command(games: &Games) -> Command {
    flags::add_keys(Arguments::augment_args(Command::new("calls")), &games.bingo, |key| KEYS.contains(&key))
        .about("Prepare call orders for printed bingo cards, such as with one winner in about 25 minutes")
        .after_help(format!("{}\n\n{}", calls::FOR_PARTIES, examples(EXAMPLES)))
}

pub fn run(matches: &ArgMatches, games: &Games) -> Result<Exit> {
    let Arguments { folder, draws, condition, seed, data, out, force } = read(matches);
    let Everywhere { threads, quiet } = read(matches);
    if let Some(missing) = [RUN, CARDS].into_iter().find(|file| !folder.join(file).is_file()) {
        refuse!("{} has no {missing}; name a folder that `oddsmith cards --out` wrote", folder.display());
    }
    let condition = condition.as_deref().map(str::parse).transpose()?;
    let sources = Sources::of_cards(matches, &games.bingo, &folder)?;
    let settings = sources.settings()?;
    CardFile::named_in(&settings)?.iter().flat_map(|file| file.warnings()).for_each(console::warn);
    let out = out.unwrap_or_else(|| folder.clone());
    let lock = FolderLock::new(&out, || check_takes_orders(&out, &folder, force))?;
    lock.warning.iter().for_each(console::warn);

    let (pool, seed) = (thread_pool(threads.map(usize::from))?, seed.unwrap_or_else(Count::random));
    let prepared = PreparedCalls::find(&settings, condition, draws.into(), seed, &pool)?;
    let found = prepared.draws.orders.len();
    if found == 0 {
        console::tell(calls::rarity(&prepared));
        console::tell(format_args!(
            "Loosen --where. `oddsmith bingo --config {}` shows how these cards usually play.",
            folder.join(RUN).display()
        ));
        return Ok(Exit::NoSetting);
    }
    let printed = BingoRules::new(&sources.saved_settings()?)?;
    calls::changed_prizes(&printed, &prepared.rules).iter().for_each(console::warn);
    // The caller is given every card, so that it can show one that is not in play.
    let cards = prepared.rules.with_everyone().first_set(seed.0)?;
    save_calls(&lock, Night::new(&prepared.rules, &cards, sources.title()), &prepared)?;

    let [page, caller] = [CALLS_PAGE, CALLER].map(|file| out.join(file).display().to_string());
    let rarity = calls::rarity(&prepared);
    let footer = format!(
        "{}\nSeed {seed}. To print them, open {page}; to call them, open {caller}",
        calls::FOR_PARTIES
    );
    if data.json {
        console::json(&calls::json(&prepared))?;
    } else if data.csv {
        console::stream(|out| calls::calls_csv(out, &prepared))?;
    } else {
        console::say(format_args!(
            "{rarity}\n\n{}\n\n{footer}",
            terminal::table(&calls::overview(&prepared))
        ))?;
    }
    if (data.json || data.csv) && !quiet {
        console::tell(format_args!("{rarity}\n{footer}"));
    }
    if found < draws.into() {
        console::warn(format_args!(
            "gave up with {} of the {draws} asked for; loosen --where",
            counted(found as u64, "order")
        ));
        return Ok(Exit::NoSetting);
    }
    Ok(Exit::Done)
}
