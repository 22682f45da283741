//! A question, as plain data that can be saved and sent.

use std::path::PathBuf;

use oddsmith_core::sim::settings::Assignment;
use serde::{Deserialize, Serialize};

use super::Command;

/// What to find out, with every setting and option as a person would type it. Nothing is checked until it is asked.
///
/// Serde reads and writes it. In JSON it looks like this, and only `command` and `game` are required:
///
/// ```json
/// {"command": "tune", "game": "bingo", "preset": "75-ball", "config": "hall.toml",
///  "settings": [{"key": "unique", "value": "none"}],
///  "options": [{"key": "vary", "value": "players=1..200"}, {"key": "target", "value": "rounds~20"}]}
/// ```
///
/// It may also have `"whole_tables": ["packs"]`. The settings then replace such a table of the preset, as a file's would.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[doc(hidden)]
    pub command: Command,
    #[doc(hidden)]
    pub game: String,
    #[serde(default)]
    pub preset: Option<String>,
    #[serde(default)]
    pub config: Option<PathBuf>,
    #[serde(default)]
    #[doc(hidden)]
    pub settings: Vec<Assignment>,
    #[serde(default)]
    #[doc(hidden)]
    pub options: Vec<Assignment>,
    /// The tables that the settings replace whole, so that the preset's rows of those tables are dropped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[doc(hidden)]
    pub whole_tables: Vec<String>,
}

impl Question {
    /// A question about the default preset of the game with this name.
    pub fn new(command: Command, game: &str) -> Self {
        Self {
            command,
            game: game.into(),
            preset: None,
            config: None,
            settings: Vec::new(),
            options: Vec::new(),
            whole_tables: Vec::new(),
        }
    }

    /// Starts from another preset.
    pub fn preset(self, name: &str) -> Self {
        Self { preset: Some(name.into()), ..self }
    }

    /// Lays a settings file over the preset. A `run.toml` brings the options of its run too.
    pub fn config(self, file: impl Into<PathBuf>) -> Self {
        Self { config: Some(file.into()), ..self }
    }

    /// Changes a setting of the game, such as `players`. It wins over the preset and the settings file.
    pub fn set(mut self, key: &str, value: impl ToString) -> Self {
        self.settings.push(Assignment { key: key.into(), value: value.to_string() });
        self
    }

    /// Gives an option of the run, such as `games`, `seed` or `vary`. One that the command has no use for is ignored,
    /// with a warning. `games`, `seed`, `confidence` and `engine` may be given to any command without a warning.
    ///
    /// A `variant` may be data in place of text, as the JSON `{"name": "Big", "changes": [{"key": "hand", "value": "8"}]}`.
    /// The name is optional.
    pub fn option(mut self, name: &str, value: impl ToString) -> Self {
        self.options.push(Assignment { key: name.into(), value: value.to_string() });
        self
    }
}
