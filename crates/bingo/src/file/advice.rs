//! When a file does not fit the settings, finds settings that it does fit, by trying them.

use oddsmith_core::{
    error::Error,
    sim::{
        Game,
        settings::{Disk, Files, Resolver},
    },
    text::counted,
};
use oddsmith_readers::table::{Document, SAMPLE_BYTES};

use super::{
    ParsedCards,
    header::Header,
    json,
    rows::{Row, rows, sample},
    vocabulary,
};
use crate::{BLANK, Ball, Bingo, Format, Layout, ball::MAX_BALLS, check::breaches};

/// Trying settings on a larger file would keep its reader waiting. Twice so many are read in all.
const MAX_BYTES: usize = 4 << 20;

/// Whether three cards in four obey the layout.
pub fn is_sound(format: &Format, cells: &[Ball]) -> bool {
    most_cards(format, cells, |card| breaches(format, card).is_empty())
}

/// Whether three cards in four have every ball in its own column, whatever else is wrong with them.
fn keeps_to_columns(format: &Format, cells: &[Ball]) -> bool {
    let is_in_place = |(cell, &ball): (usize, &Ball)| {
        ball == BLANK || format.balls_of(cell % format.columns).contains(&ball.into())
    };
    most_cards(format, cells, |card| card.iter().enumerate().all(is_in_place))
}

fn most_cards(format: &Format, cells: &[Ball], is_so: impl Fn(&[Ball]) -> bool) -> bool {
    let cards = cells.chunks_exact(format.cells());
    3 * cards.len() <= 4 * cards.filter(|card| is_so(card)).count()
}

/// For cards that were read, but ill or only as plain ones: a hall's format that they fit.
pub fn better_preset(document: &Document, format: &Format) -> Option<String> {
    let start = first_cards(document);
    let fits = |other: &Format| ParsedCards::parse(&start, other).is_ok_and(|it| is_sound(other, &it.cells));
    let is_other = |other: &Format| other.layout != Layout::Plain && other.cells() != format.cells();
    let is_better = |it: &Candidate| (is_other(&it.format) || !fits(format)) && fits(&it.format);
    Some(format!("its cards look like those of {}", presets(format).into_iter().find(is_better)?.flags))
}

/// Reading only these is a quick way to rule a format out.
fn first_cards(document: &Document) -> Document {
    match json::text_in(document) {
        Some(text) => Document::of_text(json::first_cards(text, 8)),
        None => document.start(40, 8 << 10),
    }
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
        let format = &self.format;
        // Each line might be a card of its own. Only the user's own shape, or a hall's layout, says that it is not.
        let is_shape_known = (format.rows, format.columns) == (asked.rows, asked.columns)
            || (format.layout != Layout::Plain && is_sound(format, &found.cells));
        (self.fits)(format, &found.cells) && (is_shape_known || !found.joins_unmarked_lines)
    }
}

/// The likeliest first. Last come the hall formats again, for cards that break their layout.
fn candidates(document: &Document, sample: &[Row], format: &Format) -> Vec<Candidate> {
    let mut candidates = presets(format);
    for other in variations(document, sample, format) {
        if candidates.iter().all(|tried| tried.format != other) {
            candidates.push(Candidate { flags: flags(format, &other), format: other, fits: is_sound });
        }
    }
    let halls = presets(format).into_iter().filter(|preset| preset.format.layout != Layout::Plain);
    candidates.extend(halls.map(|preset| Candidate { fits: keeps_to_columns, ..preset }));
    candidates.retain(|other| other.format != *format && other.format.conflict().is_none());
    candidates
}

/// Adds the way out to the error of a file that did not read. Where the file shows a plainer cause, that replaces it.
pub fn add(error: Error, document: &Document, format: &Format) -> Error {
    let sample = first_rows(document, format);
    if format.layout == Layout::Strips && are_tickets_of_words(&sample) {
        return Error::impossible(
            "its tickets hold words, and tickets can hold only the numbers 1 to 90; put numbers on them, or make them cards without gaps and give their ⟦rows⟧ and ⟦columns⟧",
        );
    }
    if document.bytes() <= MAX_BYTES {
        if let Some(fitting) = fitting_settings(document, &sample, format) {
            return Error::impossible(format!("{error}. {fitting}"));
        }
        if let Some(fitting) = fitting_words(document, &sample, format) {
            let Format { rows, columns, .. } = format;
            return Error::impossible(format!("its cards of words are not {rows} × {columns}. {fitting}"));
        }
    }
    Error::impossible(match two_sizes(&sample, format) {
        Some([one, other]) => format!(
            "its cards come in two sizes, such as those on lines {one} and {other}; put each size in a file of its own, and give its ⟦rows⟧ and ⟦columns⟧"
        ),
        None => format!(
            "{error}. Mend the file, or say what its cards are with ⟦preset⟧, ⟦balls⟧, ⟦rows⟧, ⟦columns⟧ or ⟦words⟧"
        ),
    })
}

fn reads_with(flags: &str, found: &ParsedCards) -> String {
    format!("The file reads with {flags} as {}", counted(found.names.len() as u64, "card"))
}

fn fitting_settings(document: &Document, sample: &[Row], format: &Format) -> Option<String> {
    let start = first_cards(document);
    let begins_well = |other: &Candidate| {
        ParsedCards::read(&start, &other.format).is_ok_and(|found| other.accepts(&found, format))
    };
    let hopeful = candidates(document, sample, format).into_iter().filter(begins_well);
    hopeful.take(most_readings(document)).find_map(|other| {
        let found = ParsedCards::parse(document, &other.format).ok()?;
        other.accepts(&found, format).then(|| reads_with(&other.flags, &found))
    })
}

