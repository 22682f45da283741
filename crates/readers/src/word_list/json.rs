//! A JSON list of words, or of songs as apps export them, alone or somewhere in an object.

use oddsmith_core::{
    error::{Error, Result, refuse},
    text::single_spaced,
};
use serde_json::Value;

use super::{
    Entry, List, columns,
    limits::{MAX_CELLS, check_cells, check_text},
};
use crate::table::{Row, Table};

const MAX_COLUMNS: usize = 200;

pub fn read(text: &str, chosen: &[String]) -> Result<List> {
    check_text(text, |byte| b",[{".contains(&byte))?;
    let malformed =
        |why| Error::input(format!("it is not JSON ({why}); mend it, or save the list as .txt or .csv"));
    let values: Vec<Value> = serde_json::Deserializer::from_str(text)
        .into_iter()
        .take(MAX_CELLS + 1)
        .collect::<Result<_, _>>()
        .map_err(malformed)?;
    check_cells(values.len())?;
    let items = match &values[..] {
        [only] => the_list(only)?,
        one_a_line => one_a_line,
    };
    // The export of an account is a list of playlists, and the songs are inside those.
    let items: Vec<&Value> =
        items.iter().flat_map(|item| songs_of_playlist(item).unwrap_or(std::slice::from_ref(item))).collect();
    if !items.iter().any(|item| item.is_object()) {
        let entries = (1..).zip(items).map(|(place, item)| Entry { place, word: text_of(item) });
        return Ok(List {
            entries: entries.filter(|entry| !entry.word.is_empty()).collect(),
            ..List::default()
        });
    }
    // Some services wrap each song in a note of when it was added.
    let unwrapped = |item| Value::get(item, "track").filter(|track| track.is_object()).unwrap_or(item);
    let songs: Vec<&Value> = items.into_iter().map(unwrapped).collect();
    let mut names: Vec<String> = Vec::new();
    for name in songs.iter().filter_map(|song| song.as_object()).flat_map(|song| song.keys()) {
        if names.len() < MAX_COLUMNS && !names.contains(name) {
            names.push(name.clone());
        }
    }
    check_cells(songs.len() * names.len())?;
    let row = |(place, song): (usize, &Value)| Row::new(place, names.iter().map(|name| text_of(&song[name])));
    let rows = (1..).zip(songs).map(row).collect();
    columns::list(Table { header: Some(Row::new(0, &names)), rows, ..Table::default() }, chosen)
}

/// `None` if the item is a song or a word itself. A song may hold lists too, of its artists or its genres.
fn songs_of_playlist(item: &Value) -> Option<&[Value]> {
    let is_song =
        |song: &Value| ["track", "title", "trackName", "artist"].iter().any(|key| song.get(key).is_some());
    item.as_object()?.iter().find_map(|(name, member)| {
        let list = member.get("items").unwrap_or(member).as_array()?;
        let is_named_for_songs =
            ["items", "tracks", "songs", "words"].contains(&name.to_lowercase().as_str());
        (is_named_for_songs || list.first().is_some_and(is_song)).then_some(&list[..])
    })
}

/// The one list of several items, at whatever depth. A much shorter one, of tags or the like, is passed over.
fn the_list(document: &Value) -> Result<&[Value]> {
    let (mut lists, mut open): (Vec<&[Value]>, _) = (Vec::new(), vec![document]);
    while let Some(value) = open.pop() {
        match value {
            Value::Array(items) if items.len() > 1 => lists.push(items),
            Value::Array(items) => open.extend(items),
            Value::Object(members) => open.extend(members.values()),
            _ => {}
        }
    }
    let longest = lists.iter().map(|list| list.len()).max().unwrap_or(0);
    lists.retain(|list| 2 * list.len() > longest);
    match lists[..] {
        [list] => Ok(list),
        _ => refuse!(
            "it needs one list of words or songs, and has {}; keep only the one that you want",
            lists.len()
        ),
    }
}

/// Of an artist who is an object, the name; of several, all the names.
fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => single_spaced(text),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        Value::Object(_) => text_of(&value["name"]),
        other => other.to_string(),
    }
}
