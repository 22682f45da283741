//! Writes settings as TOML, in one spelling and order, so that equal settings give equal bytes.

use std::fmt::Write;

use super::{
    Layer, Origin, PRESET, Settings, Shape, Value,
    layer::{Cell, Entry, spelling},
    row_order,
};
use crate::{sim::Game, text::whole_number};

#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    With,
    Without,
}

#[doc(hidden)]
impl Settings {
    /// Every setting in a single layer, which inherits nothing from a preset.
    pub fn flatten(&self, game: &dyn Game) -> Layer {
        let tables =
            game.keys().iter().filter(|key| matches!(key.shape, Shape::Table(_))).map(|key| key.name);
        let preset = Entry {
            name: PRESET.name.into(),
            key: PRESET,
            value: Value::Text(self.preset.name.into()),
            origin: Origin::Argument,
        };
        let mut others = Vec::from_iter(self.entries().filter(|entry| entry.name != PRESET.name).cloned());
        others.sort_by_key(|entry| self.row_order.get_index_of(entry.row()));
        let mut layer = Layer::default();
        layer.tables.extend(tables);
        others.into_iter().chain([preset]).for_each(|entry| layer.put(entry));
        layer
    }

    /// The lines that describe the preset.
    pub fn preset_description(&self) -> impl Iterator<Item = &'static str> {
        self.preset.description()
    }
}

impl Layer {
    /// Lays `later` over this layer.
    pub fn overlay(&mut self, later: &Self) {
        self.remove(|entry| entry.cell().is_some_and(|cell| later.tables.contains(&cell.table)));
        later.entries().for_each(|entry| self.put_in_place(entry.clone()));
        self.tables.extend(&later.tables);
    }

    pub fn unset(&mut self, name: &str) {
        self.remove(|entry| entry.name == name);
    }

    /// Each setting's name and value, in the order in which the game declares them.
    pub fn values(&self, game: &dyn Game) -> Vec<(&str, toml::Value)> {
        self.in_order(game).into_iter().map(|entry| (entry.name.as_str(), entry.typed())).collect()
    }

    pub fn to_toml(&self, game: &dyn Game, comments: Comments) -> String {
        let mut toml = String::new();
        let comment = |toml: &mut String, help: &str| {
            if comments == Comments::With {
                toml.push('\n');
                help.lines().for_each(|line| writeln!(toml, "# {line}").expect("a string grows"));
            }
        };
        let entries = self.in_order(game);
        for entry in entries.iter().filter(|entry| !entry.name.contains('.')) {
            comment(&mut toml, &entry.key.description());
            toml += &format!("{} = {}\n", entry.name, entry.typed());
        }
        // These come last, since every key after a heading belongs to its table.
        let mut tables = String::new();
        for key in game.keys() {
            let (Shape::Table(columns) | Shape::OpenTable(columns)) = key.shape else { continue };
            let cell = |entry: &&'_ Entry| {
                let Cell { row, column, .. } = entry.cell().filter(|cell| cell.table == key.name)?;
                Some((entry.name.clone(), format!("{}.{column}", as_key(row)), entry.typed()))
            };
            let cells: Vec<_> = entries.iter().filter_map(cell).collect();
            let (is_whole, is_open) =
                (self.tables.contains(&key.name), matches!(key.shape, Shape::OpenTable(_)));
            if key.is_ordered && cells.is_empty() {
                continue;
            }
            if is_whole || (is_open && !cells.is_empty()) {
                let columns: String =
                    columns.iter().map(|key| format!("\n  {}: {}", key.name, key.description())).collect();
                comment(&mut tables, &format!("{}{columns}", key.help));
                tables += &format!("{}[{}]\n", if comments == Comments::With { "" } else { "\n" }, key.name);
            }
            for (name, within_table, value) in cells {
                if is_whole || is_open {
                    tables += &format!("{within_table} = {value}\n");
                } else {
                    // A quoted key changes one cell, where a table would replace them all.
                    toml += &format!("{} = {value}\n", as_key(&name));
                }
            }
        }
        toml + &tables
    }

    pub fn replaces_tables(&self) -> bool {
        !self.tables.is_empty()
    }

    /// Whether this layer overrides an earlier layer's entry, by setting the same key or by replacing the entry's whole
    /// table.
    pub(super) fn replaces(&self, entry: &Entry) -> bool {
        self.get(&entry.name).is_some() || entry.cell().is_some_and(|cell| self.tables.contains(&cell.table))
    }

    fn in_order(&self, game: &dyn Game) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries().collect();
        let place =
            |entry: &Entry| game.keys().iter().position(|key| entry.name.split('.').next() == Some(key.name));
        let rows = row_order(game, [self]);
        // In an ordered table, the columns of a row are in the order in which the game declares them.
        let column = |entry: &Entry| match game.keys()[place(entry)?].shape {
            Shape::Table(columns) if rows.contains(entry.row()) => {
                columns.iter().position(|key| key.name == entry.key.name)
            }
            _ => None,
        };
        entries.sort_by_cached_key(|&entry| {
            (place(entry), rows.get_index_of(entry.row()), column(entry), &entry.name)
        });
        entries
    }
}

impl Entry {
    fn typed(&self) -> toml::Value {
        let text = match &self.value {
            Value::List(items) => return items.clone().into(),
            Value::Text(text) => text,
        };
        let flag = || spelling(text).parse::<bool>().ok().map(toml::Value::from);
        let typed = match self.key.shape {
            Shape::Integer => whole_number(text)
                .and_then(|number| i64::try_from(number).ok())
                .map(toml::Value::from)
                .or_else(flag),
            Shape::Amount => match whole_number(text).and_then(|number| i64::try_from(number).ok()) {
                Some(number) => Some(number.into()),
                None => text
                    .parse::<f64>()
                    .ok()
                    .filter(|_| whole_number(&format!("{text}e2")).is_some())
                    .map(toml::Value::from),
            },
            Shape::Flag => flag(),
            Shape::Word => Some(spelling(text).into()),
            _ => None,
        };
        typed.unwrap_or_else(|| text.as_str().into())
    }
}

/// A name written as a TOML key. TOML has different quoting rules for keys and for values.
fn as_key(name: &str) -> String {
    let line = toml::Table::from_iter([(name.to_owned(), 0.into())]).to_string();
    line.strip_suffix(" = 0\n").expect("that is how the line ends").into()
}
