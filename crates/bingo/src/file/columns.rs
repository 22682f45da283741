//! What the columns of a card file hold, as its first rows show.

use oddsmith_core::error::Result;
use oddsmith_readers::table;

use super::{cell::number, form::Form, header::Header, rows::Row};
use crate::Format;

pub struct Columns {
    pub form: Form,
    /// Empty, and on line 0, if there is none.
    pub header: table::Row,
    /// Whether the header names the cells. Only then do cards keep names that are not numbers.
    pub names_cells: bool,
    card: Option<usize>,
    player: Option<usize>,
}

impl Columns {
    pub fn of(sample: &[Row], format: &Format) -> Result<Self> {
        let header = header_in(sample, format).map(|row| row.written.clone()).unwrap_or_default();
        let names = Header::new(header.texts());
        let data: Vec<&Row> =
            sample.iter().filter(|row| row.line > header.line && row.is_data(format)).collect();
        let fields =
            names.cell_fields(format).map_err(|error| error.at(format_args!("line {}", header.line)))?;
        let names_cells = fields.is_some();
        let form = match fields {
            Some(fields) => Form::named(format, fields, header.width()),
            None => Form::fitting(format, &names, &data),
        };
        let unnamed_card = || form.leading_number(data.first()?).filter(|&field| !names.is_worded(field));
        let card = names.card_field().or_else(unnamed_card);
        Ok(Self { form, header, names_cells, card, player: names.player_field() })
    }

    /// Of the card on these rows. Empty if it has none.
    pub fn name(&self, card: &[Row]) -> String {
        let name = label(card, self.card);
        match number(name) {
            Some(number) => number.to_string(),
            None if self.names_cells => name.into(),
            None => String::new(),
        }
    }

    pub fn player(&self, card: &[Row]) -> String {
        label(card, self.player).into()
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

/// A row that names the cells, or counts the columns off, or stands right above the first card and is as wide.
fn header_in<'a>(sample: &'a [Row], format: &Format) -> Option<&'a Row> {
    let (above, cards) = sample.split_at(sample.iter().take_while(|row| !row.is_data(format)).count());
    if let Some(naming) = above.iter().find(|row| Header::new(row.written.texts()).shape().is_some()) {
        return Some(naming);
    }
    let first = cards.first()?;
    if Header::is_numbering(first, cards.get(1), format) {
        return Some(first);
    }
    above.last().filter(|row| row.filled() + 1 >= first.filled())
}
