//! Shed's metrics, and how games are entered in them.

use oddsmith_core::{
    sim::{
        Contender, Metric, Multiple, Observed, OptionalMetrics, Recorder, Topic,
        settings::{Choice, choices},
    },
    stats::{LARGEST_VALUE, Scale},
};

use crate::{
    deck::RequestKind,
    event::Ending,
    limits::Limits,
    penalty::Penalty,
    rules::{Multiples, ShedRules},
    series::{MAX_MATCH_GAMES, Sequel, Series},
};

choices! {
    /// Shed's metrics, in their order. A new one goes last, so that the columns of `games.csv` keep their places.
    pub enum Column {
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
        Points = "points",
        MatchGames = "match_games",
        MatchUnfinished = "match_unfinished",
        MatchWinner = "match_winner",
        Draws = "draws",
        LargestHand = "largest_hand",
        LeadChanges = "lead_changes",
        Options = "options",
        HeldBack = "held_back",
        Bluffs = "bluffs",
        WinnerBot = "winner_bot",
        Comeback = "comeback",
        PlayersOut = "players_out",
        Minutes = "minutes",
    }
}

/// What adds the metrics that [`Column::is_measured`] can leave out.
const OPTIONAL: &[OptionalMetrics] = &[
    OptionalMetrics {
        names: &["match_games", "match_unfinished", "match_winner"],
        needs: "a score for ⟦match⟧",
    },
    OptionalMetrics {
        names: &["draws", "largest_hand", "lead_changes", "options", "held_back", "bluffs", "comeback"],
        needs: "⟦detail⟧",
    },
    OptionalMetrics { names: &["winner_bot"], needs: "⟦bots⟧ that differ" },
    OptionalMetrics { names: &["players_out"], needs: "a size of hand for ⟦out-at⟧" },
    OptionalMetrics { names: &["minutes"], needs: "⟦seconds-per-turn⟧" },
];

impl Column {
    fn is_measured(self, rules: &ShedRules) -> bool {
        match self {
            Self::WinnerBot => !rules.teams.is_empty(),
            Self::PlayersOut => rules.out_at.is_some(),
            Self::Minutes => rules.seconds_per_turn.is_some(),
            _ if self >= Self::Draws => rules.detail,
            _ if self >= Self::MatchGames => rules.match_score.is_some(),
            _ => true,
        }
    }

    /// Whether these rules leave it nothing to tell a reader, or nothing that another metric does not.
    fn is_idle(self, rules: &ShedRules) -> bool {
        let is_requested = |kind| rules.has_card(|face| face.request == Some(kind));
        let [suits, ranks] = [RequestKind::Suit, RequestKind::Rank].map(is_requested);
        let deepest_stack = || Limits::new(rules).penalty.depth;
        match self {
            Self::WinnerPlayer | Self::MatchWinner => rules.teams.is_empty(),
            Self::SuitRequestOverridden | Self::RankRequestOverridden => !(suits && ranks),
            Self::RequestOverridden | Self::Overrides | Self::Bluffs => !(suits || ranks),
            Self::PenaltyCards => deepest_stack() == 0,
            Self::PenaltyDepth => deepest_stack() <= 1,
            Self::Reshuffles => !rules.reshuffles,
            Self::HeldBack => rules.bots.iter().all(|bot| bot.style.never_holds_back()),
            _ => false,
        }
    }

    fn observed(self) -> Observed {
        use Column::*;
        match self {
            PenaltyDepth
            | PenaltyCards
            | RequestOverridden
            | SuitRequestOverridden
            | RankRequestOverridden
            | Options
            | HeldBack
            | Bluffs => Observed::AnyNumberOfTimes,
            MatchGames | MatchUnfinished | MatchWinner => Observed::OncePerMatch,
            _ => Observed::OncePerGame,
        }
    }

    fn topic(self) -> Option<Topic> {
        match self {
            Self::Turns | Self::MatchGames => Some(Topic::Length),
            Self::WinnerSeat => Some(Topic::Fairness),
            Self::Unfinished | Self::MatchUnfinished => Some(Topic::Unfinished),
            _ => None,
        }
    }

