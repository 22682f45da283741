//! Bingo.
//!
//! Each player holds one or more cards. A caller draws balls without replacement, and each call is
//! a round. A player wins a prize in the first round in which one of their cards covers its pattern.

mod check;
mod deal;
pub mod file;
mod format;
mod kernel;
mod keys;
mod naive;
mod odds;
mod prize;
mod replay;
mod rules;
mod scoresheet;
mod set;
#[cfg(test)]
mod testing;
mod words;
mod worker;

use std::sync::{Arc, Mutex};

pub use check::{Fault, FaultKind, check};
pub use deal::{Dealer, Order, Unique};
use file::CardFile;
pub use format::{BLANK, Ball, Format, Layout};
pub use naive::call_order;
pub use odds::Odds;
pub use replay::{Call, replay};
pub use rules::BingoRules;
pub use set::{CardSet, NamedSet};

use crate::{
    error::Result,
    sim::{
        Attachment, Game, Rules,
        settings::{Key, Preset, Settings},
    },
};

/// Bingo, from plain grids to hall formats. `oddsmith preset bingo classic` lists its settings.
///
/// It remembers the card file that it read last, so make a new one if that file changes.
#[derive(Debug, Default)]
pub struct Bingo {
    last_file: Mutex<Option<Arc<CardFile>>>,
}

impl Bingo {
    /// The game.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cards that the settings name, read once for all the scenarios of a study.
    pub(crate) fn card_file(&self, settings: &Settings) -> Result<Option<Arc<CardFile>>> {
        settings.optional("cards", |settings, key| {
            let (path, format) = (settings.text(key)?.as_ref(), Format::new(settings)?);
            let mut last = self.last_file.lock().expect("reading does not panic");
            match &*last {
                Some(file) if file.path == path && file.is_read_as(&format) => Ok(Arc::clone(file)),
                _ => Ok(Arc::clone(last.insert(Arc::new(CardFile::read(path, &format)?)))),
            }
        })
    }
}

impl Game for Bingo {
    fn name(&self) -> &'static str {
        "bingo"
    }

    fn keys(&self) -> &'static [Key] {
        keys::KEYS
    }

    fn presets(&self) -> &'static [Preset] {
        keys::PRESETS
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(BingoRules::new(self, settings)?))
    }

    fn settle(&self, settings: &mut Settings) -> Result<()> {
        settings.drop_inherited("words", |key| key == "balls");
        if settings.has("cards") {
            settings.drop_default("players");
            settings.drop_default("cards-per-player");
        }
        Ok(())
    }

    fn attachment(&self, settings: &Settings) -> Result<Option<Attachment>> {
        Ok(self.card_file(settings)?.map(|file| file.attachment()))
    }
}
