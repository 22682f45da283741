//! A hall's answer, for its treasurer.

use oddsmith_core::{
    section::{
        SUMMARY, Section, Table,
        about::{self, Typical, short},
        figure::{Style, cell},
    },
    sim::{Figures, Money},
    stats::{Estimate, Interval},
    text::counted,
};

use crate::rules::HallRules;

pub fn new(rules: &HallRules, figures: &Figures) -> Section {
    if figures.games == Some(0) {
        return Section::default();
    }
    let accounts = Accounts { figures, rules };
    let sentences =
        [accounts.night(), accounts.season(), accounts.reserve(), accounts.jackpots(), accounts.length()];
    Section {
        has_headline: true,
        sentences: sentences.into_iter().flatten().collect(),
        tables: accounts.tables().into(),
        ..Section::default()
    }
}

struct Accounts<'a> {
    figures: &'a Figures,
    rules: &'a HallRules,
}

impl Accounts<'_> {
    fn tables(&self) -> [Table; 2] {
        let of_game = self.rules.programme.iter().filter_map(|game| {
            let (calls, winners) = (self.figures.row(&game.rounds_metric)?, self.mean(&game.winners_metric)?);
            let usually = match Typical::of(self.figures, &game.rounds_metric)?.range {
                Some([low, high]) => format!("{low} to {high}"),
                None => "too few nights".into(),
            };
            let shared = self.estimate(&format!("P({}>1)", game.winners_metric))?;
            let [calls, winners] = [calls.estimate?, winners].map(|mean| short(mean, false));
            let shared = short(shared, true);
            Some(vec![game.name.clone(), game.prize.title.clone(), calls, usually, winners, shared])
        });
        let of_pack = self.rules.packs.iter().filter_map(|pack| {
            let (won, wins) = (self.mean(&pack.winnings_metric)?, self.mean(&pack.wins_metric)?);
            let back = if pack.price > Money::ZERO {
                short(won.times(pack.price.number().recip()), true)
            } else {
                String::new()
            };
            let wins = short(wins, true);
            Some(vec![
                pack.name.clone(),
                pack.cards.to_string(),
                pack.price.to_string(),
                amount(won),
                back,
                wins,
            ])
        });
        let games = [
            "game",
            "pattern",
            "calls on average",
            "calls on nine nights in ten",
            "winning cards on average",
            "nights on which it is shared",
        ];
        let packs = [
            "pack",
            "cards",
            "price",
            "wins back on average",
            "as a share of its price",
            "buyers who win something",
        ];
        [
            Table { rows: of_game.collect(), source: Some(SUMMARY), ..Table::new(games, 2) }
                .captioned("The games of a night"),
            Table { rows: of_pack.collect(), source: Some(SUMMARY), ..Table::new(packs, 1) }
                .captioned("What each pack wins back"),
        ]
    }

    fn night(&self) -> Option<String> {
        let [sales, paid] = ["sales", "paid"].map(|metric| self.mean(metric).map(roughly));
        Some(format!(
            "The profit of a night averages {}: sales of {}, less {} in prizes and {} in costs. There is a loss on {} of nights.",
            amount(self.mean("profit")?),
            sales?,
            paid?,
            self.rules.costs,
            cell(self.estimate("P(profit<0)"), true)
        ))
    }

    fn season(&self) -> Option<String> {
        Some(format!(
            "The profit of a season of {} averages {}. The chance that a season ends in a loss is {}.",
            counted(self.rules.nights.into(), "night"),
            amount(self.mean("season_profit")?),
            cell(self.estimate("P(season_profit<0)"), true)
        ))
    }

    fn reserve(&self) -> Option<String> {
        let deepest_seen = self.figures.row("reserve")?.spread?.max;
        Some(match self.estimate("p95(reserve)")? {
            Estimate { interval: Some(Interval { high: 0.0, .. }), .. } => {
                "In 19 seasons of 20 no reserve is needed, because the profit so far never falls below zero."
                    .into()
            }
            // With few seasons, the interval reaches up to the worst that the rules allow.
            Estimate { interval, .. } if interval.is_none_or(|band| band.high > deepest_seen) => format!(
                "{} to tell what reserve covers the losses in 19 seasons of 20.",
                about::too_few(self.figures, "season")
            ),
            reserve => format!(
                "A reserve of {} at the start covers the losses along the way in 19 seasons of 20.",
                amount(reserve)
            ),
        })
    }

    fn jackpots(&self) -> Option<String> {
        let (subject, standing) =
            match self.rules.programme.iter().filter(|game| game.jackpot.is_some()).count() {
                0 => return None,
                1 => ("The jackpot is", "it stands"),
                _ => ("The jackpots are", "they stand"),
            };
        let won = self.mean("jackpots_won")?;
        // A jackpot that is seldom won must not read as one that never is.
        let style = Style::of(won, false).apart_from(0.0, &[won.value]);
        Some(format!(
            "{subject} won {} times a season on average, at a cost of {} in all. When the season ends {standing} at {} on average. That amount is not deducted from the profit.",
            style.cell(won),
            roughly(self.mean("jackpots_paid")?),
            roughly(self.mean("jackpots_standing")?),
        ))
    }

    fn length(&self) -> Option<String> {
        let typical = Typical::of(self.figures, "minutes")?;
        let usually = typical.span().map(|span| format!(", and nine nights in ten last from about {span}"));
        let pauses = if self.rules.minutes_between == 0 {
            " That is the calling alone; ⟦minutes-between⟧ adds the pauses."
        } else {
            ""
        };
        Some(format!(
            "A typical night lasts {}{}.{pauses}",
            typical.middle("minute"),
            usually.unwrap_or_default()
        ))
    }

    fn mean(&self, metric: &str) -> Option<Estimate> {
        self.figures.row(metric)?.estimate
    }

    fn estimate(&self, stat: &str) -> Option<Estimate> {
        self.figures.estimate(stat).ok()?
    }
}

/// `-1,234 (-1,250 to -1,218)`. It has cents only if its interval is narrow enough for them to mean something.
fn amount(estimate: Estimate) -> String {
    let has_cents = estimate.interval.is_none_or(|interval| interval.half_width() < 1.0);
    let step = if has_cents { 1.0 } else { 100.0 };
    let write = |figure: f64| Money::of_cents(((figure * 100.0 / step).round() * step) as i64).to_string();
    match estimate.interval.filter(|interval| interval.low < interval.high) {
        Some(interval) => {
            format!("{} ({} to {})", write(estimate.value), write(interval.low), write(interval.high))
        }
        None => write(estimate.value),
    }
}

/// `about 1,190`. An amount that is certain, or too vague to round, is given in full.
fn roughly(estimate: Estimate) -> String {
    match (about::rounded(estimate), estimate.interval) {
        (Some(figure), Some(interval)) if interval.low < interval.high => {
            format!("about {}", Money::of_cents((figure * 100.0).round() as i64))
        }
        _ => amount(estimate),
    }
}
