//! Shed's metrics: their names, labels and limits, and which rules have which.

use oddsmith_core::{
    sim::{
        Contender, DealtCards, Metric, Multiple, Observed, OptionalMetrics, Topic,
        settings::{Choice, choices},
    },
    stats::{LARGEST_VALUE, Scale},
};

use crate::{deck::RequestKind, limits::Limits, pace::Pace, rules::ShedRules, series::MAX_MATCH_GAMES};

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
        Fines = "fines",
        Challenges = "challenges",
        LoserSeat = "loser_seat",
        TurnsToWin = "turns_to_win",
        MatchTurns = "match_turns",
        MatchMinutes = "match_minutes",
    }
}

/// What adds the metrics that [`Column::is_measured`] can leave out.
const OPTIONAL: &[OptionalMetrics] = &[
    OptionalMetrics {
        names: &["match_games", "match_unfinished", "match_winner", "match_turns"],
        needs: "a score for ⟦match⟧, or ⟦deals⟧",
    },
    OptionalMetrics {
        names: &["draws", "largest_hand", "lead_changes", "options", "held_back", "bluffs", "comeback"],
        needs: "⟦detail⟧",
    },
    OptionalMetrics { names: &["winner_bot"], needs: "⟦bots⟧ that differ" },
    OptionalMetrics { names: &["players_out"], needs: "a size of hand for ⟦out-at⟧" },
    OptionalMetrics { names: &["minutes"], needs: "⟦seconds-per-turn⟧" },
    OptionalMetrics {
        names: &["match_minutes"], needs: "⟦seconds-per-turn⟧, and ⟦match⟧ or ⟦deals⟧"
    },
    OptionalMetrics { names: &["fines"], needs: "⟦call-fine⟧" },
    OptionalMetrics { names: &["challenges"], needs: "⟦challenge⟧" },
    OptionalMetrics { names: &["loser_seat", "turns_to_win"], needs: "⟦play-on⟧" },
];

impl Column {
    #[inline(always)]
    fn is_measured(self, rules: &ShedRules) -> bool {
        match self {
            Self::WinnerBot => !rules.teams.is_empty(),
            Self::PlayersOut => rules.out_at.is_some(),
            Self::Minutes => rules.pace.is_some(),
            Self::Fines => rules.call.is_some(),
            Self::Challenges => rules.challenge,
            Self::LoserSeat | Self::TurnsToWin => rules.play_on,
            Self::MatchTurns => rules.match_end.is_some(),
            Self::MatchMinutes => rules.match_end.is_some() && rules.pace.is_some(),
            _ if self >= Self::Draws => rules.detail,
            _ if self >= Self::MatchGames => rules.match_end.is_some(),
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
            MatchGames | MatchUnfinished | MatchWinner | MatchTurns | MatchMinutes => Observed::OncePerMatch,
            _ => Observed::OncePerGame,
        }
    }

    fn topic(self) -> Option<Topic> {
        match self {
            Self::Turns | Self::MatchGames | Self::MatchTurns | Self::MatchMinutes => Some(Topic::Length),
            Self::WinnerSeat => Some(Topic::Fairness),
            Self::Unfinished | Self::MatchUnfinished => Some(Topic::Unfinished),
            _ => None,
        }
    }

    /// How many these rules measure.
    pub fn count(rules: &ShedRules) -> usize {
        Self::ALL.iter().filter(|column| column.is_measured(rules)).count()
    }

