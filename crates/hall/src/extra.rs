//! Cards that are sold apart from the packs, for games of their own.

use std::collections::BTreeSet;

use oddsmith_core::{
    error::Result,
    sim::{Money, settings::Settings},
};

use crate::{pack::Pack, percentage::Percentage};

const MAX_EXTRAS: usize = 20;

#[derive(Clone, Debug)]
pub struct Extra {
    pub name: String,
    /// The names of its metrics.
    pub sales_metric: String,
    pub winnings_metric: String,
    pub wins_metric: String,
    pub cards: u32,
    pub price: Money,
    pub bought_by: Percentage,
}

/// The cards that a game is played on, and whose sales it is paid from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SoldAs {
    Packs,
    /// By its place among the extras.
    Extra(usize),
}

impl Extra {
    pub fn list(settings: &Settings, packs: &[Pack]) -> Result<Vec<Self>> {
        let mut extras = Vec::new();
        for row in settings.named_rows("extras", MAX_EXTRAS)? {
            let cards = row.required("cards")?;
            if packs.iter().any(|pack| pack.wins_metric.eq_ignore_ascii_case(&row.metric("wins"))) {
                let why =
                    format!("`{}` is the name of both a pack and an extra; rename one of them", row.name);
                return Err(settings.impossible(&cards, why));
            }
            extras.push(Self {
                name: row.name.into(),
                sales_metric: row.metric("sales"),
                winnings_metric: row.metric("winnings"),
                wins_metric: row.metric("wins"),
                cards: settings.number(&cards)?,
                price: Money::read(settings, &row.required("price")?)?,
                bought_by: row.optional("bought-by", Percentage::read)?.unwrap_or(Percentage::ALL),
            });
        }
        Ok(extras)
    }
}

/// A preset's extra is on sale only while a game is sold as it. So a programme of one's own has none of them.
pub fn drop_unused(settings: &mut Settings) -> Result<()> {
    settings.respell_capitals("extras")?;
    let sold_as = settings.cells("programme").filter(|cell| cell.column == "sold-as");
    let mut wanted =
        BTreeSet::from_iter(sold_as.filter_map(|cell| settings.text(cell.key).ok()).map(str::to_lowercase));
    let changed = settings.cells("extras").filter(|cell| !settings.is_built_in(cell.key));
    wanted.extend(changed.map(|cell| cell.row.to_lowercase()));
    let unused = settings.cells("extras").filter(|cell| !wanted.contains(&cell.row.to_lowercase()));
    let unused = BTreeSet::from_iter(unused.map(|cell| cell.key.to_owned()));
    settings.drop_defaults(|key| unused.contains(key));
    Ok(())
}
