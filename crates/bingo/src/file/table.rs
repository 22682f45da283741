//! Reads cards from rows: a card a line or a grid a card, among titles, headers and empty lines.
//!
//! A row that is part of a card brings the card's other rows with it. Any other row is passed over.

use oddsmith_core::{
    error::{Result, refuse},
    text::counted,
};
use oddsmith_readers::table::Document;

use super::{
    ParsedCards, abreast,
    columns::{Columns, Role},
    rows::{Row, rows, sample},
};
use crate::Format;

/// A file may have so many lines that are no part of a card, and so many more for each card.
const MAX_TITLES: usize = 1000;
const MAX_TITLES_A_CARD: usize = 10;

/// Cards are taken to stand side by side only in a file that cannot be read otherwise.
pub fn read(document: &Document, format: &Format) -> Result<ParsedCards> {
    read_rows(rows(document, format)?, document, format).or_else(|error| {
        let stacked = abreast::one_below_another(rows(document, format)?, format)?.ok_or(error)?;
        read_rows(stacked, document, format)
    })
}

fn read_rows(
    mut rows: impl Iterator<Item = Result<Row>>,
    document: &Document,
    format: &Format,
) -> Result<ParsedCards> {
    let sample = sample(&mut rows)?;
    let columns = Columns::of(&sample, format)?;
    let mut rows = sample.into_iter().map(Ok).chain(rows);
    let mut found = ParsedCards::default();
    let mut titles = Titles::default();
    let mut bounds = Bounds::default();
    while let Some(row) = rows.next() {
        let row = row?;
        match columns.role(&row, &found) {
            Role::Header => {}
            Role::Title => titles.pass_over(row, found.names.len(), format)?,
            Role::PartOfCard => {
                let card = [Ok(row)].into_iter().chain(&mut rows).take(columns.lines_a_card());
                let card: Vec<Row> = card.collect::<Result<_>>()?;
                columns.read_card(&card, &mut found)?;
                bounds.note(&card, &columns);
            }
        }
    }
    // The start of a file may end anywhere.
    if !document.is_start {
        bounds.check(format)?;
        found.remarks.extend(titles.remark(bounds.last_line)?);
        let are_set_apart = found.names.len() > 1 && !bounds.some_abut;
        found.joins_unmarked_lines = columns.lines_a_card() > 1 && !are_set_apart && bounds.some_are_unnamed;
    }
    Ok(found)
}

/// The lines that were passed over.
#[derive(Default)]
struct Titles {
    count: usize,
    /// As a message names it.
    first: String,
    last: Option<Row>,
}

impl Titles {
    fn pass_over(&mut self, title: Row, cards: usize, format: &Format) -> Result<()> {
        if self.count == 0 {
            self.first = title.quoted();
        }
        self.count += 1;
        self.last = Some(title);
        if self.count > MAX_TITLES + MAX_TITLES_A_CARD * cards {
            let pool = format.pool();
            refuse!(
                "it is not a file of cards: over a thousand lines have no row of {pool}, from {}",
                self.first
            );
        }
        Ok(())
    }

    /// What to tell the user. Stray numbers after the last card are no note, and are refused.
    fn remark(self, end_of_cards: usize) -> Result<Option<String>> {
        let Some(last) = self.last else { return Ok(None) };
        if last.line > end_of_cards && last.is_bare() {
            refuse!("{} ends the file, and is too little for a card; it may be cut off", last.quoted());
        }
        let lines = counted(self.count as u64, "line");
        Ok(Some(format!("passed over {lines} of titles or notes, from {}", self.first)))
    }
}

/// What the file shows of where its cards begin and end.
#[derive(Default)]
struct Bounds {
    /// The last line that was part of a card, or 0.
    last_line: usize,
    /// The first line that follows an empty one within a card.
    gap_within: Option<usize>,
    /// The first line of a card that the end of the file cuts short.
    unfinished: Option<usize>,
    /// Whether some card follows another with no line between.
    some_abut: bool,
    /// Whether the rows of some card are not tied together by its name.
    some_are_unnamed: bool,
}

impl Bounds {
    fn note(&mut self, card: &[Row], columns: &Columns) {
        let gap = card.windows(2).find(|pair| pair[1].line > pair[0].line + 1);
        self.gap_within = self.gap_within.or(gap.map(|pair| pair[1].line));
        self.unfinished = (card.len() < columns.lines_a_card()).then_some(card[0].line);
        self.some_abut |= self.last_line > 0 && card[0].line <= self.last_line + 1;
        self.some_are_unnamed |= !columns.have_one_name(card);
        self.last_line = card[card.len() - 1].line;
    }

    fn check(&self, format: &Format) -> Result<()> {
        let rows = counted(format.rows as u64, "row");
        match (self.gap_within, self.unfinished) {
            // Gaps do no harm in a file that has them everywhere, and whose rows come out even.
            (Some(line), _) if self.some_abut || self.unfinished.is_some() => refuse!(
                "line {line}: the empty line before this one falls inside a card of {rows}, so it is unclear where the cards end"
            ),
            (_, Some(line)) => {
                refuse!("line {line}: the file ends before the card that begins here has its {rows}")
            }
            _ => Ok(()),
        }
    }
}
