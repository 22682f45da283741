//! When a file does not fit the settings, finds settings that it does fit, by trying them.

use super::{
    ParsedCards,
    header::Header,
    json,
    rows::{FIRST_CARD_WITHIN, Row, SAMPLE, Separator, head},
};
use crate::{
    bingo::{BLANK, Ball, Bingo, Format, Layout, ball::MAX_BALLS, check::breaches},
    error::Error,
    sim::{
        Game,
        settings::{Disk, Files, Resolver},
    },
    text::counted,
};

/// Trying settings on a larger file would keep its reader waiting. Twice so many are read in all.
const MAX_BYTES: usize = 4 << 20;

/// Whether three cards in four obey the layout.
pub fn is_sound(format: &Format, cells: &[Ball]) -> bool {
    let cards = || cells.chunks_exact(format.cells());
    cards().filter(|card| !breaches(format, card).is_empty()).count() * 4 <= cards().len()
}

/// For cards that were read, but ill or only as plain ones: a hall's format that they fit.
pub fn better_preset(text: &str, format: &Format) -> Option<String> {
    let start = ParsedCards::start_of(text);
    let fits = |other: &Format| {
        ParsedCards::glance(&start, other).is_ok_and(|found| {
            !found.names.is_empty() && is_sound(other, &found.cells[..found.names.len() * other.cells()])
        })
    };
    let is_other = |other: &Format| other.layout != Layout::Plain && other.cells() != format.cells();
    let (name, _) = presets()
        .into_iter()
        .find(|(_, other)| format.words.is_none() && (is_other(other) || !fits(format)) && fits(other))?;
    Some(format!("its cards look like those of ⟦preset⟧ {name}"))
}

/// Whether three cards in four have every ball in its own column, whatever else is wrong with them.
fn keeps_to_columns(format: &Format, cells: &[Ball]) -> bool {
    let is_in_place = |(cell, &ball): (usize, &Ball)| {
        ball == BLANK || format.balls_of(cell % format.columns).contains(&ball.into())
    };
    let cards = || cells.chunks_exact(format.cells());
    cards().filter(|card| !card.iter().enumerate().all(is_in_place)).count() * 4 <= cards().len()
}

/// Settings to try on a file.
struct Candidate {
    flags: String,
    format: Format,
    /// Whether cards that were read in this format are good enough to advise it.
    fits: fn(&Format, &[Ball]) -> bool,
}

impl Candidate {
    fn accepts(&self, found: &ParsedCards, asked: &Format) -> bool {
        let (format, cells) = (&self.format, &found.cells[..found.names.len() * self.format.cells()]);
        // Each line might be a card of its own. Only the user's own shape, or a hall's layout, says that it is not.
        let is_shape_known = (format.rows, format.columns) == (asked.rows, asked.columns)
            || (format.layout != Layout::Plain && is_sound(format, cells));
        (self.fits)(format, cells) && (is_shape_known || !found.joins_unmarked_lines)
    }
}

/// The likeliest first. Last come the hall formats again, for cards that break their layout.
fn candidates(text: &str, format: &Format) -> Vec<Candidate> {
    let presets = if format.words.is_none() { presets() } else { Vec::new() };
    let preset = |(name, other): &(&str, Format), fits| Candidate {
        flags: format!("⟦preset⟧ {name}"),
        format: other.clone(),
        fits,
    };
    let mut candidates: Vec<Candidate> = presets.iter().map(|named| preset(named, is_sound)).collect();
    for other in variations(text, format) {
        if candidates.iter().all(|tried| tried.format != other) {
            candidates.push(Candidate { flags: flags(format, &other), format: other, fits: is_sound });
        }
    }
    let halls = presets.iter().filter(|(_, other)| other.layout != Layout::Plain);
    candidates.extend(halls.map(|named| preset(named, keeps_to_columns)));
    candidates.retain(|other| other.format != *format && other.format.conflict().is_none());
    candidates
}

pub fn add(error: Error, text: &str, format: &Format) -> Error {
    let fitting = (text.len() <= MAX_BYTES).then(|| {
        let start = ParsedCards::start_of(text);
        candidates(text, format)
            .into_iter()
            .filter(|other| {
                ParsedCards::glance(&start, &other.format).is_ok_and(|found| other.accepts(&found, format))
            })
            .take(2 * MAX_BYTES / text.len().max(1))
            .find_map(|other| {
                let found = ParsedCards::parse(text, &other.format)
                    .ok()
                    .filter(|found| other.accepts(found, format))?;
                Some((other.flags, counted(found.names.len() as u64, "card")))
            })
    });
    Error::Impossible(match fitting.flatten() {
        Some((flags, cards)) => format!("{error}. The file reads with {flags} as {cards}"),
        None => format!(
            "{error}. Mend the file, or say what its cards are with ⟦preset⟧, ⟦balls⟧, ⟦rows⟧, ⟦columns⟧ or ⟦words⟧"
        ),
    })
}

