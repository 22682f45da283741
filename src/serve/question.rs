//! A question as the form sends it, with the files that were uploaded for it.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::limits::{FIELDS, UPLOAD_MEGABYTES};
use crate::{
    Bingo, Game, Settings, Shed,
    error::{Error, Result, refuse},
    run::{Command, OptionSpec, RunOptions, RunSpec, Source},
    sim::settings::{Assignment, Files, Loader, Resolver},
    text::{excerpt, grouped, suggest},
};

pub const GAMES: [&dyn Game; 2] = [&Bingo {}, &Shed {}];

#[derive(Deserialize)]
pub struct Question {
    pub command: Command,
    pub game: String,
    /// Settings and options alike, as they were typed.
    #[serde(default)]
    pub fields: Vec<Assignment>,
    /// In Base64, by name.
    #[serde(default)]
    uploads: BTreeMap<String, String>,
}

/// The options that mean something without a run folder, and to someone who is not timing the engines.
pub fn is_offered(option: &OptionSpec) -> bool {
    !["records", "shard", "engine"].contains(&option.name)
}

impl Question {
    pub fn spec(&self) -> Result<RunSpec> {
        let mut options = RunOptions::default();
        for (spec, option) in options.each().filter(|(spec, _)| is_offered(spec)) {
            for Assignment { key, value } in self.fields.iter().filter(|field| field.key == spec.name) {
                option
                    .add(value)
                    .map_err(|why| Error::Input(format!("`{key}` cannot be `{}`; {why}", excerpt(value))))?;
            }
        }
        Ok(RunSpec {
            command: self.command,
            game: self.game.clone(),
            settings: vec![self.source()?],
            options,
        })
    }

    pub fn game(&self) -> Result<&'static dyn Game> {
        let unknown =
            || Error::Input(format!("there is no such game; {}", suggest(&self.game, GAMES.map(Game::name))));
        GAMES.into_iter().find(|game| game.name() == self.game).ok_or_else(unknown)
    }

    pub fn settings(&self) -> Result<Settings> {
        let resolver = Resolver::new(self.game()?, self.files())?;
        resolver.resolve([&self.source()?.layer(&resolver)?])
    }

    /// All the files that its settings can name.
    pub fn files(&self) -> Arc<Files> {
        Files::new(Uploads(self.uploads.clone()))
    }

    pub fn source(&self) -> Result<Source> {
        if self.fields.len() > FIELDS {
            refuse!(
                "a question may have at most {} settings; ask it on the command line",
                grouped(FIELDS as u64)
            );
        }
        let is_option =
            |key: &str| RunOptions::SCHEMA.iter().any(|spec| spec.name == key && is_offered(spec));
        Ok(Source::Values(self.fields.iter().filter(|field| !is_option(&field.key)).cloned().collect()))
    }
}

#[derive(Debug)]
struct Uploads(BTreeMap<String, String>);

impl Loader for Uploads {
    fn has(&self, path: &Path) -> bool {
        self.0.contains_key(&*path.to_string_lossy())
    }

    fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>> {
        let (name, megabytes) = (path.to_string_lossy(), UPLOAD_MEGABYTES.min(megabytes as usize));
        let Some(content) = self.0.get(&*name).and_then(|text| BASE64_STANDARD.decode(text).ok()) else {
            refuse!("{name} has not been uploaded from this browser; choose the file again");
        };
        if content.len() > megabytes * 1_000_000 {
            refuse!("{name} is larger than {megabytes} MB; use it on the command line");
        }
        Ok(content)
    }
}
