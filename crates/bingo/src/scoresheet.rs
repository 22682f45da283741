//! Bingo's metrics, and how wins are entered in them.

use oddsmith_core::sim::{Metric, Multiple, Observed, OptionalMetrics, Recorder, Topic};

use crate::{BingoRules, Layout, Pace, Prize, Supply};

/// Bingo's metrics. Prizes count from 0.
#[derive(Clone, Copy)]
enum Column {
    Rounds(usize),
    Winners(usize),
    PlayerWins,
    Minutes(usize),
}

impl Column {
    /// Its place among the metrics of the prizes.
    #[inline]
    fn index(self, prizes: usize) -> usize {
        match self {
            Self::Rounds(prize) => 2 * prize + usize::from(prize > 0),
            Self::Winners(prize) => Self::Rounds(prize).index(prizes) + 1,
            Self::Minutes(prize) => 2 * prizes + 1 + prize,
            Self::PlayerWins => 2,
        }
    }
}

const LIKE_ROUNDS: &[OptionalMetrics] = &[
    OptionalMetrics { names: &["rounds_N"], needs: "more ⟦prizes⟧" },
    OptionalMetrics { names: &["minutes"], needs: "⟦seconds-per-call⟧" },
    OptionalMetrics {
        names: &["minutes_N"], needs: "⟦seconds-per-call⟧ and at least that many ⟦prizes⟧"
    },
    OptionalMetrics { names: &["payout", "hit"], needs: "a table of `awards`" },
];
const LIKE_WINNERS: &[OptionalMetrics] =
    &[OptionalMetrics { names: &["winners_N"], needs: "more ⟦prizes⟧" }];

/// What a metric says of a prize.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PrizeFigure {
    Calls,
    Winners,
    Minutes,
}

impl PrizeFigure {
    /// The title of the prize that a metric is about, and which figure of that prize it is.
    pub fn of(metric: &Metric) -> Option<(&str, Self)> {
        let stems = [("rounds", Self::Calls), ("winners", Self::Winners), ("minutes", Self::Minutes)];
        let (_, figure) = stems.into_iter().find(|(stem, _)| metric.name.starts_with(stem))?;
        Some((metric.part.as_deref()?, figure))
    }
}

/// The round in which a prize is won, and by how many players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Win {
    pub round: u32,
    pub winners: u32,
}

impl Win {
    /// For a prize whose second or later winner never comes. Every ball is called.
    pub fn never(rules: &BingoRules) -> Self {
        Self { round: rules.pace.round(rules.format.balls as u32), winners: 0 }
    }
}

/// Which values the rules allow the metrics.
#[derive(Clone, Copy)]
pub struct Limits {
    pub balls: u32,
    pub players: u32,
    /// Whether every card has a ball in every cell but a free centre, and none twice.
    pub cards_are_full: bool,
}

impl BingoRules {
    pub fn metrics(&self) -> Vec<Metric> {
        let cards_are_full = matches!(self.supply, Supply::Dealt(_)) && self.format.layout != Layout::Strips;
        let limits = Limits { balls: self.format.balls as u32, players: self.players(), cards_are_full };
        let of_the_race = metrics(&self.prizes, self.pace, limits).into_iter();
        let mut all = self.awards.metrics();
        all.extend(of_the_race.map(|metric| self.awards.sideline(metric)));
        all
    }
}

