//! Bingo's metrics, and how wins are entered in them.

use super::prize::Prize;
use crate::sim::{Metric, Recorder};

const PLAYER_WINS: usize = 2;

/// The round in which a prize is first won, and by how many players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub round: u8,
    pub winners: u32,
}

pub fn metrics(prizes: &[Prize]) -> Vec<Metric> {
    let mut metrics = vec![
        Metric::count("rounds", "Rounds to the first win").at_most("are won by round"),
        Metric::count("winners", "Players who share the first win"),
        Metric::rate("player_wins", "A player's chance to win or share").per("players").minor(),
    ];
    for (number, Prize { name, .. }) in (2..).zip(&prizes[1..]) {
        let rounds = Metric::count(&format!("rounds_{number}"), &format!("Rounds until {name} is won"));
        metrics.push(rounds.at_most("have that prize won by round"));
        metrics
            .push(Metric::count(&format!("winners_{number}"), &format!("Players who share {name}")).minor());
    }
    metrics
}

/// Enters one prize's wins in some games: the round of each, and its winners.
#[inline]
pub fn record(recorder: &mut Recorder, prize: usize, rounds: &[u8], winners: &[u32], players: usize) {
    let rounds_metric = if prize == 0 { 0 } else { 2 * prize + 1 };
    recorder.record_all(rounds_metric, rounds.iter().map(|&round| round.into()));
    recorder.record_all(rounds_metric + 1, winners.iter().copied());
    if prize == 0 {
        let won = u64::from(winners.iter().sum::<u32>());
        recorder.record_many(PLAYER_WINS, 1, won);
        recorder.record_many(PLAYER_WINS, 0, (players * winners.len()) as u64 - won);
    }
}
