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
    extra::{Extra, SoldAs},
    night::Night,
    pack::Pack,
    programme::ProgrammeGame,
    rules::HallRules,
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
        OtherIncome = "other_income",
    }
}

/// Every metric of a hall, and where those of its games, packs and extras are among them.
pub struct Columns {
    pub metrics: Vec<Metric>,
    games: Vec<GameColumns>,
    /// The packs, and then the extras.
    wares: Vec<WareColumns>,
    /// By game, and by extra.
    paid: Vec<usize>,
    sales: Vec<usize>,
}

struct GameColumns {
    calls: usize,
    winners: usize,
}

/// The metrics of a pack or an extra.
struct WareColumns {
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
        let packs = rules.packs.iter().map(|Pack { name, winnings_metric, wins_metric, .. }| {
            (format!("a {name} pack"), winnings_metric, wins_metric)
        });
        let extras = rules.extras.iter().map(|Extra { name, winnings_metric, wins_metric, .. }| {
            (format!("the extra {name}"), winnings_metric, wins_metric)
        });
        let mut wares = Vec::new();
        for (ware, winnings_metric, wins_metric) in packs.chain(extras) {
            let winnings =
                Money::metric(winnings_metric, &format!("What {ware} wins"), Money::ZERO..=rules.most_paid());
            let wins = Metric::rate(wins_metric, &format!("Buyers of {ware} who win"));
            wares.push(WareColumns { winnings: add(winnings.per("buyers")), wins: add(wins.per("buyers")) });
        }
        let mut of_a_night = |name: &str, label: String, most| {
            add(Money::metric(name, &label, Money::ZERO..=most).per("nights"))
        };
        let paid = Vec::from_iter(rules.programme.iter().map(|game| {
            of_a_night(&game.paid_metric, format!("Prize money of {}", game.name), rules.most_paid_by(game))
        }));
        let sales = Vec::from_iter(rules.extras.iter().enumerate().map(|(place, extra)| {
            of_a_night(
                &extra.sales_metric,
                format!("Sales of {}", extra.name),
                rules.most_sales(SoldAs::Extra(place)),
            )
        }));
        Self { metrics, games, wares, paid, sales }
    }
}

fn of_column(rules: &HallRules, column: Column) -> Metric {
    let (name, nights, (least_sales, most_sales)) = (column.name(), rules.nights, rules.sales().into_inner());
    let worst = least_sales + *rules.other_income().start() - rules.most_paid() - rules.costs;
    let best = most_sales + *rules.other_income().end() - rules.costs;
    let may_be_empty = *rules.turnout.range().start() == 0
        || rules.programme.iter().all(|game| game.sold_as != SoldAs::Packs);
    let shortest = u32::from(!may_be_empty);
    let jackpots = || rules.programme.iter().filter(|game| game.jackpot.is_some());
    let (count, standing) =
        (jackpots().count() as u32, jackpots().map(|game| rules.largest_jackpot(game)).sum::<Money>());
    let of_jackpots = |metric: Metric| Metric { is_idle: count == 0, ..metric.per("seasons") };
    let draws = rules.programme.iter().filter(|game| !game.continues).count() as u32;
    let longest =
        draws * (rules.bingo.format.balls as u32 * rules.seconds_per_call + 60 * rules.minutes_between);
    match column {
        Column::Profit => Money::metric(name, "Profit of a night", worst..=best)
            .per("nights")
            .a_profit()
            .about(Topic::Money),
        // The nights give the same mean, with a closer interval: it need not leave room for a season of freak nights.
        Column::SeasonProfit => Metric {
            same_mean: Some(Multiple { metric: Column::Profit.name().into(), scale: Scale::times(nights) }),
            ..Money::metric(name, "Profit of a season", worst * nights..=best * nights)
                .per("seasons")
                .a_profit()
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
            Metric::count(name, "Players on a night").within(rules.turnout.range()).per("nights").minor()
        }
        Column::Minutes => Metric {
            unrounded: Some(Multiple { metric: Column::Seconds.name().into(), scale: Scale::to_minutes(1) }),
            ..Metric::count(name, "Minutes in a night")
                .within(shortest..=minutes(longest))
                .per("nights")
                .at_most("end by minute")
        },
        Column::Seconds => {
            Metric::amount(name, "Seconds in a night", "", 0, shortest.into()..=longest.into())
                .per("nights")
                .unlisted()
        }
        Column::OtherIncome => Metric {
            is_idle: rules.per_player == Money::ZERO,
            ..Money::metric(name, "Other income of a night", rules.other_income()).per("nights").minor()
        },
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
    /// By pack and then by extra: how many players have bought it, and how many of them have won something.
    buyers: Vec<u64>,
    winners: Vec<u64>,
}

impl<'a> Scoresheet<'a> {
    pub fn new(columns: &'a Columns, recorder: Recorder<'a>) -> Self {
        Self {
            columns,
            recorder,
            amounts: vec![FxHashMap::default(); columns.metrics.len()],
            buyers: vec![0; columns.wares.len()],
            winners: vec![0; columns.wares.len()],
        }
    }

    pub fn game(&mut self, place: usize, calls: u32, winners: u32) {
        let columns = &self.columns.games[place];
        self.recorder.record(columns.calls, calls);
        self.recorder.record(columns.winners, winners);
    }

    pub fn paid(&mut self, place: usize, paid: Money) {
        self.amount(self.columns.paid[place], paid.cents());
    }

    /// The night's shares must be in order.
    pub fn night(&mut self, rules: &HallRules, Night { attendance, paid, shares, seconds, .. }: &Night) {
        self.money(Column::Paid, *paid);
        self.amount(Column::Seconds as usize, (*seconds).into());
        self.count(Column::Turnout, attendance.players());
        self.count(Column::Minutes, minutes(*seconds));
        for (extra, &column) in self.columns.sales.iter().enumerate() {
            self.amount(column, attendance.sales(rules, SoldAs::Extra(extra)).cents());
        }
        let tonight = attendance.buyers.iter().chain(&attendance.extra_buyers);
        self.buyers.iter_mut().zip(tonight).for_each(|(all, &tonight)| *all += u64::from(tonight));
        for of_one in shares.chunk_by(|one, other| (one.sold_as, one.holder) == (other.sold_as, other.holder))
        {
            let ware = match of_one[0].sold_as {
                SoldAs::Packs => attendance.pack_of(of_one[0].holder),
                SoldAs::Extra(extra) => rules.packs.len() + extra,
            };
            let won: Money = of_one.iter().map(|share| share.amount).sum();
            if won > Money::ZERO {
                self.amount(self.columns.wares[ware].winnings, won.cents());
                self.winners[ware] += 1;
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
        for (ware, columns) in self.columns.wares.iter().enumerate() {
            let losers = self.buyers[ware] - self.winners[ware];
            self.recorder.record_amounts(columns.winnings, 0, losers);
            self.recorder.record_many(columns.wins, 0, losers);
            self.recorder.record_many(columns.wins, 1, self.winners[ware]);
        }
        for (metric, amounts) in self.amounts.into_iter().enumerate() {
            amounts.into_iter().for_each(|(steps, times)| self.recorder.record_amounts(metric, steps, times));
        }
    }

    fn amount(&mut self, metric: usize, steps: i64) {
        *self.amounts[metric].entry(steps).or_default() += 1;
    }
}
