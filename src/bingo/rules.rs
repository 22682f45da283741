//! Bingo's settings, checked.

use super::{
    Format, Layout,
    deal::{Order, Unique},
    format::Lines,
    prize::Prize,
    scoresheet, worker,
};
use crate::{
    error::Result,
    sim::{MOST_GAMES, Method, Metric, Rules, Worker, settings::Settings},
    text::{counted, grouped},
};

pub const MOST_PLAYERS: u32 = 250_000;
pub const MOST_CARDS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct BingoRules {
    pub format: Format,
    pub prizes: Vec<Prize>,
    pub order: Order,
    pub sets: Option<u64>,
}

impl BingoRules {
    pub fn new(settings: &Settings) -> Result<Self> {
        let format = Format::new(settings)?;
        let order = Order::new(settings)?;
        order.check_capacity(&format).map_err(|error| settings.locate("players", error))?;
        Ok(Self {
            prizes: Prize::list(settings, &format)?,
            sets: settings.optional("sets", |settings, key| settings.integer(key, 1..=MOST_GAMES))?,
            format,
            order,
        })
    }

    pub fn players(&self) -> u32 {
        self.order.players
    }
}

impl Rules for BingoRules {
    fn metrics(&self) -> Vec<Metric> {
        scoresheet::metrics(&self.prizes)
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        worker::new(self, method)
    }

    fn describe(&self) -> String {
        describe(&self.format, &self.prizes, self.order.players, self.order.cards())
    }

    fn assumptions(&self) -> Vec<String> {
        let unique = match self.order.unique {
            Unique::Lines => {
                "No two lines in a set hold the same balls (bought cards often do: see --unique none)."
            }
            Unique::Cards => "No two cards in a set are the same, but lines may repeat.",
            Unique::None => "Cards are dealt independently, so lines may repeat, as on bought cards.",
        };
        let sets = match self.sets {
            Some(1) => {
                Some("The figures are about this one set of cards; another set would give others.".into())
            }
            Some(sets) => Some(format!("The games are split between {} sets of cards.", grouped(sets))),
            None => None,
        };
        [unique.to_owned()].into_iter().chain(sets).collect()
    }

    fn sets(&self) -> Option<u64> {
        self.sets
    }
}

pub fn describe(format: &Format, prizes: &[Prize], players: u32, cards: usize) -> String {
    let Format { rows, columns, balls, .. } = *format;
    let (noun, layout) = match format.layout {
        Layout::Plain => ("card", ""),
        Layout::Columns => ("card", " in columns"),
        Layout::Strips => ("ticket", " in strips"),
    };
    let centre = if format.free_centre { ", free centre" } else { "" };
    let lines = match format.lines {
        Lines::Rows => "rows",
        Lines::RowsColumns => "rows and columns",
        Lines::All => "rows, columns and diagonals",
    };
    let prizes: Vec<&str> = prizes.iter().map(|prize| prize.name.as_str()).collect();
    format!(
        "Bingo: {} with {} of {rows} × {columns}, {}{layout}{centre}, {lines} as lines, playing for {}.",
        counted(players.into(), "player"),
        counted(cards as u64, noun),
        counted(balls as u64, "ball"),
        prizes.join(", "),
    )
}
