//! The games of a night, and what each pays.

use oddsmith_bingo::{Format, Prize};
use oddsmith_core::{
    error::Result,
    sim::{
        Money,
        settings::{NamedRow, Settings},
    },
    text::{excerpt, suggest},
};

use crate::{
    extra::{Extra, SoldAs},
    percentage::Percentage,
    tiers::Scales,
};

const MAX_GAMES: usize = 50;

#[derive(Clone, Debug)]
pub struct ProgrammeGame {
    pub name: String,
    /// The names of its metrics.
    pub rounds_metric: String,
    pub winners_metric: String,
    pub paid_metric: String,
    pub prize: Prize,
    pub sold_as: SoldAs,
    /// Whether it is played on the draw of the game before.
    pub continues: bool,
    pub pays: Payment,
    pub at_least: Option<Money>,
    pub at_most: Option<Money>,
    pub jackpot: Option<JackpotRules>,
}

#[derive(Clone, Copy, Debug)]
pub enum Payment {
    Fixed(Money),
    OfSales(Percentage),
}

#[derive(Clone, Copy, Debug)]
pub struct JackpotRules {
    pub start: Jackpot,
    grows: Payment,
    cap: Option<Money>,
    within_grows: u32,
    must_go_after: Option<u32>,
}

/// A jackpot as it stands on one night.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jackpot {
    pub amount: Money,
    pub within: u32,
    /// On how many nights in a row it has been played for and not won.
    nights_standing: u32,
}

impl ProgrammeGame {
    pub fn list(settings: &Settings, format: &Format, extras: &[Extra]) -> Result<Vec<Self>> {
        let rows = settings.named_rows("programme", MAX_GAMES)?;
        let games = (1..).zip(&rows).map(|(number, row)| Self::new(settings, row, number, format, extras));
        let games: Vec<Self> = games.collect::<Result<_>>()?;
        let changes_cards = |pair: &[Self]| pair[1].continues && pair[1].sold_as != pair[0].sold_as;
        if let Some(place) = games.windows(2).position(changes_cards) {
            let (key, before) = (rows[place + 1].key("continues"), rows[place].name);
            let why = format!(
                "`{key}` is true, but `{before}` is played on other cards; give both games the same `sold-as`, or drop `continues`"
            );
            return Err(settings.impossible(&key, why));
        }
        match games.first() {
            None => Err(settings.impossible(
                "programme",
                "[programme] has no games; add one, such as first = { prize = \"line\", pays = 50 }",
            )),
            Some(first) if first.continues => {
                let key = rows[0].key("continues");
                let why = format!(
                    "`{key}` is true, but this is the first game, so there is no draw to continue; drop it, or move the game"
                );
                Err(settings.impossible(&key, why))
            }
            Some(_) => Ok(games),
        }
    }

    fn new(
        settings: &Settings,
        row: &NamedRow,
        number: usize,
        format: &Format,
        extras: &[Extra],
    ) -> Result<Self> {
        let prize_key = row.required("prize")?;
        let at_least = row.optional("at-least", Money::read)?;
        let at_most = row.optional("at-most", Money::read)?;
        if let Some((least, most)) = at_least.zip(at_most).filter(|(least, most)| least > most) {
            let key = row.key("at-most");
            let why =
                format!("`{key}` is {most}, which is below the `at-least` of {least}; change one of them");
            return Err(settings.impossible(&key, why));
        }
        Ok(Self {
            name: row.name.into(),
            rounds_metric: row.metric("rounds"),
            winners_metric: row.metric("winners"),
            paid_metric: row.metric("paid"),
            sold_as: row
                .optional("sold-as", |settings, key| sold_as(settings, key, extras))?
                .unwrap_or(SoldAs::Packs),
            at_least,
            at_most,
            prize: Prize::read(settings, &prize_key, settings.text(&prize_key)?, number, format)?,
            continues: row.optional("continues", Settings::flag)?.unwrap_or(false),
            pays: row.optional("pays", Payment::read)?.unwrap_or(Payment::NOTHING),
            jackpot: JackpotRules::new(settings, row, format)?,
        })
    }

