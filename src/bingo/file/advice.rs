//! When a file does not fit the settings, finds settings that it does fit, by trying them.

use super::{
    ParsedCards,
    cell::number,
    header::Header,
    json,
    rows::{FIRST_CARD_WITHIN, Row, SAMPLE, Separator, head},
};
use crate::{
    bingo::{Bingo, Format, Layout, check::breaches},
    error::Error,
    sim::{
        Game,
        settings::{Disk, Files, Resolver},
    },
};

/// Trying settings on a larger file would keep its reader waiting. Twice so many are read in all.
const MAX_BYTES: usize = 4 << 20;

pub fn add(error: Error, text: &str, format: &Format) -> Error {
    let is_sound = |other: &Format, found: ParsedCards| {
        let cards = found.cells.chunks_exact(other.cells()).take(found.names.len());
        cards.filter(|card| !breaches(other, card).is_empty()).count() * 4 <= found.names.len()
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
    let numbers = || {
        text.split(|letter: char| !letter.is_ascii_digit()).filter_map(number).filter(|&number| number <= 255)
    };
    let first_ball = numbers().min().map_or(format.first_ball, |least| format.first_ball.min(least as u32));
    let wider = numbers()
        .max()
        .map_or(0, |most| (most as usize + 1).saturating_sub(first_ball as usize))
        .clamp(format.balls, 255);
    let pools = [(format.first_ball, format.balls), (first_ball, format.balls), (first_ball, wider)];
    let mut variations = Vec::new();
    for [rows, columns] in shapes.filter(|shape| shape.iter().all(|side| (1..=255).contains(side))) {
        for &(first_ball, balls) in &pools[..if format.words.is_some() { 1 } else { 3 }] {
            for (layout, free_centre) in [format.layout, Layout::Plain]
                .into_iter()
                .flat_map(|layout| [(layout, format.free_centre), (layout, !format.free_centre)])
            {
                variations.push(Format {
                    rows,
                    columns,
                    first_ball,
                    balls,
                    layout,
                    free_centre,
                    ..format.clone()
                });
            }
        }
    }
    variations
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