    /// Its place among those that are measured.
    #[inline(always)]
    pub fn index(self, rules: &ShedRules) -> usize {
        let left_out = |is_left_out: bool, from: Self, to: Self| {
            usize::from(is_left_out && self >= to) * (to as usize - from as usize)
        };
        self as usize
            - left_out(rules.match_end.is_none(), Self::MatchGames, Self::Draws)
            - left_out(!rules.detail, Self::Draws, Self::WinnerBot)
            - left_out(rules.teams.is_empty(), Self::WinnerBot, Self::Comeback)
            - left_out(!rules.detail, Self::Comeback, Self::PlayersOut)
            - left_out(rules.out_at.is_none(), Self::PlayersOut, Self::Minutes)
            - left_out(rules.pace.is_none(), Self::Minutes, Self::Fines)
            - left_out(rules.call.is_none(), Self::Fines, Self::Challenges)
            - left_out(!rules.challenge, Self::Challenges, Self::LoserSeat)
            - left_out(!rules.play_on, Self::LoserSeat, Self::MatchTurns)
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
    let of_penalties = |metric: Metric, least: u32, usual_most: u32| {
        if most.penalty_can_grow_on { metric.at_least(least) } else { metric.within(least..=usual_most) }
            .per("penalties")
    };
    let most_match_turns = most.turns.saturating_mul(MAX_MATCH_GAMES).min(LARGEST_VALUE);
    let in_minutes = |metric: Metric, turns: Column| {
        let scale = rules.pace.map_or(Scale::ONE, Pace::to_minutes);
        Metric { unrounded: Some(Multiple { metric: turns.name().into(), scale }), ..metric }
            .at_most("stop by minute")
    };
    let minutes = |turns| rules.pace.map_or(0, |pace| pace.minutes(turns));
    let metric = |&column: &Column| {
        let (count, rate) =
            (|label| Metric::count(column.name(), label), |label| Metric::rate(column.name(), label));
        let wins = |label| Metric::category(column.name(), label, players).per("won games");
        match column {
            Column::Turns => run_up_by_jams(count("Turns in a game").within(1..=most.turns))
                .at_most("stop by turn")
                .with_optional(OPTIONAL),
            Column::Plays if !rules.has_further_cards() => {
                run_up_by_jams(count("Cards played in a game").within(0..=most.plays)).minor()
            }
            Column::Plays => repeatable(count("Cards played in a game"), most.plays).minor(),
            Column::Rounds if rules.play_on => count("Rounds until a loser is left")
                .at_least(1)
                .per("won games")
                .at_most("end by round")
                .minor(),
            Column::Rounds => {
                count("Rounds to the win").at_least(1).per("won games").at_most("are won by round").minor()
            }
            Column::PenaltyDepth => of_penalties(count("Cards in a penalty stack"), 1, most.penalty.depth),
            Column::PenaltyCards => {
                of_penalties(count("Cards owed for a penalty"), least_penalty, most.penalty.cards).minor()
            }
            Column::RequestOverridden => rate("Requests overridden").per("requests"),
            Column::SuitRequestOverridden => rate("Suit requests overridden").per("suit requests").minor(),
            Column::RankRequestOverridden => rate("Rank requests overridden").per("rank requests").minor(),
            Column::Overrides => repeatable(count("Overrides in a game"), most.overrides).minor(),
            Column::Reshuffles => repeatable(count("Reshuffles in a game"), most.reshuffles).minor(),
            // It counts unfinished games as lost, so rules that jam would seem to blunt the starter's edge.
            Column::StarterWins => rate("Games won by the starter").unlisted(),
            Column::Unfinished => rate("Games that nobody wins").caveat(),
            Column::WinnerSeat => Metric {
                dealt_cards: (!rules.card_groups.is_empty()).then(|| DealtCards {
                    names: rules.card_groups.iter().map(|group| group.name.clone()).collect(),
                    players: rules.players_in_words(),
                    players_key: "bots",
                }),
                ..wins("Wins by seat").first_share("The starter's share of the wins")
            },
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
                let metric = count("Minutes in a game").within(minutes(1)..=minutes(most.turns));
                in_minutes(run_up_by_jams(metric), Column::Turns)
            }
            Column::Fines => repeatable(count("Fines for a forgotten call, in a game"), most.turns),
            Column::Challenges => repeatable(count("Challenges in a game"), most.turns),
            Column::LoserSeat => wins("Losses by seat"),
            Column::TurnsToWin => run_up_by_jams(count("Turns to the win").within(1..=most.turns))
                .per("won games")
                .at_most("are won by turn"),
            Column::MatchTurns => {
                repeatable(count("Turns in a match"), most_match_turns).per("matches").at_most("stop by turn")
            }
            Column::MatchMinutes => {
                let metric = repeatable(count("Minutes in a match"), minutes(most_match_turns));
                in_minutes(metric.per("matches"), Column::MatchTurns)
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
            is_headline: *column
                == if rules.pace.is_some() { Column::MatchMinutes } else { Column::MatchTurns },
            ..metric(column)
        })
        .collect()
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
