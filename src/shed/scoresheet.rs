//! Shed's metrics, and how games are entered in them.

use super::{Ending, Event, Fate, Observer, RequestKind, ShedRules, view::Penalty};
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

/// What is counted through one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameCounts {
    pub plays: u32,
    pub overrides: u32,
    pub reshuffles: u32,
}

/// Enters shed's observations in a recorder.
pub struct Scoresheet<'r>(pub Recorder<'r>);

impl Scoresheet<'_> {
    #[inline(always)]
    pub fn game(&mut self, rules: &ShedRules, starter: usize, ending: Ending, counts: GameCounts) {
        self.record(Column::Turns, ending.turns, 1);
        self.record(Column::Plays, counts.plays, 1);
        self.record(Column::Overrides, counts.overrides, 1);
        self.record(Column::Reshuffles, counts.reshuffles, 1);
        self.record(Column::StarterWins, (ending.winner == Some(0)).into(), 1);
        self.record(Column::Unfinished, ending.winner.is_none().into(), 1);
        if let Some(seat) = ending.winner {
            self.record(Column::Rounds, ending.turns.div_ceil(rules.players as u32), 1);
            self.record(Column::WinnerSeat, seat as u32 + 1, 1);
            self.record(Column::WinnerPlayer, rules.player_at(starter, seat) as u32 + 1, 1);
        }
    }

    #[inline(always)]
    pub fn penalties(&mut self, penalty: Penalty, times: u64) {
        self.record(Column::PenaltyDepth, penalty.depth, times);
        self.record(Column::PenaltyCards, penalty.cards, times);
    }

    #[inline(always)]
    pub fn requests(&mut self, kind: RequestKind, is_overridden: bool, times: u64) {
        let column = [Column::SuitRequestOverridden, Column::RankRequestOverridden][kind as usize];
        self.record(column, is_overridden.into(), times);
        self.record(Column::RequestOverridden, is_overridden.into(), times);
    }

    #[inline(always)]
    fn record(&mut self, column: Column, value: u32, times: u64) {
        self.0.record_many(column as usize, value, times);
    }
}

/// Watches one game, and enters it in a scoresheet.
pub struct Scorer<'a, 'r> {
    sheet: &'a mut Scoresheet<'r>,
    counts: GameCounts,
    turns: u32,
    /// The penalties and requests of so many turns are in the sheet already.
    entered_turns: u32,
}

impl<'a, 'r> Scorer<'a, 'r> {
    #[inline(always)]
    pub fn new(sheet: &'a mut Scoresheet<'r>, entered_turns: u32) -> Self {
        Self { sheet, counts: GameCounts::default(), turns: 0, entered_turns }
    }

    #[inline(always)]
    pub fn finish(self, rules: &ShedRules, starter: usize, ending: Ending) {
        self.sheet.game(rules, starter, ending, self.counts);
    }
}

impl Observer for Scorer<'_, '_> {
    #[inline(always)]
    fn see(&mut self, event: Event) {
        let times = u64::from(self.turns > self.entered_turns);
        match event {
            Event::Turn(_) => self.turns += 1,
            Event::Played(_) => self.counts.plays += 1,
            Event::Reshuffled => self.counts.reshuffles += 1,
            Event::PenaltyTaken(penalty) => self.sheet.penalties(penalty, times),
            Event::RequestEnded(kind, fate) => {
                self.counts.overrides += u32::from(fate == Fate::Overridden);
                self.sheet.requests(kind, fate == Fate::Overridden, times);
            }
            _ => {}
        }
    }
}
