//! Lists of words or songs, in the forms that hosts have them. The extension says which.

mod json;
mod lines;
mod m3u;
mod markdown;
mod table;

use std::{collections::HashSet, path::Path};

use table::Table;

use super::words::{Words, key};
use crate::{
    error::{Result, refuse},
    sim::settings::Files,
    text::{counted, excerpt, extension},
};

/// The key that chooses the columns of a table.
pub const COLUMNS: &str = "word-columns";
/// An export of a thousand songs has much besides their names.
const MAX_MEGABYTES: u64 = 16;
/// Stands between a title and its artist, and between any other columns.
const JOINER: &str = " – ";

/// What a file holds.
enum Content {
    List(List),
    Table(Table),
}

#[derive(Default)]
struct List {
    entries: Vec<Entry>,
    /// A playlist may well hold a song twice. In any other list, a repeat is a mistake.
    is_playlist: bool,
    /// Whether the entries are numbered as items, and not by their lines.
    has_items: bool,
    warnings: Vec<String>,
}

struct Entry {
    /// From 1.
    place: usize,
    word: String,
}

pub fn read(files: &Files, path: &Path, columns: &[String]) -> Result<Vec<String>> {
    let sheets = files.read_sheets(path, MAX_MEGABYTES)?;
    if sheets.len() > 1 {
        files.warn(path, format_args!("only the first of its {} sheets is read", sheets.len()));
    }
    let read = || {
        let mut list = match content(&sheets[0], &extension(path))? {
            Content::Table(table) => table.list(columns)?,
            Content::List(list) if columns.is_empty() => list,
            Content::List(_) => {
                refuse!("it is a plain list, with no columns to choose from; drop ⟦{COLUMNS}⟧")
            }
        };
        list.drop_repeated_songs();
        list.warnings.iter().for_each(|warning| files.warn(path, warning));
        list.checked()
    };
    read().map_err(|error| error.at(path.display()))
}

fn content(text: &str, extension: &str) -> Result<Content> {
    match extension {
        "csv" | "tsv" | "xlsx" | "xlsm" => {
            Table::from_csv(text).map_or_else(|| lines::read(text), |table| Ok(Content::Table(table)))
        }
        "m3u" | "m3u8" => m3u::read(text),
        "json" => json::read(text),
        "md" | "markdown" => markdown::read(text),
        "pls" | "xspf" | "xml" | "html" | "htm" | "rtf" => {
            refuse!(
                "a .{extension} file cannot be read as a list; save it as .txt, .csv, .xlsx, .m3u, .json or .md"
            )
        }
        _ if text.trim_start().starts_with("#EXTM3U") => m3u::read(text),
        _ => lines::read(text),
    }
}

impl List {
    fn drop_repeated_songs(&mut self) {
        let (mut seen, is_playlist) = (HashSet::new(), self.is_playlist);
        let repeats: Vec<Entry> =
            self.entries.extract_if(.., |entry| is_playlist && !seen.insert(key(&entry.word))).collect();
        self.warnings.extend(repeats.first().map(|first| match repeats.len() {
            1 => format!("it holds `{}` twice, which is used once", excerpt(&first.word)),
            count => format!(
                "it holds songs more than once, such as `{}`; each is used once, which leaves out {}",
                excerpt(&first.word),
                counted(count as u64, "repeat")
            ),
        }));
    }

    fn checked(self) -> Result<Vec<String>> {
        let (places, words): (Vec<usize>, Vec<String>) =
            self.entries.into_iter().map(|entry| (entry.place, entry.word)).unzip();
        if words.len() < 2 {
            refuse!("a game needs several words; put one on each line");
        }
        Words::of(&words, if self.has_items { "item" } else { "line" }, |index| places[index]).map(|_| words)
    }
}

/// A name as it is compared: in lower case, and without spaces or punctuation.
fn plain(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
}
