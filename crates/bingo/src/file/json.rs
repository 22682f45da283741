//! Reads cards from JSON: a list of them, alone or in an object, or one on each line.
//! A card is a list of rows or of cells, alone or in an object, or has a list for each of B, I, N, G and O.

use oddsmith_core::{
    error::{Error, Result, refuse},
    text::{counted, head},
};
use oddsmith_readers::table::{self, Document};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value, value::RawValue};

use super::{ParsedCards, cell::number, form::Form, header::Header, rows::Row};
use crate::{Format, Layout, set::MAX_CARDS};

/// Far more than a card needs, and little enough to hold as a tree.
const MAX_BYTES_A_CARD: usize = 1 << 20;

/// The text of a document that is JSON. A title may stand in brackets too.
pub fn text_in(document: &Document) -> Option<&str> {
    let text = document.text()?;
    // JSON has no comments, but its parser explains that best.
    let body =
        text.strip_prefix("//").and_then(|comment| comment.split_once('\n')).map_or(text, |(_, body)| body);
    let rest = body.trim_start().strip_prefix(['[', '{'])?.trim_start();
    (!rest.starts_with(char::is_alphabetic) || rest.starts_with("null")).then_some(text)
}

/// A list of the first so many cards; or if the text has no such list, something that is none either.
pub fn first_cards(text: &str, count: usize) -> String {
    let first = cards(text)
        .and_then(|cards| cards.take(count).map(|card| Ok(card?.get())).collect::<Result<Vec<_>>>());
    first.map_or("[".into(), |cards| format!("[{}]", cards.join(",")))
}

pub fn read(text: &str, format: &Format) -> Result<ParsedCards> {
    let mut found = ParsedCards::default();
    for card in cards(text)? {
        let card = card?;
        let place = |number| {
            let line = oddsmith_core::text::line_at(text, card.get().as_ptr().addr() - text.as_ptr().addr());
            format!("line {line}, card {number}")
        };
        read_card(card, format, &mut found).map_err(|error| error.at(place(found.names.len() + 1)))?;
    }
    Ok(found)
}

/// Each card's text, unparsed: as a tree, a large file would take thirty times its size.
fn cards(text: &str) -> Result<Box<dyn Iterator<Item = Result<&RawValue>> + '_>> {
    let values = |text| serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut first = values(head(text, MAX_BYTES_A_CARD));
    if first.next().is_some_and(|value| value.is_ok()) && !text[first.byte_offset()..].trim_start().is_empty()
    {
        return Ok(Box::new(values(text).map(|value| value.map_err(malformed))));
    }
    let Parts(mut parts) = serde_json::from_str(text).map_err(malformed)?;
    if !text.trim_start().starts_with('[') {
        let named =
            parts.iter().find(|part| ["cards", "tickets"].contains(&part.name.to_lowercase().as_str()));
        let list = match (named, &parts.iter().filter(|part| is_list(part.value)).collect::<Vec<_>>()[..]) {
            (Some(list), _) | (None, &[list]) if is_list(list.value) => list.value,
            _ => refuse!(
                "it is unclear which part of this JSON holds the cards; make it a list, or name that list \"cards\""
            ),
        };
        Parts(parts) = serde_json::from_str(list.get()).map_err(malformed)?;
    }
    Ok(Box::new(parts.into_iter().map(|part| Ok(part.value))))
}

/// The items of a list or the members of an object. Reading stops where there are too many to be cards.
struct Parts<'a>(Vec<Part<'a>>);

struct Part<'a> {
    /// Empty in a list.
    name: String,
    value: &'a RawValue,
}

impl<'a> Deserialize<'a> for Parts<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Parts<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a list of cards")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self, A::Error> {
        self.fill(|| Ok(items.next_element()?.map(|value| Part { name: String::new(), value })))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self, A::Error> {
        self.fill(|| Ok(members.next_entry()?.map(|(name, value)| Part { name, value })))
    }
}

impl<'a> Parts<'a> {
    fn fill<E: de::Error>(
        mut self,
        mut next: impl FnMut() -> Result<Option<Part<'a>>, E>,
    ) -> Result<Self, E> {
        let mut bytes = 0;
        while let Some(part) = next()? {
            bytes += part.value.get().len();
            self.0.push(part);
            // The shortest card is `[1]`.
            if self.0.len() > MAX_CARDS || bytes + 1000 < 3 * self.0.len() {
                return Err(E::custom("it has over 1,000,000 items, or they are too short for cards"));
            }
        }
        Ok(self)
    }
}

