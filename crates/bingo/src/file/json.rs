//! Reads cards from JSON: a list of them, alone or in an object, or one on each line.
//! A card is a list of rows or of cells, alone or in an object, or has a list for each of B, I, N, G and O.

use oddsmith_core::{
    error::{Error, Result, refuse},
    text::{counted, head, line_at},
};
use oddsmith_readers::table::{self, Document, Number};
use serde_json::{Deserializer, Map, Value, value::RawValue};

use super::{ParsedCards, form::Form, header::Header, rows::Row};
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

/// A list of the first so many cards, as far as there are any.
pub fn first_cards(text: &str, count: usize) -> String {
    let first = cards(text).into_iter().flatten().take(count).map_while(Result::ok);
    format!("[{}]", Vec::from_iter(first.map(RawValue::get)).join(","))
}

pub fn read(text: &str, format: &Format) -> Result<ParsedCards> {
    let mut found = ParsedCards::default();
    for (number, card) in (1..).zip(cards(text)?) {
        let card = card?;
        let line = || line_at(text, card.get().as_ptr().addr() - text.as_ptr().addr());
        read_card(card, format, &mut found)
            .map_err(|error| error.at(format!("line {}, card {number}", line())))?;
    }
    Ok(found)
}

/// Each card's text, unparsed: as a tree, a large file would take thirty times its size.
fn cards(text: &str) -> Result<Box<dyn Iterator<Item = Result<&RawValue>> + '_>> {
    let values = |text| Deserializer::from_str(text).into_iter::<&RawValue>();
    let mut first = values(head(text, MAX_BYTES_A_CARD));
    if matches!(first.next(), Some(Ok(_))) && !text[first.byte_offset()..].trim_start().is_empty() {
        return Ok(Box::new(values(text).map(|value| value.map_err(malformed))));
    }
    let mut items = parts(text)?;
    serde_json::from_str::<&RawValue>(text).map_err(malformed)?;
    if !text.trim_start().starts_with('[') {
        items = parts(list_among(&items)?)?;
    }
    Ok(Box::new(items.into_iter().map(Ok)))
}

/// The items of a list, or the names and values of an object by turns, as far as they are well formed.
fn parts(mut text: &str) -> Result<Vec<&RawValue>> {
    let mut parts = Vec::new();
    while let Some(rest) = text.trim_start().strip_prefix(['[', '{', ',', ':']) {
        let mut values = Deserializer::from_str(rest).into_iter();
        let Some(Ok(part)) = values.next() else { break };
        if parts.len() == MAX_CARDS {
            refuse!("it has over 1,000,000 items, which are too many or too short for cards");
        }
        parts.push(part);
        text = &rest[values.byte_offset()..];
    }
    Ok(parts)
}

/// Of the [`parts`] of an object: the list that is named for cards, or else the only list.
fn list_among<'a>(parts: &[&'a RawValue]) -> Result<&'a str> {
    let is_name =
        |name: &RawValue| matches!(name.get().to_lowercase().trim_matches('"'), "cards" | "tickets");
    let members = parts.chunks_exact(2).find(|member| is_name(member[0])).unwrap_or(parts);
    match Vec::from_iter(members.iter().filter(|part| part.get().starts_with('[')))[..] {
        [list] => Ok(list.get()),
        _ => refuse!(
            "it is unclear which part of this JSON holds the cards; make it a list, or name that list \"cards\""
        ),
    }
}

fn malformed(error: serde_json::Error) -> Error {
    Error::input(format!("line {}: it is not a JSON list of cards ({error})", error.line()))
}

/// The text of every cell, card by card, as far as the cards are well formed.
pub fn cell_texts(text: &str) -> impl Iterator<Item = Vec<String>> {
    let cards = cards(text).into_iter().flatten();
    cards.map_while(|card| Some(texts_of(&grid_of(&tree_of(card.ok()?).ok()?).ok()?)))
}

fn tree_of(card: &RawValue) -> Result<Value> {
    if card.get().len() > MAX_BYTES_A_CARD {
        refuse!("it is far too large for a card; make the file one list, of cards");
    }
    serde_json::from_str(card.get()).map_err(malformed)
}

fn read_card(card: &RawValue, format: &Format, found: &mut ParsedCards) -> Result<()> {
    let card = tree_of(card)?;
    let grid = grid_of(&card)?;
    let rows: Vec<&Vec<Value>> = grid.iter().filter_map(Value::as_array).collect();
    let fits = |(index, row): (usize, &&Vec<Value>)| {
        let lacks_centre = format.free_centre && index == format.rows / 2 && row.len() + 1 == format.columns;
        row.len() == rows[0].len() || lacks_centre
    };
    let is_even = rows.len() == format.rows && grid.len() == format.rows && rows.iter().enumerate().all(fits);
    if !rows.is_empty() && !is_even {
        let rows = counted(rows.len() as u64, "row");
        refuse!("it has {rows}, and a card needs {} of equal length", format.rows);
    }
    let row = Row::new(table::Row::new(0, texts_of(&grid)), format);
    let is_packed = format.layout == Layout::Strips && row.cells.len() == Format::TICKET_ROW * format.rows;
    let balls = Form::new(format, 0, format.rows, is_packed).read(&row, 0)?;
    let Some(members) = card.as_object() else { return found.add(format, balls, "", "") };
    let header = Header::new(members.keys().map(String::as_str));
    let label = |field: Option<usize>| members.values().nth(field?).map(text_of);
    let name = label(header.card).filter(|name| Number::whole(name).is_some());
    found.add(format, balls, &name.unwrap_or_default(), &label(header.player).unwrap_or_default())
}

/// A card's rows, or its cells.
fn grid_of(card: &Value) -> Result<Vec<Value>> {
    match card {
        Value::Array(grid) => Ok(grid.clone()),
        Value::Object(members) => grid_in(members),
        _ => refuse!(
            "the list is flat, so it does not show where a card ends; put each card in a list of its own"
        ),
    }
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

fn texts_of(grid: &[Value]) -> Vec<String> {
    let cells =
        grid.iter().flat_map(|part| part.as_array().map_or(std::slice::from_ref(part), Vec::as_slice));
    cells.map(text_of).collect()
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().into(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