    /// Its place among those that are measured.
    #[inline(always)]
    fn index(self, rules: &ShedRules) -> usize {
        let left_out = |is_left_out: bool, from: Self, to: Self| {
            usize::from(is_left_out && self >= to) * (to as usize - from as usize)
        };
        self as usize
            - left_out(rules.match_score.is_none(), Self::MatchGames, Self::Draws)
            - left_out(!rules.detail, Self::Draws, Self::WinnerBot)
            - left_out(rules.teams.is_empty(), Self::WinnerBot, Self::Comeback)
            - left_out(!rules.detail, Self::Comeback, Self::PlayersOut)
            - left_out(rules.out_at.is_none(), Self::PlayersOut, Self::Minutes)
    }
}

pub fn metrics(rules: &ShedRules) -> Vec<Metric> {
    let (players, most) = (rules.players as u32, Limits::new(rules));
    let penalties = rules.deck.faces().map(|face| u32::from(face.penalty));
    let least_penalty = penalties.filter(|&cards| cards > 0).min().unwrap_or(0);
    // Only reshuffling lets play go round in circles.
    let run_up_by_jams =
        |metric: Metric| Metric { jam_setting: rules.reshuffles.then_some("max-turns"), ..metric };
    // Bots with a strategy can repeat the same moves until `max-turns`, and so run any count up that far.
    let repeatable = |metric: Metric, most: u32| {
        if most > 0 && rules.are_all_random() { metric } else { run_up_by_jams(metric.within(0..=most)) }
    };
    let metric = |&column: &Column| {
        let (count, rate) =
            (|label| Metric::count(column.name(), label), |label| Metric::rate(column.name(), label));
        let wins = |label| Metric::category(column.name(), label, players).per("won games");
        match column {
            Column::Turns => run_up_by_jams(count("Turns in a game").within(1..=most.turns))
                .at_most("stop by turn")
                .with_optional(OPTIONAL),
            Column::Plays if rules.multiples == Multiples::None => {
                run_up_by_jams(count("Cards played in a game").within(0..=most.plays)).minor()
            }
            Column::Plays => repeatable(count("Cards played in a game"), most.plays).minor(),
            Column::Rounds => {
                count("Rounds to the win").at_least(1).per("won games").at_most("are won by round").minor()
            }
            Column::PenaltyDepth => {
                count("Cards in a penalty stack").within(1..=most.penalty.depth).per("penalties")
            }
            Column::PenaltyCards => count("Cards owed for a penalty")
                .within(least_penalty..=most.penalty.cards)
                .per("penalties")
                .minor(),
            Column::RequestOverridden => rate("Requests overridden").per("requests"),
            Column::SuitRequestOverridden => rate("Suit requests overridden").per("suit requests").minor(),
            Column::RankRequestOverridden => rate("Rank requests overridden").per("rank requests").minor(),
            Column::Overrides => repeatable(count("Overrides in a game"), most.overrides).minor(),
            Column::Reshuffles => repeatable(count("Reshuffles in a game"), most.reshuffles).minor(),
            // It counts unfinished games as lost, so rules that jam would seem to blunt the starter's edge.
            Column::StarterWins => rate("Games won by the starter").unlisted(),
            Column::Unfinished => rate("Games that nobody wins").caveat(),
            Column::WinnerSeat => wins("Wins by seat").first_share("The starter's share of the wins"),
            Column::WinnerPlayer => wins("Wins by player"),
            Column::WinnerBot => {
                let contenders = contenders(rules);
                let shares =
                    Metric::category(column.name(), "Wins by bot", contenders.len() as u32).per("won games");
                Metric { contenders, ..shares.unlisted() }
            }
            Column::Points => count("Points left in the other hands").per("won games").minor(),
            Column::MatchGames => {
                count("Games in a match").within(1..=MAX_MATCH_GAMES).per("matches").at_most("stop by game")
            }
            Column::MatchUnfinished => rate("Matches that nobody wins").per("matches").minor(),
            Column::MatchWinner => wins("Matches won by player").per("won matches"),
            Column::Draws => repeatable(count("Cards drawn in a game"), most.draws),
            Column::LargestHand => count("Cards in the largest hand").within(rules.hand as u32..=most.hand),
            Column::LeadChanges => repeatable(count("Changes of the lead"), most.turns),
            Column::Options => count("Legal cards in a turn").within(0..=most.hand).per("turns"),
            Column::HeldBack => {
                rate("Turns in which a legal card is held back").per("turns with a legal card")
            }
            Column::Bluffs => rate("Requests for what the hand lacks").per("requests"),
            Column::Comeback => {
                count("Cards by which the winner was once behind").within(0..=most.hand).per("won games")
            }
            Column::PlayersOut => count("Players knocked out of a game").within(0..=players - 1),
            Column::Minutes => {
                let seconds = rules.seconds_per_turn.unwrap_or(0);
                let unrounded =
                    Multiple { metric: Column::Turns.name().into(), scale: Scale::to_minutes(seconds) };
                let range = minutes(1, seconds)..=minutes(most.turns, seconds);
                let metric =
                    run_up_by_jams(count("Minutes in a game").within(range)).at_most("stop by minute");
                Metric { unrounded: Some(unrounded), ..metric }
            }
        }
    };
    Column::ALL
        .iter()
        .filter(|column| column.is_measured(rules))
        .map(|column| Metric {
            observed: column.observed(),
            topic: column.topic(),
            is_idle: column.is_idle(rules),
            ..metric(column)
        })
        .collect()
}

