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

pub fn add(error: Error, text: &str, format: &Format) -> Error {
    let is_sound = |other: &Format, found: ParsedCards| {
        is_sound(other, &found.cells[..found.names.len() * other.cells()])
    };
    let fitting = (text.len() <= MAX_BYTES).then(|| {
        let presets = presets().into_iter().filter(|_| format.words.is_none());
        let presets = presets.map(|(name, other)| (format!("⟦preset⟧ {name}"), other));
        let (start, mut tried) = (ParsedCards::start_of(text), vec![format.clone()]);
        presets
            .chain(variations(text, format).into_iter().map(|other| (flags(format, &other), other)))
            .filter(|(_, other)| other.conflict().is_none())
            .filter(|(_, other)| (!tried.contains(other)).then(|| tried.push(other.clone())).is_some())
            .filter(|(_, other)| ParsedCards::glance(&start, other).is_ok_and(|found| is_sound(other, found)))
            .take(2 * MAX_BYTES / text.len().max(1))
            .find(|(_, other)| ParsedCards::parse(text, other).is_ok_and(|found| is_sound(other, found)))
            .map(|(flags, _)| flags)
    });
    Error::Impossible(match fitting.flatten() {
        Some(flags) => format!("{error}. The file reads with {flags}"),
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
    game.presets().iter().rev().filter_map(|preset| Some((preset.name, format(preset.name)?))).collect()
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
    let shapes =
        [[format.rows, format.columns]].into_iter().chain(named).chain([[height, width]]).chain(squares);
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
