//! What a list's file says of each word, so that the words can be written in another order for a music player.

use std::{collections::BTreeMap, path::Path};

use oddsmith_core::{
    error::Result,
    sim::settings::Files,
    text::{extension, to_cell},
};
use serde::{Deserialize, Serialize};

use super::{List, MAX_WORDS, is_m3u, key, limits, list_in};
use crate::table::{Document, Row, Sheets, Table};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Playlist {
    pub form: PlaylistForm,
    /// The lines that a file begins with.
    head: String,
    /// The lines of each word, by its [`key`].
    entries: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlaylistForm {
    M3u,
    M3u8,
    Csv,
    /// A word to a line, or the table with tabs that iTunes exports and imports.
    #[default]
    Txt,
}

impl PlaylistForm {
    pub const ALL: [Self; 4] = [Self::M3u, Self::M3u8, Self::Csv, Self::Txt];

    pub fn extension(self) -> &'static str {
        match self {
            Self::M3u => "m3u",
            Self::M3u8 => "m3u8",
            Self::Csv => "csv",
            Self::Txt => "txt",
        }
    }
}

impl Playlist {
    /// `None` for a list that has nothing but its words.
    pub fn read(files: &Files, path: &Path, columns: &[String]) -> Result<Option<Self>> {
        let extension = extension(path);
        let document = Document::open(files, path, limits::MAX_MEGABYTES, Sheets::First)?;
        let mut list = list_in(&document, &extension, columns)?;
        list.tidy()?;
        list.entries.truncate(MAX_WORDS);
        Ok(match (document.text(), &list.table) {
            (Some(text), _) if is_m3u(&extension, text) => {
                let form = if extension == "m3u" { PlaylistForm::M3u } else { PlaylistForm::M3u8 };
                Some(Self::of_m3u(text, &list, form))
            }
            (text, Some(table)) => {
                let has_tabs =
                    text.and_then(|text| text.lines().next()).is_some_and(|line| line.contains('\t'));
                Some(Self::of_table(
                    table,
                    &list,
                    if has_tabs { PlaylistForm::Txt } else { PlaylistForm::Csv },
                ))
            }
            _ => None,
        })
    }

    /// A plain list.
    pub fn of_words(words: impl Iterator<Item = String>) -> Self {
        Self { entries: words.map(|word| (key(&word), word + "\n")).collect(), ..Self::default() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.entries.contains_key(&key(word))
    }

    /// The text of a file that has these words' entries, in this order.
    pub fn in_order(&self, words: impl Iterator<Item = String>) -> String {
        let entries = words.filter_map(|word| self.entries.get(&key(&word)));
        entries.fold(self.head.clone(), |text, entry| text + entry)
    }

    /// Whether a player looks for some song beside the playlist's own file.
    pub fn has_relative_paths(&self) -> bool {
        let is_relative = |path: &str| !path.starts_with(['/', '\\', '#']) && !path.contains(':');
        matches!(self.form, PlaylistForm::M3u | PlaylistForm::M3u8)
            && self.entries.values().filter_map(|entry| entry.lines().last()).any(is_relative)
    }

    /// An entry is a path, with the tags between it and the path before.
    fn of_m3u(text: &str, list: &List, form: PlaylistForm) -> Self {
        let lines = Vec::from_iter(text.lines().map(str::trim));
        let is_path = |line: &&str| !line.is_empty() && !line.starts_with('#');
        let is_of_a_song =
            |line: &&&str| !["#EXTM3U", "#PLAYLIST", "#EXTENC"].iter().any(|tag| line.starts_with(tag));
        let mut entries = BTreeMap::new();
        for (place, entry) in list.entries.iter().enumerate() {
            let named_at = entry.place - 1;
            let after_the_last = if place == 0 { 0 } else { list.entries[place - 1].place };
            let start = lines[..named_at].iter().rposition(is_path).map_or(0, |path| path + 1);
            let next = list.entries.get(place + 1).map_or(lines.len(), |next| next.place - 1);
            let end = lines[named_at..next].iter().position(is_path).map_or(next, |path| named_at + path + 1);
            // A song before this one that has no path must not bring its tags along.
            let start = if start < after_the_last { named_at } else { start };
            let own = lines[start..end].iter().filter(|line| !line.is_empty()).filter(is_of_a_song);
            entries.insert(key(&entry.word), own.flat_map(|line| [line, "\n"]).collect());
        }
        Self { form, head: "#EXTM3U\n".into(), entries }
    }

    fn of_table(table: &Table, list: &List, form: PlaylistForm) -> Self {
        let line = |row: &Row| {
            let cells = (0..row.width()).map(|column| row.cell(column));
            let cells = cells.map(|cell| {
                if cell.text.parse::<f64>().is_ok() { cell.text.into() } else { to_cell(cell.text) }
            });
            let separator = if form == PlaylistForm::Csv { b',' } else { b'\t' };
            let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            writer.write_record(cells).expect("memory takes whatever is written");
            String::from_utf8_lossy(&writer.into_inner().expect("memory takes whatever is written"))
                .into_owned()
        };
        let rows = BTreeMap::from_iter(table.rows.iter().map(|row| (row.line, row)));
        let entries =
            list.entries.iter().filter_map(|entry| Some((key(&entry.word), line(rows.get(&entry.place)?))));
        Self { form, head: table.header.as_ref().map(line).unwrap_or_default(), entries: entries.collect() }
    }
}
