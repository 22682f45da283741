//! A question, as one owned value that can be saved and sent.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Command, RunOptions};
use crate::{
    error::Result,
    shed,
    sim::settings::{Assignment, Layer, Resolver},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunSpec {
    pub command: Command,
    /// The name of the game.
    pub game: String,
    /// Where several give a setting, the later wins.
    #[serde(default)]
    pub settings: Vec<Source>,
    #[serde(default)]
    pub options: RunOptions,
}

/// Settings from one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Values(Vec<Assignment>),
    /// The path is for messages, and for the files that this one names.
    File {
        path: PathBuf,
        toml: String,
    },
}

impl Source {
    pub fn layer(&self, Resolver { game, .. }: &Resolver) -> Result<Layer> {
        let mut layer = Layer::default();
        match self {
            Self::Values(values) => {
                values.iter().try_for_each(|Assignment { key, value }| layer.set(*game, key, value))?
            }
            Self::File { path, toml } => {
                layer = Layer::from_toml(*game, toml, Some(path))?;
                if is_of_the_first_edition(toml) && !layer.replaces_tables() {
                    layer.set(*game, shed::EDITION, "1")?;
                }
            }
        }
        Ok(layer)
    }
}

/// Whether this is a run of shed that was saved before its presets were corrected.
fn is_of_the_first_edition(toml: &str) -> bool {
    let table: toml::Table = toml.parse().unwrap_or_default();
    let field = |name: &str| table.get("run")?.get(name).cloned();
    (field("game"), field("stream")) == (Some("shed".into()), Some(1.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_read_from_json_and_written_back() {
        let json = r#"{"command":"tune","game":"bingo","settings":[{"values":[{"key":"rows","value":"4"}]}],"options":{"vary":["players=1..9"],"target":["rounds~50"],"games":5000}}"#;
        let spec: RunSpec = serde_json::from_str(&json.replace("5000", r#""5k""#)).unwrap();
        assert_eq!(serde_json::to_string(&spec).unwrap(), json);
    }
}
