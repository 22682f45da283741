//! How cards and the caller's sheet fall on pages that fit both A4 and Letter. Sizes are in millimetres.

use oddsmith_bingo::{Ball, Format, Holding, Layout};
use oddsmith_core::text::excerpt;
use oddsmith_output::lettering::{self, LEGIBLE, Space};
use oddsmith_readers::word_list::JOINER;

use super::{Night, what_wins::WhatWins};

/// What A4 and Letter share inside their margins, and the fixed sizes of `pages.css`.
const PAGE: Space = Space { width: 184.0, height: 252.0 };
const LETTERS: f64 = 8.0;
const GAP: f64 = 5.0;
const HOLDER_TYPE: f64 = 2.8;
const STRIP: usize = 6;
pub const MOST_ON_A_PAGE: u64 = 12;
pub const CALLERS_HEADING: &str = "Caller’s sheet: cross off each one as it is called";

/// A heading over a grid of cells.
pub struct Block {
    pub columns: usize,
    pub cell: Space,
    /// The room for the title, beside the card's number.
    pub title: Space,
    /// Whether a song's artist has smaller type, below the title.
    sets_artists_apart: bool,
}

pub struct CardLayout {
    pub per_page: usize,
    pub across: usize,
    down: usize,
    pub block: Block,
    /// Whether a card names its player, as well as itself.
    has_players: bool,
}

pub struct CallersSheet {
    pub block: Block,
    pub rows: usize,
    pub rows_per_page: usize,
    /// Whether the balls stand in the columns that they have on a card.
    pub is_by_column: bool,
}

impl Block {
    /// The type size of every number, or of FREE.
    pub fn type_size(&self, text: &str, most: f64) -> f64 {
        self.room().type_size(text, most)
    }

    fn room(&self) -> Space {
        Space { width: self.cell.width * 0.9, height: self.cell.height * 0.9 }
    }

    /// A word's title and artist, if it has both and they are set apart.
    pub fn song<'a>(&self, word: &'a str) -> Option<(&'a str, &'a str)> {
        if self.sets_artists_apart { word.split_once(JOINER) } else { None }
    }

    /// The smallest type in a ball's cell.
    fn least_type(&self, format: &Format, ball: Ball) -> f64 {
        let size = self.ball_type(format, ball);
        if self.song(&format.label(ball)).is_some() { lettering::smaller(size) } else { size }
    }

    pub fn ball_type(&self, format: &Format, ball: Ball) -> f64 {
        match format.words {
            Some(_) => {
                let word = format.label(ball);
                let (title, artist) = self.song(&word).unwrap_or((&word, ""));
                self.room().type_size_above(title, artist, 5.0)
            }
            // Digits are set in bold, which is as wide as capitals.
            None => self.type_size(&"N".repeat(format.label(ball).len()), self.cell.height * 0.6),
        }
    }

    pub fn title_type(&self, title: &str) -> f64 {
        self.title.type_size(title, 4.0)
    }

    /// Each text that has to be set too small to be read well.
    fn illegible(&self, Night { rules, title, .. }: Night) -> impl Iterator<Item = String> {
        let format = &rules.format;
        let balls = (0..format.balls as Ball).filter(|&ball| self.least_type(format, ball) < LEGIBLE);
        balls.map(|ball| format.label(ball)).chain((self.title_type(title) < LEGIBLE).then(|| title.into()))
    }
}

