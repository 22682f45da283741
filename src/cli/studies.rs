//! The commands that play games: one for each game, and `sweep`, `tune` and `compare` for any of them.

use super::{Games, ask, examples, games::Listing};
use crate::{run::Command, sim::settings::Choice};

const SWEEP: &[&str] = &[
    "sweep bingo --vary rows=3..6 --vary players=10,50,100 --show 'P(winners>1)'",
    "sweep shed --vary players=2..8 --vary decks=1,2 --out out/tables",
    "sweep hall --vary players=40..120:20 --show 'P(season_profit>0)'",
];
const TUNE: &[&str] = &[
    "tune bingo --vary players=1..500 --target 'P(rounds<=40)>=0.9'",
    "tune bingo --vary rows=1..9 --vary columns=3..10 --target 'median(rounds)~30'",
    "tune shed --players 4 --vary hand=10..1 --target 'p95(turns)<100'",
    "tune shed --vary hand=3..9 --vary cards.2.copies=0..3 --for-all players=3..5 --target 'median(turns)<=50' --minimise 'edge(winner_seat)' --budget 2M",
    "tune hall --vary players=40..200 --target 'P(season_profit>0)>=90%'",
];
const COMPARE: &[&str] = &[
    "compare shed --variant stacking=none --variant 'hand=7 decks=1'",
    "compare shed --players 4 --bots greedy --variant 'Hoarding: bots=hoarder,greedy*'",
    "compare shed --preset uno --variant stacking=upward --vary players=2..6",
    "compare bingo --preset 75-ball --players 1000 --variant unique=none",
    "compare hall --variant programme.coverall.within=55",
];

pub fn commands(games: &Games) -> Vec<clap::Command> {
    let study = |command: Command, about: &'static str, examples| {
        let parser = clap::Command::new(command.name()).about(about);
        games.under(parser, examples, |parser, game| ask::add_arguments(parser, game, command))
    };
    let studies = [
        study(Command::Sweep, "Play every combination of some settings", SWEEP),
        study(Command::Tune, "Find the settings that meet a target", TUNE),
        study(Command::Compare, "Measure what a change of rules does", COMPARE),
    ];
    games.listed().iter().map(simulate).chain(studies).collect()
}

fn simulate(&Listing { game, about, example, .. }: &Listing) -> clap::Command {
    let example = format!("{0} {example} --out out/{0}", game.name());
    ask::add_arguments(clap::Command::new(game.name()), game, Command::Simulate)
        .about(about)
        .after_help(examples(&[example.as_str()]))
}
