//! The layers laid one over another, and their values read as types.

use std::{fmt::Display, ops::RangeInclusive, sync::Arc};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{
    Choice, Files, Layer, Origin, PRESET, Preset, Value,
    layer::{Cell, Entry, spelling},
    row_order,
};
use crate::{
    error::{Error, Result, refuse},
    sim::Game,
    text::{excerpt, grouped, listed, suggest, whole_number},
};

/// The value of every setting of one scenario. If a value cannot be read, the error names the key, the file and the
/// line, and says what is allowed.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The preset's layers, then the user's. A later layer overrides an earlier one.
    layers: Vec<Layer>,
    pub(super) preset: Preset,
    #[doc(hidden)]
    pub files: Arc<Files>,
    drop_warnings: Vec<DropWarning>,
    /// See [`row_order`].
    pub(super) row_order: IndexSet<String>,
}

/// A warning that one of the user's layers drops inherited settings which it does not mention.
#[derive(Clone, Debug)]
struct DropWarning {
    layer: usize,
    warning: String,
}

/// The keys in each row of a table, in the order in which the rows were first set.
pub type Rows<'a> = IndexMap<&'a str, Vec<Cell<'a>>, FxBuildHasher>;

/// How many layers come from presets: one for the default preset, and one for the chosen preset.
const PRESET_LAYERS: usize = 2;

impl Settings {
    pub(super) fn new(layers: Vec<Layer>, preset: Preset, files: Arc<Files>) -> Self {
        Self { layers, preset, files, drop_warnings: Vec::new(), row_order: IndexSet::new() }
    }

    /// Puts the layers of the default preset and the chosen one underneath, and keeps one entry for each key.
    pub(super) fn inherit(&mut self, game: &dyn Game, preset: Preset, layers: [&Layer; PRESET_LAYERS]) {
        self.preset = preset;
        self.layers.splice(..0, layers.map(Layer::clone));
        self.row_order = row_order(game, &self.layers);
        let is_ordered = |table: &str| game.keys().iter().any(|key| key.name == table && key.is_ordered);
        for later in 1..self.layers.len() {
            let (earlier, rest) = self.layers.split_at_mut(later);
            let mut gone: Vec<Entry> =
                earlier.iter_mut().flat_map(|layer| layer.remove(|entry| rest[0].replaces(entry))).collect();
            gone.retain(|entry| {
                rest[0].get(&entry.name).is_none() && !entry.cell().is_some_and(|cell| is_ordered(cell.table))
            });
            if let Some((table, _)) = gone.first().and_then(|entry| entry.name.split_once('.')) {
                let advice =
                    format!("To change one key and keep the rest, quote it: \"{}\" = …", gone[0].name);
                self.warn_of_drop(
                    later,
                    &format!("the [{table}] table replaces the inherited one whole"),
                    &gone,
                    &advice,
                );
            }
        }
    }

    /// A whole number within `range`.
    pub fn integer<T: Copy + Into<u64> + TryFrom<u64>>(
        &self,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Result<T> {
        let number = self.within(key, (*range.start()).into(), (*range.end()).into())?;
        Ok(T::try_from(number).ok().expect("it lies between two values of that type"))
    }

    /// True or false.
    pub fn flag(&self, key: &str) -> Result<bool> {
        self.choice(key, &[("true", true), ("false", false)])
    }

    /// The value that `choices` pairs with the name that the setting has.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        self.choose(key, self.text(key)?, choices)
    }

    /// The items of a list.
    pub fn list(&self, key: &str) -> Result<&[String]> {
        match self.entry(key).map(|entry| &entry.value) {
            Some(Value::List(items)) if !items.is_empty() && items.iter().all(|item| !item.is_empty()) => {
                Ok(items)
            }
            _ => Err(self.locate(
                key,
                Error::input(format!("`{key}` needs a list of names, none of them empty, such as a,b,c")),
            )),
        }
    }
}

#[doc(hidden)]
impl Settings {
    fn within(&self, key: &str, least: u64, most: u64) -> Result<u64> {
        let text = self.text(key)?;
        let advice = || format!("give a whole number from {least} to {}", grouped(most));
        let Some(number) = whole_number(text) else {
            return Err(self
                .locate(key, Error::input(format!("`{key}` cannot be `{}`; {}", excerpt(text), advice()))));
        };
        let allowed = u64::try_from(number).ok().filter(|number| (least..=most).contains(number));
        allowed.ok_or_else(|| self.impossible(key, format_args!("`{key}` cannot be {number}; {}", advice())))
    }

