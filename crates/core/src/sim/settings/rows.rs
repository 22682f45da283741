//! Tables whose rows are a list that the user makes up, such as the games of a programme. The order of the rows matters.

use indexmap::IndexSet;

use super::{Layer, Settings, layer::Entry};
use crate::{
    error::{Error, Result},
    sim::Game,
    text::excerpt,
};

/// One row of an ordered table.
pub struct NamedRow<'a> {
    settings: &'a Settings,
    table: &'a str,
    pub name: &'a str,
    /// Any one key of the row, which gives an error about the row its file and line.
    some_key: &'a str,
}

impl NamedRow<'_> {
    pub fn key(&self, column: &str) -> String {
        format!("{}.{}.{column}", self.table, self.name)
    }

    /// The key of a column that every row must have.
    pub fn required(&self, column: &str) -> Result<String> {
        let (key, Self { table, name, .. }) = (self.key(column), self);
        if self.settings.has(&key) {
            return Ok(key);
        }
        let rows = self.settings.rows(table);
        let others = Vec::from_iter(rows.keys().copied().filter(|other| other != name));
        // A row with a single key is likely to be a change to another row, whose name was mistyped.
        let advice = if others.is_empty() || rows.get(name).is_some_and(|columns| columns.len() > 1) {
            String::new()
        } else {
            format!(", or correct the name to one of {}", others.join(", "))
        };
        let why = format!("`{name}` in [{table}] has no `{column}`; give it `{key}`{advice}");
        Err(self.settings.locate(self.some_key, Error::input(why)))
    }

    /// Reads a column that a row may lack.
    pub fn optional<T>(
        &self,
        column: &str,
        read: impl FnOnce(&Settings, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.settings.optional(&self.key(column), read)
    }

    /// The name of a metric about this row, which a statistic can spell: `paid_Father_Toms_X` for "Father Tom's X".
    pub fn metric(&self, stem: &str) -> String {
        let plain = |letter: char| match letter {
            ' ' | '-' | '_' => Some('_'),
            _ => letter.is_alphanumeric().then_some(letter),
        };
        format!("{stem}_{}", String::from_iter(self.name.chars().filter_map(plain)))
    }
}

#[doc(hidden)]
impl Settings {
    /// The rows of a table in their order. Their names go into the names of metrics, which must differ.
    pub fn named_rows<'a>(&'a self, table: &'a str, most: usize) -> Result<Vec<NamedRow<'a>>> {
        let named = |(name, cells): (&'a str, Vec<super::Cell<'a>>)| NamedRow {
            settings: self,
            table,
            name,
            some_key: cells[0].key,
        };
        let mut rows = Vec::from_iter(self.rows(table).into_iter().map(named));
        if let Some(extra) = rows.get(most) {
            return Err(self.impossible(
                extra.some_key,
                format_args!("[{table}] may have at most {most} entries; leave some out"),
            ));
        }
        rows.sort_by_key(|row| self.row_order.get_index_of(&format!("{table}.{}", row.name)));
        for (place, row) in rows.iter().enumerate() {
            let name = excerpt(row.name);
            let is_a_name =
                row.name.contains(|letter: char| letter.is_alphanumeric() || "-_".contains(letter));
            let why = if !is_a_name {
                format!(
                    "the name `{name}` in [{table}] has no letter or digit; give it a name like Early bird"
                )
            } else if row.name.contains(|letter: char| letter.is_control() || ".=".contains(letter)) {
                format!(
                    "the name `{name}` in [{table}] cannot have a full stop, `=` or a line break; leave that out"
                )
            } else if let Some(twin) = rows[..place]
                .iter()
                .find(|other| other.metric("").to_lowercase() == row.metric("").to_lowercase())
            {
                format!(
                    "the names `{}` and `{name}` in [{table}] would give their metrics the same name; change one",
                    twin.name
                )
            } else {
                continue;
            };
            return Err(self.locate(row.some_key, Error::input(why)));
        }
        Ok(rows)
    }
}

/// Each `TABLE.ROW` of a game's ordered tables, in the order of first appearance in `layers`. Changing a key of a row
/// in a later layer does not move the row.
pub fn row_order<'a>(game: &dyn Game, layers: impl IntoIterator<Item = &'a Layer>) -> IndexSet<String> {
    let (mut order, tables) =
        (IndexSet::<String>::new(), Vec::from_iter(game.keys().iter().filter(|key| key.is_ordered)));
    for layer in layers.into_iter().filter(|_| !tables.is_empty()) {
        order.retain(|row| !layer.tables.iter().any(|table| row.split('.').next() == Some(table)));
        let is_ordered =
            |entry: &&Entry| entry.cell().is_some_and(|cell| tables.iter().any(|key| key.name == cell.table));
        order.extend(layer.entries().filter(is_ordered).map(|entry| entry.row().into()));
    }
    // Only the order within a table means anything, so the same settings get the same list however they were written.
    order.sort_by(|one, other| one.split('.').next().cmp(&other.split('.').next()));
    order
}
