//! One game of shed, move by move, with bots in every seat or in all but one.

use clap::Args;

use super::{
    person::{Person, Quit},
    transcript::Transcript,
};
use crate::{
    cli::{console, options::EngineChoice},
    error::{Result, refuse},
    shed::{Bots, Ending, Luck, ShedRules},
    sim::{Rules, settings::Settings},
    text::counted,
};

#[derive(Args)]
pub struct Seating {
    /// Play this seat yourself; seat 1 starts
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seat: Option<i64>,
    #[command(flatten)]
    method: EngineChoice,
}

pub fn play(settings: &Settings, seed: u64, Seating { seat, method }: Seating) -> Result<()> {
    let rules = ShedRules::new(settings)?;
    if let Some(seat) = seat.filter(|seat| !(1..=rules.players as i64).contains(seat)) {
        refuse!("there is no seat {seat}; give --seat from 1 to {}, or raise --players", rules.players);
    }
    let own = seat.map(|seat| seat as usize - 1);
    let Luck { starter, pack, choices } = Luck::new(seed, 0, rules.players);
    let bots = Bots::new(&rules.bots, starter, choices);
    console::say(format_args!("{} Seed {seed}.", rules.describe()))?;
    for seat in 0..rules.players {
        let who = if own == Some(seat) { "you" } else { bots.at(seat).name() };
        console::say(format_args!(
            "Seat {} is player {}: {who}",
            seat + 1,
            (starter + seat) % rules.players + 1
        ))?;
    }
    let transcript = Transcript::new(&rules, own);
    let ending = rules.play(
        method.engine.unwrap_or_default(),
        pack,
        &mut Person::new(own, bots, &transcript),
        &mut &transcript,
    );
    transcript.print()?;
    console::say(match ending {
        Ok(Ending { winner: Some(seat), turns }) => {
            let who = if own == Some(seat) { "You win".into() } else { format!("Seat {} wins", seat + 1) };
            format!("\n{who}, after {}.", counted(turns.into(), "turn"))
        }
        Ok(Ending { winner: None, turns }) => {
            format!("\nThe game ends unfinished after {}: nobody wins.", counted(turns.into(), "turn"))
        }
        Err(Quit::Left) => "\nYou leave the table, and the game ends.".into(),
        Err(Quit::Failed(error)) => return Err(error),
    })
}
