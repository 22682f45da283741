//! What a question found, with all that is needed to show it and to save it.

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use oddsmith_output::{Findings, RunInfo};
use oddsmith_readers::word_list::Playlist;

use super::{Command, RunOptions};
use crate::{
    bingo::{Deal, Inspection, PreparedCalls},
    shed::Kit,
};

pub struct Answer {
    pub command: Command,
    pub found: Found,
    pub run: RunInfo,
    /// With every default filled in.
    pub options: RunOptions,
    /// Whether no seed was given, so that one was drawn.
    pub is_seed_drawn: bool,
    /// The text of `run.toml`. It is empty for `calls` and `check`, which are not saved as runs.
    pub toml: String,
    /// If a search found a best scenario: the text of a settings file for that scenario.
    pub best_settings: Option<String>,
    /// If a bot learned the rules: the text of a settings file in which it plays what it learned.
    pub fitted_settings: Option<String>,
    /// The content of the run's copy of its card file. `run.toml` names this copy in place of the original.
    pub card_copy: Option<Arc<[u8]>>,
    /// The rows or entries that the words were read from.
    pub word_sources: Option<Arc<Playlist>>,
    /// The files that the run read, which saving it must not replace.
    pub inputs: BTreeSet<PathBuf>,
}

pub enum Found {
    Study(Box<Findings>),
    Cards(Box<Deal>),
    Calls(Box<PreparedCalls>),
    Check(Box<Inspection>),
    Kit(Box<Kit>),
}

impl From<Findings> for Found {
    fn from(findings: Findings) -> Self {
        Self::Study(Box::new(findings))
    }
}

impl Found {
    pub fn findings(&self) -> Option<&Findings> {
        if let Self::Study(findings) = self { Some(findings) } else { None }
    }

    pub fn deal(&self) -> Option<&Deal> {
        if let Self::Cards(deal) = self { Some(deal) } else { None }
    }
}

impl Answer {
    pub fn seed(&self) -> u64 {
        self.options.seed.map_or(0, |seed| seed.0)
    }
}
