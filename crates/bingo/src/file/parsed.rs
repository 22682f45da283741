//! What the readers of every form share: the cards so far, and the checks on each.

use std::collections::BTreeSet;

use oddsmith_core::{
    error::{Result, refuse},
    text::grouped,
};
use oddsmith_readers::table::{Document, Number, SAMPLE_BYTES};

use super::{json, table};
use crate::{BLANK, Ball, Format, Layout, set::MAX_CARDS};

/// Cards as a reader finds them.
#[derive(Default)]
pub struct ParsedCards {
    pub cells: Vec<Ball>,
    /// Each has an entry for every card, which may be empty.
    pub names: Vec<String>,
    pub players: Vec<String>,
    pub remarks: Vec<String>,
    /// How many tickets were only lists of their numbers.
    pub sorted_tickets: u64,
    /// Whether several lines were joined into a card with nothing in the file to show that they belong together.
    pub joins_unmarked_lines: bool,
}

impl ParsedCards {
    pub fn parse(document: &Document, format: &Format) -> Result<Self> {
        // Whatever else a large file is, its start shows that it is not cards.
        if document.bytes() > SAMPLE_BYTES && json::text_in(document).is_none() {
            Self::read(&document.start(usize::MAX, SAMPLE_BYTES), format)?.not_empty(format)?;
        }
        Self::read(document, format)?.not_empty(format)
    }

    /// There may be no cards.
    pub fn read(document: &Document, format: &Format) -> Result<Self> {
        match json::text_in(document) {
            Some(text) => json::read(text, format),
            None => table::read(document, format),
        }
    }

    fn not_empty(self, format: &Format) -> Result<Self> {
        if self.names.is_empty() {
            refuse!("no cards were found in it: no line has a row of {}", format.pool());
        }
        Ok(self)
    }

    pub fn add(&mut self, format: &Format, mut card: Vec<Ball>, name: &str, player: &str) -> Result<()> {
        self.sorted_tickets += u64::from(format.layout == Layout::Strips && make_up_rows(format, &mut card));
        let Format { rows, columns, .. } = *format;
        if card.iter().filter(|&&ball| ball == BLANK).count() > usize::from(format.free_centre) {
            let is_blank = |row: usize, column: usize| card[row * columns + column] == BLANK;
            let lacks_row = (0..rows).any(|row| (0..columns).all(|column| is_blank(row, column)));
            let lacks_column = (0..columns).any(|column| (0..rows).all(|row| is_blank(row, column)));
            if lacks_row || (lacks_column && rows > 1 && format.layout != Layout::Strips) {
                refuse!("this card has an empty row or column, so it is not {rows} × {columns}");
            }
        }
        if self.names.len() == MAX_CARDS {
            refuse!("a file may hold at most {} cards; split it", grouped(MAX_CARDS as u64));
        }
        if self.players.first().is_some_and(|first| first.is_empty() != player.is_empty()) {
            refuse!(
                "some cards have a player and some have none; name one for every card, or remove that column"
            );
        }
        self.cells.extend(card);
        self.names.push(Number::whole(name).map_or_else(|| name.into(), |number| number.to_string()));
        self.players.push(player.into());
        Ok(())
    }
}

/// A ticket may be listed column by column, or sorted: then no row reaches a column left of the last row's end, which
/// is so on no real ticket. This deals such a ticket's numbers into the rows in turn, which obeys the layout, and
/// returns true.
fn make_up_rows(format: &Format, ticket: &mut [Ball]) -> bool {
    let mut numbers: Vec<Ball> = ticket.iter().copied().filter(|&ball| ball != BLANK).collect();
    numbers.chunks_mut(Format::TICKET_ROW).for_each(<[_]>::sort_unstable);
    let is_by_column = numbers.is_sorted_by_key(|&ball| format.column_of(ball));
    numbers.sort_unstable();
    let columns = || numbers.chunk_by(|&a, &b| format.column_of(a) == format.column_of(b));
    if numbers.len() != Format::TICKET_ROW * format.rows
        || !is_by_column
        || columns().any(|column| column.len() > format.rows)
    {
        return false;
    }
    ticket.fill(BLANK);
    let mut turns = (0..format.rows).cycle();
    for column in columns() {
        let rows: BTreeSet<usize> = turns.by_ref().take(column.len()).collect();
        for (row, &ball) in rows.into_iter().zip(column) {
            ticket[row * format.columns + format.column_of(ball)] = ball;
        }
    }
    true
}