/// The whole minutes that some turns take, rounded up.
#[inline(always)]
fn minutes(turns: u32, seconds_per_turn: u32) -> u32 {
    (turns * seconds_per_turn).div_ceil(60).min(LARGEST_VALUE)
}

/// Each different bot, with the share of the seats that it has.
fn contenders(rules: &ShedRules) -> Vec<Contender> {
    let of_team = |team: usize| {
        let seats = || rules.bots.iter().zip(&rules.teams).filter(|&(_, &own)| own == team);
        Some(Contender {
            name: seats().next()?.0.name.clone(),
            fair_share: seats().count() as f64 / rules.players as f64,
        })
    };
    (0..).map_while(of_team).collect()
}

/// What is counted through one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameCounts {
    pub plays: u32,
    pub overrides: u32,
    pub reshuffles: u32,
}

/// All that the figures of one game are made from.
#[derive(Clone, Copy)]
pub struct GameResult {
    pub number: u64,
    pub starter: usize,
    pub ending: Ending,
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
    pub fn game(&mut self, series: &mut Series, ending: Ending, counts: GameCounts) -> bool {
        self.figures(&GameResult { number: series.number, starter: series.game.starter, ending, counts });
        let sequel = series.score(self.rules, ending);
        if let Sequel::EndOfMatch(winner) = sequel {
            self.figure(Column::MatchGames, series.games);
            self.figure(Column::MatchUnfinished, winner.is_none().into());
            winner.into_iter().for_each(|player| self.figure(Column::MatchWinner, player as u32 + 1));
        }
        self.recorder.end_game(series.number);
        sequel == Sequel::NextGame
    }

    /// Enters games that are no part of a match.
    pub fn single_games(&mut self, games: &[GameResult]) {
        for game in games {
            self.figures(game);
            self.recorder.end_game(game.number);
        }
    }

    #[inline(always)]
    fn figures(&mut self, &GameResult { starter, ending, counts, .. }: &GameResult) {
        let rules = self.rules;
        self.figure(Column::Turns, ending.turns);
        self.figure(Column::Plays, counts.plays);
        self.figure(Column::Overrides, counts.overrides);
        self.figure(Column::Reshuffles, counts.reshuffles);
        self.figure(Column::StarterWins, (ending.winner == Some(0)).into());
        self.figure(Column::Unfinished, ending.winner.is_none().into());
        if let Some(seconds) = rules.seconds_per_turn {
            self.figure(Column::Minutes, minutes(ending.turns, seconds));
        }
        if let Some(seat) = ending.winner {
            let player = rules.player_at(starter, seat);
            self.figure(Column::Rounds, ending.turns.div_ceil(rules.players as u32));
            self.figure(Column::WinnerSeat, seat as u32 + 1);
            self.figure(Column::WinnerPlayer, player as u32 + 1);
            self.figure(Column::Points, ending.points);
            if let Some(&team) = rules.teams.get(player) {
                self.figure(Column::WinnerBot, team as u32 + 1);
            }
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

    /// Enters a figure of the game that is ending. Only the cards played or drawn in a game that jams can pass the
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
