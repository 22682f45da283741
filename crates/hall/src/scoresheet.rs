//! A hall's metrics, and how nights and seasons are entered in them.

use oddsmith_core::{
    sim::{
        Measure, Metric, Money, Multiple, Recorder, Topic,
        settings::{Choice, choices},
    },
    stats::{LARGEST_VALUE, Quantile, Scale},
};
use rustc_hash::FxHashMap;

use crate::{
    night::Night,
    programme::ProgrammeGame,
    rules::{HallRules, Pack},
};

choices! {
    /// The metrics that every hall has. They come first, in this order.
    pub enum Column {
        Profit = "profit",
        SeasonProfit = "season_profit",
        Reserve = "reserve",
        Sales = "sales",
        Paid = "paid",
        Turnout = "turnout",
        Minutes = "minutes",
        JackpotsWon = "jackpots_won",
        JackpotsPaid = "jackpots_paid",
        JackpotsStanding = "jackpots_standing",
        Seconds = "seconds",
    }
}

/// Every metric of a hall, and where those of its games and its packs are among them.
pub struct Columns {
    pub metrics: Vec<Metric>,
    games: Vec<GameColumns>,
    packs: Vec<PackColumns>,
}

struct GameColumns {
    calls: usize,
    winners: usize,
}

struct PackColumns {
    winnings: usize,
    wins: usize,
}

impl Columns {
    pub fn new(rules: &HallRules) -> Self {
        let mut metrics = Vec::from_iter(Column::ALL.iter().map(|&column| of_column(rules, column)));
        // A summary has a table of the games and one of the packs, so it needs no other rows for them.
        let mut add = |metric: Metric| {
            metrics.push(Metric { is_idle: true, ..metric.minor() });
            metrics.len() - 1
        };
        let mut games = Vec::new();
        for ProgrammeGame { name, rounds_metric, winners_metric, prize, .. } in &rules.programme {
            let calls = Metric::count(rounds_metric, &format!("Calls until {name} is won"));
            let winners = Metric::count(winners_metric, &format!("Cards that win {name}"));
            games.push(GameColumns {
                calls: add(calls.within(1..=rules.bingo.format.balls as u32).per("nights")),
                winners: add(winners.at_least((prize.nth == 1).into()).per("nights")),
            });
        }
        let mut packs = Vec::new();
        for Pack { name, winnings_metric, wins_metric, .. } in &rules.packs {
            let possible = Money::ZERO..=rules.most_paid();
            let winnings = Money::metric(winnings_metric, &format!("What a {name} pack wins"), possible);
            let wins = Metric::rate(wins_metric, &format!("Buyers of a {name} pack who win"));
            packs.push(PackColumns { winnings: add(winnings.per("buyers")), wins: add(wins.per("buyers")) });
        }
        Self { metrics, games, packs }
    }
}

fn of_column(rules: &HallRules, column: Column) -> Metric {
    let (name, nights, (least_sales, most_sales)) = (column.name(), rules.nights, rules.sales().into_inner());
    let (worst, best) = (least_sales - rules.most_paid() - rules.costs, most_sales - rules.costs);
    let jackpots = || rules.programme.iter().filter(|game| game.jackpot.is_some());
    let (count, standing) =
        (jackpots().count() as u32, jackpots().map(|game| rules.largest_jackpot(game)).sum::<Money>());
    let of_jackpots = |metric: Metric| Metric { is_idle: count == 0, ..metric.per("seasons") };
    let draws = rules.programme.iter().filter(|game| !game.continues).count() as u32;
    let longest =
        draws * (rules.bingo.format.balls as u32 * rules.seconds_per_call + 60 * rules.minutes_between);
    match column {
        Column::Profit => {
            Money::metric(name, "Profit of a night", worst..=best).per("nights").about(Topic::Money)
        }
        // The nights give the same mean, with a closer interval: it need not leave room for a season of freak nights.
        Column::SeasonProfit => Metric {
            same_mean: Some(Multiple { metric: Column::Profit.name().into(), scale: Scale::times(nights) }),
            ..Money::metric(name, "Profit of a season", worst * nights..=best * nights)
                .per("seasons")
                .about(Topic::Money)
        },
        Column::Reserve => {
            let most = (Money::ZERO - worst * nights).max(Money::ZERO);
            // A reserve as large as the mean runs out in nearly half of all seasons.
            Money::metric(name, "Deepest running loss of a season", Money::ZERO..=most)
                .shown_as(Measure::Quantile(Quantile::percent(95.0)), "Reserve that covers 19 seasons of 20")
                .per("seasons")
                .about(Topic::Money)
        }
        Column::Sales => {
            Money::metric(name, "Sales of a night", least_sales..=most_sales).per("nights").minor()
        }
        Column::Paid => Money::metric(name, "Prize money of a night", Money::ZERO..=rules.most_paid())
            .per("nights")
            .minor(),
        Column::Turnout => {
            Metric::count(name, "Players on a night").within(rules.turnout.clone()).per("nights").minor()
        }
        Column::Minutes => Metric {
            unrounded: Some(Multiple { metric: Column::Seconds.name().into(), scale: Scale::to_minutes(1) }),
            ..Metric::count(name, "Minutes in a night")
                .within(1..=minutes(longest))
                .per("nights")
                .at_most("end by minute")
        },
        Column::Seconds => {
            Metric::amount(name, "Seconds in a night", "", 0, 1..=longest.into()).per("nights").unlisted()
        }
        Column::JackpotsWon => {
            of_jackpots(Metric::count(name, "Jackpots won in a season").within(0..=count * nights))
        }
        Column::JackpotsPaid => {
            let most = (standing + rules.most_rounding() * count) * nights;
            of_jackpots(Money::metric(name, "Jackpot money of a season", Money::ZERO..=most).minor())
        }
        Column::JackpotsStanding => of_jackpots(
            Money::metric(name, "Jackpot money that stands when a season ends", Money::ZERO..=standing)
                .minor(),
        ),
    }
}

