//! Shed's metrics, and how games are entered in them.

use super::{Ending, Event, Fate, Observer, RequestKind, ShedRules, Stacking, bots::Bot, view::Penalty};
use crate::sim::{
    Metric, Recorder,
    settings::{Choice, choices},
};

choices! {
    /// Shed's metrics, in their order.
    enum Column {
        Turns = "turns",
        Plays = "plays",
        Rounds = "rounds",
        PenaltyDepth = "penalty_depth",
        PenaltyCards = "penalty_cards",
        RequestOverridden = "request_overridden",
        SuitRequestOverridden = "suit_request_overridden",
        RankRequestOverridden = "rank_request_overridden",
        Overrides = "overrides",
        Reshuffles = "reshuffles",
        StarterWins = "starter_wins",
        Unfinished = "unfinished",
        WinnerSeat = "winner_seat",
        WinnerPlayer = "winner_player",
    }
}

pub fn metrics(rules: &ShedRules) -> Vec<Metric> {
    let (players, turns) = (rules.players as u32, rules.max_turns);
    let faces = || rules.deck.cards().map(|card| rules.deck.face(card));
    let penalties: Vec<u32> = faces().map(|face| face.penalty.into()).filter(|&cards| cards > 0).collect();
    let [least, most] =
        [penalties.iter().min(), penalties.iter().max()].map(|cards| cards.copied().unwrap_or(0));
    let (deepest, heaviest) = match rules.stacking {
        Stacking::None => (1, most),
        _ => (penalties.len() as u32, penalties.iter().sum()),
    };
    // Bots with a strategy can repeat the same moves until `max-turns`, and so run any count up that far.
    let repeatable = |metric: Metric, is_possible: bool| match is_possible {
        false => metric.within(0..=0),
        true if rules.bots.iter().all(|&bot| bot == Bot::Random) => metric,
        true => metric.within(0..=turns),
    };
    let metric = |&column: &Column| {
        let (count, rate) =
            (|label| Metric::count(column.name(), label), |label| Metric::rate(column.name(), label));
        let wins = |label| Metric::category(column.name(), label, players).per("won games");
        match column {
            Column::Turns => count("Turns in a game").within(1..=turns).at_most("stop by turn"),
            Column::Plays => count("Cards played in a game").within(0..=turns).minor(),
            Column::Rounds => {
                count("Rounds to the win").at_least(1).per("won games").at_most("are won by round").minor()
            }
            Column::PenaltyDepth => count("Cards in a penalty stack").within(1..=deepest).per("penalties"),
            Column::PenaltyCards => {
                count("Cards owed for a penalty").within(least..=heaviest).per("penalties").minor()
            }
            Column::RequestOverridden => rate("Requests overridden").per("requests"),
            Column::SuitRequestOverridden => rate("Suit requests overridden").per("suit requests").minor(),
            Column::RankRequestOverridden => rate("Rank requests overridden").per("rank requests").minor(),
            Column::Overrides => {
                repeatable(count("Overrides in a game"), faces().any(|face| face.request.is_some())).minor()
            }
            Column::Reshuffles => repeatable(count("Reshuffles in a game"), rules.reshuffles).minor(),
            // It counts unfinished games as lost, so rules that jam would seem to blunt the starter's edge.
            Column::StarterWins => rate("Games won by the starter").unlisted(),
            Column::Unfinished => rate("Games that nobody wins").caveat(),
            Column::WinnerSeat => wins("Wins by seat").first_share("The starter's share of the wins"),
            Column::WinnerPlayer => wins("Wins by player"),
        }
    };
    Column::ALL.iter().map(metric).collect()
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
