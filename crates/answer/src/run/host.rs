//! What a front end supplies to a run: its games, its files, its threads and its monitor.

use std::sync::Arc;

use oddsmith_core::{
    error::{Error, Result},
    sim::{
        Game, Monitor, SimdLevel, Threads,
        settings::{Files, Remark},
    },
    text::{excerpt, suggest},
};

/// None of this changes a result.
pub struct Host<'a> {
    /// The games that a question may name.
    pub games: Vec<&'a dyn Game>,
    pub files: Arc<Files>,
    pub monitor: &'a dyn Monitor,
    pub threads: Threads,
    pub simd: SimdLevel,
    /// Whether the answer of a sweep should hold each scenario's distributions.
    pub keeps_distributions: bool,
}

impl<'a> Host<'a> {
    pub(super) fn game(&self, name: &str) -> Result<&'a dyn Game> {
        self.games.iter().copied().find(|game| game.name() == name).ok_or_else(|| {
            let advice = suggest(name, self.games.iter().map(|game| game.name()));
            Error::input(format!("there is no game `{}`; {advice}", excerpt(name))).about("game")
        })
    }

    /// Passes the monitor any new notes and warnings about the files that were read.
    pub(super) fn pass_on_remarks(&self) {
        for remark in self.files.new_remarks() {
            match remark {
                Remark::Note(text) => self.monitor.note(&text),
                Remark::Warning(text) => self.monitor.warn(&text),
            }
        }
    }
}
