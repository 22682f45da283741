//! Reads cards from rows: a card a line or a grid a card, among titles, headers and empty lines.

use super::{
    ParsedCards,
    abreast::Abreast,
    cell::number,
    form::Form,
    header::Header,
    rows::{Row, SAMPLE, Separator},
};
use crate::{
    bingo::Format,
    error::{Error, Result, refuse},
    text::{counted, excerpt, from_cell},
};

/// A file may have so many lines that are no part of a card, and so many more for each card.
const MAX_TITLES: usize = 1000;
const MAX_TITLES_A_CARD: usize = 10;

pub fn read(text: &str, format: &Format) -> Result<ParsedCards> {
    read_either_way(text, format, Reader::finish)
}

/// Reads the start of a file, which may end anywhere.
pub fn read_start(text: &str, format: &Format) -> Result<ParsedCards> {
    read_either_way(text, format, |reader| Ok(reader.found))
}

/// Cards are taken to stand side by side only in a file that cannot be read otherwise.
fn read_either_way<'a>(
    text: &'a str,
    format: &'a Format,
    end: impl Fn(Reader<'a>) -> Result<ParsedCards>,
) -> Result<ParsedCards> {
    let separator = Separator::of(text, format)?;
    let rows = || separator.rows(text, format);
    read_rows(rows(), format).and_then(&end).or_else(|error| {
        match Abreast::of(&sample(&mut rows())?, format) {
            Some(abreast) => read_rows(abreast.one_below_another(rows(), format), format).and_then(end),
            None => Err(error),
        }
    })
}

fn read_rows(mut rows: impl Iterator<Item = Result<Row>>, format: &Format) -> Result<Reader<'_>> {
    let sample = sample(&mut rows)?;
    let mut reader = Reader::new(format, &sample)?;
    sample.into_iter().map(Ok).chain(rows).try_for_each(|row| reader.take(row?))?;
    Ok(reader)
}

fn sample(rows: &mut impl Iterator<Item = Result<Row>>) -> Result<Vec<Row>> {
    let (mut sample, mut cells) = (Vec::new(), 0);
    while sample.len() < SAMPLE
        && cells < SAMPLE * SAMPLE
        && let Some(row) = rows.next().transpose()?
    {
        cells += row.cells.len();
        sample.push(row);
    }
    Ok(sample)
}

struct Reader<'a> {
    format: &'a Format,
    form: Form,
    /// The line of the header, or 0, and its cells.
    header_line: usize,
    header_cells: Vec<String>,
    card_field: Option<usize>,
    player_field: Option<usize>,
    /// Whether cards keep names that are not numbers.
    keeps_names: bool,
    found: ParsedCards,
    /// The rows of the card being read.
    open: Vec<Row>,
    last_line: usize,
    /// Titles between the cards: how many, the first and the last.
    titles: usize,
    first_title: Option<(usize, String)>,
    last_title: Option<Row>,
    /// The first line that follows an empty one within a card.
    gap_within: Option<usize>,
    /// Whether some card follows the last with no empty line between.
    has_abutting_cards: bool,
    /// Whether every card so far has its name on its first row, and no other name on its other rows.
    are_all_named: bool,
}

impl<'a> Reader<'a> {
    fn new(format: &'a Format, sample: &[Row]) -> Result<Self> {
        let first = sample.iter().position(|row| row.is_data(format)).unwrap_or(sample.len());
        let naming_cells = sample
            .iter()
            .take(first + 1)
            .position(|row| Header::new(&row.texts).shape().is_some() && !row.is_data(format));
        let numbering = sample
            .get(first)
            .filter(|row| Header::is_numbering(row, sample.get(first + 1), format))
            .map(|_| first);
        let above = first
            .checked_sub(1)
            .filter(|&above| sample.get(first).is_some_and(|row| sample[above].filled() + 1 >= row.filled()));
        let header_row = naming_cells.or(numbering).or(above).map(|index| &sample[index]);
        let header = header_row.map_or_else(Header::default, |row| Header::new(&row.texts));
        let header_line = header_row.map_or(0, |row| row.line);
        let data: Vec<&Row> =
            sample.iter().filter(|row| row.line > header_line && row.is_data(format)).collect();
        let fields = header.cell_fields(format).map_err(at(header_line))?;
        let keeps_names = fields.is_some();
        let form = match fields {
            Some(fields) => Form::named(format, fields, header_row.map_or(0, |row| row.cells.len())),
            None => Form::fitting(format, &header, &data),
        };
        Ok(Self {
            card_field: header
                .card_field()
                .or_else(|| form.leading_number(data.first()?).filter(|&field| !header.is_worded(field))),
            player_field: header.player_field(),
            header_cells: header_row.map_or_else(Vec::new, cells_of),
            format,
            form,
            header_line,
            keeps_names,
            found: ParsedCards::default(),
            open: Vec::new(),
            last_line: 0,
            titles: 0,
            first_title: None,
            last_title: None,
            gap_within: None,
            has_abutting_cards: false,
            are_all_named: true,
        })
    }

