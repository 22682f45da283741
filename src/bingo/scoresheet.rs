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

/// Which values the rules allow the metrics.
#[derive(Clone, Copy)]
pub struct Limits {
    pub balls: u32,
    pub players: u32,
    /// Whether every card has a ball in every cell but a free centre, and none twice.
    pub cards_are_full: bool,
}

pub fn metrics(prizes: &[Prize], Limits { balls, players, cards_are_full }: Limits) -> Vec<Metric> {
    let soonest = |prize: &Prize| {
        let needs_every_ball = prize.groups.iter().all(|group| group.len() as u32 == balls);
        if needs_every_ball && cards_are_full { balls } else { 1 }
    };
    // The chance of a tie falls so fast with its size that the number of players is no useful bound.
    let winners = |metric: Metric, prize: &Prize| match players == 1 || soonest(prize) == balls {
        true => metric.within(players..=players),
        false => metric.at_least(1),
    };
    let first = &prizes[0];
    let everyone_wins = u32::from(players == 1 || soonest(first) == balls);
    let mut metrics = vec![
        Metric::count("rounds", "Rounds to the first win")
            .within(soonest(first)..=balls)
            .at_most("are won by round"),
        winners(Metric::count("winners", "Players who share the first win"), first),
        Metric::rate("player_wins", "A player's chance to win or share")
            .within(everyone_wins..=1)
            .per("players")
            .minor(),
    ];
    for (number, prize @ Prize { name, .. }) in (2..).zip(&prizes[1..]) {
        let rounds = Metric::count(&format!("rounds_{number}"), &format!("Rounds until {name} is won"));
        metrics.push(rounds.within(soonest(prize)..=balls).at_most("have that prize won by round"));
        let sharing = Metric::count(&format!("winners_{number}"), &format!("Players who share {name}"));
        metrics.push(winners(sharing, prize).minor());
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
