//! Bingo's metrics, and how wins are entered in them.

use super::prize::Prize;
use crate::sim::{Metric, Observed, PrizeFigure, Recorder, Topic};

/// Bingo's metrics. Prizes count from 0.
#[derive(Clone, Copy)]
enum Column {
    Rounds(usize),
    Winners(usize),
    PlayerWins,
}

impl Column {
    /// Its place among the metrics.
    #[inline]
    fn index(self) -> usize {
        match self {
            Self::Rounds(prize) => 2 * prize + usize::from(prize > 0),
            Self::Winners(prize) => Self::Rounds(prize).index() + 1,
            Self::PlayerWins => 2,
        }
    }
}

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
    let of_prize = |metric: Metric, prize: usize, figure| Metric {
        prize: Some((prizes[prize].title.clone(), figure)),
        ..metric.observed(Observed::OncePerGame)
    };
    let metric = |column| match column {
        Column::Rounds(prize) => {
            let title = &prizes[prize].title;
            let (label, at_most) = match prize {
                0 if prizes.len() == 1 => ("Rounds to the first win".into(), "are won by round".into()),
                _ => (format!("Rounds until {title} is won"), format!("have {title} won by round")),
            };
            let rounds =
                Metric::count(&numbered("rounds", prize), &label).within(soonest(&prizes[prize])..=balls);
            of_prize(rounds.at_most(&at_most).about(Topic::Length), prize, PrizeFigure::Calls)
        }
        Column::Winners(prize) => {
            let what = if prizes.len() == 1 { "the first win" } else { &prizes[prize].title };
            let metric = Metric::count(&numbered("winners", prize), &format!("Players who share {what}"));
            let metric = of_prize(winners(metric, &prizes[prize]), prize, PrizeFigure::Winners);
            if prize == 0 { metric.about(Topic::Fairness) } else { metric.minor() }
        }
        Column::PlayerWins => {
            let everyone_wins = u32::from(players == 1 || soonest(&prizes[0]) == balls);
            Metric::rate("player_wins", "A player's chance to win or share")
                .within(everyone_wins..=1)
                .per("players")
                .minor()
        }
    };
    let of_prizes = (0..prizes.len()).flat_map(|prize| [Column::Rounds(prize), Column::Winners(prize)]);
    let mut columns: Vec<Column> = of_prizes.chain([Column::PlayerWins]).collect();
    columns.sort_by_key(|column| column.index());
    columns.into_iter().map(metric).collect()
}

/// `rounds`, `rounds_2`, …
fn numbered(name: &str, prize: usize) -> String {
    if prize == 0 { name.into() } else { format!("{name}_{}", prize + 1) }
}

/// Enters one prize's wins in some games: the round of each, and its winners.
#[inline]
pub fn record(recorder: &mut Recorder, prize: usize, rounds: &[u8], winners: &[u32], players: usize) {
    recorder.record_games(Column::Rounds(prize).index(), rounds.iter().map(|&round| round.into()));
    recorder.record_games(Column::Winners(prize).index(), winners.iter().copied());
    if prize == 0 {
        let won = u64::from(winners.iter().sum::<u32>());
        recorder.record_many(Column::PlayerWins.index(), 1, won);
        recorder.record_many(Column::PlayerWins.index(), 0, (players * winners.len()) as u64 - won);
    }
}
