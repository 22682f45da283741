//! The settings from one source: a preset, a file, the command line or a scenario.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{Files, Key, Shape};
use crate::{
    error::{Error, Result, refuse},
    sim::Game,
    text::{excerpt, suggest},
};

/// The key that every game has.
pub const PRESET: Key =
    Key::word("preset", "The preset to start from; the other settings change it").labelled("Start from");

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    List(Vec<String>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::List(items) => f.write_str(&items.join(",")),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Preset,
    Argument,
    File { path: PathBuf, line: usize },
}

impl Origin {
    /// Adds the file and line to an error, if the value came from a file.
    pub fn locate(&self, error: Error) -> Error {
        match self {
            Self::File { path, line } => error.at(format_args!("{}, line {line}", path.display())),
            Self::Preset | Self::Argument => error,
        }
    }

    fn path_to(&self, file: &str) -> PathBuf {
        match self {
            Self::File { path, .. } => path.parent().unwrap_or(Path::new("")).join(file),
            Self::Preset | Self::Argument => file.into(),
        }
    }
}

/// A key and a value, as they were typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    pub key: String,
    pub value: String,
}

impl Assignment {
    /// Reads `KEY=VALUE`. The name of a card or a strategy may have `=` in it, so the key ends at the first `=` that
    /// follows a whole key of the game.
    pub fn parse(game: &dyn Game, text: &str) -> Result<Self> {
        const MOST_SIGNS_TRIED: usize = 20;
        let Some(first) = text.find('=') else {
            refuse!("`{}` is not KEY=VALUE; write it like players=4", excerpt(text));
        };
        let mut signs = text.match_indices('=').map(|(sign, _)| sign).take(MOST_SIGNS_TRIED);
        let sign = signs.find(|&sign| Layer::find(game, &text[..sign]).is_ok()).unwrap_or(first);
        Ok(Self { key: text[..sign].into(), value: text[sign + 1..].into() })
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The full name, which for a table is dotted.
    pub name: String,
    pub key: Key,
    pub value: Value,
    pub origin: Origin,
}

impl Entry {
    /// The `TABLE.ROW` of a dotted key.
    pub fn row(&self) -> &str {
        self.name.rsplit_once('.').map_or("", |(row, _)| row)
    }

    /// The table, row and column of a dotted key.
    pub fn cell(&self) -> Option<Cell<'_>> {
        let (table, rest) = self.name.split_once('.')?;
        let (row, column) = rest.rsplit_once('.')?;
        Some(Cell { key: &self.name, table, row, column })
    }
}

/// A dotted key such as `cards.A.wild`, and its parts.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub key: &'a str,
    pub table: &'a str,
    pub row: &'a str,
    pub column: &'a str,
}

#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// By name, in the order in which they were set.
    entries: IndexMap<String, Entry, FxBuildHasher>,
    /// Tables that this layer replaces whole.
    pub(super) tables: Vec<&'static str>,
    /// Whether the user has seen the old rows of the replaced tables, and so needs no warning that some are dropped.
    pub(super) drops_knowingly: bool,
}

impl Layer {
    /// Sets a value as the command line gives it.
    pub fn set(&mut self, game: &dyn Game, name: &str, value: &str) -> Result<()> {
        self.insert(game, name, Value::Text(value.trim().into()), Origin::Argument)
            .map_err(|error| error.about(name))
    }

    /// Makes this layer replace each of the named tables whole, as a form that shows every row does.
    pub fn mark_tables_replaced(&mut self, game: &dyn Game, tables: &[String]) {
        let keys = game.keys().iter().filter(|key| matches!(key.shape, Shape::Table(_)));
        self.tables.extend(keys.map(|key| key.name).filter(|name| tables.iter().any(|table| table == name)));
        self.drops_knowingly = !self.tables.is_empty();
    }

    /// Sets `KEY=VALUE`.
    pub fn assign(&mut self, game: &dyn Game, assignment: &str) -> Result<()> {
        let Assignment { key, value } = Assignment::parse(game, assignment)?;
        self.set(game, &key, &value)
    }

