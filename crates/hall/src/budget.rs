//! The first page of a hall's report, for its board: a statement of income and outgoings, and what each game costs.

use oddsmith_core::{
    section::Table,
    sim::{Figures, Money},
    text::counted,
};

use crate::{
    extra::SoldAs,
    programme::{Payment, ProgrammeGame},
    rules::HallRules,
};

/// There is none if the run is too short to say how good its figures are.
pub fn tables(rules: &HallRules, figures: &Figures) -> Vec<Table> {
    let [Some(night), Some(season)] = [1, rules.nights].map(|nights| Period::new(rules, figures, nights))
    else {
        return Vec::new();
    };
    statement(&night, &season).into_iter().chain(games(&night, &season)).collect()
}

/// The average figures of one night, or of a season.
struct Period<'a> {
    rules: &'a HallRules,
    figures: &'a Figures,
    nights: u32,
    /// What amounts are rounded to: the last digit of the profit that means something.
    step: f64,
}

impl<'a> Period<'a> {
    fn new(rules: &'a HallRules, figures: &'a Figures, nights: u32) -> Option<Self> {
        let uncertainty = 2.0 * figures.row("profit")?.estimate?.std_err? * f64::from(nights);
        Some(Self { rules, figures, nights, step: 10_f64.powf(uncertainty.max(1.0).log10().floor()) })
    }

    fn mean(&self, metric: &str) -> Option<f64> {
        Some(self.figures.row(metric)?.estimate?.value)
    }

    fn rounded(&self, amount: f64) -> Money {
        Money::of_cents(((amount / self.step).round() * self.step * 100.0) as i64)
    }

    /// For a metric of each night.
    fn total(&self, metric: &str) -> Option<Money> {
        Some(self.rounded(self.mean(metric)? * f64::from(self.nights)))
    }

    /// The totals are sums of the rounded lines, so that the statement adds up.
    fn lines(&self) -> Option<Vec<(String, Money)>> {
        let rules = self.rules;
        let mut extras = Vec::new();
        for extra in &rules.extras {
            extras.push((format!("Sales of the extra {}", extra.name), self.total(&extra.sales_metric)?));
        }
        let packs = self.total("sales")? - extras.iter().map(|line| line.1).sum();
        let mut lines = [vec![("Sales of packs".into(), packs)], extras].concat();
        if rules.per_player != Money::ZERO {
            lines.push(("Other income from players".into(), self.total("other_income")?));
        }
        let income: Money = lines.iter().map(|line| line.1).sum();
        let (prizes, costs) = (self.total("paid")?, rules.costs * self.nights);
        let of_sales = match self.mean("paid")? / self.mean("sales")? {
            share if share.is_finite() => format!(", {:.0}% of sales", 100.0 * share),
            _ => String::new(),
        };
        lines.extend([
            ("INCOME".into(), income),
            (format!("Prizes{of_sales}"), prizes),
            ("Costs".into(), costs),
            ("OUTGOINGS".into(), prizes + costs),
            ("PROFIT".into(), income - prizes - costs),
        ]);
        Some(lines)
    }
}

fn statement(night: &Period, season: &Period) -> Option<Table> {
    let rules = season.rules;
    let write = |money| rules.currency.write(money);
    let lines = season.lines()?.into_iter().zip(night.lines()?);
    let mut rows =
        Vec::from_iter(lines.map(|((name, season), (_, night))| vec![name, write(season), write(night)]));
    if rules.programme.iter().any(|game| game.jackpot.is_some()) {
        let owed = season.rounded(season.mean("jackpots_standing")?);
        rows.push(vec![
            "Jackpot money that is still owed when the season ends".into(),
            write(owed),
            String::new(),
        ]);
    }
    let caption = format!(
        "The budget for {}: rounded averages of the simulated seasons",
        counted(rules.nights.into(), "night")
    );
    Some(Table { rows, ..Table::new(["", "a season", "a night"], 1) }.captioned(caption))
}

fn games(night: &Period, season: &Period) -> Option<Table> {
    let rules = season.rules;
    let row = |game: &ProgrammeGame| {
        let [of_season, of_night] = [season, night].map(|period| period.total(&game.paid_metric));
        let [of_season, of_night] = [of_season?, of_night?].map(|money| rules.currency.write(money));
        Some(vec![game.name.clone(), prize_in_words(rules, game), of_season, of_night])
    };
    let mut rows: Vec<_> = rules.programme.iter().map(row).collect::<Option<_>>()?;
    for tier in rules.scales.tiers.iter().rev() {
        let rule = format!("With under {} players, fixed prizes are {} of these", tier.under, tier.prizes);
        rows.push(vec![String::new(), rule, String::new(), String::new()]);
    }
    let header = ["game", "prize", "cost in a season", "in a night"];
    Some(Table { rows, ..Table::new(header, 2) }.captioned("What each game really costs"))
}

/// `50% of the sales of early, at least 20; or a jackpot from 200`
fn prize_in_words(rules: &HallRules, game: &ProgrammeGame) -> String {
    let write = |money| rules.currency.write(money);
    let mut words = match (game.pays, game.sold_as) {
        (Payment::Fixed(amount), _) => write(rules.scales.in_full(amount)),
        (Payment::OfSales(share), SoldAs::Packs) => format!("{share} of the sales of packs"),
        (Payment::OfSales(share), SoldAs::Extra(extra)) => {
            format!("{share} of the sales of {}", rules.extras[extra].name)
        }
    };
    for (limit, amount) in [("at least", game.at_least), ("at most", game.at_most)] {
        words.extend(amount.map(|amount| format!(", {limit} {}", write(amount))));
    }
    words.extend(game.jackpot.map(|jackpot| format!("; or a jackpot from {}", write(jackpot.start.amount))));
    words
}