pub fn metrics(prizes: &[Prize], pace: Pace, limits: Limits) -> Vec<Metric> {
    let Limits { balls, players, cards_are_full } = limits;
    let last = pace.round(balls);
    let soonest = |prize: &Prize| {
        let needs_every_ball = prize.groups().all(|group| group.len() as u32 == balls);
        if needs_every_ball && cards_are_full { last } else { pace.round(1) }
    };
    // The chance of a tie falls so fast with its size that the number of players is no useful bound.
    let winners = |metric: Metric, prize: &Prize| match players == 1 || soonest(prize) == last {
        true => metric.within(players..=players),
        false => metric.at_least(1),
    };
    let is_the_first_win = matches!(prizes, [only] if only.nth == 1 && !only.has_own_name);
    let of_prize = |metric: Metric, prize: usize| Metric {
        part: Some(prizes[prize].title.clone()),
        per: if prizes[prize].nth > 1 { "games with such a winner" } else { metric.per },
        ..metric.observed(Observed::OncePerGame)
    };
    let metric = |column| match column {
        Column::Rounds(prize) => {
            let title = &prizes[prize].title;
            let (label, at_most) = match prize {
                0 if is_the_first_win => ("Rounds to the first win".into(), "are won by round".into()),
                _ => (format!("Rounds until {title} is won"), format!("have {title} won by round")),
            };
            let rounds = Metric::count(&numbered("rounds", prize), &label)
                .within(soonest(&prizes[prize])..=last)
                .with_optional(LIKE_ROUNDS);
            of_prize(rounds.at_most(&at_most).about(Topic::Length), prize)
        }
        Column::Winners(prize) => {
            let what = if is_the_first_win { "the first win" } else { &prizes[prize].title };
            let metric = Metric::count(&numbered("winners", prize), &format!("Players who share {what}"));
            let metric = of_prize(winners(metric.with_optional(LIKE_WINNERS), &prizes[prize]), prize);
            if prize == 0 { metric.about(Topic::Fairness) } else { metric.minor() }
        }
        Column::Minutes(prize) => {
            let label = if is_the_first_win {
                "Minutes to the first win".into()
            } else {
                format!("Minutes until {} is won", prizes[prize].title)
            };
            let minutes = Metric::count(&numbered("minutes", prize), &label)
                .within(pace.minutes(soonest(&prizes[prize]))..=pace.minutes(last))
                .at_most(&match prizes.len() {
                    1 => "are won by minute".into(),
                    _ => format!("have a winner of {} by minute", prizes[prize].title),
                });
            let unrounded = Multiple { metric: numbered("rounds", prize), scale: pace.to_minutes() };
            of_prize(Metric { unrounded: Some(unrounded), ..minutes }, prize)
        }
        Column::PlayerWins => {
            let everyone_wins =
                u32::from(prizes[0].nth == 1 && (players == 1 || soonest(&prizes[0]) == last));
            Metric::rate("player_wins", "A player's chance to win or share")
                .within(everyone_wins..=1)
                .per("players")
                .minor()
        }
    };
    let of_prizes = (0..prizes.len()).flat_map(|prize| [Column::Rounds(prize), Column::Winners(prize)]);
    let timed = (0..prizes.len()).filter(|_| pace.seconds_per_call.is_some());
    let mut columns: Vec<Column> =
        of_prizes.chain([Column::PlayerWins]).chain(timed.map(Column::Minutes)).collect();
    columns.sort_by_key(|column| column.index(prizes.len()));
    columns.into_iter().map(metric).collect()
}

/// `rounds`, `rounds_2`, …
fn numbered(name: &str, prize: usize) -> String {
    if prize == 0 { name.into() } else { format!("{name}_{}", prize + 1) }
}

/// Enters one prize's wins in some games: the round of each, and its winners.
#[inline]
pub fn record(
    rules: &BingoRules,
    recorder: &mut Recorder,
    prize: usize,
    rounds: &[u32],
    winners: &[u32],
    players: usize,
) {
    let index = |column: Column| rules.awards.metric_count() + column.index(rules.prizes.len());
    let minutes = rules.pace.seconds_per_call.map(|_| index(Column::Minutes(prize)));
    if rules.prizes[prize].nth == 1 {
        recorder.record_games(index(Column::Rounds(prize)), rounds.iter().copied());
        recorder.record_games_mostly(index(Column::Winners(prize)), winners, [1, 2]);
        if let Some(minutes) = minutes {
            recorder.record_games(minutes, rounds.iter().map(|&round| rules.pace.minutes(round)));
        }
    } else {
        for (&round, &winners) in rounds.iter().zip(winners) {
            let if_won = |figure| (winners > 0).then_some(figure);
            recorder.record_next_game(index(Column::Rounds(prize)), if_won(round));
            recorder.record_next_game(index(Column::Winners(prize)), if_won(winners));
            if let Some(minutes) = minutes {
                recorder.record_next_game(minutes, if_won(rules.pace.minutes(round)));
            }
        }
    }
    if prize == 0 {
        let won = u64::from(winners.iter().sum::<u32>());
        recorder.record_many(index(Column::PlayerWins), 1, won);
        recorder.record_many(index(Column::PlayerWins), 0, (players * winners.len()) as u64 - won);
    }
}

/// The figure of one game for the metric at this index, given the win of each prize. It has no minutes, which are
/// worked out from the rounds.
pub fn figure(rules: &BingoRules, wins: &[Win], metric: usize) -> Option<u32> {
    let metric = metric.checked_sub(rules.awards.metric_count())?;
    let won = wins.iter().enumerate().filter(|(_, win)| win.winners > 0);
    let mut figures = won
        .flat_map(|(prize, win)| [(Column::Rounds(prize), win.round), (Column::Winners(prize), win.winners)]);
    figures.find(|(column, _)| column.index(wins.len()) == metric).map(|(_, figure)| figure)
}
