//! What the columns of a card file hold, as its first rows show, and so what each of its rows is.

use oddsmith_core::error::{Result, refuse};
use oddsmith_readers::table::{self, Number};

use super::{ParsedCards, form::Form, header::Header, rows::Row};
use crate::Format;

pub struct Columns<'a> {
    format: &'a Format,
    form: Form<'a>,
    /// Empty, and on line 0, if there is none.
    header: table::Row,
    /// Whether the header names the cells. Only then do cards keep names that are not numbers.
    names_cells: bool,
    card: Option<usize>,
    player: Option<usize>,
}

pub enum Role {
    PartOfCard,
    Header,
    Title,
}

impl<'a> Columns<'a> {
    pub fn of(sample: &[Row], format: &'a Format) -> Result<Self> {
        let header = Header::find(sample, format).map(|row| row.written.clone()).unwrap_or_default();
        let names = Header::new(header.texts());
        let data = Vec::from_iter(sample.iter().filter(|row| row.line > header.line && row.is_data(format)));
        let form = match names.cell_fields(format) {
            Ok(Some(fields)) => Form::named(format, fields, header.width()),
            Ok(None) => Form::fitting(format, &names, &data),
            Err(error) => return Err(error.at(format_args!("line {}", header.line))),
        };
        let unnamed_card = || form.leading_number(data.first()?).filter(|&field| !names.is_worded(field));
        let card = names.card.or_else(unnamed_card);
        Ok(Self { format, form, header, names_cells: names.shape().is_some(), card, player: names.player })
    }

    pub fn lines_a_card(&self) -> usize {
        self.format.rows / self.form.rows_per_line
    }

    pub fn role(&self, row: &Row, found: &ParsedCards) -> Role {
        if row.line < self.header.line {
            Role::Title
        } else if row.line > self.header.line && row.is_data(self.format) {
            Role::PartOfCard
        } else if row.written.repeats(&self.header) {
            Role::Header
        } else if self.is_damaged_card(row, found) {
            Role::PartOfCard
        } else {
            Role::Title
        }
    }

    /// Whether a line with few balls is nevertheless no title, and so must read as a card or be refused.
    fn is_damaged_card(&self, row: &Row, found: &ParsedCards) -> bool {
        let is_grid = self.lines_a_card() > 1;
        let is_among_cards = self.names_cells || !found.names.is_empty();
        let is_cut_off = !is_grid && is_among_cards && (row.values() > 1 || row.is_bare());
        let is_full_width = row.filled() >= self.format.numbers_in_a_row() * self.form.rows_per_line;
        let could_be_lettering = is_grid && self.format.words.is_none();
        is_cut_off || (is_full_width && !could_be_lettering && self.format.cells() > 2)
    }

    /// Adds the card on these rows. If they are too few for a card, they are only checked.
    pub fn read_card(&self, card: &[Row], found: &mut ParsedCards) -> Result<()> {
        let mut balls = Vec::new();
        for (index, row) in card.iter().enumerate() {
            if index > 0 && !matches!(self.role(row, found), Role::PartOfCard) {
                let (start, rows) = (card[0].line, self.format.rows);
                refuse!(
                    "{} breaks into the card that began on line {start}, after {index} of its {rows} rows",
                    row.quoted()
                );
            }
            balls.extend(self.form.read(row, index).map_err(|error| row.locate(error))?);
        }
        if card.len() < self.lines_a_card() {
            return Ok(());
        }
        let name = label(card, self.card);
        let name = if self.names_cells || Number::whole(name).is_some() { name } else { "" };
        let added = found.add(self.format, balls, name, label(card, self.player));
        added.map_err(|error| card[card.len() - 1].locate(error))
    }

    /// Whether the first of these rows has a name, and the others have no other.
    pub fn have_one_name(&self, card: &[Row]) -> bool {
        let Some(field) = self.card else { return false };
        let name = card[0].text(field);
        !name.is_empty() && card.iter().all(|row| ["", name].contains(&row.text(field)))
    }
}

fn label(card: &[Row], field: Option<usize>) -> &str {
    card.iter().filter_map(|row| Some(row.text(field?))).find(|text| !text.is_empty()).unwrap_or_default()
}
