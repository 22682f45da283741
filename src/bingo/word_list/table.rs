//! A table of which some columns make the words.

use super::{COLUMNS, Entry, JOINER, List, plain};
use crate::{
    error::{Result, refuse},
    text::{excerpt, from_cell},
    workbook::DATE,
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
/// Rows that are looked at to find the separator.
const SAMPLE: usize = 200;
const MAX_ROWS: usize = 100_000;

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
}

impl Table {
    /// `None` if no separator parts most of the lines, as in a single column.
    pub fn from_csv(text: &str) -> Option<Self> {
        let rows = |separator: u8| {
            let reader = csv::ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            let row = |record: csv::StringRecord| Row {
                place: record.position().map_or(1, |at| {
                    // The position is that of any empty lines before the record.
                    at.line() as usize
                        + text.as_bytes()[at.byte() as usize..]
                            .iter()
                            .take_while(|&&byte| byte == b'\n')
                            .count()
                }),
                cells: record
                    .iter()
                    .map(|cell| from_cell(cell.trim()).split_whitespace().collect::<Vec<_>>().join(" "))
                    .collect(),
            };
            reader.into_records().flatten().map(row).filter(|row| row.filled() > 0)
        };
        let parted = |&separator: &u8| {
            let widths: Vec<usize> = rows(separator).take(SAMPLE).map(|row| row.cells.len()).collect();
            let agreeing =
                |&width: &usize| widths.iter().filter(|&&other| other == width && width > 1).count();
            let has_heading = rows(separator)
                .take(1)
                .any(|row| row.filled() > 1 && row.cells.iter().any(|cell| is_known(cell)));
            let most = widths.iter().map(agreeing).max().unwrap_or(0);
            (has_heading || (widths.len() > 1 && 2 * most > widths.len())).then_some((has_heading, most))
        };
        let separator =
            b",|;\t".iter().copied().filter(|separator| parted(separator).is_some()).max_by_key(parted)?;
        Some(Self { rows: rows(separator).take(MAX_ROWS).collect(), ..Self::default() })
    }

    pub fn list(mut self, chosen: &[String]) -> Result<List> {
        let mut warnings = self.drop_notes();
        let width = self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let Some((first, body)) = self.rows.split_first().filter(|(_, body)| !body.is_empty()) else {
            return Ok(List::default());
        };
        let texts: Vec<usize> = (0..width).filter(|&column| is_text(body, column)).collect();
        let named = |name: &str| {
            (0..width).find(|&column| plain(first.cell(column)) == plain(name) && !plain(name).is_empty())
        };
        let find = |names: &[&str]| {
            names.iter().find_map(|name| named(name).filter(|column| texts.contains(column)))
        };
        let heads_numbers =
            (0..width).any(|column| !texts.contains(&column) && is_text(std::slice::from_ref(first), column));
        let has_header = self.has_header
            || heads_numbers
            || first.cells.iter().any(|cell| is_known(cell))
            || chosen.iter().any(|name| named(name).is_some());
        let listed = || {
            let column = |&column: &usize| format!("{} `{}`", column + 1, excerpt(first.cell(column)));
            (0..width)
                .filter(|&column| self.rows.iter().any(|row| !row.cell(column).is_empty()))
                .map(|place| column(&place))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let (title, artist, word) = (find(&TITLES), find(&ARTISTS), find(&WORDS));
        let columns: Vec<usize> = match (chosen, word, title, &texts[..]) {
            ([], Some(only), None, _) | ([], None, None, &[only]) => vec![only],
            ([], None, Some(title), _) => [title].into_iter().chain(artist).collect(),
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
            .collect::<Result<Vec<_>>>()?;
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
            warnings,
        })
    }

    /// Drops the titles above a table of several columns, and says so.
    fn drop_notes(&mut self) -> Vec<String> {
        let is_header = |row: &Row| row.filled() > 1 && row.cells.iter().any(|cell| is_known(cell));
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

fn is_known(cell: &str) -> bool {
    [&TITLES[..], &ARTISTS, &WORDS].concat().contains(&plain(cell).as_str())
}

/// Whether most of a column's cells that are filled have a letter.
fn is_text(rows: &[Row], column: usize) -> bool {
    let filled = || rows.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    let has_letters = |cell: &&str| {
        cell.chars().any(char::is_alphabetic)
            && *cell != DATE
            && cell.replace(',', ".").parse::<f64>().is_err()
    };
    2 * filled().filter(has_letters).count() > filled().count()
}

/// A row whose first chosen cell is empty has no word.
fn entry(row: &Row, columns: &[usize]) -> Result<Entry> {
    let cells: Vec<&str> =
        columns.iter().map(|&column| row.cell(column)).filter(|cell| !cell.is_empty()).collect();
    if cells.contains(&DATE) {
        refuse!(
            "line {}: the spreadsheet keeps this word as a date or a time; type it again with ' before it",
            row.place
        );
    }
    Ok(Entry {
        place: row.place,
        word: if row.cell(columns[0]).is_empty() { String::new() } else { cells.join(JOINER) },
    })
}