    /// What it pays unless its jackpot is won, on a night with these `players`, and these `sales` of its own cards.
    #[inline]
    pub fn ordinary_prize(&self, scales: &Scales, players: u32, sales: Money) -> Money {
        self.within_limits(match self.pays {
            Payment::Fixed(amount) => scales.on_a_night(amount, players),
            Payment::OfSales(share) => share.of(sales),
        })
    }

    #[inline]
    pub fn within_limits(&self, prize: Money) -> Money {
        prize.max(self.at_least.unwrap_or(prize)).min(self.at_most.unwrap_or(Money::of_cents(i64::MAX)))
    }
}

fn sold_as(settings: &Settings, key: &str, extras: &[Extra]) -> Result<SoldAs> {
    let name = settings.text(key)?.trim();
    match extras.iter().position(|extra| extra.name.to_lowercase() == name.to_lowercase()) {
        Some(place) => Ok(SoldAs::Extra(place)),
        None if name.eq_ignore_ascii_case("packs") => Ok(SoldAs::Packs),
        None => {
            let advice = suggest(name, extras.iter().map(|extra| extra.name.as_str()).chain(["packs"]));
            Err(settings.impossible(
                key,
                format_args!("`{key}` is `{}`, which is not in [extras]; {advice}", excerpt(name)),
            ))
        }
    }
}

impl Payment {
    const NOTHING: Self = Self::Fixed(Money::ZERO);

    fn read(settings: &Settings, key: &str) -> Result<Self> {
        match settings.text(key)?.ends_with('%') {
            true => Percentage::read(settings, key).map(Self::OfSales),
            false => Money::read(settings, key).map(Self::Fixed),
        }
    }

    /// On a night with these sales. A percentage is rounded down to a cent.
    #[inline]
    pub fn amount(self, sales: Money) -> Money {
        match self {
            Self::Fixed(amount) => amount,
            Self::OfSales(share) => share.of(sales),
        }
    }
}

impl JackpotRules {
    fn new(settings: &Settings, row: &NamedRow, format: &Format) -> Result<Option<Self>> {
        let Some(amount) = row.optional("jackpot", Money::read)? else {
            let mut keys = ["within", "grows", "cap", "within-grows", "must-go-after"]
                .map(|column| row.key(column))
                .into_iter();
            return keys.find(|key| settings.has(key)).map_or(Ok(None), |key| {
                let why = format!(
                    "`{key}` is about a jackpot, and this game has none; give it `{}`, or drop this key",
                    row.key("jackpot")
                );
                Err(settings.impossible(&key, why))
            });
        };
        let cap = row.optional("cap", Money::read)?;
        if let Some(cap) = cap.filter(|&cap| cap < amount) {
            let key = row.key("cap");
            let why = format!(
                "`{key}` is {cap}, which is below the jackpot of {amount}; raise the cap, or lower the jackpot"
            );
            return Err(settings.impossible(&key, why));
        }
        Ok(Some(Self {
            start: Jackpot {
                amount,
                within: format.calls_under(settings, &row.required("within")?)?,
                nights_standing: 0,
            },
            must_go_after: row.optional("must-go-after", Settings::number)?,
            grows: row.optional("grows", Payment::read)?.unwrap_or(Payment::NOTHING),
            within_grows: row.optional("within-grows", Settings::number)?.unwrap_or(0),
            cap,
        }))
    }

    #[inline]
    pub fn is_won_after(&self, jackpot: Jackpot, calls: u32) -> bool {
        calls <= jackpot.within || self.must_go_after.is_some_and(|nights| jackpot.nights_standing >= nights)
    }

    /// The jackpot after some nights with these sales, on which it was not won.
    pub fn grown(&self, jackpot: Jackpot, sales: Money, nights: u32) -> Jackpot {
        let amount = jackpot.amount + self.grows.amount(sales) * nights;
        Jackpot {
            amount: self.cap.map_or(amount, |cap| amount.min(cap)),
            within: jackpot.within + self.within_grows * nights,
            nights_standing: jackpot.nights_standing + nights,
        }
    }
}
