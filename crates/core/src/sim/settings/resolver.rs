//! Lays the user's layers over a game's presets.

use std::sync::Arc;

use super::{Disk, Files, Layer, PRESET, Settings, spelling};
use crate::{error::Result, sim::Game};

#[derive(Clone)]
pub struct Resolver<'a> {
    pub game: &'a dyn Game,
    pub files: Arc<Files>,
    /// Each of the game's presets, read once for all the scenarios of a study.
    presets: Vec<Layer>,
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a dyn Game, files: Arc<Files>) -> Result<Self> {
        let presets = game.presets().iter().map(|preset| Layer::from_toml(game, preset.toml, None));
        Ok(Self { game, files, presets: presets.collect::<Result<_>>()? })
    }

    /// The settings that the preset itself has, without those of the default preset beneath it.
    pub fn preset_layer(&self, name: &str) -> Option<&Layer> {
        Some(&self.presets[self.place_of(name)?])
    }

    /// Gives a preset the settings that a run saved for it. The default preset keeps its other keys, since they are the
    /// defaults of settings that were added after that run.
    pub fn restore_preset(&mut self, name: &str, saved: Layer) {
        match self.place_of(name) {
            Some(0) => self.presets[0].overlay(&saved),
            Some(place) => self.presets[place] = saved,
            None => {}
        }
    }

    /// Leaves the preset that `settings` name with nothing to add to them.
    pub fn empty_preset_of(&mut self, settings: &Layer) {
        let Some(name) = settings.get(PRESET.name) else { return };
        // It still replaces their tables, or they would be warned of dropping the default preset's rows.
        let mut empty = Layer::default();
        empty.tables.clone_from(&settings.tables);
        self.restore_preset(&spelling(&name.to_string()), empty);
    }

    pub fn omit_from_preset(&mut self, name: &str, is_unwanted: impl Fn(&str) -> bool) {
        if let Some(place) = self.place_of(name) {
            self.presets[place].remove(|entry| is_unwanted(&entry.name));
        }
    }

    fn place_of(&self, preset: &str) -> Option<usize> {
        self.game.presets().iter().position(|each| each.name == preset)
    }

    /// Lays `layers` over the preset that the last of them names.
    pub fn resolve<'l>(&self, layers: impl IntoIterator<Item = &'l Layer>) -> Result<Settings> {
        let mut layers: Vec<Layer> = layers.into_iter().cloned().collect();
        Layer::load(&mut layers, &self.files)?;
        let mut settings = Settings::new(layers, self.game.presets()[0], Arc::clone(&self.files));
        let names: Vec<_> = self.game.presets().iter().map(|preset| preset.name).zip(0..).collect();
        let chosen = settings
            .optional(PRESET.name, |settings, key| settings.choose(key, settings.text(key)?, &names))?
            .unwrap_or(0);
        settings.inherit(self.game, self.game.presets()[chosen], [&self.presets[0], &self.presets[chosen]]);
        let mut hooks = self.game.keys().iter().filter_map(|key| key.normalize);
        hooks.try_for_each(|normalize| normalize(&mut settings)).map(|()| settings)
    }

    /// The settings of a preset alone.
    pub fn preset(&self, name: &str) -> Result<Settings> {
        self.resolve([&self.naming(name)?])
    }

    fn naming(&self, preset: &str) -> Result<Layer> {
        let mut layer = Layer::default();
        layer.set(self.game, PRESET.name, preset).map(|()| layer)
    }
}

#[doc(hidden)]
impl Settings {
    /// The settings that space-separated `KEY=VALUE` pairs give.
    pub fn of(game: &dyn Game, assignments: &str) -> Result<Self> {
        let mut layer = Layer::default();
        assignments.split_whitespace().try_for_each(|pair| layer.assign(game, pair))?;
        Resolver::new(game, Files::new(Disk))?.resolve([&layer])
    }
}