    /// Replaces each list that is given as a file's path with the list read from that file. The setting that chose the
    /// file's columns is then no longer needed, and is removed.
    pub fn load(layers: &mut [Self], files: &Files) -> Result<()> {
        for index in 0..layers.len() {
            for place in 0..layers[index].entries.len() {
                let Some((
                    _,
                    &Entry {
                        ref name,
                        key: Key { shape: Shape::Listing { read, columns }, .. },
                        value: Value::Text(ref path),
                        ..
                    },
                )) = layers[index].entries.get_index(place)
                else {
                    continue;
                };
                let chosen = match layers.iter().rev().find_map(|layer| layer.get(columns)) {
                    Some(Value::List(names)) => &names[..],
                    _ => &[],
                };
                let list = read(files, path.as_ref(), chosen).map_err(|error| error.about(name))?;
                layers[index].entries[place].value = Value::List(list);
                layers.iter_mut().for_each(|layer| drop(layer.entries.shift_remove(columns)));
            }
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, game: &dyn Game, name: &str, value: Value, origin: Origin) -> Result<()> {
        let (name, key) = Self::find(game, name).map_err(|error| origin.locate(error))?;
        let value = match (key.shape, value) {
            (Shape::List, Value::Text(text)) => Value::List(split_list(&text)),
            (Shape::File | Shape::Listing { .. }, Value::Text(file)) => {
                Value::Text(origin.path_to(&file).to_string_lossy().into())
            }
            (Shape::List | Shape::Listing { .. }, list) => list,
            (_, Value::List(_)) => {
                return Err(origin.locate(Error::input(format!("`{name}` takes one value, not a list"))));
            }
            (_, text) => text,
        };
        self.put(Entry { name, key, value, origin });
        Ok(())
    }

    /// Adds an entry at the end, and removes any earlier entry of the same name.
    pub(super) fn put(&mut self, entry: Entry) {
        self.entries.shift_remove(&entry.name);
        self.entries.insert(entry.name.clone(), entry);
    }

    /// Like [`Self::put`], but if there is an entry of the same name, the new entry takes its position.
    pub(super) fn put_in_place(&mut self, entry: Entry) {
        self.entries.insert(entry.name.clone(), entry);
    }

    /// Takes out the entries that are `unwanted`.
    pub(super) fn remove(&mut self, unwanted: impl Fn(&Entry) -> bool) -> Vec<Entry> {
        self.entries.extract_if(.., |_, entry| unwanted(entry)).map(|(_, entry)| entry).collect()
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    pub(super) fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.get(name)
    }

    /// Looks up a key as it was typed, and returns its canonical name and its declaration.
    pub fn find(game: &dyn Game, typed: &str) -> Result<(String, Key)> {
        let (first, rest) = typed.split_once('.').unwrap_or((typed, ""));
        let known = || game.keys().iter().chain([&PRESET]);
        let first = spelling(first);
        match known().find(|key| key.name == first) {
            Some(&Key { name: table, shape: Shape::Table(columns) | Shape::OpenTable(columns), .. }) => {
                let Some((row, column)) = rest.rsplit_once('.') else {
                    if known().any(|key| key.name == spelling(rest)) {
                        refuse!(
                            "`{rest}` is not part of [{table}]; in a file, move it above the first heading in brackets"
                        );
                    }
                    refuse!("`{}` needs three parts, as in {table}.NAME.{}", excerpt(typed), columns[0].name);
                };
                let spelled = spelling(column);
                match columns.iter().find(|key| key.name == spelled) {
                    Some(key) => Ok((format!("{table}.{row}.{}", key.name), *key)),
                    None => refuse!(
                        "unknown key `{}`; {}",
                        excerpt(typed),
                        suggest(column, columns.iter().map(|key| key.name))
                    ),
                }
            }
            Some(key) if rest.is_empty() => Ok((key.name.into(), *key)),
            _ if ["seed", "games", "confidence", "engine", "title"].contains(&spelling(typed).as_str()) => {
                refuse!(
                    "`{typed}` is not a setting of the game, but an option of the run; give it as ⟦{typed}⟧, or under [run] in a settings file"
                )
            }
            _ => {
                let typed_last = typed.rsplit(['.', ' ']).next().unwrap_or(typed);
                let has_the_column = |key: &&Key| match key.shape {
                    Shape::Table(columns) | Shape::OpenTable(columns) => {
                        columns.iter().any(|column| column.name == spelling(typed_last))
                    }
                    _ => false,
                };
                if let Some(table) = known().find(has_the_column) {
                    let column = spelling(typed_last);
                    refuse!(
                        "unknown key `{}` for {}; did you mean {}.NAME.{column}?",
                        excerpt(typed),
                        game.name(),
                        table.name
                    );
                }
                refuse!(
                    "unknown key `{}` for {}; {}",
                    excerpt(typed),
                    game.name(),
                    suggest(typed_last, known().map(|key| key.name))
                )
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.entry(name).map(|entry| &entry.value)
    }

    /// Refuses the layer of one scenario if it changes a setting that must be the same in every scenario.
    pub fn check_variable(&self) -> Result<()> {
        match self.entries().find(|entry| entry.key.is_fixed) {
            Some(Entry { name, origin, .. }) => Err(origin.locate(Error::input(format!(
                "`{name}` is the same for the whole run; give it once, as ⟦{name}⟧"
            )))),
            None => Ok(()),
        }
    }
}

/// The canonical spelling of a name. Letter case, and the choice of underscore, space or hyphen, do not matter.
pub fn spelling(typed: &str) -> String {
    let spelled = typed.trim().to_lowercase();
    // Nearly every word needs no more, and a study spells some hundreds for each scenario.
    if !spelled.contains(['_', ' ']) && !spelled.contains("center") {
        return spelled;
    }
    spelled.replace(['_', ' '], "-").replace("center", "centre")
}

fn split_list(text: &str) -> Vec<String> {
    let bare = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
    bare.split(',').map(|item| item.trim().to_owned()).collect()
}
