//! One game of bingo: the cards, each call, and every line as it completes.

use clap::{ArgMatches, Args, Command};
use oddsmith_bingo::{Ball, BingoRules, Call, CardFile, Format, Holding, call_order, game_of_run, replay};
use oddsmith_core::{
    error::{Result, refuse},
    sim::{CardSource, Dice, Plan, Purpose, settings::Settings},
    text::{counted, excerpt},
};

use super::Showing;
use crate::cli::{cards, console, options::read};

#[derive(Args)]
struct Calls {
    /// Call these balls, in this order, in place of a random draw
    #[arg(long, value_name = "7,4,9,…", allow_hyphen_values = true, conflicts_with = "game")]
    calls: Option<String>,
}

pub fn add_arguments(command: Command) -> Command {
    Calls::augment_args(command)
}

pub fn play(settings: &Settings, showing: Showing, matches: &ArgMatches) -> Result<()> {
    let (rules, Calls { calls }) = (BingoRules::new(settings)?, read(matches));
    CardFile::named_in(settings)?.iter().flat_map(|file| file.warnings()).for_each(console::warn);
    let format = &rules.format;
    let given = calls.map(|list| read_calls(format, &list)).transpose()?;
    let Showing { seed, engine, games, may_stop_early, game } = showing;
    let (named, drawn) = match game {
        Some(game) => game_of_run(&rules, &Plan::of(&rules, seed, games, may_stop_early)?, engine, game)?,
        None => (
            rules.first_set(seed)?,
            call_order(format.balls, &mut Dice::new(seed, Purpose::Game, 0)).collect(),
        ),
    };
    let mut order = given.clone().unwrap_or_default();
    order.extend(drawn.into_iter().filter(|ball| given.as_ref().is_none_or(|given| !given.contains(ball))));
    let lines = format.lines();
    let calls = replay(&rules, &lines, &named.set, &order);
    let shown = given.map_or(calls.len(), |given| given.len().min(calls.len()));

    console::say(format_args!("{} {}\n", rules.describe(), showing.caption()))?;
    cards::show(format, &named)?;
    (1..).zip(&calls[..shown]).try_for_each(|(round, call)| {
        console::say(describe(format, &named.names, rules.pace.round(round), call))
    })?;
    let unwon: Vec<&str> =
        calls[shown..].iter().flat_map(|call| &call.prizes).map(|claim| claim.prize).collect();
    console::say(match counted(rules.pace.round(shown as u32).into(), "round") {
        rounds if shown == calls.len() => format!("\nEvery line is complete after {rounds}."),
        rounds if unwon.is_empty() => format!("\nThe calls end after {rounds}, with lines still open."),
        rounds => format!("\nThe calls end after {rounds}, and nobody has won {}.", unwon.join(" or ")),
    })
}

fn read_calls(format: &Format, list: &str) -> Result<Vec<Ball>> {
    let mut calls = Vec::new();
    let mut label = String::new();
    for piece in list
        .trim_end_matches([',', ' '])
        .split(|letter| letter == ',' || (letter == ' ' && format.words.is_none()))
    {
        label += piece;
        match format.ball(&label) {
            Some(ball) if calls.contains(&ball) => {
                refuse!("--calls has {} twice; a ball is called once", format.label(ball))
            }
            Some(ball) => calls.push(ball),
            None if label.is_empty() => {}
            // A song's title may hold a comma.
            None => {
                label.push(',');
                continue;
            }
        }
        label.clear();
    }
    if let Some((unknown, _)) = label.split_once(',') {
        refuse!("--calls has `{}`, which is not one of {}", excerpt(unknown.trim()), format.pool());
    }
    Ok(calls)
}

fn describe(format: &Format, names: &[Holding], round: u32, call: &Call) -> String {
    let holder = |card: usize| format!("card {} (player {})", names[card].card, names[card].player);
    let mut lines = vec![format!("Round {round}: {}", format.label(call.ball))];
    lines.extend(
        call.lines
            .iter()
            .map(|completed| format!("    {} completes {}", holder(completed.card), completed.line)),
    );
    for claim in &call.prizes {
        let winners: Vec<String> = claim.cards.iter().map(|&card| holder(card)).collect();
        lines.push(format!(
            "    BINGO! The prize {} is won in round {round} by {}",
            claim.prize,
            winners.join(" and ")
        ));
    }
    lines.join("\n")
}
