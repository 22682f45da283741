//! Reads cards from rows: a card a line or a grid a card, among titles, headers and empty lines.
//!
//! Each row is part of a card, the header, or a title. The rows of a card gather until there are enough, and nothing
//! else may come between them.

use oddsmith_core::{
    error::{Result, refuse},
    text::counted,
};
use oddsmith_readers::table::{Document, SAMPLE_ROWS};

use super::{
    ParsedCards,
    abreast::Abreast,
    columns::Columns,
    rows::{Row, rows},
};
use crate::Format;

/// A file may have so many lines that are no part of a card, and so many more for each card.
const MAX_TITLES: usize = 1000;
const MAX_TITLES_A_CARD: usize = 10;

pub fn read(document: &Document, format: &Format) -> Result<ParsedCards> {
    read_either_way(document, format, Reader::finish)
}

/// Reads the start of a file, which may end anywhere.
pub fn read_start(document: &Document, format: &Format) -> Result<ParsedCards> {
    read_either_way(document, format, |reader| Ok(reader.found))
}

/// Cards are taken to stand side by side only in a file that cannot be read otherwise.
fn read_either_way<'a>(
    document: &Document,
    format: &'a Format,
    end: impl Fn(Reader<'a>) -> Result<ParsedCards>,
) -> Result<ParsedCards> {
    read_rows(rows(document, format)?, format).and_then(&end).or_else(|error| {
        let Some(abreast) = Abreast::of(&sample(&mut rows(document, format)?)?, format) else {
            return Err(error);
        };
        read_rows(abreast.one_below_another(rows(document, format)?, format), format).and_then(end)
    })
}

fn read_rows(mut rows: impl Iterator<Item = Result<Row>>, format: &Format) -> Result<Reader<'_>> {
    let sample = sample(&mut rows)?;
    let mut reader = Reader {
        format,
        columns: Columns::of(&sample, format)?,
        found: ParsedCards::default(),
        card: Vec::new(),
        titles: Titles::default(),
        bounds: Bounds::default(),
    };
    sample.into_iter().map(Ok).chain(rows).try_for_each(|row| reader.take(row?))?;
    Ok(reader)
}

fn sample(rows: &mut impl Iterator<Item = Result<Row>>) -> Result<Vec<Row>> {
    let mut sample = Vec::new();
    let mut cells = 0;
    while sample.len() < SAMPLE_ROWS
        && cells < SAMPLE_ROWS * SAMPLE_ROWS
        && let Some(row) = rows.next().transpose()?
    {
        cells += row.cells.len();
        sample.push(row);
    }
    Ok(sample)
}

enum Role {
    PartOfCard,
    Header,
    Title,
}

struct Reader<'a> {
    format: &'a Format,
    columns: Columns,
    found: ParsedCards,
    /// The rows so far of the card that is being read.
    card: Vec<Row>,
    titles: Titles,
    bounds: Bounds,
}

/// The lines that were passed over.
#[derive(Default)]
struct Titles {
    count: usize,
    /// As a message names it.
    first: String,
    /// The last, unless a card has followed it.
    trailing: Option<Row>,
}

/// What the file shows of where its cards begin and end.
#[derive(Default)]
struct Bounds {
    /// The last line that was part of a card.
    last_line: usize,
    /// The first line that follows an empty one within a card.
    gap_within: Option<usize>,
    /// Whether some card follows another with no line between.
    some_abut: bool,
    /// Whether the rows of some card are not tied together by its name.
    some_are_unnamed: bool,
}

