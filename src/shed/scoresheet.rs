//! Shed's metrics, and the watcher that enters a game in them.

use super::{Ending, Event, Fate, Watcher};
use crate::sim::{Metric, Recorder};

/// In the order of [`metrics`].
#[derive(Clone, Copy)]
enum Column {
    Turns,
    Plays,
    Rounds,
    PenaltyDepth,
    PenaltyCards,
    RequestOverridden,
    SuitRequestOverridden,
    RankRequestOverridden,
    Overrides,
    Reshuffles,
    StarterWins,
    Unfinished,
    WinnerSeat,
    WinnerPlayer,
}

pub fn metrics(players: u32) -> Vec<Metric> {
    vec![
        Metric::count("turns", "Turns in a game").at_most("stop by turn"),
        Metric::count("plays", "Cards played in a game").minor(),
        Metric::count("rounds", "Rounds to the win").per("won games").at_most("are won by round").minor(),
        Metric::count("penalty_depth", "Cards in a penalty stack").per("penalties"),
        Metric::count("penalty_cards", "Cards owed for a penalty").per("penalties").minor(),
        Metric::rate("request_overridden", "Requests overridden").per("requests"),
        Metric::rate("suit_request_overridden", "Suit requests overridden").per("suit requests").minor(),
        Metric::rate("rank_request_overridden", "Rank requests overridden").per("rank requests").minor(),
        Metric::count("overrides", "Overrides in a game").minor(),
        Metric::count("reshuffles", "Reshuffles in a game").minor(),
        Metric::rate("starter_wins", "Games won by the starter"),
        Metric::rate("unfinished", "Games that nobody wins").caveat(),
        Metric::category("winner_seat", "Wins by seat", players).per("won games"),
        Metric::category("winner_player", "Wins by player", players).per("won games"),
    ]
}

/// Watches game after game. What only adds up is kept here until [`Scoresheet::close`].
pub struct Scoresheet<'a, 'r> {
    recorder: &'a mut Recorder<'r>,
    plays: u32,
    overrides: u32,
    reshuffles: u32,
    /// By kind, and by whether they were overridden.
    requests: [[u64; 2]; 2],
}

impl<'a, 'r> Scoresheet<'a, 'r> {
    pub fn new(recorder: &'a mut Recorder<'r>) -> Self {
        Self { recorder, plays: 0, overrides: 0, reshuffles: 0, requests: [[0; 2]; 2] }
    }

    #[inline(always)]
    pub fn end_game(&mut self, Ending { winner, turns }: Ending, starter: usize, players: usize) {
        let [plays, overrides, reshuffles] =
            [&mut self.plays, &mut self.overrides, &mut self.reshuffles].map(std::mem::take);
        self.record(Column::Turns, turns);
        self.record(Column::Plays, plays);
        self.record(Column::Overrides, overrides);
        self.record(Column::Reshuffles, reshuffles);
        self.record(Column::StarterWins, (winner == Some(0)).into());
        self.record(Column::Unfinished, winner.is_none().into());
        if let Some(seat) = winner {
            self.record(Column::Rounds, turns.div_ceil(players as u32));
            self.record(Column::WinnerSeat, seat as u32 + 1);
            self.record(Column::WinnerPlayer, (starter + seat) as u32 % players as u32 + 1);
        }
    }

    #[inline(always)]
    pub fn close(self) {
        for (column, counts) in
            [Column::SuitRequestOverridden, Column::RankRequestOverridden].into_iter().zip(self.requests)
        {
            for (value, times) in (0..).zip(counts) {
                self.recorder.record_many(column as usize, value, times);
                self.recorder.record_many(Column::RequestOverridden as usize, value, times);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, column: Column, value: u32) {
        self.recorder.record(column as usize, value);
    }
}

impl Watcher for Scoresheet<'_, '_> {
    #[inline(always)]
    fn see(&mut self, event: Event) {
        match event {
            Event::Played(_) => self.plays += 1,
            Event::Reshuffled => self.reshuffles += 1,
            Event::PenaltyTaken(penalty) => {
                self.record(Column::PenaltyDepth, penalty.depth);
                self.record(Column::PenaltyCards, penalty.cards);
            }
            Event::RequestEnded(kind, fate) => {
                let is_overridden = fate == Fate::Overridden;
                self.overrides += u32::from(is_overridden);
                self.requests[kind as usize][usize::from(is_overridden)] += 1;
            }
            _ => {}
        }
    }
}
