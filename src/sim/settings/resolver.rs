//! Lays the user's layers over a game's presets.

use std::sync::Arc;

use super::{Disk, Files, Layer, PRESET, Settings};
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

    /// Lays `layers` over the preset that the last of them names.
    pub fn resolve<'l>(&self, layers: impl IntoIterator<Item = &'l Layer>) -> Result<Settings> {
        let mut layers: Vec<Layer> = layers.into_iter().cloned().collect();
        Layer::load(&mut layers, &self.files)?;
        let mut settings = Settings::new(layers, self.game.presets()[0], Arc::clone(&self.files));
        let names: Vec<_> = self.game.presets().iter().map(|preset| preset.name).zip(0..).collect();
        let chosen = settings
            .optional(PRESET.name, |settings, key| settings.choose(key, settings.text(key)?, &names))?
            .unwrap_or(0);
        settings.inherit(self.game.presets()[chosen], [&self.presets[0], &self.presets[chosen]]);
        let mut hooks = self.game.keys().iter().filter_map(|key| key.normalize);
        hooks.try_for_each(|normalize| normalize(&mut settings)).map(|()| settings)
    }

    /// The settings of a preset alone.
    pub fn preset(&self, name: &str) -> Result<Settings> {
        let mut layer = Layer::default();
        layer.set(self.game, PRESET.name, name)?;
        self.resolve([&layer])
    }
}

impl Settings {
    /// The settings that space-separated `KEY=VALUE` pairs give.
    pub(crate) fn of(game: &dyn Game, assignments: &str) -> Result<Self> {
        let mut layer = Layer::default();
        assignments.split_whitespace().try_for_each(|pair| layer.assign(game, pair))?;
        Resolver::new(game, Files::new(Disk))?.resolve([&layer])
    }
}
