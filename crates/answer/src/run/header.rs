//! The `[run]` table of `run.toml`: which run a folder holds, how far it got, and its options.

use std::{collections::BTreeMap, path::Path};

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::settings::{Choice, Comments, Layer, PRESET, Resolver, row_order, spelling},
    text,
};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use toml::Spanned;

use crate::run::{RunOptions, Status, checked::CheckedRun, migration};

/// Increase this whenever the run folder changes in a way that an earlier release could misread.
const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Default, Serialize)]
pub struct RunTable {
    #[serde(flatten)]
    pub header: Header,
    #[serde(flatten)]
    pub options: RunOptions,
}

/// Every field is optional, since a user's settings file may have the table too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    pub format: Option<u32>,
    pub stream: Option<u32>,
    pub program: Option<String>,
    pub status: Option<Status>,
    pub repeat: Option<String>,
    pub command: Option<String>,
    pub game: Option<String>,
    /// The checksum of the folder's copy of the card file.
    pub checksum: Option<u32>,
    /// For exact odds, which are for independent cards: the value that `unique` had in the question.
    #[serde(rename = "unique-as-set")]
    pub unique_as_set: Option<String>,
    /// The rows of the ordered tables, in order. Runs whose rows are in different orders count as different runs.
    pub order: Option<Vec<String>>,
    /// For a study whose scenarios choose presets: the settings of each preset that it used, as TOML.
    pub presets: Option<BTreeMap<String, String>>,
}

impl Header {
    /// Restores the presets that this run saved to what they were when it was played.
    pub fn restore_presets(&self, resolver: &mut Resolver) -> Result<()> {
        for (name, toml) in self.presets.iter().flatten() {
            let layer = Layer::from_toml(resolver.game, toml, None);
            resolver.restore_preset(
                name,
                layer.map_err(|error| error.at(format_args!("the saved preset {name}")))?,
            );
        }
        Ok(())
    }

    /// Whether the file's own settings are all that its run had, so that its `preset` is only a name.
    pub fn has_every_setting(&self) -> bool {
        self.format.is_some_and(|format| format >= 2) && self.presets.is_none()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Document<T> {
    run: T,
}

impl RunTable {
    /// Reads the table from the text of a settings file.
    pub fn from_toml(toml: &str, path: &Path) -> Result<Self> {
        let header: Header = read(toml, path)?;
        if let Some(format) = header.format.filter(|&format| format > FORMAT_VERSION) {
            refuse!(
                "{} is of format {format}, and this oddsmith reads up to {FORMAT_VERSION}; install a newer one",
                path.display()
            );
        }
        let of_header = serde_json::to_value(&header).expect("a header is plain data");
        let options = || RunOptions::SCHEMA.iter().map(|spec| spec.name);
        let keys: BTreeMap<Spanned<String>, IgnoredAny> = read(toml, path)?;
        let is_known = |key: &str| {
            of_header.get(key).is_some()
                || options().chain(migration::FORMER_RUN_KEYS).any(|name| name == key)
        };
        if let Some(key) = keys.keys().find(|key| !is_known(key.get_ref())) {
            let why = format!("unknown key `{key}` under [run]; {}", text::suggest(key.get_ref(), options()));
            return Err(mistake(toml, path, key.span().start, &why));
        }
        Ok(Self { header, options: read(toml, path)? })
    }
}

fn read<T: Default + DeserializeOwned>(toml: &str, path: &Path) -> Result<T> {
    let document: Result<Document<T>, _> = toml::from_str(toml);
    document
        .map(|document| document.run)
        .map_err(|error| mistake(toml, path, error.span().map_or(0, |span| span.start), error.message()))
}

fn mistake(toml: &str, path: &Path, offset: usize, why: &str) -> Error {
    Error::input(format!("{}, line {}: {why}", path.display(), text::line_at(toml, offset)))
}

impl CheckedRun<'_> {
    /// The text of `run.toml`. Nothing in it depends on the machine, the folder or the time.
    pub fn to_toml(&self, status: Status) -> String {
        let game = self.setup.game();
        let header = Header {
            presets: self.chooses_presets().then(|| self.presets_in_use(&self.setup.resolver)),
            order: Some(Vec::from_iter(row_order(game, [&self.setup.base]))).filter(|rows| !rows.is_empty()),
            format: Some(FORMAT_VERSION),
            stream: Some(self.stream),
            program: Some(env!("CARGO_PKG_VERSION").into()),
            status: Some(status),
            repeat: Some(self.command_line()),
            command: Some(self.command.word(game.name()).into()),
            game: Some(game.name().into()),
            unique_as_set: self.unique_as_set.map(|unique| unique.name().into()),
            checksum: self.card_copy.as_ref().map(|copy| crc32fast::hash(&copy.content)),
        };
        let table = toml::to_string(&Document { run: RunTable { header, options: self.options.clone() } });
        let settings = self.portable(&self.setup.base).to_toml(game, Comments::Without);
        format!("{settings}\n{}", table.expect("the options make a table"))
    }

    /// The TOML that `resolver` has for each preset that a scenario names, and for the default one beneath them.
    pub(super) fn presets_in_use(&self, resolver: &Resolver) -> BTreeMap<String, String> {
        let game = self.setup.game();
        let layers = self.variants.iter().map(|variant| &variant.changes).chain([&self.setup.base]);
        let named = layers.filter_map(|layer| layer.get(PRESET.name)).map(ToString::to_string);
        let axes = self.grid.axes.iter().filter(|axis| axis.key == PRESET.name);
        let names = named.chain(axes.flat_map(|axis| axis.values())).chain([game.presets()[0].name.into()]);
        let with_toml = |name: String| {
            let name = spelling(&name);
            let toml = resolver.preset_layer(&name)?.to_toml(game, Comments::Without);
            Some((name, toml))
        };
        names.filter_map(with_toml).collect()
    }
}
