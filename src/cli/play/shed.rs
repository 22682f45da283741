//! One game or match of shed, move by move, with people in some seats and bots in the others.

use std::sync::Arc;

use clap::{ArgMatches, Args, Command};
use oddsmith_core::{
    error::{Result, refuse},
    sim::{Dice, Engine, Purpose, Rules, settings::Settings},
    text::counted,
};
use oddsmith_output::terminal;
use oddsmith_shed::{
    CompiledRules, Ending, Event, Seat, Sequel, Series, ShedRules, State,
    naive::{self, Bots},
    transcript::{Line, Transcript},
};

use super::{Showing, person};
use crate::cli::{console, options::read};

#[derive(Args)]
struct Seating {
    /// Play this seat yourself; seat 1 starts. Give several seats for people who share one terminal
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_delimiter = ',')]
    seat: Vec<i64>,
}

pub fn add_arguments(command: Command) -> Command {
    Seating::augment_args(command)
}

pub fn play(settings: &Settings, showing: Showing, matches: &ArgMatches) -> Result<()> {
    let (rules, Seating { seat }) = (ShedRules::new(settings)?, read(matches));
    if let Some(seat) = seat.iter().find(|seat| !(1..=rules.players as i64).contains(seat)) {
        refuse!("there is no seat {seat}; give --seat from 1 to {}, or raise --players", rules.players);
    }
    let (seed, number, is_naive) = (showing.seed, showing.game.unwrap_or(0), showing.engine == Engine::Naive);
    if is_naive && !seat.is_empty() {
        console::warn("the naive engine cannot wait for a person, so the fast engine plays this game");
    }
    let (compiled, mut series) = (CompiledRules::new(&rules), Series::new(&rules, seed, number));
    // In a match the seats move on from game to game, and each person stays the same player.
    let people: Vec<usize> =
        seat.iter().map(|&seat| rules.player_at(series.game.starter, seat as usize - 1)).collect();
    let mut naive_pack = Dice::new(seed, Purpose::Game, number);
    console::say(format_args!("{} {}", rules.describe(), showing.caption()))?;
    // People who play need all the rules, and those who watch need only know the cards.
    let sections = rules.sheet().0.into_iter().filter(|section| section.is_in_summary || !people.is_empty());
    console::say(format_args!("\n{}\n", terminal::sheet(&Vec::from_iter(sections))))?;
    loop {
        let own = introduce(&rules, series.game.starter, &people)?;
        let ending = if is_naive && own.is_empty() {
            rules.check_naive()?;
            let mut history = Vec::new();
            let ending = naive::play(&rules, &mut naive_pack, &mut Bots::new(series.game), &mut history);
            print(Transcript::new(&rules).news(history.into_iter())).map(|()| Some(ending))?
        } else {
            play_on(State::new(Arc::clone(&compiled), series.game), &rules, &own)?
        };
        let Some(ending) = ending else { return console::say("\nYou leave the table, and the game ends.") };
        console::say(describe_ending(ending, &own))?;
        let sequel = series.score(&rules, &ending);
        let scores: Vec<String> = (0..rules.players)
            .map(|player| format!("player {} has {}", player + 1, series.scores[player]))
            .collect();
        let standings = format!("After {}, {}.", counted(series.games.into(), "game"), scores.join(", "));
        match sequel {
            Sequel::Nothing => return Ok(()),
            Sequel::NextGame => console::say(format_args!("{standings}\n"))?,
            Sequel::EndOfMatch(Some(player)) => {
                return console::say(format_args!("{standings}\nPlayer {} wins the match.", player + 1));
            }
            Sequel::EndOfMatch(None) => {
                return console::say(format_args!("{standings}\nNobody wins the match."));
            }
        }
    }
}

/// Says who sits where, and returns the seats of the `people`.
fn introduce(rules: &ShedRules, starter: usize, people: &[usize]) -> Result<Vec<Seat>> {
    let mut own = Vec::new();
    for seat in 0..rules.players {
        let player = rules.player_at(starter, seat);
        own.extend(people.contains(&player).then_some(seat));
        let who = if people.contains(&player) { "you" } else { &rules.bots[player].name };
        console::say(format_args!("Seat {} is player {}: {who}", seat + 1, player + 1))?;
    }
    Ok(own)
}

fn describe_ending(Ending { winner, loser, turns, turns_to_win, .. }: Ending, own: &[Seat]) -> String {
    let does = |seat: Seat, verb: &str, turns: u32| {
        let turns = counted(turns.into(), "turn");
        if own == [seat] {
            format!("\nYou {verb}, after {turns}.")
        } else {
            format!("\nSeat {} {verb}s, after {turns}.", seat + 1)
        }
    };
    match winner {
        Some(seat) => {
            does(seat, "win", turns_to_win) + &loser.map_or(String::new(), |seat| does(seat, "lose", turns))
        }
        None => format!("\nThe game ends unfinished after {}: nobody wins.", counted(turns.into(), "turn")),
    }
}

/// Returns how the game ends, unless a person leaves first.
fn play_on(mut state: State, rules: &ShedRules, own: &[Seat]) -> Result<Option<Ending>> {
    let (mut transcript, mut at_the_terminal) = (Transcript::new(rules), None);
    loop {
        while state.to_move().is_some_and(|seat| !own.contains(&seat)) {
            state.let_bot_move();
        }
        if let Some(seat) =
            state.to_move().filter(|&seat| own.len() > 1 && at_the_terminal.replace(seat) != Some(seat))
        {
            person::hand_over_terminal(seat)?;
        }
        // People who share a terminal see their own cards only in their own turns.
        let viewer = if let [seat] = *own { Some(seat) } else { None };
        let seen = |&event: &Event| if own.is_empty() { event } else { event.seen_by(viewer) };
        print(transcript.news(state.history().iter().map(seen)))?;
        match state.to_move() {
            Some(seat) if person::take_move(&mut state, seat)? => {}
            _ => return Ok(state.ending()),
        }
    }
}

fn print(lines: Vec<Line>) -> Result<()> {
    lines.into_iter().try_for_each(|Line { turn, text }| match turn {
        0 => console::say(text),
        _ => console::say(format_args!("Turn {turn}: {text}")),
    })
}
