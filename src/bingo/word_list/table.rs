//! A table of which some columns make the words.

use std::collections::BTreeSet;

use super::{COLUMNS, Entry, JOINER, List, limits::check_cells, plain};
use crate::{
    error::{Result, refuse},
    text::{excerpt, from_cell, single_spaced},
    workbook::UNREADABLE,
};

/// Names of columns, as [`plain`] spells them. Of several that a table has, the first here is taken.
const TITLES: [&str; 12] = [
    "trackname",
    "tracktitle",
    "songtitle",
    "songname",
    "title",
    "titles",
    "song",
    "songs",
    "tune",
    "track",
    "titel",
    "name",
];
const ARTISTS: [&str; 7] =
    ["artistnames", "artistname", "artist", "artists", "performer", "interpret", "band"];
const WORDS: [&str; 10] =
    ["word", "words", "phrase", "phrases", "item", "items", "term", "terms", "entry", "entries"];
const SURE_NAMES: [&str; 5] = ["word", "words", "title", "tracktitle", "trackname"];
/// Rows that are looked at to find the separator.
const SAMPLE: usize = 200;
const SAMPLE_BYTES: usize = 256 << 10;
/// The most columns that a message lists.
const LISTED: usize = 60;

/// Whether a line of just this heads a plain list. It might be a word itself, so only the commonest do.
pub fn is_heading(name: &str) -> bool {
    TITLES[..8].contains(&name) || WORDS[..6].contains(&name)
}

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// Whether the first row is known to name the columns.
    pub has_header: bool,
    /// Whether the rows are numbered as items, and not by their lines.
    pub has_items: bool,
}

pub struct Row {
    pub place: usize,
    pub cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// How many cells are usual names of columns.
    fn known_names(&self) -> usize {
        self.cells.iter().filter(|cell| is_known(cell)).count()
    }
}

impl Table {
    /// `None` if no separator parts most of the lines, as in a single column.
    pub fn from_csv(text: &str) -> Option<Self> {
        let parted = |&separator: &u8| {
            let sample = sample(text, separator);
            let widths: Vec<usize> = sample.iter().map(|row| row.cells.len()).collect();
            let agreeing =
                |&width: &usize| widths.iter().filter(|&&other| other == width && width > 1).count();
            let has_heading = sample.first().is_some_and(|row| row.filled() > 1 && row.known_names() > 0);
            let most = widths.iter().map(agreeing).max().unwrap_or(0);
            (has_heading || (widths.len() > 1 && 2 * most > widths.len())).then_some((has_heading, most))
        };
        let separator =
            b",|;\t".iter().copied().filter(|separator| parted(separator).is_some()).max_by_key(parted)?;
        Some(Self { rows: rows(text.as_bytes(), separator).collect(), ..Self::default() })
    }

    /// The words of a plain list may hold commas, so only tabs or a clear header make such a file a table.
    pub fn from_plain_text(text: &str) -> Option<Self> {
        let is_table = |&separator: &u8| {
            let sample = sample(text, separator);
            let parted = sample.iter().filter(|row| row.filled() > 1).count();
            let has_header = sample.iter().take(10).any(|row| row.known_names() > 1);
            parted > 1 && (has_header || (separator == b'\t' && 2 * parted > sample.len()))
        };
        let separator = b"\t;|,".iter().copied().find(is_table)?;
        Some(Self { rows: rows(text.as_bytes(), separator).collect(), ..Self::default() })
    }

