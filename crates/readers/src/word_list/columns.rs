//! Which columns of a table make the words. A plain list is a table of one column.

use oddsmith_core::{
    error::{Result, refuse},
    text::{counted, excerpt},
};

use super::{COLUMNS, Entry, JOINER, List, limits::check_cells};
use crate::table::{Document, Row, Style, Table, plain};

/// Names of columns, as [`plain`] spells them. Of several that a table has, the first here is taken.
const TITLES: &str = "trackname tracktitle songtitle songname title titles song songs tune track titel name";
const ARTISTS: &str = "artistnames artistname artistname1 artist artists artist1 performer interpret band";
const WORDS: &str = "word words phrase phrases item items term terms entry entries";
/// A column of numbers may be headed `Track` or `Item`, but under these the numbers are the words.
const SURE_NAMES: &str = "word words title tracktitle trackname";
/// Names that might be a word themselves, and so do not head a plain list.
const ALSO_WORDS: &str = "tune track titel name term terms entry entries";
/// Columns that certainly hold no artists.
const OTHERS: &str =
    "album albumname albumtitle genre playlist playlistname type notes remarks comment url link";
/// The most columns that a message lists.
const LISTED: usize = 60;

pub fn read(document: &Document, style: Style, chosen: &[String]) -> Result<List> {
    check_cells(document.most_cells())?;
    let is_name = |text: &str| {
        let is_chosen = |name: &String| name.parse::<usize>().is_err() && is_same(name, text);
        [TITLES, ARTISTS, WORDS].iter().any(|names| is_among(names, text)) || chosen.iter().any(is_chosen)
    };
    let names_in = |row: &Row| match Vec::from_iter(row.filled())[..] {
        [only] if chosen.is_empty() && (is_among(ALSO_WORDS, only.text) || is_among(ARTISTS, only.text)) => 0,
        ref cells => cells.iter().filter(|cell| is_name(cell.text)).count(),
    };
    let table = Table::new(document.rows(document.separator(style, is_name)), names_in)?;
    let is_plain = table.header.as_ref().is_none_or(|header| header.filled().count() == 1);
    match &table.rows[..] {
        [only] if is_plain && chosen.is_empty() => on_one_line(only),
        _ => list(table, chosen),
    }
}

/// A list whose words stand side by side.
fn on_one_line(row: &Row) -> Result<List> {
    let line = Document::of_text(row.cell(0).text);
    let parted = line.rows(line.separator(Style::Columns, |_| false)).next().transpose()?;
    let row = if row.filled().count() > 1 { row } else { parted.as_ref().unwrap_or(row) };
    let entries =
        row.filled().map(|cell| Ok(Entry { place: cell.column + 1, word: cell.as_shown()?.into() }));
    Ok(List { entries: entries.collect::<Result<_>>()?, has_items: true, ..List::default() })
}

pub fn list(mut table: Table, chosen: &[String]) -> Result<List> {
    let width = table.header.iter().chain(&table.rows).map(Row::width).max().unwrap_or(0);
    check_cells(width * table.rows.len())?;
    table.check_widths()?;
    if table.rows.is_empty() {
        return Ok(List::default());
    }
    drop_albums_and_artists(&mut table);
    let columns = Columns { table: &table, width };
    let used = if chosen.is_empty() { columns.likeliest()? } else { columns.chosen(chosen)? };
    let entries: Vec<Entry> = table.rows.iter().map(|row| entry(row, &used)).collect::<Result<_>>()?;
    let (entries, empty): (Vec<Entry>, Vec<Entry>) = entries.into_iter().partition(|it| !it.word.is_empty());

    let has_several = columns.filled().count() > 1;
    let mut warnings = table.warnings.clone();
    if let (None, true, Some(first)) = (&table.header, has_several, entries.first()) {
        let word = excerpt(&first.word);
        warnings.push(format!(
            "its first row is taken for a word, `{word}`; if it is a header, give its names to ⟦{COLUMNS}⟧"
        ));
    }
    if let Some(Entry { place, .. }) = empty.first() {
        warnings
            .push(format!("passed over {} of its rows, from number {place}, that have no word", empty.len()));
    }
    let label = |&column: &usize| match table.header {
        Some(_) => Some(columns.label(column)),
        None => has_several.then(|| (column + 1).to_string()),
    };
    let is_playlist = columns.find(TITLES).or(columns.find(ARTISTS)).is_some();
    let columns = used.iter().filter_map(label).collect();
    Ok(List {
        entries,
        is_playlist,
        has_items: false,
        columns,
        table: has_several.then_some(table),
        warnings,
    })
}

