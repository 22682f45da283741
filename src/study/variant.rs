//! A named change to a game's settings.

use std::path::Path;

use crate::{
    error::{Result, refuse},
    sim::{
        Game,
        settings::{Files, Layer, PRESET},
    },
    text::excerpt,
};

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub changes: Layer,
}

impl Variant {
    /// Reads `KEY=VALUE …` or the path of a settings file, either with `NAME: ` before it.
    pub fn parse(game: &dyn Game, files: &Files, text: &str) -> Result<Self> {
        let text = text.trim();
        let is_file = |text: &str| files.has(Path::new(text));
        let (name, changes) = text.split_once(": ").filter(|_| !is_file(text)).unwrap_or((text, text));
        let mut changes = match Path::new(changes.trim()) {
            path if files.has(path) || (changes.ends_with(".toml") && !changes.contains('=')) => {
                Layer::from_toml(game, &files.read_settings(path)?, Some(path))?
            }
            _ => Self::assignments(game, changes)?,
        };
        Layer::load(std::slice::from_mut(&mut changes), files)?;
        changes.check_variable()?;
        Ok(Self { name: name.into(), changes })
    }

    /// Reads `KEY=VALUE …`.
    pub fn assignments(game: &dyn Game, text: &str) -> Result<Layer> {
        if text.is_empty() {
            refuse!("a variant is empty; write it like ⟦variant⟧ 'stacking=none', or give a settings file");
        }
        // People put spaces after commas and around the sign.
        let text = text.replace(", ", ",").replace(" =", "=").replace("= ", "=");
        // A second `=` may belong to a named prize, as in `prizes=Kite=stamp`. But `hand=7,decks=1` is two settings
        // with no space between them.
        let has_two_keys = |assignment: &str| {
            let names = assignment
                .rsplit('=')
                .skip(1)
                .map(|before| before.rsplit([',', ';']).next().unwrap_or(before));
            let keys = Vec::from_iter(names.map(|name| Layer::find(game, name).is_ok()));
            keys.iter().filter(|&&is_key| is_key).count() > 1
                || (keys.len() > 1 && !assignment.contains("prize"))
        };
        if text.split_whitespace().any(has_two_keys) {
            refuse!("put a space between the settings of a variant, as in ⟦variant⟧ 'hand=7 decks=1'");
        }
        let mut layer = Layer::default();
        text.split_whitespace().try_for_each(|assignment| layer.assign(game, assignment))?;
        Ok(layer)
    }

    /// Whether this variant makes exactly these changes. The same variant may be given twice, to see what chance alone
    /// does.
    pub fn is_like(&self, changes: &Layer, game: &dyn Game) -> bool {
        self.changes.values(game) == changes.values(game)
    }

    /// Its settings as `KEY=VALUE …`, with any long value cut short.
    pub fn describe(&self, game: &dyn Game) -> String {
        let assignment =
            |(name, _)| Some(format!("{name}={}", excerpt(&self.changes.get(name)?.to_string())));
        self.changes.values(game).into_iter().filter_map(assignment).collect::<Vec<_>>().join(" ")
    }

    pub fn changes_preset(&self) -> bool {
        self.changes.get(PRESET.name).is_some()
    }
}