fn is_list(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

fn malformed(error: serde_json::Error) -> Error {
    Error::input(format!("line {}: it is not a JSON list of cards ({error})", error.line()))
}

/// The text of every cell, card by card, as far as the cards are well formed.
pub fn cell_texts(text: &str) -> impl Iterator<Item = Vec<String>> {
    let texts = |cell: &Value| {
        cell.as_array().map_or_else(|| vec![text_of(cell)], |row| row.iter().map(text_of).collect())
    };
    let cards = cards(text).into_iter().flatten();
    cards.map_while(move |card| {
        Some(cells_in(&tree_of(card.ok()?).ok()?).ok()?.iter().flat_map(texts).collect())
    })
}

fn tree_of(card: &RawValue) -> Result<Value> {
    if card.get().len() > MAX_BYTES_A_CARD {
        refuse!("it is far too large for a card; make the file one list, of cards");
    }
    serde_json::from_str(card.get()).map_err(malformed)
}

/// A card's rows, or its cells.
fn cells_in(card: &Value) -> Result<Vec<Value>> {
    card.as_object().map_or_else(|| Ok(card.as_array().cloned().unwrap_or_default()), grid_in)
}

fn read_card(card: &RawValue, format: &Format, found: &mut ParsedCards) -> Result<()> {
    let card = tree_of(card)?;
    if !card.is_array() && !card.is_object() {
        refuse!(
            "the list is flat, so it does not show where a card ends; put each card in a list of its own"
        );
    }
    let members = card.as_object();
    let cells = cells_in(&card)?;
    let is_ticket = format.layout == Layout::Strips;
    let rows: Vec<&Vec<Value>> = cells.iter().filter_map(Value::as_array).collect();
    let fits = |(index, row): (usize, &&Vec<Value>)| {
        let lacks_centre = format.free_centre && index == format.rows / 2 && row.len() + 1 == format.columns;
        row.len() == rows[0].len() || lacks_centre
    };
    if !rows.is_empty()
        && (rows.len() != format.rows || cells.len() != format.rows || !rows.iter().enumerate().all(fits))
    {
        refuse!(
            "it has {}, and a card needs {} of equal length",
            counted(rows.len() as u64, "row"),
            format.rows
        );
    }
    let flat: Vec<&Value> =
        if rows.is_empty() { cells.iter().collect() } else { rows.iter().copied().flatten().collect() };
    let form = Form::bare(format, is_ticket && flat.len() == Format::TICKET_ROW * format.rows);
    let row = Row::new(table::Row::new(0, flat.into_iter().map(text_of)), format);
    found.cells.extend(form.read(format, &row, 0)?);
    let header = Header::new(members.into_iter().flat_map(Map::keys).map(String::as_str));
    let label = |field: Option<usize>| {
        field.and_then(|field| members?.values().nth(field)).map_or(String::new(), text_of)
    };
    let name = number(&label(header.card_field())).map_or(String::new(), |number| number.to_string());
    found.end_card(format, name, label(header.player_field()))
}

fn grid_in(members: &Map<String, Value>) -> Result<Vec<Value>> {
    let lists: Vec<(&String, &Vec<Value>)> =
        members.iter().filter_map(|(name, value)| Some((name, value.as_array()?))).collect();
    let column = |letter: &str| {
        lists.iter().find(|(name, _)| name.eq_ignore_ascii_case(letter)).map(|&(_, column)| column.clone())
    };
    if let Some(mut columns) = ["b", "i", "n", "g", "o"].into_iter().map(column).collect::<Option<Vec<_>>>() {
        let rows = columns[0].len();
        if columns[2].len() + 1 == rows {
            columns[2].insert(rows / 2, Value::Null);
        }
        if columns.iter().any(|column| column.len() != rows) {
            refuse!("its columns are of different lengths");
        }
        return Ok((0..rows).map(|row| columns.iter().map(|column| column[row].clone()).collect()).collect());
    }
    match lists[..] {
        [(_, grid)] => Ok(grid.clone()),
        _ => refuse!("it needs exactly one list, of its rows or its cells, and has {}", lists.len()),
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
