//! The games of a night, and what each pays.

use oddsmith_bingo::{Format, Prize};
use oddsmith_core::{
    error::Result,
    sim::{
        Money, hundredths,
        settings::{NamedRow, Settings},
    },
};

const MAX_GAMES: usize = 50;
/// All of the sales, in hundredths of a percent.
const WHOLE: i64 = 100 * 100;

#[derive(Clone, Debug)]
pub struct ProgrammeGame {
    pub name: String,
    /// The names of its metrics.
    pub rounds_metric: String,
    pub winners_metric: String,
    pub prize: Prize,
    /// Whether it is played on the draw of the game before.
    pub continues: bool,
    pub pays: Payment,
    pub jackpot: Option<JackpotRules>,
}

#[derive(Clone, Copy, Debug)]
pub enum Payment {
    Fixed(Money),
    /// In hundredths of a percent.
    OfSales(i64),
}

#[derive(Clone, Copy, Debug)]
pub struct JackpotRules {
    pub start: Jackpot,
    grows: Payment,
    cap: Option<Money>,
    within_grows: u32,
}

/// A jackpot as it stands on one night.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Jackpot {
    pub amount: Money,
    pub within: u32,
}

impl ProgrammeGame {
    pub fn list(settings: &Settings, format: &Format) -> Result<Vec<Self>> {
        let rows = settings.named_rows("programme", MAX_GAMES)?;
        let games = (1..).zip(&rows).map(|(number, row)| Self::new(settings, row, number, format));
        let games: Vec<Self> = games.collect::<Result<_>>()?;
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

    fn new(settings: &Settings, row: &NamedRow, number: usize, format: &Format) -> Result<Self> {
        let prize_key = row.required("prize")?;
        Ok(Self {
            name: row.name.into(),
            rounds_metric: row.metric("rounds"),
            winners_metric: row.metric("winners"),
            prize: Prize::read(settings, &prize_key, settings.text(&prize_key)?, number, format)?,
            continues: row.optional("continues", Settings::flag)?.unwrap_or(false),
            pays: row.optional("pays", Payment::read)?.unwrap_or(Payment::NOTHING),
            jackpot: JackpotRules::new(settings, row, format)?,
        })
    }
}

impl Payment {
    const NOTHING: Self = Self::Fixed(Money::ZERO);

    fn read(settings: &Settings, key: &str) -> Result<Self> {
        match settings.text(key)?.strip_suffix('%') {
            Some(percent) => hundredths(settings, key, percent, WHOLE).map(Self::OfSales),
            None => Money::read(settings, key).map(Self::Fixed),
        }
    }

    /// On a night with these sales. A percentage is rounded down to a cent.
    #[inline]
    pub fn amount(self, sales: Money) -> Money {
        match self {
            Self::Fixed(amount) => amount,
            Self::OfSales(share) => Money::of_cents(sales.cents() * share / WHOLE),
        }
    }
}

impl JackpotRules {
    fn new(settings: &Settings, row: &NamedRow, format: &Format) -> Result<Option<Self>> {
        let Some(amount) = row.optional("jackpot", Money::read)? else {
            let mut keys =
                ["within", "grows", "cap", "within-grows"].map(|column| row.key(column)).into_iter();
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
            start: Jackpot { amount, within: format.calls_under(settings, &row.required("within")?)? },
            grows: row.optional("grows", Payment::read)?.unwrap_or(Payment::NOTHING),
            within_grows: row.optional("within-grows", Settings::number)?.unwrap_or(0),
            cap,
        }))
    }

    /// The jackpot after some nights with these sales, on which it was not won.
    pub fn grown(&self, jackpot: Jackpot, sales: Money, nights: u32) -> Jackpot {
        let amount = jackpot.amount + self.grows.amount(sales) * nights;
        Jackpot {
            amount: self.cap.map_or(amount, |cap| amount.min(cap)),
            within: jackpot.within + self.within_grows * nights,
        }
    }
}
