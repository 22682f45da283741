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
    HallRules,
    programme::ProgrammeGame,
    rules::Pack,
    season::{Night, Season},
};

choices! {
    /// The metrics that every hall has. Two for each game follow them, and then two for each pack.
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

pub fn metrics(rules: &HallRules) -> Vec<Metric> {
    let own = Column::ALL.iter().map(|&column| of_column(rules, column));
    // A summary has a table of the games and one of the packs, so it needs no other rows for them.
    let tabled = |metric: Metric| Metric { is_idle: true, ..metric.minor() };
    let of_game = |ProgrammeGame { name, rounds_metric, winners_metric, prize, .. }: &ProgrammeGame| {
        [
            Metric::count(rounds_metric, &format!("Calls until {name} is won"))
                .within(1..=rules.bingo.format.balls as u32),
            Metric::count(winners_metric, &format!("Cards that win {name}"))
                .at_least((prize.nth == 1).into()),
        ]
        .map(|metric| tabled(metric.per("nights")))
    };
    let of_pack = |Pack { name, winnings_metric, wins_metric, .. }: &Pack| {
        [
            Money::metric(
                winnings_metric,
                &format!("What a {name} pack wins"),
                Money::ZERO..=rules.most_paid(),
            ),
            Metric::rate(wins_metric, &format!("Buyers of a {name} pack who win")),
        ]
        .map(|metric| tabled(metric.per("buyers")))
    };
    own.chain(rules.programme.iter().flat_map(of_game)).chain(rules.packs.iter().flat_map(of_pack)).collect()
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
    rules: &'a HallRules,
    recorder: Recorder<'a>,
    /// By metric: how often each amount has come. Amounts repeat a lot, and this is quicker than entering each.
    amounts: Vec<FxHashMap<i64, u64>>,
    /// By pack: how many players have bought it, and how many of them have won something.
    buyers: Vec<u64>,
    winners: Vec<u64>,
}

impl<'a> Scoresheet<'a> {
    pub fn new(rules: &'a HallRules, recorder: Recorder<'a>) -> Self {
        let (packs, metrics) =
            (rules.packs.len(), Column::ALL.len() + 2 * (rules.programme.len() + rules.packs.len()));
        Self {
            rules,
            recorder,
            amounts: vec![FxHashMap::default(); metrics],
            buyers: vec![0; packs],
            winners: vec![0; packs],
        }
    }

    pub fn game(&mut self, place: usize, calls: u32, winners: u32) {
        self.recorder.record(Column::ALL.len() + 2 * place, calls);
        self.recorder.record(Column::ALL.len() + 2 * place + 1, winners);
    }

    /// The night's winners must be in order.
    pub fn night(&mut self, Night { attendance, paid, winners, seconds, .. }: &Night, profit: Money) {
        for (column, amount) in
            [(Column::Profit, profit), (Column::Sales, attendance.sales), (Column::Paid, *paid)]
        {
            self.amount(column as usize, amount.cents());
        }
        self.amount(Column::Seconds as usize, (*seconds).into());
        self.recorder.record(Column::Turnout as usize, attendance.players());
        self.recorder.record(Column::Minutes as usize, minutes(*seconds));
        self.buyers.iter_mut().zip(&attendance.buyers).for_each(|(all, &tonight)| *all += u64::from(tonight));
        for shares in winners.chunk_by(|(one, _), (other, _)| one == other) {
            let (pack, won) =
                (attendance.pack_of(shares[0].0), shares.iter().map(|&(_, share)| share).sum::<Money>());
            if won > Money::ZERO {
                self.amount(self.winnings_of(pack), won.cents());
                self.winners[pack] += 1;
            }
        }
    }

    pub fn season(&mut self, season: &Season) {
        for (column, amount) in [
            (Column::SeasonProfit, season.profit),
            (Column::Reserve, season.reserve),
            (Column::JackpotsPaid, season.jackpots_paid),
            (Column::JackpotsStanding, season.jackpots_standing()),
        ] {
            self.amount(column as usize, amount.cents());
        }
        self.recorder.record(Column::JackpotsWon as usize, season.jackpots_won);
    }

    pub fn close(mut self) {
        for pack in 0..self.rules.packs.len() {
            let (winnings, losers) = (self.winnings_of(pack), self.buyers[pack] - self.winners[pack]);
            self.recorder.record_amounts(winnings, 0, losers);
            self.recorder.record_many(winnings + 1, 0, losers);
            self.recorder.record_many(winnings + 1, 1, self.winners[pack]);
        }
        for (metric, amounts) in self.amounts.into_iter().enumerate() {
            amounts.into_iter().for_each(|(steps, times)| self.recorder.record_amounts(metric, steps, times));
        }
    }

    /// The index of what a pack wins. The next metric is whether it wins.
    fn winnings_of(&self, pack: usize) -> usize {
        Column::ALL.len() + 2 * (self.rules.programme.len() + pack)
    }

    fn amount(&mut self, metric: usize, steps: i64) {
        *self.amounts[metric].entry(steps).or_default() += 1;
    }
}
