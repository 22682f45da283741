//! How games are entered in shed's metrics.

mod metrics;

pub use metrics::{Column, metrics};
use oddsmith_core::{sim::Recorder, stats::LARGEST_VALUE};

use crate::{
    deck::RequestKind,
    event::Ending,
    penalty::Penalty,
    rules::ShedRules,
    seat::Seat,
    series::{Sequel, Series},
};

/// What is counted through one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameCounts {
    pub plays: u32,
    pub overrides: u32,
    pub reshuffles: u32,
}

/// What is counted through one game, under the rules that bring it about.
#[derive(Clone, Copy, Default)]
pub struct RareCounts {
    pub players_out: u32,
    pub fines: u32,
    pub challenges: u32,
}

/// All that the usual figures of one game are made from.
#[derive(Clone, Copy)]
pub struct GameResult {
    pub number: u64,
    pub starter: usize,
    pub winner: Option<Seat>,
    pub turns: u32,
    pub points: u32,
    pub counts: GameCounts,
}

/// Enters shed's observations in a recorder.
pub struct Scoresheet<'a> {
    pub rules: &'a ShedRules,
    pub recorder: Recorder<'a>,
}

impl Scoresheet<'_> {
    /// Enters a game of a series, and the match if it ends with that. Returns whether another game follows.
    #[inline(always)]
    pub fn game(&mut self, series: &mut Series, ending: &Ending, counts: GameCounts) -> bool {
        let &Ending { winner, turns, points, .. } = ending;
        self.figures(&GameResult {
            number: series.number,
            starter: series.game.starter,
            winner,
            turns,
            points,
            counts,
        });
        let sequel = series.score(self.rules, ending);
        if let Sequel::EndOfMatch(winner) = sequel {
            self.figure(Column::MatchGames, series.games);
            self.figure(Column::MatchTurns, series.turns);
            if let Some(pace) = self.rules.pace {
                self.figure(Column::MatchMinutes, pace.minutes(series.turns));
            }
            self.figure(Column::MatchUnfinished, winner.is_none().into());
            winner.into_iter().for_each(|player| self.figure(Column::MatchWinner, player as u32 + 1));
        }
        self.recorder.end_game(series.number);
        sequel == Sequel::NextGame
    }

    /// Enters the figures that only some rules have. The game's other figures must follow.
    #[inline(always)]
    pub fn rare_figures(&mut self, ending: &Ending, counts: RareCounts) {
        if self.rules.out_at.is_some() {
            self.figure(Column::PlayersOut, counts.players_out);
        }
        if self.rules.call.is_some() {
            self.figure(Column::Fines, counts.fines);
        }
        if self.rules.challenge {
            self.figure(Column::Challenges, counts.challenges);
        }
        if let Some(seat) = ending.loser {
            self.figure(Column::LoserSeat, seat as u32 + 1);
            self.figure(Column::TurnsToWin, ending.turns_to_win);
        }
    }

    /// Enters games that are no part of a match.
    pub fn single_games(&mut self, games: &[GameResult]) {
        for game in games {
            self.figures(game);
            self.recorder.end_game(game.number);
        }
    }

    #[inline(always)]
    fn figures(&mut self, &GameResult { starter, winner, turns, points, counts, .. }: &GameResult) {
        let rules = self.rules;
        self.figure(Column::Turns, turns);
        self.figure(Column::Plays, counts.plays);
        self.figure(Column::Overrides, counts.overrides);
        self.figure(Column::Reshuffles, counts.reshuffles);
        self.figure(Column::StarterWins, (winner == Some(0)).into());
        self.figure(Column::Unfinished, winner.is_none().into());
        if let Some(pace) = rules.pace {
            self.figure(Column::Minutes, pace.minutes(turns));
        }
        if let Some(seat) = winner {
            let player = rules.player_at(starter, seat);
            self.figure(Column::Rounds, turns.div_ceil(rules.players as u32));
            self.figure(Column::WinnerSeat, seat as u32 + 1);
            self.figure(Column::WinnerPlayer, player as u32 + 1);
            self.figure(Column::Points, points);
            if let Some(&team) = rules.teams.get(player) {
                self.figure(Column::WinnerBot, team as u32 + 1);
            }
        }
    }

    #[inline(always)]
    pub fn penalties(&mut self, penalty: Penalty, times: u64) {
        self.record(Column::PenaltyDepth, penalty.depth.min(LARGEST_VALUE), times);
        self.record(Column::PenaltyCards, penalty.cards.min(LARGEST_VALUE), times);
    }

    #[inline(always)]
    pub fn requests(&mut self, kind: RequestKind, is_overridden: bool, times: u64) {
        let column = [Column::SuitRequestOverridden, Column::RankRequestOverridden][kind as usize];
        self.record(column, is_overridden.into(), times);
        self.record(Column::RequestOverridden, is_overridden.into(), times);
    }

    /// Enters a figure of the game that is  Only the cards played or drawn in a game that jams can pass the
    /// largest value, and they count as that.
    #[inline(always)]
    pub fn figure(&mut self, column: Column, value: u32) {
        self.recorder.record_figure(column.index(self.rules), value.min(LARGEST_VALUE));
    }

    /// Enters something that may happen any number of times in a game.
    #[inline(always)]
    pub fn record(&mut self, column: Column, value: u32, times: u64) {
        self.recorder.record_many(column.index(self.rules), value, times);
    }
}
