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

use crate::{
    break_even::{self, BreakEven},
    budget,
    rules::HallRules,
};

/// A shorter run is only a trial, and should not wait for the turnout that breaks even.
const NIGHTS_FOR_BREAK_EVEN: u64 = 2000;

pub fn new(rules: &HallRules, figures: &Figures) -> Section {
    if figures.games == Some(0) {
        return Section::default();
    }
    let accounts = Accounts { figures, rules };
    let sentences = [
        accounts.night(),
        accounts.season(),
        accounts.reserve(),
        accounts.caution(),
        accounts.break_even(),
        accounts.jackpots(),
        accounts.length(),
    ];
    Section {
        has_headline: true,
        sentences: sentences.into_iter().flatten().collect(),
        front_page: budget::tables(rules, figures),
        tables: accounts.tables().into(),
        ..Section::default()
    }
}

pub fn break_even_and_reserve(rules: &HallRules, figures: &Figures) -> Vec<String> {
    let accounts = Accounts { figures, rules };
    [accounts.break_even(), accounts.reserve()].into_iter().flatten().collect()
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
        let packs = self
            .rules
            .packs
            .iter()
            .map(|pack| (&pack.name, pack.cards, pack.price, [&pack.winnings_metric, &pack.wins_metric]));
        let extras = self.rules.extras.iter().map(|extra| {
            (&extra.name, extra.cards, extra.price, [&extra.winnings_metric, &extra.wins_metric])
        });
        let of_pack = packs.chain(extras).filter_map(|(name, cards, price, [winnings, wins])| {
            let (won, wins) = (self.mean(winnings)?, self.mean(wins)?);
            let back = if price > Money::ZERO {
                short(won.times(price.number().recip()), true)
            } else {
                String::new()
            };
            let price = self.rules.currency.write(price);
            Some(vec![name.clone(), cards.to_string(), price, self.amount(won), back, short(wins, true)])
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
        let [sales, paid] = ["sales", "paid"].map(|metric| self.mean(metric).map(|mean| self.roughly(mean)));
        let other = match self.rules.per_player {
            Money::ZERO => String::new(),
            _ => format!(" and other income of {}", self.roughly(self.mean("other_income")?)),
        };
        Some(format!(
            "The profit of a night averages {}: sales of {}{other}, less {} in prizes and {} in costs. There is a loss on {} of nights.",
            self.amount(self.mean("profit")?),
            sales?,
            paid?,
            self.rules.currency.write(self.rules.costs),
            cell(self.estimate("P(profit<0)"), true)
        ))
    }

    fn season(&self) -> Option<String> {
        Some(format!(
            "The profit of a season of {} averages {}. The chance that a season ends in a loss is {}.",
            counted(self.rules.nights.into(), "night"),
            self.amount(self.mean("season_profit")?),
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
                self.amount(reserve)
            ),
        })
    }

    fn caution(&self) -> Option<String> {
        const CAUTION: &str = "That is if attendance repeats your list, night by night. For a thinner year, try ⟦turnout-scale⟧ 90%.";
        self.rules.turnout.is_a_list.then(|| CAUTION.into())
    }

    fn break_even(&self) -> Option<String> {
        if self.figures.games? * u64::from(self.rules.nights) < NIGHTS_FOR_BREAK_EVEN {
            return None;
        }
        Some(match break_even::find(self.rules)? {
            BreakEven::From(1) => "An average night breaks even with any number of players.".into(),
            BreakEven::From(players) => {
                let thinner = match break_even::has_a_tier_that_pays_below(self.rules, players) {
                    true => " Some thinner nights do too, because their prizes are smaller.",
                    false => "",
                };
                let players = counted(players.into(), "player");
                format!(
                    "An average night breaks even from about {players}, if as many come on every night.{thinner}"
                )
            }
            BreakEven::NotUpTo(players) => {
                format!("An average night makes a loss even with {}.", counted(players.into(), "player"))
            }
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
            self.roughly(self.mean("jackpots_paid")?),
            self.roughly(self.mean("jackpots_standing")?),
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

    /// `-1,234 (-1,250 to -1,218)`. It has cents only if its interval is narrow enough for them to mean something.
    fn amount(&self, estimate: Estimate) -> String {
        let has_cents = estimate.interval.is_none_or(|interval| interval.half_width() < 1.0);
        let step = if has_cents { 1.0 } else { 100.0 };
        let write = |figure: f64| {
            self.rules.currency.write(Money::of_cents(((figure * 100.0 / step).round() * step) as i64))
        };
        match estimate.interval.filter(|interval| interval.low < interval.high) {
            Some(interval) => {
                format!("{} ({} to {})", write(estimate.value), write(interval.low), write(interval.high))
            }
            None => write(estimate.value),
        }
    }

    /// `about 1,190`. An amount that is certain, or too vague to round, is given in full.
    fn roughly(&self, estimate: Estimate) -> String {
        match (about::rounded(estimate), estimate.interval) {
            (Some(figure), Some(interval)) if interval.low < interval.high => {
                format!(
                    "about {}",
                    self.rules.currency.write(Money::of_cents((figure * 100.0).round() as i64))
                )
            }
            _ => self.amount(estimate),
        }
    }
}
