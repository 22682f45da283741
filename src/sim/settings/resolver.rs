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
    /// The [corrections](super::Preset::corrections) to leave out of the presets, for a run that was saved before they
    /// were made.
    omitted: Vec<&'static str>,
}

impl<'a> Resolver<'a> {
    pub fn new(game: &'a dyn Game, files: Arc<Files>) -> Result<Self> {
        let presets = game.presets().iter().map(|preset| Layer::from_toml(game, preset.toml, None));
        Ok(Self { game, files, presets: presets.collect::<Result<_>>()?, omitted: Vec::new() })
    }

    /// Restores the presets to what they were for a saved run. `kept` lists the corrections that the run was played with.
    pub fn keep_only_corrections(&mut self, kept: &[String]) {
        let all = self.game.presets().iter().flat_map(|preset| preset.corrections).copied();
        self.omitted = all.filter(|key| !kept.iter().any(|kept| kept == key)).collect();
    }

    /// The corrections that apply to the named preset, or to all presets if none is named.
    pub fn corrections(&self, preset: Option<&str>) -> Vec<String> {
        let presets = self.game.presets().iter().filter(|each| preset.is_none_or(|name| each.name == name));
        let keys = presets.flat_map(|preset| preset.corrections).filter(|key| !self.omitted.contains(key));
        keys.map(|&key| key.into()).collect()
    }

    /// A copy of this resolver with every correction applied, so that the presets are as they are today.
    pub fn fully_corrected(&self) -> Self {
        Self { omitted: Vec::new(), ..self.clone() }
    }

    /// Whether `layer`, laid over some preset, would give other settings with the presets as they are today.
    pub fn is_outdated_for(&self, layer: &Layer) -> bool {
        let today = self.fully_corrected();
        self.game.presets().iter().any(|preset| {
            let [then, now] = [self, &today].map(|resolver| {
                let settings = resolver.resolve([layer, &self.naming(preset.name).ok()?]).ok()?;
                Some(Vec::from_iter(self.omitted.iter().map(|key| settings.has(key))))
            });
            then != now
        })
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
        if !self.omitted.is_empty() {
            settings.drop_defaults(|key| self.omitted.contains(&key));
        }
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

impl Settings {
    /// The settings that space-separated `KEY=VALUE` pairs give.
    pub(crate) fn of(game: &dyn Game, assignments: &str) -> Result<Self> {
        let mut layer = Layer::default();
        assignments.split_whitespace().try_for_each(|pair| layer.assign(game, pair))?;
        Resolver::new(game, Files::new(Disk))?.resolve([&layer])
    }
}
