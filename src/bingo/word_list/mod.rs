//! Lists of words or songs, in the forms that hosts have them. The extension says which.

mod json;
mod limits;
mod lines;
mod m3u;
mod markdown;
mod table;

use std::{collections::HashSet, path::Path};

use table::Table;

use super::{
    ball::MAX_BALLS,
    words::{MAX_LETTERS, Words, key},
};
use crate::{
    error::{Result, refuse},
    sim::settings::Files,
    text::{counted, excerpt, extension, grouped, listed},
    workbook::Numbers,
};

/// The key that chooses the columns of a table.
pub const COLUMNS: &str = "word-columns";
/// Kinds of file that people keep lists in, and that would give nonsense if they were read line by line.
const OTHER_FORMATS: [&str; 15] = [
    "asx", "cue", "doc", "docx", "htm", "html", "nml", "odt", "pdf", "pls", "rtf", "wpl", "xml", "xspf",
    "zpl",
];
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
    /// The columns of a table that the words come from, as a message names them.
    columns: Vec<String>,
    warnings: Vec<String>,
}

struct Entry {
    /// From 1.
    place: usize,
    word: String,
}

pub fn read(files: &Files, path: &Path, columns: &[String]) -> Result<Vec<String>> {
    let extension = extension(path);
    if OTHER_FORMATS.contains(&extension.as_str()) {
        refuse!(
            "{}: a .{extension} file cannot be read as a list; save it as .txt, .csv, .xlsx, .m3u, .json or .md",
            path.display()
        );
    }
    let sheets = files.read_sheets(path, limits::MAX_MEGABYTES, Numbers::AsShown)?;
    if sheets.len() > 1 {
        files.warn(path, format_args!("only the first of its {} sheets is read", sheets.len()));
    }
    let read = || {
        let mut list = match content(&sheets[0], &extension)? {
            Content::Table(table) => table.list(columns)?,
            Content::List(list) if columns.is_empty() => list,
            Content::List(_) => {
                refuse!("it is a plain list, with no columns to choose from; drop ⟦{COLUMNS}⟧")
            }
        };
        // A list that is copied from a chat or a web page may come between the fences of a code block.
        list.entries.retain(|entry| !entry.word.starts_with("```"));
        list.drop_repeated_songs();
        list.warnings.iter().for_each(|warning| files.warn(path, warning));
        let summary = list.summary();
        list.checked().inspect(|_| files.note(path, summary))
    };
    read().map_err(|error| error.at(path.display()))
}

fn content(text: &str, extension: &str) -> Result<Content> {
    limits::check_text(text, |byte| match extension {
        "json" => b",[{".contains(&byte),
        "md" | "markdown" => byte == b'\n' || byte.is_ascii_punctuation(),
        _ => b"\n\t,;|".contains(&byte),
    })?;
    let table = match extension {
        "json" => return json::read(text),
        "md" | "markdown" => return markdown::read(text),
        "m3u" | "m3u8" => return m3u::read(text),
        "csv" | "tsv" | "xlsx" | "xlsm" => Table::from_csv(text),
        _ if text.trim_start().starts_with("#EXT") => return m3u::read(text),
        _ => Table::from_plain_text(text),
    };
    table.map_or_else(|| lines::read(text), |table| Ok(Content::Table(table)))
}

impl List {
    fn drop_repeated_songs(&mut self) {
        let (mut seen, is_playlist) = (HashSet::new(), self.is_playlist);
        let repeats: Vec<Entry> = self
            .entries
            .extract_if(.., |entry| {
                is_playlist && entry.word.len() <= 4 * MAX_LETTERS && !seen.insert(key(&entry.word))
            })
            .collect();
        self.warnings.extend(repeats.first().map(|first| match repeats.len() {
            1 => format!("it holds `{}` twice; the repeat is left out", excerpt(&first.word)),
            count => format!(
                "it holds songs more than once, such as `{}`; each is used once, which leaves out {}",
                excerpt(&first.word),
                counted(count as u64, "repeat")
            ),
        }));
    }

    /// What was read, in enough detail for the user to notice a wrong reading.
    fn summary(&self) -> String {
        let columns = match &self.columns[..] {
            [] => String::new(),
            [only] => format!(" from column {only}"),
            several => format!(" from columns {}", listed(several)),
        };
        let first =
            Vec::from_iter(self.entries.iter().take(3).map(|entry| format!("`{}`", excerpt(&entry.word))));
        format!(
            "read {} entries{columns}, beginning with {}",
            grouped(self.entries.len() as u64),
            listed(&first)
        )
    }

    /// A run stores its word list, so of a long list only the start is kept: one word more than a game can use, by
    /// which a game that asks for the whole list is known to be too large.
    fn checked(self) -> Result<Vec<String>> {
        let (places, words): (Vec<usize>, Vec<String>) =
            self.entries.into_iter().take(MAX_BALLS + 1).map(|entry| (entry.place, entry.word)).unzip();
        Words::of(&words, if self.has_items { "item" } else { "line" }, |index| places[index])?;
        if words.len() < 2 {
            refuse!("a game needs several words; put one on each line");
        }
        Ok(words)
    }
}

/// A name as it is compared: in lower case, and without spaces or punctuation.
fn plain(name: &str) -> String {
    name.chars()
        .take(MAX_LETTERS)
        .flat_map(char::to_lowercase)
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}