impl CardLayout {
    /// As many cards to a page as were asked for, or else as leave every text legible.
    pub fn new(night: Night) -> Self {
        let (format, names) = (&night.rules.format, &night.cards.names);
        let has_players = names.iter().any(|holding| holding.player != holding.card);
        let widest = names.iter().map(|holding| holder(holding, has_players));
        let widest = widest.max_by_key(|text| (lettering::ems(text) * 100.0) as u64).unwrap_or_default();
        let least = match format.words {
            _ if format.layout == Layout::Strips => Space { width: 13.0, height: 7.0 },
            Some(_) => Space { width: 28.0, height: 18.0 },
            None => Space { width: 13.0, height: 10.5 },
        };
        let layout = |(across, down): (usize, usize), is_squat: bool| {
            let share = |page: f64, cards: usize| (page + GAP) / cards as f64 - GAP;
            let card = Space { width: share(PAGE.width, across), height: share(PAGE.height, down) };
            let title = title_room(night, &widest, card.width);
            let around =
                title.height + letters_height(format) + WhatWins::new(night.rules).height(card.width);
            let (width, height) =
                (card.width / format.columns as f64, (card.height - around) / format.rows as f64);
            let height = if is_squat { height.min(width.max(least.height)) } else { height };
            let block = Block {
                columns: format.columns,
                cell: Space { width, height },
                title,
                sets_artists_apart: true,
            };
            Self { per_page: night.per_page.unwrap_or(across * down), across, down, block, has_players }
        };
        if let Some(cards) = night.per_page {
            let roominess = |Self { block, .. }: &Self| {
                (block.cell.width / least.width).min(block.cell.height / least.height)
            };
            // A strip's tickets stay one below another, as long as they can.
            let most_across =
                if format.layout == Layout::Strips { cards.div_ceil(STRIP) } else { cards.min(3) };
            let layouts = (1..=most_across).map(|across| layout((across, cards.div_ceil(across)), true));
            return layouts.max_by(|a, b| roominess(a).total_cmp(&roominess(b))).expect("a page has a card");
        }
        let mut grids: Vec<(usize, usize)> = match format.layout {
            Layout::Strips => (1..=STRIP).map(|down| (1, down)).collect(),
            _ => (1..=3).flat_map(|across| (1..=4).map(move |down| (across, down))).collect(),
        };
        grids.sort_by_key(|&(across, down)| std::cmp::Reverse((across * down, across)));
        let will_do = |Self { across, down, block, .. }: &Self| {
            (*across == 1 || block.cell.width >= least.width)
                && (*down == 1 || block.cell.height >= least.height)
                && block.illegible(night).next().is_none()
        };
        grids
            .into_iter()
            .map(|grid| layout(grid, true))
            .find(will_do)
            .unwrap_or_else(|| layout((1, 1), false))
    }

    pub fn holder(&self, holding: &Holding) -> String {
        holder(holding, self.has_players)
    }
}

impl CallersSheet {
    pub fn new(night: Night) -> Self {
        let format = &night.rules.format;
        let is_by_column = format.layout == Layout::Columns && (3..=10).contains(&format.columns);
        let columns = match format.words {
            _ if is_by_column => format.columns,
            Some(_) => 4,
            None => 10,
        };
        let (width, rows) = (PAGE.width / columns as f64, format.balls.div_ceil(columns));
        let needed = |ball| lettering::height(&format.label(ball), LEGIBLE * 1.1, width * 0.9) / 0.9;
        let least = (0..format.balls as Ball).map(needed).fold(6.0, f64::max);
        let title = title_room(night, CALLERS_HEADING, PAGE.width);
        let room = PAGE.height - title.height - letters_height(format);
        let rows_per_page = rows.div_ceil(rows.div_ceil((room / least).max(1.0) as usize));
        let cell = Space { width, height: (room / rows_per_page as f64).min(least.max(18.0)) };
        Self {
            block: Block { columns, cell, title, sets_artists_apart: false },
            rows,
            rows_per_page,
            is_by_column,
        }
    }
}

/// A warning, if some text is too small.
pub fn small_print(night: Night) -> Option<String> {
    let text = excerpt(&CardLayout::new(night).block.illegible(night).next()?);
    Some(match night.per_page {
        Some(cards @ 2..) => {
            format!(
                "with {cards} cards to a page, `{text}` is printed in less than 7 pt; lower ⟦per-page⟧, or leave it out"
            )
        }
        _ => format!(
            "even with one card to a page, `{text}` is printed in less than 7 pt; shorten it, or lower ⟦rows⟧ or ⟦columns⟧"
        ),
    })
}

fn holder(Holding { card, player }: &Holding, has_players: bool) -> String {
    if has_players { format!("No. {card} · player {player}") } else { format!("No. {card}") }
}

/// What a heading of this width has left beside the holder and the set code, which are never cut off. It is as high as
/// all of them need.
fn title_room(night: Night, holder: &str, width: f64) -> Space {
    const MOST_HEIGHT: f64 = 20.0;
    let set = night.set_label();
    let on_one_line = (lettering::ems(holder) * HOLDER_TYPE).max(lettering::ems(&set) * LEGIBLE);
    let holders_width = (on_one_line + 0.5).min(width * 0.6);
    let holders_height = lettering::height(holder, HOLDER_TYPE, holders_width)
        + lettering::height(&set, LEGIBLE, holders_width);
    let width = width - holders_width - 2.0;
    let height = lettering::height(night.title, LEGIBLE, width).min(MOST_HEIGHT);
    Space { width, height: height.max(holders_height) + 0.2 }
}

fn letters_height(format: &Format) -> f64 {
    format.letters().map_or(0.0, |_| LETTERS)
}