    pub fn list(mut self, chosen: &[String]) -> Result<List> {
        let mut warnings = self.drop_notes();
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let Some((first, body)) = self.rows.split_first().filter(|(_, body)| !body.is_empty()) else {
            return Ok(List::default());
        };
        check_cells(width * body.len())?;
        let texts: BTreeSet<usize> = (0..width).filter(|&column| is_text(body, column)).collect();
        let names: Vec<String> = first.cells.iter().map(|cell| plain(cell)).collect();
        let named = |name: &str| {
            let name = plain(name);
            names.iter().position(|other| *other == name && !name.is_empty())
        };
        // A column of numbers may be headed `Track` or `Item`, but under `Word` or `Title` the numbers are the words.
        let find = |names: &[&str]| {
            let text = names.iter().find_map(|name| named(name).filter(|column| texts.contains(column)));
            text.or_else(|| {
                names.iter().filter(|name| SURE_NAMES.contains(name)).find_map(|name| named(name))
            })
        };
        let heads_numbers =
            (0..width).any(|column| !texts.contains(&column) && is_text(std::slice::from_ref(first), column));
        let has_header = self.has_header
            || heads_numbers
            || first.known_names() > 0
            || chosen.iter().any(|name| named(name).is_some());
        let filled = || (0..width).filter(|&column| self.rows.iter().any(|row| !row.cell(column).is_empty()));
        let label = |column: usize| format!("{} `{}`", column + 1, excerpt(first.cell(column)));
        let listed = || Vec::from_iter(filled().take(LISTED).map(label)).join(", ");
        let (title, artist, word) = (find(&TITLES), find(&ARTISTS), find(&WORDS));
        let candidates: Vec<usize> = filled().filter(|&column| !counts_rows(body, column)).collect();
        let columns: Vec<usize> = match (chosen, word, title, artist, &candidates[..]) {
            ([], Some(only), None, ..) | ([], None, None, _, &[only]) => vec![only],
            ([], None, Some(title), Some(artist), _) => vec![title, artist],
            // Any other column of text might hold the artists, under a name that is not known here.
            ([], None, Some(title), None, _) if texts.iter().all(|&column| column == title) => vec![title],
            ([], ..) => refuse!(
                "it is unclear which columns hold the words; choose them with ⟦{COLUMNS}⟧, by name or number: {}",
                listed()
            ),
            _ => {
                let numbered =
                    |name: &str| name.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width);
                let column = |name: &String| match named(name)
                    .filter(|_| name.parse::<usize>().is_err())
                    .or(numbered(name))
                {
                    Some(column) => Ok(column),
                    None => refuse!("it has no column `{}`; its columns are {}", excerpt(name), listed()),
                };
                chosen.iter().map(column).collect::<Result<_>>()?
            }
        };
        let rows = if has_header { body } else { &self.rows };
        let entries = rows
            .iter()
            .filter(|row| !has_header || row.cells != first.cells)
            .map(|row| entry(row, &columns))
            .collect::<Vec<_>>();
        warnings.extend((!has_header && first.filled() > 1).then(|| {
            format!(
                "its first row is taken for a word, `{}`; if it is a header, give its names to ⟦{COLUMNS}⟧",
                excerpt(&entries[0].word)
            )
        }));
        let (entries, empty): (Vec<Entry>, Vec<Entry>) =
            entries.into_iter().partition(|entry| !entry.word.is_empty());
        warnings.extend(empty.first().map(|first| {
            format!("passed over {} of its rows, from number {}, that have no word", empty.len(), first.place)
        }));
        Ok(List {
            entries,
            is_playlist: artist.is_some() || title.is_some(),
            has_items: self.has_items,
            columns: columns
                .iter()
                .map(|&column| if has_header { label(column) } else { (column + 1).to_string() })
                .collect(),
            warnings,
        })
    }

    /// Drops the titles above a table of several columns, and says so.
    fn drop_notes(&mut self) -> Vec<String> {
        let is_header = |row: &Row| row.filled() > 1 && row.known_names() > 0;
        let usual = self.rows.get(self.rows.len() / 2).map_or(0, Row::filled);
        let top = || self.rows.iter().take(10);
        let start = top()
            .position(is_header)
            .or_else(|| top().position(|row| row.filled() >= usual.min(2)))
            .filter(|_| !self.has_header);
        let notes: Vec<Row> = self.rows.drain(..start.unwrap_or(0)).collect();
        notes
            .first()
            .map(|note| {
                format!("passed over what stands above the table: `{}`", excerpt(note.cells.join(" ").trim()))
            })
            .into_iter()
            .collect()
    }
}

/// The rows that are not empty.
fn rows(text: &[u8], separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text);
    let row = |record: csv::StringRecord| Row {
        place: record.position().map_or(1, |at| {
            // The position is that of any empty lines before the record.
            at.line() as usize + text[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
        }),
        // Some exports put commas between artists, and so write a comma within a name as `\,`.
        cells: record.iter().map(|cell| single_spaced(from_cell(cell.trim())).replace("\\,", ",")).collect(),
    };
    reader.into_records().flatten().map(row).filter(|row| row.filled() > 0)
}

fn sample(text: &str, separator: u8) -> Vec<Row> {
    rows(&text.as_bytes()[..text.len().min(SAMPLE_BYTES)], separator).take(SAMPLE).collect()
}

fn is_known(cell: &str) -> bool {
    let name = plain(cell);
    TITLES.iter().chain(&ARTISTS).chain(&WORDS).any(|known| *known == name)
}

/// Whether a column only numbers the rows, each one higher than the last.
fn counts_rows(rows: &[Row], column: usize) -> bool {
    let number = |row: &Row| row.cell(column).trim_end_matches('.').parse::<u32>().ok().map(u64::from);
    number(&rows[0])
        .is_some_and(|first| first <= 2 && (first..).zip(rows).all(|(nth, row)| number(row) == Some(nth)))
}

/// Whether most of a column's cells that are filled have a letter.
fn is_text(rows: &[Row], column: usize) -> bool {
    let filled = || rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let has_letters = |cell: &&str| {
        cell.chars().any(char::is_alphabetic)
            && !cell.starts_with(UNREADABLE)
            && cell.replace(',', ".").parse::<f64>().is_err()
    };
    2 * filled().filter(has_letters).count() > filled().count()
}

/// A row whose first chosen cell is empty has no word.
fn entry(row: &Row, columns: &[usize]) -> Entry {
    let cells: Vec<&str> =
        columns.iter().map(|&column| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
    let word = match cells.iter().find(|cell| cell.starts_with(UNREADABLE)) {
        // Left alone, so that the check of the words refuses it.
        Some(&unreadable) => unreadable.into(),
        None if row.cell(columns[0]).is_empty() => String::new(),
        None => cells.join(JOINER),
    };
    Entry { place: row.place, word }
}
