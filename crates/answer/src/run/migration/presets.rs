//! Gives the presets the meaning that they had when a settings file was saved.
//!
//! The hall's `75-ball` had no extras in format 1. Twice shed's presets gained keys:
//!
//! - The second *edition* added points and four powers. A file is of the first if it says `preset-edition = 1`, or if
//!   it is a run of stream version 1.
//! - A *correction* gave `uno` its `last-penalty`. A run had it only if its `run.toml` lists it under `corrections`.
//!
//! The later keys are taken out of the presets before they are used, so a new run saves the old rules in full. The few
//! values that have changed since format 1 are put back.

use std::{path::Path, sync::LazyLock};

use oddsmith_core::{
    error::Result,
    sim::{
        Game, Reviewer, Rules,
        settings::{Key, Layer, Preset, Resolver, Settings, spelling},
    },
};
use oddsmith_shed::Shed;
use serde::Deserialize;

use crate::run::{RunOptions, VariantSpec};

const SHED: Shed = Shed::new();
const EDITION: &str = "preset-edition";
const LAST_PENALTY: &str = "last-penalty";
const AFTER_FIRST_EDITION: [&str; 6] =
    [".points", ".cancel", ".on-own-rank", ".restricted", ".skip-if-two", LAST_PENALTY];

/// Each is a game, a preset, a key, and the value that it had.
const VALUES_IN_FORMAT_1: [[&str; 4]; 4] = [
    ["shed", "classic", "strategy.greedy.order", "block,again,plain,not-wild"],
    ["shed", "no-mercy", "play-drawn", "true"],
    ["hall", "75-ball", "programme.early-bird.pays", "40"],
    ["hall", "75-ball", "programme.split-the-pot.pays", "15%"],
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedFile {
    run: SavedRun,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SavedRun {
    format: Option<u32>,
    stream: Option<u32>,
    /// Only oddsmith writes this, so a file without it is a user's own.
    program: Option<String>,
    corrections: Vec<String>,
    #[serde(flatten)]
    others: toml::Table,
}

impl SavedRun {
    fn is_format_1(&self) -> bool {
        self.program.is_some() && self.format.is_none_or(|format| format == 1)
    }

    fn lacks_the_correction(&self) -> bool {
        self.is_format_1() && !self.corrections.iter().any(|key| key == LAST_PENALTY)
    }

    fn varies_the_edition(&self) -> bool {
        let of_scenarios = ["vary", "for-all", "variant", "scenarios"].map(|option| self.others.get(option));
        of_scenarios.into_iter().flatten().any(|value| mentions_the_edition(&value.to_string()))
    }
}

/// Reads a settings file of any release, and fits the resolver's presets to it.
pub fn read_settings(resolver: &mut Resolver, toml: &str, path: &Path) -> Result<Layer> {
    // A mistake under `[run]` is reported when today's keys are read from there.
    let SavedFile { run } = toml::from_str(toml).unwrap_or_default();
    if run.is_format_1() {
        restore_format_1(resolver)?;
    }
    if resolver.game.name() != SHED.name() {
        return Layer::from_toml(resolver.game, toml, Some(path));
    }
    let game = if mentions_the_edition(toml) { &ShedWithEditions } else { resolver.game };
    let mut settings = Layer::from_toml(game, toml, Some(path))?;
    if run.lacks_the_correction() {
        resolver.omit_from_preset("uno", |key| key == LAST_PENALTY);
    }
    if run.varies_the_edition() {
        resolver.game = &ShedWithEditions;
        return Ok(settings);
    }
    let asks_for_the_first =
        settings.get(EDITION).is_some() && is_first_edition(&resolver.resolve([&settings])?)?;
    if asks_for_the_first || run.stream == Some(1) {
        // The default preset has only ever gained keys that change nothing.
        for preset in &SHED.presets()[1..] {
            resolver.omit_from_preset(preset.name, came_after_first_edition);
        }
    }
    settings.unset(EDITION);
    Ok(settings)
}

fn restore_format_1(resolver: &mut Resolver) -> Result<()> {
    let game = resolver.game;
    for [_, preset, key, value] in VALUES_IN_FORMAT_1.into_iter().filter(|[name, ..]| *name == game.name()) {
        let mut then = resolver.preset_layer(preset).cloned().unwrap_or_default();
        then.set(game, key, value)?;
        resolver.restore_preset(preset, then);
    }
    if game.name() == "hall" {
        resolver.omit_from_preset("75-ball", |key| {
            [".sold-as", ".at-least", ".at-most"].iter().any(|new| key.ends_with(new))
        });
    }
    Ok(())
}

/// Lets a comparison read variants from settings files that name an edition.
pub fn admit_variant_files(resolver: &mut Resolver, options: &RunOptions) {
    let names_an_edition = |variant: &VariantSpec| {
        let VariantSpec::Typed(text) = variant else { return false };
        let file = Path::new(text.rsplit(": ").next().unwrap_or(text).trim());
        resolver.files.has(file)
            && resolver.files.read_settings(file).is_ok_and(|toml| mentions_the_edition(&toml))
    };
    if resolver.game.name() == SHED.name() && options.variant.iter().any(names_an_edition) {
        resolver.game = &ShedWithEditions;
    }
}

/// Whether the game has a key that a file may set, but the command line may not.
pub fn has_former_keys(game: &dyn Game) -> bool {
    game.keys().iter().any(|key| key.name == EDITION)
}

fn mentions_the_edition(text: &str) -> bool {
    spelling(text).contains(EDITION)
}

fn is_first_edition(settings: &Settings) -> Result<bool> {
    Ok(settings.optional(EDITION, Settings::number)? == Some(1))
}

fn came_after_first_edition(key: &str) -> bool {
    AFTER_FIRST_EDITION.iter().any(|later| key.ends_with(later))
}

/// Shed, with the edition as a setting. A study is played as this game if its scenarios differ in their edition, since
/// no single set of presets can then serve them all.
struct ShedWithEditions;

impl Game for ShedWithEditions {
    fn name(&self) -> &'static str {
        SHED.name()
    }

    fn keys(&self) -> &'static [Key] {
        static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
            let edition = Key::integer(EDITION, "The version of the presets").within(1, 2);
            [&[edition.normalizing(drop_later_keys)], SHED.keys()].concat()
        });
        &KEYS
    }

    fn presets(&self) -> &'static [Preset] {
        SHED.presets()
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        SHED.rules(settings)
    }

    fn reviewer(&self) -> Option<&'static Reviewer> {
        SHED.reviewer()
    }

    fn stream_version(&self) -> u32 {
        SHED.stream_version()
    }
}

fn drop_later_keys(settings: &mut Settings) -> Result<()> {
    if is_first_edition(settings)? {
        settings.drop_defaults(came_after_first_edition);
    }
    Ok(())
}
