//! One game of shed, move by move, with bots in every seat or in all but one.

use clap::{ArgMatches, Args, Command};

use super::{person, transcript::Transcript};
use crate::{
    cli::{console, flags, options::read},
    error::{Result, refuse},
    shed::{CompiledRules, Ending, GameSeed, Seat, ShedRules, State, naive},
    sim::{
        Engine,
        settings::{Choice, Settings},
    },
    text::counted,
};

#[derive(Args)]
struct Seating {
    /// Play this seat yourself; seat 1 starts
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seat: Option<i64>,
}

pub fn add_arguments(command: Command) -> Command {
    flags::add_options(Seating::augment_args(command), |spec| spec.name == "engine")
}

pub fn play(settings: &Settings, seed: u64, matches: &ArgMatches) -> Result<()> {
    let (rules, Seating { seat }) = (ShedRules::new(settings)?, read(matches));
    if let Some(seat) = seat.filter(|seat| !(1..=rules.players as i64).contains(seat)) {
        refuse!("there is no seat {seat}; give --seat from 1 to {}, or raise --players", rules.players);
    }
    let own = seat.map(|seat| seat as usize - 1);
    let game = GameSeed::new(seed, 0, rules.players);
    console::say(format_args!("{} Seed {seed}.", rules.describe()))?;
    for seat in 0..rules.players {
        let player = rules.player_at(game.starter, seat);
        let who = if own == Some(seat) { "you" } else { rules.bots[player].name() };
        console::say(format_args!("Seat {} is player {}: {who}", seat + 1, player + 1))?;
    }
    let mut transcript = Transcript::new(&rules);
    let ending = match (flags::options(matches)?.engine.unwrap_or_default(), own) {
        (Engine::Naive, None) => {
            let mut history = Vec::new();
            let ending = naive::play_out(&rules, seed, 0, &mut history);
            transcript.print(history.into_iter())?;
            Some(ending)
        }
        (engine, _) => {
            if engine == Engine::Naive {
                console::warn("the naive engine cannot wait for a person, so this game is the fast one's");
            }
            play_on(State::new(CompiledRules::new(&rules), game), own, &mut transcript)?
        }
    };
    console::say(match ending {
        Some(Ending { winner: Some(seat), turns }) => {
            let who = if own == Some(seat) { "You win".into() } else { format!("Seat {} wins", seat + 1) };
            format!("\n{who}, after {}.", counted(turns.into(), "turn"))
        }
        Some(Ending { winner: None, turns }) => {
            format!("\nThe game ends unfinished after {}: nobody wins.", counted(turns.into(), "turn"))
        }
        None => "\nYou leave the table, and the game ends.".into(),
    })
}

/// Returns how the game ends, unless the person leaves first.
fn play_on(mut state: State, own: Option<Seat>, transcript: &mut Transcript) -> Result<Option<Ending>> {
    loop {
        while state.to_move().is_some_and(|seat| own != Some(seat)) {
            state.let_bot_move();
        }
        match own {
            Some(seat) => transcript.print(state.view(seat).history())?,
            None => transcript.print(state.history().iter().copied())?,
        }
        match state.to_move() {
            Some(seat) if person::take_move(&mut state, seat)? => {}
            _ => return Ok(state.ending()),
        }
    }
}