impl Reader<'_> {
    fn take(&mut self, row: Row) -> Result<()> {
        let line = row.line;
        match (self.role(&row), self.card.first()) {
            (Role::PartOfCard, _) => self.add(row).map_err(|error| error.at(format_args!("line {line}"))),
            (Role::Header | Role::Title, Some(first)) => refuse!(
                "line {line}: `{}` breaks into the card that began on line {}, after {}",
                row.written.excerpt(),
                first.line,
                self.progress()
            ),
            (Role::Header, None) => Ok(()),
            (Role::Title, None) => self.pass_over(row),
        }
    }

    fn role(&self, row: &Row) -> Role {
        let header = &self.columns.header;
        if row.line < header.line {
            Role::Title
        } else if row.line > header.line && row.is_data(self.format) {
            Role::PartOfCard
        } else if row.written.repeats(header) {
            Role::Header
        } else if self.is_damaged_card(row) {
            Role::PartOfCard
        } else {
            Role::Title
        }
    }

    /// Whether a line with few balls is nevertheless no title, and so must read as a card or be refused.
    fn is_damaged_card(&self, row: &Row) -> bool {
        let is_among_cards = self.columns.names_cells || !self.found.names.is_empty();
        let is_cut_off = self.has_card_a_line() && is_among_cards && (row.values() > 1 || row.is_bare());
        let is_full_width = row.filled() >= self.format.numbers_in_a_row() * self.columns.form.rows_per_line;
        let could_be_lettering = !self.has_card_a_line() && self.format.words.is_none();
        is_cut_off || (is_full_width && !could_be_lettering && self.format.cells() > 2)
    }

    fn has_card_a_line(&self) -> bool {
        self.columns.form.rows_per_line == self.format.rows
    }

    fn pass_over(&mut self, title: Row) -> Result<()> {
        if self.titles.count == 0 {
            self.titles.first = format!("line {}: `{}`", title.line, title.written.excerpt());
        }
        self.titles.count += 1;
        self.titles.trailing = Some(title);
        if self.titles.count > MAX_TITLES + MAX_TITLES_A_CARD * self.found.names.len() {
            refuse!(
                "it is not a file of cards: over a thousand lines have no row of {}, from {}",
                self.format.pool(),
                self.titles.first
            );
        }
        Ok(())
    }

    fn add(&mut self, row: Row) -> Result<()> {
        let follows_gap = row.line > self.bounds.last_line + 1;
        if self.card.is_empty() {
            self.bounds.some_abut |= !follows_gap && !self.found.names.is_empty();
        } else if follows_gap {
            self.bounds.gap_within.get_or_insert(row.line);
        }
        self.bounds.last_line = row.line;
        self.titles.trailing = None;

        self.found.cells.extend(self.columns.form.read(self.format, &row, self.card.len())?);
        self.card.push(row);
        if self.has_card_a_line() || self.card.len() == self.format.rows {
            self.bounds.some_are_unnamed |= !self.columns.have_one_name(&self.card);
            self.found.end_card(
                self.format,
                self.columns.name(&self.card),
                self.columns.player(&self.card),
            )?;
            self.card.clear();
        }
        Ok(())
    }

    fn finish(mut self) -> Result<ParsedCards> {
        // Gaps do no harm in a file that has them everywhere, and whose rows come out even.
        if let Some(line) = self.bounds.gap_within
            && (self.bounds.some_abut || !self.card.is_empty())
        {
            refuse!(
                "line {line}: the empty line before this one falls inside a card of {}, so it is unclear where the cards end",
                counted(self.format.rows as u64, "row")
            );
        }
        if let Some(Row { line, .. }) = self.card.first() {
            refuse!("line {line}: the card that begins here ends with the file, after {}", self.progress());
        }
        if let Some(last) = self.titles.trailing.as_ref().filter(|row| row.is_bare()) {
            refuse!(
                "line {}: the file ends with `{}`, which is too little for a card; it may be cut off",
                last.line,
                last.written.excerpt()
            );
        }
        let are_set_apart = self.found.names.len() > 1 && !self.bounds.some_abut;
        self.found.joins_unmarked_lines =
            !self.has_card_a_line() && !are_set_apart && self.bounds.some_are_unnamed;
        if self.titles.count > 0 {
            let lines = counted(self.titles.count as u64, "line");
            self.found
                .remarks
                .push(format!("passed over {lines} of titles or notes, from {}", self.titles.first));
        }
        Ok(self.found)
    }

    fn progress(&self) -> String {
        format!("{} of its {} rows", self.card.len(), self.format.rows)
    }
}