    fn take(&mut self, row: Row) -> Result<()> {
        let line = row.line;
        if line <= self.header_line {
            if line < self.header_line { self.pass_over(row) } else { Ok(()) }
        } else if row.is_data(self.format) || self.is_damaged_card(&row) {
            self.add(row).map_err(at(line))
        } else if let Some(first) = self.open.first() {
            refuse!(
                "line {line}: `{}` breaks into the card that began on line {}, after {}",
                quote(&row),
                first.line,
                self.progress()
            )
        } else if cells_of(&row) != self.header_cells {
            self.pass_over(row)
        } else {
            Ok(())
        }
    }

    fn pass_over(&mut self, title: Row) -> Result<()> {
        self.titles += 1;
        let (line, text) = self.first_title.get_or_insert_with(|| (title.line, quote(&title)));
        if self.titles > MAX_TITLES + MAX_TITLES_A_CARD * self.found.names.len() {
            refuse!(
                "it is not a file of cards: over a thousand lines have no row of {}, from line {line}: `{text}`",
                self.format.pool()
            );
        }
        self.last_title = Some(title);
        Ok(())
    }

    /// Whether a line with few balls is nevertheless no title, and so must read as a card or be refused.
    fn is_damaged_card(&self, row: &Row) -> bool {
        let is_among_cards = self.keeps_names || !self.found.names.is_empty();
        let is_card_a_line = self.form.rows_per_line == self.format.rows;
        let is_cut_off =
            is_card_a_line && is_among_cards && (row.values() > 1 || row.values() == row.filled());
        let is_full_width = row.filled() >= self.format.numbers_in_a_row() * self.form.rows_per_line;
        let has_other_words =
            is_full_width && (is_card_a_line || self.format.words.is_some()) && self.format.cells() > 2;
        is_cut_off || (has_other_words && cells_of(row) != self.header_cells)
    }

    fn add(&mut self, row: Row) -> Result<()> {
        let follows_gap = row.line > std::mem::replace(&mut self.last_line, row.line) + 1;
        match (self.open.is_empty(), follows_gap) {
            (false, true) => drop(self.gap_within.get_or_insert(row.line)),
            (true, false) if !self.found.names.is_empty() => self.has_abutting_cards = true,
            _ => {}
        }
        self.found.cells.extend(self.form.read(self.format, &row, self.open.len())?);
        self.open.push(row);
        if self.open.len() * self.form.rows_per_line == self.format.rows {
            let label = |field: Option<usize>| {
                self.open
                    .iter()
                    .filter_map(|row| Some(from_cell(row.text(field?))))
                    .find(|text| !text.is_empty())
                    .unwrap_or_default()
            };
            let name = match label(self.card_field) {
                name if self.keeps_names && number(name).is_none() => name.to_owned(),
                name => number(name).map_or(String::new(), |number| number.to_string()),
            };
            self.are_all_named &= self.card_field.is_some_and(|field| {
                let name = self.open[0].text(field);
                !name.is_empty() && self.open.iter().all(|row| ["", name].contains(&row.text(field)))
            });
            self.found.end_card(self.format, name, label(self.player_field).into())?;
            self.open.clear();
        }
        Ok(())
    }

    fn finish(mut self) -> Result<ParsedCards> {
        if let Some(line) = self.gap_within.filter(|_| self.has_abutting_cards || !self.open.is_empty()) {
            refuse!(
                "line {line}: the empty line before this one falls inside a card of {}, so it is unclear where the cards end",
                counted(self.format.rows as u64, "row")
            );
        }
        if let Some(first) = self.open.first() {
            refuse!(
                "line {}: the card that begins here ends with the file, after {}",
                first.line,
                self.progress()
            );
        }
        if let Some(last) =
            self.last_title.as_ref().filter(|row| row.line > self.last_line && row.values() == row.filled())
        {
            refuse!(
                "line {}: the file ends with `{}`, which is too little for a card; it may be cut off",
                last.line,
                quote(last)
            );
        }
        let are_set_apart = self.found.names.len() > 1 && !self.has_abutting_cards;
        self.found.joins_unmarked_lines =
            self.form.rows_per_line < self.format.rows && !are_set_apart && !self.are_all_named;
        if let Some((line, text)) = self.first_title {
            let lines = counted(self.titles as u64, "line");
            self.found
                .remarks
                .push(format!("passed over {lines} of titles or notes, from line {line}: `{text}`"));
        }
        Ok(self.found)
    }

    fn progress(&self) -> String {
        format!("{} of its {} rows", self.open.len(), self.format.rows)
    }
}

fn at(line: usize) -> impl FnOnce(Error) -> Error {
    move |error| error.at(format_args!("line {line}"))
}

fn cells_of(row: &Row) -> Vec<String> {
    row.texts.iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect()
}

fn quote(row: &Row) -> String {
    excerpt(&cells_of(row).join(" "))
}