fn most_readings(document: &Document) -> usize {
    2 * MAX_BYTES / document.bytes().max(1)
}

/// The shape of the first grid of words, if lettering above it or a gap below it shows that it is one card.
fn fitting_words(document: &Document, sample: &[Row], format: &Format) -> Option<String> {
    let words: Vec<&Row> =
        sample.iter().filter(|row| row.filled() > 1 && !vocabulary::is_lettering(row)).collect();
    let grid = words.chunk_by(|a, b| a.line + 1 == b.line).next()?;
    let is_lettered = sample.iter().any(|row| row.line + 1 == grid[0].line && vocabulary::is_lettering(row));
    if !is_lettered && grid.len() == words.len() {
        return None;
    }
    let (rows, columns) = (grid.len(), grid[0].filled());
    let free_centre = format.free_centre && rows % 2 == 1 && columns % 2 == 1;
    let shaped = Format { rows, columns, free_centre, ..format.clone() };
    let (_, found) = vocabulary::read(document, &shaped)?;
    let centre = if free_centre == format.free_centre { "" } else { " ⟦free-centre⟧ false" };
    Some(reads_with(&format!("⟦rows⟧ {rows} ⟦columns⟧ {columns}{centre}"), &found))
}

/// None of JSON.
fn first_rows(document: &Document, format: &Format) -> Vec<Row> {
    if json::text_in(document).is_some() {
        return Vec::new();
    }
    rows(&document.start(usize::MAX, SAMPLE_BYTES), format).and_then(sample).unwrap_or_default()
}

fn are_tickets_of_words(sample: &[Row]) -> bool {
    let is_ticket_row = |row: &&Row| row.filled() == Format::TICKET_ROW && row.values() == 0;
    2 * sample.iter().filter(is_ticket_row).count() > sample.len()
}

/// A line of each size, if the lines of numbers are of two, and there are several of each.
fn two_sizes(sample: &[Row], format: &Format) -> Option<[usize; 2]> {
    let data: Vec<&Row> = sample.iter().filter(|row| row.is_data(format)).collect();
    let size = data.first()?.filled();
    // A row may leave out its free centre, or the name of its card.
    let (like, others): (Vec<&Row>, Vec<&Row>) =
        data.iter().partition(|row| row.filled().abs_diff(size) <= 1);
    let are_two =
        like.len() > 1 && others.len() > 1 && others.iter().all(|row| row.filled() == others[0].filled());
    are_two.then(|| [like[0].line, others[0].line])
}

/// The hall formats before the plain one, which many of their cards would fit too. None is for words.
fn presets(asked: &Format) -> Vec<Candidate> {
    let game = Bingo::new();
    let resolver = Resolver::new(&game, Files::new(Disk)).expect("the presets are well formed");
    let mut found: Vec<Candidate> = Vec::new();
    for preset in game.presets() {
        // Of several presets with the same cards, the first is the best known.
        if asked.words.is_none()
            && let Ok(format) = resolver.preset(preset.name).and_then(|settings| Format::new(&settings))
            && found.iter().all(|old| old.format != format)
        {
            found.insert(0, Candidate { flags: format!("⟦preset⟧ {}", preset.name), format, fits: is_sound });
        }
    }
    found
}

/// The rows and columns that the cards might have, the likeliest first.
fn shapes(sample: &[Row], format: &Format) -> Vec<[usize; 2]> {
    let data: Vec<&Row> = sample.iter().filter(|row| row.values() > 1).collect();
    let width = data.first().map_or(0, |row| row.values());
    let height = data.chunk_by(|a, b| a.line + 1 == b.line).next().map_or(0, <[_]>::len);
    let mut shapes = vec![[format.rows, format.columns]];
    shapes.extend(sample.iter().find_map(|row| Header::new(row.written.texts()).shape()));
    shapes.push([height, width]);
    shapes.extend((2..=15).map(|side| [side, side]));
    // The first number on a line may be the card's own.
    shapes.extend([[1, width.saturating_sub(1)], [1, width]]);
    shapes.retain(|shape| shape.iter().all(|side| (1..=255).contains(side)));
    shapes
}

/// The user's format, with the pool and the shapes that the file hints at.
fn variations(document: &Document, sample: &[Row], format: &Format) -> Vec<Format> {
    let start = first_cards(document);
    let mut readings_left = if format.words.is_none() { most_readings(document) } else { 0 };
    let mut variations = Vec::new();
    for [rows, columns] in shapes(sample, format) {
        for free_centre in [format.free_centre, !format.free_centre] {
            let shaped = Format { rows, columns, free_centre, ..format.clone() };
            let widest =
                Format { first_ball: 0, balls: MAX_BALLS + 1, layout: Layout::Plain, ..shaped.clone() };
            variations.push(shaped.clone());
            if readings_left > 0 && widest.conflict().is_none() && ParsedCards::parse(&start, &widest).is_ok()
            {
                readings_left -= 1;
                let found = ParsedCards::parse(document, &widest).unwrap_or_default();
                variations.extend(with_pool_of(&found.cells, shaped));
            }
        }
    }
    variations
        .into_iter()
        .flat_map(|other| [other.clone(), Format { layout: Layout::Plain, ..other }])
        .collect()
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
    Vec::from_iter(changes.into_iter().filter_map(|(is_changed, flag)| is_changed.then_some(flag))).join(" ")
}