    /// A whole number within the range that its key declares.
    pub fn number<T: TryFrom<u64>>(&self, key: &str) -> Result<T> {
        let [least, most] = self.entry(key).and_then(|entry| entry.key.range).unwrap_or([0, u64::MAX]);
        Ok(self
            .within(key, least, most)?
            .try_into()
            .ok()
            .expect("a key's range fits the type that it is read as"))
    }

    pub fn pick<T: Choice>(&self, key: &str) -> Result<T> {
        self.pick_word(key, self.text(key)?)
    }

    /// The choice that `word` names, which is all or part of the value of `key`.
    pub fn pick_word<T: Choice>(&self, key: &str, word: &str) -> Result<T> {
        self.choose(key, word, &T::ALL.iter().map(|&choice| (choice.name(), choice)).collect::<Vec<_>>())
    }

    /// The value that `choices` pairs with `word`. `word` is all or part of the value of `key`.
    pub fn choose<T: Copy>(&self, key: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
        let spelled = spelling(word);
        let found = choices.iter().find(|(name, _)| *name == spelled);
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let advice = suggest(word, choices.iter().map(|(name, _)| name));
            self.locate(key, Error::input(format!("`{key}` cannot be `{}`; {advice}", excerpt(word))))
        })
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        match self.entry(key).map(|entry| &entry.value) {
            Some(Value::Text(text)) => Ok(text),
            _ => refuse!("`{key}` has no value; give it one"),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.entry(key).is_some()
    }

    pub fn preset_name(&self) -> &'static str {
        self.preset.name
    }

    /// Whether the value comes from oddsmith itself, and not from anything that the user wrote.
    pub fn is_built_in(&self, key: &str) -> bool {
        self.entry(key).is_some_and(|entry| entry.origin == Origin::Preset)
    }

    /// Reads a key that may be absent.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&Self, &str) -> Result<T>) -> Result<Option<T>> {
        self.has(key).then(|| read(self, key)).transpose()
    }

    /// Every key of one table.
    pub fn cells<'a>(&'a self, table: &'a str) -> impl Iterator<Item = Cell<'a>> {
        self.entries().filter_map(Entry::cell).filter(move |cell| cell.table == table)
    }

    /// The keys of one table, gathered by row.
    pub fn rows<'a>(&'a self, table: &'a str) -> Rows<'a> {
        let mut rows = Rows::default();
        self.cells(table).for_each(|cell| rows.entry(cell.row).or_default().push(cell));
        rows
    }

    /// Renames each row of a table for which `proper` returns a different spelling. If two keys then have the same
    /// name, the later one overrides the earlier.
    pub fn respell_rows(&mut self, table: &str, proper: impl Fn(&str) -> Option<String>) {
        let respelled = |entry: &Entry| {
            let Cell { row, column, .. } = entry.cell().filter(|cell| cell.table == table)?;
            proper(row).filter(|proper| proper != row).map(|row| format!("{table}.{row}.{column}"))
        };
        for place in 0..self.layers.len() {
            let (earlier, rest) = self.layers.split_at_mut(place);
            if rest[0].entries().any(|entry| respelled(entry).is_some()) {
                for entry in rest[0].remove(|_| true) {
                    rest[0].put(Entry {
                        name: respelled(&entry).unwrap_or_else(|| entry.name.clone()),
                        ..entry
                    });
                }
            }
            earlier
                .iter_mut()
                .for_each(|layer| drop(layer.remove(|entry| rest[0].get(&entry.name).is_some())));
        }
    }

    /// Takes a row's name in capitals, as the header of a spreadsheet may have it, for that row of an earlier layer.
    pub fn respell_capitals(&mut self, table: &str) -> Result<()> {
        let mut first: IndexMap<String, (usize, String)> = IndexMap::new();
        let mut proper = IndexMap::new();
        for (place, layer) in self.layers.iter().enumerate() {
            for Cell { row, .. } in layer.entries().filter_map(Entry::cell).filter(|cell| cell.table == table)
            {
                let capitals = row.to_uppercase();
                let (first_place, name) = first.entry(capitals.clone()).or_insert((place, row.into()));
                if row == capitals && row != name && *first_place < place {
                    proper.insert(capitals, name.clone());
                }
            }
        }
        if !proper.is_empty() {
            self.respell_rows(table, |row| proper.get(row).cloned());
        }
        Ok(())
    }

    /// Withdraws the warnings about dropped settings for a user who is plainly defining a whole new table, such as a
    /// new deck.
    ///
    /// That is so if the layer that sets the list `rows` also replaces `table`. If the user named no preset, it is
    /// enough to set `rows` and some keys of `table`, since the user never asked for the inherited keys.
    pub fn accept_own_table(&mut self, rows: &str, table: &str) {
        let has_keys =
            |layer: &Layer| layer.entries().filter_map(Entry::cell).any(|cell| cell.table == table);
        let Some(place) = self.layers.iter().position(|layer| layer.get(rows).is_some()) else { return };
        let has_own_rows = !self.has(PRESET.name) && place >= PRESET_LAYERS;
        let is_described = self.layers[place..].iter().any(has_keys);
        if self.layers[place].tables.contains(&table) || (has_own_rows && is_described) {
            self.drop_warnings.retain(|dropped| dropped.layer != place);
        }
    }

    /// Drops the settings for which `stale` is true, from the layers before the one that sets the key `cause`.
    pub fn drop_inherited(&mut self, cause: &str, stale: impl Fn(&str) -> bool) {
        let depth = self.layers.iter().position(|layer| layer.get(cause).is_some()).unwrap_or(0);
        let layers = self.layers[..depth].iter_mut();
        let gone: Vec<Entry> = layers.flat_map(|layer| layer.remove(|entry| stale(&entry.name))).collect();
        if let Some((table, _)) = gone.first().and_then(|entry| entry.name.split_once('.')) {
            let advice = format!(
                "If you only renamed one of these, set its keys again under the new name with ⟦set⟧ {table}.NAME.KEY=VALUE"
            );
            self.warn_of_drop(depth, &format!("`{cause}` leaves out some of [{table}]"), &gone, &advice);
        }
    }

    /// Records a warning that a layer drops the entries `gone`, which must be cells of one table.
    fn warn_of_drop(&mut self, layer: usize, cause: &str, gone: &[Entry], advice: &str) {
        let cells: Vec<Cell> = gone.iter().filter_map(Entry::cell).collect();
        let row = |cells: &[Cell]| {
            format!(
                "{} ({})",
                cells[0].row,
                cells.iter().map(|cell| cell.column).collect::<Vec<_>>().join(", ")
            )
        };
        let rows: Vec<String> = cells.chunk_by(|a, b| a.row == b.row).map(row).collect();
        let warning = format!("{cause}, and so drops {}. {advice}", listed(&rows));
        self.drop_warnings.extend(
            (layer >= PRESET_LAYERS && !self.layers[layer].drops_knowingly)
                .then_some(DropWarning { layer, warning }),
        );
    }

    /// Warnings about inherited settings that the user's layers drop without mentioning them.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.drop_warnings.iter().map(|dropped| dropped.warning.as_str())
    }

    pub fn warnings_of_last_layer(&self) -> Vec<String> {
        self.drop_warnings
            .iter()
            .filter(|dropped| dropped.layer + 1 == self.layers.len())
            .map(|dropped| dropped.warning.clone())
            .collect()
    }

    /// Drops the presets' values of the keys for which `stale` is true. Values that the user gave are kept.
    pub fn drop_defaults(&mut self, stale: impl Fn(&str) -> bool) {
        self.layers[..PRESET_LAYERS]
            .iter_mut()
            .for_each(|layer| drop(layer.remove(|entry| stale(&entry.name))));
    }

    /// An error about `key`, with its file and line.
    pub fn locate(&self, key: &str, error: Error) -> Error {
        match self.entry(key) {
            Some(entry) => entry.origin.locate(error).about(key),
            None => error.about(key),
        }
    }

    pub fn impossible(&self, key: &str, why: impl Display) -> Error {
        self.locate(key, Error::impossible(why.to_string()))
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.layers.iter().flat_map(Layer::entries)
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.layers.iter().rev().find_map(|layer| layer.entry(key))
    }
}
