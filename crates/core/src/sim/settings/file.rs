//! Reads a layer from TOML, keeping the line of every value.

use std::path::Path;

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Layer, Origin, Shape, Value, layer::spelling};
use crate::{
    error::{Error, Result},
    sim::Game,
    text,
};

/// The TOML table that holds the options of a run, which are not settings of the game.
const RUN_TABLE: &str = "run";

impl Layer {
    /// Reads the TOML of the file at `path`, or of a preset.
    pub fn from_toml(game: &dyn Game, toml: &str, path: Option<&Path>) -> Result<Self> {
        let line_ends = toml.match_indices('\n').map(|(offset, _)| offset).collect();
        let mut reader = Reader { game, toml, path, line_ends, layer: Self::default() };
        let table = DeTable::parse(toml).map_err(|error| reader.syntax_error(&error))?;
        for (name, value) in table.get_ref().iter().filter(|(name, _)| name.get_ref() != RUN_TABLE) {
            let key = game.keys().iter().find(|key| key.name == spelling(name.get_ref()));
            match key.filter(|key| matches!(key.shape, Shape::Table(_)) && value.get_ref().is_table()) {
                Some(table) => reader.layer.tables.push(table.name),
                // An unknown table is normally refused when its first key is read. An empty table has no keys, so check
                // its name here.
                None if key.is_none_or(|key| !matches!(key.shape, Shape::OpenTable(_)))
                    && value.get_ref().as_table().is_some_and(DeTable::is_empty) =>
                {
                    Self::find(game, name.get_ref())
                        .map_err(|error| reader.origin(name.span().start).locate(error))?;
                }
                None => {}
            }
            reader.read(name.get_ref(), value)?;
        }
        Ok(reader.layer)
    }
}

struct Reader<'a> {
    game: &'a dyn Game,
    toml: &'a str,
    path: Option<&'a Path>,
    line_ends: Vec<usize>,
    layer: Layer,
}

impl Reader<'_> {
    fn read(&mut self, name: &str, value: &Spanned<DeValue>) -> Result<()> {
        let origin = self.origin(value.span().start);
        let value = match value.get_ref() {
            DeValue::Table(table) => {
                return table
                    .iter()
                    .try_for_each(|(inner, value)| self.read(&format!("{name}.{}", inner.get_ref()), value));
            }
            DeValue::Array(items) => Value::List(items.iter().map(|item| self.text(item)).collect()),
            _ => Value::Text(self.text(value)),
        };
        if Layer::find(self.game, name).is_ok_and(|(name, _)| self.layer.get(&name).is_some()) {
            return Err(
                origin.locate(Error::input(format!("`{name}` is set twice; keep one of the two lines")))
            );
        }
        self.layer.insert(self.game, name, value, origin)
    }

    fn text(&self, value: &Spanned<DeValue>) -> String {
        value.get_ref().as_str().unwrap_or(&self.toml[value.span()]).trim().to_owned()
    }

    fn origin(&self, offset: usize) -> Origin {
        self.path.map_or(Origin::Preset, |path| Origin::File {
            path: path.into(),
            line: 1 + self.line_ends.partition_point(|&end| end < offset),
        })
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self.toml.lines().nth(text::line_at(self.toml, offset) - 1).unwrap_or_default();
        self.origin(offset).locate(Error::input(format!(
            "{} in `{}`; a line reads like players = 4 or preset = \"classic\", with straight quotes around words and # before a comment",
            error.message(),
            text::excerpt(&line.trim().replace('\u{a0}', "<no-break space>")),
        )))
    }
}
