//! Lists of words or songs, in the forms that hosts have them. The extension says which.

mod columns;
mod json;
mod limits;
mod m3u;
mod markdown;
mod playlist;
mod tidy;
mod word;

pub use playlist::{Playlist, PlaylistForm};
pub use word::{MAX_WORDS, index, key};

use std::path::Path;

use oddsmith_core::{
    error::{Result, refuse},
    sim::settings::Files,
    text::{excerpt, extension, grouped, listed},
};

use crate::table::{Document, Sheets, Style, Table};

/// The key that chooses the columns of a table.
pub const COLUMNS: &str = "word-columns";
/// Kinds of file that people keep lists in, and that would give nonsense if they were read line by line.
const OTHER_FORMATS: &str =
    "asx cue doc docx htm html ini nml odt pdf pls properties rtf toml wpl xml xspf yaml yml zpl";
/// Stands between a title and its artist, and between any other columns.
pub const JOINER: &str = " – ";

#[derive(Default)]
struct List {
    entries: Vec<Entry>,
    /// A playlist may well hold a song twice. In any other list, a repeat is a mistake.
    is_playlist: bool,
    /// Whether the entries are numbered as items, and not by their lines.
    has_items: bool,
    /// The columns of a table that the words come from, as a message names them.
    columns: Vec<String>,
    /// The table that the words come from, if its rows say more than the words do.
    table: Option<Table>,
    warnings: Vec<String>,
}

struct Entry {
    /// From 1.
    place: usize,
    word: String,
}

pub fn read(files: &Files, path: &Path, columns: &[String]) -> Result<Vec<String>> {
    let extension = extension(path);
    if OTHER_FORMATS.split(' ').any(|other| other == extension) {
        refuse!(
            "{}: a .{extension} file cannot be read as a list; save it as .txt, .csv, .xlsx, .m3u, .json or .md",
            path.display()
        );
    }
    let document = Document::open(files, path, limits::MAX_MEGABYTES, Sheets::First)?;
    let read = || {
        let mut list = list_in(&document, &extension, columns)?;
        list.tidy()?;
        list.warnings.iter().for_each(|warning| files.warn(path, warning));
        let summary = list.summary();
        list.checked().inspect(|_| files.note(path, summary))
    };
    read().map_err(|error| error.at(path.display()))
}

/// Whether most of these are a title with an artist.
pub fn are_songs<'a>(words: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let all = words.len();
    2 * words.filter(|word| [" - ", JOINER, " — ", " by "].iter().any(|joint| word.contains(joint))).count()
        > all
}

fn is_m3u(extension: &str, text: &str) -> bool {
    let has_its_own_reader = ["csv", "tsv", "json", "md", "markdown"].contains(&extension);
    ["m3u", "m3u8"].contains(&extension) || (!has_its_own_reader && text.trim_start().starts_with("#EXT"))
}

fn list_in(document: &Document, extension: &str, chosen: &[String]) -> Result<List> {
    let list = match (extension, document.text()) {
        (_, None) | ("csv" | "tsv", _) => return columns::read(document, Style::Columns, chosen),
        ("json", Some(text)) => List { has_items: true, ..json::read(text, chosen)? },
        ("md" | "markdown", Some(text)) => markdown::read(text, chosen)?,
        (_, Some(text)) if is_m3u(extension, text) => m3u::read(text)?,
        _ => return columns::read(document, Style::Lines, chosen),
    };
    if list.columns.is_empty() && !chosen.is_empty() {
        refuse!("it is a plain list, with no columns to choose from; drop ⟦{COLUMNS}⟧");
    }
    Ok(list)
}

impl List {
    /// What the places of the entries count.
    fn unit(&self) -> &'static str {
        if self.has_items { "item" } else { "line" }
    }

    /// What was read, in enough detail for the user to notice a wrong reading.
    fn summary(&self) -> String {
        let columns = match &self.columns[..] {
            [] => String::new(),
            [only] => format!(" from column {only}"),
            several => format!(" from columns {}", listed(several)),
        };
        let first = self.entries.iter().take(3).map(|entry| format!("`{}`", excerpt(&entry.word)));
        let count = grouped(self.entries.len() as u64);
        format!("read {count} entries{columns}, beginning with {}", listed(&Vec::from_iter(first)))
    }

    /// A run stores its word list, so of a long list only the start is kept: one word more than a game can use, by
    /// which a game that asks for the whole list is known to be too large.
    fn checked(self) -> Result<Vec<String>> {
        let unit = self.unit();
        let (places, words): (Vec<usize>, Vec<String>) =
            self.entries.into_iter().take(MAX_WORDS + 1).map(|entry| (entry.place, entry.word)).unzip();
        index(&words, unit, |index| places[index])?;
        if words.len() < 2 {
            refuse!("a game needs several words; put one on each line");
        }
        Ok(words)
    }
}
