//! The `[run]` table of `run.toml`: everything about a run but the game's settings.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result, refuse},
    sim::{Engine, Shard, settings::Layer},
    text,
};

/// Raised whenever a run folder changes so that an earlier release could misread it.
pub const FORMAT_VERSION: u32 = 1;

/// Every field is optional, since a user's settings file may have this table too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    pub format: Option<u32>,
    pub stream: Option<u32>,
    pub program: Option<String>,
    pub status: Option<Status>,
    pub repeat: Option<String>,
    pub command: Option<String>,
    pub game: Option<String>,
    pub seed: Option<Count>,
    pub games: Option<Count>,
    pub engine: Option<Engine>,
    pub confidence: Option<f64>,
    pub precision: Option<String>,
    pub independent: Option<bool>,
    pub shard: Option<Shard>,
    pub title: Option<String>,
    /// Of the attached card file.
    pub checksum: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub show: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vary: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub target: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variant: Vec<SavedVariant>,
    /// The files that the variants were read from.
    #[serde(skip)]
    pub inputs: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Partial,
    Complete,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedVariant {
    pub name: String,
    /// As TOML, so that a variant given as a file outlives the file.
    pub settings: String,
}

/// A whole number, written as text where TOML's integers end or people prefer `"10M"`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "toml::Value")]
pub struct Count(pub u64);

impl std::str::FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text::whole_number(text).and_then(|number| number.try_into().ok());
        number.map(Self).ok_or("give a whole number that is not negative and has at most 19 digits, such as 5000, 250k, 10M or 1e7")
    }
}

impl TryFrom<toml::Value> for Count {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<Count> for toml::Value {
    fn from(Count(count): Count) -> Self {
        i64::try_from(count).map_or_else(|_| count.to_string().into(), Self::from)
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Document<T> {
    run: T,
}

impl Record {
    /// Reads the table from the text of a settings file.
    pub fn from_toml(toml: &str, path: &Path) -> Result<Self> {
        #[derive(Default, Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        let mistake = |error: toml::de::Error| {
            let line = text::line_at(toml, error.span().map_or(0, |span| span.start));
            Error::Input(format!("{}, line {line}: {}", path.display(), error.message()))
        };
        let Document { run: Version { format } } = toml::from_str(toml).map_err(mistake)?;
        if let Some(format) = format.filter(|&format| format > FORMAT_VERSION) {
            refuse!(
                "{} is of format {format}, and this oddsmith reads up to {FORMAT_VERSION}; install a newer one",
                path.display()
            );
        }
        toml::from_str(toml).map(|Document { run }| run).map_err(mistake)
    }

    /// That of the run in a folder, if it holds one.
    pub fn in_folder(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(super::RUN);
        path.exists().then(|| Self::from_toml(&Layer::read_text(&path)?, &path)).transpose()
    }

    /// The options of a new run: these, and where one is not given, that of an `earlier` one.
    pub fn or(self, earlier: Self) -> Self {
        fn list<T>(own: Vec<T>, earlier: Vec<T>) -> Vec<T> {
            if own.is_empty() { earlier } else { own }
        }
        Self {
            seed: self.seed.or(earlier.seed),
            games: self.games.or(earlier.games),
            engine: self.engine.or(earlier.engine),
            confidence: self.confidence.or(earlier.confidence),
            precision: self.precision.or(earlier.precision),
            independent: self.independent.or(earlier.independent),
            shard: self.shard.or(earlier.shard),
            title: self.title.or(earlier.title),
            show: list(self.show, earlier.show),
            vary: list(self.vary, earlier.vary),
            target: list(self.target, earlier.target),
            variant: list(self.variant, earlier.variant),
            inputs: self.inputs,
            ..Self::default()
        }
    }

    /// What still holds when the same game is asked another question. With a precision, `games` was only a cap.
    pub fn for_any_command(self) -> Self {
        let Self { seed, games, engine, confidence, precision, .. } = self;
        Self { seed, games: games.filter(|_| precision.is_none()), engine, confidence, ..Self::default() }
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(&Document { run: self }).expect("a record is a table")
    }
}