/// The export of a whole music library lists these among its songs, and says in a column which is which.
fn drop_albums_and_artists(table: &mut Table) {
    let Some(column) = named(table, "type") else { return };
    let is_song = |row: &Row| !is_among("album albums artist artists", row.cell(column).text);
    let others = table.rows.iter().filter(|row| !is_song(row)).count();
    if (1..table.rows.len()).contains(&others) {
        table.rows.retain(is_song);
        let rows = counted(others as u64, "row");
        table.warnings.push(format!("passed over {rows} whose type is an album or an artist"));
    }
}

struct Columns<'a> {
    table: &'a Table,
    width: usize,
}

impl Columns<'_> {
    fn likeliest(&self) -> Result<Vec<usize>> {
        let candidates: Vec<usize> = self.filled().filter(|&column| !self.counts_rows(column)).collect();
        // A column of text might hold the artists, under a name that is not known here.
        let may_be_artists = |column: usize| self.is_text(column) && !is_among(OTHERS, self.name(column));
        let names_artists = ARTISTS.split(' ').any(|name| named(self.table, name).is_some());
        let is_alone =
            |title| names_artists || candidates.iter().all(|&it| it == title || !may_be_artists(it));
        Ok(match (self.find(WORDS), self.find(TITLES), self.find(ARTISTS), &candidates[..]) {
            (Some(only), None, ..) | (None, None, _, &[only]) => vec![only],
            (None, None, _, []) if self.filled().count() == 1 => self.filled().collect(),
            (None, Some(title), Some(artist), _) => vec![title, artist],
            (None, Some(title), None, _) if is_alone(title) => vec![title],
            _ => refuse!(
                "it is unclear which columns hold the words; choose them with ⟦{COLUMNS}⟧, by name or number: {}",
                self.listed()
            ),
        })
    }

    fn chosen(&self, names: &[String]) -> Result<Vec<usize>> {
        let column = |name: &String| match name.parse::<usize>() {
            Ok(number) => number.checked_sub(1).filter(|&column| column < self.width),
            Err(_) => named(self.table, name),
        };
        if let Some(name) = names.iter().find(|name| column(name).is_none()) {
            refuse!("it has no column `{}`; its columns are {}", excerpt(name), self.listed());
        }
        Ok(names.iter().filter_map(column).collect())
    }

    fn find(&self, names: &str) -> Option<usize> {
        let found = || names.split(' ').filter_map(|name| named(self.table, name));
        let is_sure = |&column: &usize| is_among(SURE_NAMES, self.name(column));
        found().find(|&column| self.is_text(column)).or_else(|| found().find(is_sure))
    }

    fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.width).filter(|&column| self.table.column(column).next().is_some())
    }

    fn is_text(&self, column: usize) -> bool {
        let cells = || self.table.column(column);
        2 * cells().filter(|cell| !cell.is_figure() && cell.value().is_ok()).count() > cells().count()
    }

    /// Whether a column only numbers the rows, each one higher than the last.
    fn counts_rows(&self, column: usize) -> bool {
        let number = |row: &Row| row.cell(column).text.trim_end_matches('.').parse::<u64>().ok();
        let counts_from =
            |first: u64| (first..).zip(&self.table.rows).all(|(nth, row)| number(row) == Some(nth));
        (0..=2).any(counts_from)
    }

    /// What stands at the top of a column, be it a name or not.
    fn name(&self, column: usize) -> &str {
        self.table.header.as_ref().unwrap_or(&self.table.rows[0]).cell(column).text
    }

    fn label(&self, column: usize) -> String {
        format!("{} `{}`", column + 1, excerpt(self.name(column)))
    }

    fn listed(&self) -> String {
        Vec::from_iter(self.filled().take(LISTED).map(|column| self.label(column))).join(", ")
    }
}

fn named(table: &Table, name: &str) -> Option<usize> {
    table.header.as_ref()?.texts().position(|other| is_same(name, other))
}

fn is_same(name: &str, other: &str) -> bool {
    let name = plain(name);
    !name.is_empty() && name == plain(other)
}

fn is_among(names: &str, text: &str) -> bool {
    let text = plain(text);
    names.split(' ').any(|name| name == text)
}

/// A row whose first chosen cell is empty has no word.
fn entry(row: &Row, columns: &[usize]) -> Result<Entry> {
    let mut parts: Vec<&str> =
        columns.iter().map(|&column| row.cell(column).as_shown()).collect::<Result<_>>()?;
    let has_word = !parts[0].is_empty();
    parts.retain(|part| has_word && !part.is_empty());
    // Some exports put commas between artists, and so write a comma within a name as `\,`.
    Ok(Entry { place: row.line, word: parts.join(JOINER).replace("\\,", ",") })
}