/// The hall formats before the plain one, which many of their cards would fit too.
fn presets() -> Vec<(&'static str, Format)> {
    let game = Bingo::new();
    let resolver = Resolver::new(&game, Files::new(Disk)).expect("the presets are well formed");
    let format = |name| Format::new(&resolver.preset(name).ok()?).ok();
    let mut found: Vec<(&str, Format)> = Vec::new();
    for preset in game.presets() {
        // Of several presets with the same cards, the first is the best known.
        let new = format(preset.name).filter(|new| found.iter().all(|(_, old)| old != new));
        found.extend(new.map(|format| (preset.name, format)));
    }
    found.reverse();
    found
}

/// The user's format, with the pool and the shapes that the file hints at.
fn variations(text: &str, format: &Format) -> Vec<Format> {
    let separator = Separator::of(text, format).ok().filter(|_| !json::is_json(text));
    let sample: Vec<Row> = separator
        .iter()
        .flat_map(|separator| separator.rows(head(text, FIRST_CARD_WITHIN), format))
        .take(SAMPLE)
        .flatten()
        .collect();
    let data: Vec<&Row> = sample.iter().filter(|row| row.values() > 1).collect();
    let width = data.first().map_or(0, |row| row.values());
    let height = data.chunk_by(|a, b| a.line + 1 == b.line).next().map_or(0, <[_]>::len);
    let named = sample.iter().find_map(|row| Header::new(&row.texts).shape());
    let squares = (2..=15).map(|side| [side, side]);
    // The first number on a line may be the card's own.
    let single_rows = [[1, width.saturating_sub(1)], [1, width]];
    let shapes = [[format.rows, format.columns]]
        .into_iter()
        .chain(named)
        .chain([[height, width]])
        .chain(squares)
        .chain(single_rows);
    let (start, mut variations) = (ParsedCards::start_of(text), Vec::new());
    let mut parses_left = 2 * MAX_BYTES / text.len().max(1);
    for [rows, columns] in shapes.filter(|shape| shape.iter().all(|side| (1..=255).contains(side))) {
        for free_centre in [format.free_centre, !format.free_centre] {
            let shaped = Format { rows, columns, free_centre, ..format.clone() };
            let widest =
                Format { first_ball: 0, balls: MAX_BALLS + 1, layout: Layout::Plain, ..shaped.clone() };
            let mut pools = vec![shaped.clone()];
            if format.words.is_none()
                && parses_left > 0
                && widest.conflict().is_none()
                && ParsedCards::glance(&start, &widest).is_ok_and(|found| !found.names.is_empty())
            {
                parses_left -= 1;
                pools.extend(
                    ParsedCards::parse(text, &widest)
                        .ok()
                        .and_then(|found| with_pool_of(&found.cells, shaped)),
                );
            }
            variations.extend(
                pools.into_iter().flat_map(|pool| [pool.clone(), Format { layout: Layout::Plain, ..pool }]),
            );
        }
    }
    variations
}

/// The format with its pool widened to hold these numbers.
fn with_pool_of(numbers: &[Ball], format: Format) -> Option<Format> {
    let numbers = || numbers.iter().filter(|&&number| number != BLANK).map(|&number| u32::from(number));
    let first_ball = numbers().min()?.min(format.first_ball);
    let step = if format.layout == Layout::Columns { format.columns } else { 1 };
    let balls = format.balls.max((numbers().max()? + 1 - first_ball) as usize).next_multiple_of(step);
    (balls <= MAX_BALLS).then_some(Format { first_ball, balls, ..format })
}

fn flags(from: &Format, to: &Format) -> String {
    let changes = [
        (from.rows != to.rows, format!("⟦rows⟧ {}", to.rows)),
        (from.columns != to.columns, format!("⟦columns⟧ {}", to.columns)),
        (from.balls != to.balls, format!("⟦balls⟧ {}", to.balls)),
        (from.first_ball != to.first_ball, format!("⟦first-ball⟧ {}", to.first_ball)),
        (from.layout != to.layout, "⟦layout⟧ plain".into()),
        (from.free_centre != to.free_centre, format!("⟦free-centre⟧ {}", to.free_centre)),
    ];
    changes
        .into_iter()
        .filter_map(|(is_changed, flag)| is_changed.then_some(flag))
        .collect::<Vec<_>>()
        .join(" ")
}