/// Rounded up.
fn minutes(seconds: u32) -> u32 {
    seconds.div_ceil(60).min(LARGEST_VALUE)
}

/// Enters the figures of one block.
pub struct Scoresheet<'a> {
    columns: &'a Columns,
    recorder: Recorder<'a>,
    /// By metric: how often each amount has come. Amounts repeat a lot, and this is quicker than entering each.
    amounts: Vec<FxHashMap<i64, u64>>,
    /// By pack: how many players have bought it, and how many of them have won something.
    buyers: Vec<u64>,
    winners: Vec<u64>,
}

impl<'a> Scoresheet<'a> {
    pub fn new(columns: &'a Columns, recorder: Recorder<'a>) -> Self {
        Self {
            columns,
            recorder,
            amounts: vec![FxHashMap::default(); columns.metrics.len()],
            buyers: vec![0; columns.packs.len()],
            winners: vec![0; columns.packs.len()],
        }
    }

    pub fn game(&mut self, place: usize, calls: u32, winners: u32) {
        let columns = &self.columns.games[place];
        self.recorder.record(columns.calls, calls);
        self.recorder.record(columns.winners, winners);
    }

    /// The night's winners must be in order.
    pub fn night(&mut self, Night { attendance, paid, winners, seconds, .. }: &Night, profit: Money) {
        self.money(Column::Profit, profit);
        self.money(Column::Sales, attendance.sales);
        self.money(Column::Paid, *paid);
        self.amount(Column::Seconds as usize, (*seconds).into());
        self.count(Column::Turnout, attendance.players());
        self.count(Column::Minutes, minutes(*seconds));
        self.buyers.iter_mut().zip(&attendance.buyers).for_each(|(all, &tonight)| *all += u64::from(tonight));
        for shares in winners.chunk_by(|(one, _), (other, _)| one == other) {
            let pack = attendance.pack_of(shares[0].0);
            let won: Money = shares.iter().map(|&(_, share)| share).sum();
            if won > Money::ZERO {
                self.amount(self.columns.packs[pack].winnings, won.cents());
                self.winners[pack] += 1;
            }
        }
    }

    pub fn money(&mut self, column: Column, money: Money) {
        self.amount(column as usize, money.cents());
    }

    pub fn count(&mut self, column: Column, count: u32) {
        self.recorder.record(column as usize, count);
    }

    pub fn close(mut self) {
        for (pack, columns) in self.columns.packs.iter().enumerate() {
            let losers = self.buyers[pack] - self.winners[pack];
            self.recorder.record_amounts(columns.winnings, 0, losers);
            self.recorder.record_many(columns.wins, 0, losers);
            self.recorder.record_many(columns.wins, 1, self.winners[pack]);
        }
        for (metric, amounts) in self.amounts.into_iter().enumerate() {
            amounts.into_iter().for_each(|(steps, times)| self.recorder.record_amounts(metric, steps, times));
        }
    }

    fn amount(&mut self, metric: usize, steps: i64) {
        *self.amounts[metric].entry(steps).or_default() += 1;
    }
}
