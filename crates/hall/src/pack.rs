//! The packs of cards, of which each player buys one.

use oddsmith_core::{
    error::Result,
    sim::{
        Money, hundredths,
        settings::{NamedRow, Settings},
    },
};

const MAX_PACKS: usize = 20;
/// A factor of 1, in hundredths.
pub const ONCE: i64 = 100;

#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    /// The names of its metrics.
    pub winnings_metric: String,
    pub wins_metric: String,
    pub cards: u32,
    pub price: Money,
    /// In hundredths.
    pub share: u32,
    /// In hundredths.
    pub pays_times: i64,
    pub was_given_a_share: bool,
}

impl Pack {
    pub fn list(settings: &Settings) -> Result<Vec<Self>> {
        let rows = settings.named_rows("packs", MAX_PACKS)?;
        let packs: Vec<Self> = rows.iter().map(|row| Self::new(settings, row)).collect::<Result<_>>()?;
        match rows.first() {
            None => Err(settings.impossible(
                "packs",
                "[packs] has no packs; add one, such as basic = { cards = 6, price = 10 }",
            )),
            Some(row) if packs.iter().all(|pack| pack.share == 0) => {
                let key = row.key("share");
                Err(settings.impossible(
                    &key,
                    format_args!("every pack has a share of 0, so nobody could buy one; raise `{key}`"),
                ))
            }
            Some(_) => Ok(packs),
        }
    }

    fn new(settings: &Settings, row: &NamedRow) -> Result<Self> {
        // People write shares as percentages too.
        let share = |settings: &Settings, key: &str| {
            hundredths(settings, key, settings.text(key)?.trim_end_matches('%'), 1_000_000 * ONCE)
        };
        let times =
            |settings: &Settings, key: &str| hundredths(settings, key, settings.text(key)?, 100 * ONCE);
        Ok(Self {
            name: row.name.into(),
            winnings_metric: row.metric("winnings"),
            wins_metric: row.metric("wins"),
            cards: settings.number(&row.required("cards")?)?,
            price: Money::read(settings, &row.required("price")?)?,
            share: row.optional("share", share)?.unwrap_or(ONCE) as u32,
            pays_times: row.optional("pays-times", times)?.unwrap_or(ONCE),
            was_given_a_share: settings.has(&row.key("share")),
        })
    }
}
