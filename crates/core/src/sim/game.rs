//! What a game must provide to be simulated, swept, tuned and compared.

use std::{path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Adviser, BatchWorker, Block, Figures, Metric, Outcome, Recorder, Reviewer, RulesSheet, SimdLevel,
    StopFlag, Threads,
    settings::{Key, Preset, Settings},
};
use crate::{
    error::Result,
    section::{Listing, Section},
};

/// A family of games: its settings, and how they become rules.
pub trait Game: Send + Sync {
    /// The name on the command line.
    fn name(&self) -> &'static str;

    /// The settings that the game takes.
    fn keys(&self) -> &'static [Key];

    /// Named sets of settings. The first is the default, and the others say how they differ from it.
    fn presets(&self) -> &'static [Preset];

    /// Checks the settings and turns them into rules. This is the only check: rules that exist are valid.
    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>>;

    /// Increase this whenever a change makes the same seed give different games, so that results from before and after
    /// the change are never added together.
    fn stream_version(&self) -> u32 {
        1
    }

    /// What a run counts, such as games or seasons, and how many of them it plays by default.
    #[doc(hidden)]
    fn unit_of_play(&self) -> UnitOfPlay {
        UnitOfPlay { noun: "game", by_default: 1_000_000 }
    }

    /// How to review the game, if it can be.
    #[doc(hidden)]
    fn reviewer(&self) -> Option<&'static Reviewer> {
        None
    }

    /// The file that the setting `cards` names, if the game plays on cards from a file.
    #[doc(hidden)]
    fn card_file(&self, _settings: &Settings) -> Result<Option<Arc<dyn CardSource>>> {
        Ok(None)
    }
}

pub struct UnitOfPlay {
    pub noun: &'static str,
    pub by_default: u64,
}

/// A file of cards. A run folder keeps a copy, so that the run can be repeated after the file has moved.
pub trait CardSource {
    fn path(&self) -> &Path;

    /// The text of the copy.
    fn plain_form(&self) -> Vec<u8>;

    /// What someone who plays on the cards should know about them.
    fn warnings(&self) -> Vec<String>;
}

/// One game with its settings checked, ready to be played.
pub trait Rules: Send + Sync {
    /// What is measured. A [`Recorder`] takes indices into this list, and the first is the headline.
    fn metrics(&self) -> Vec<Metric>;

    /// Makes a worker to play blocks with. Each thread gets its own worker, which may therefore keep scratch space.
    /// What a worker records must depend on the block alone.
    fn worker(&self, method: Method) -> Worker<'_>;

    /// Makes a worker that plays the same games as [`Rules::worker`], for an engine that is faster when given many
    /// blocks at once. The worker gives up soon after `stop` is raised. That flag must never be lowered again.
    #[doc(hidden)]
    fn batch_worker(&self, method: Method, stop: StopFlag) -> BatchWorker<'_> {
        let mut worker = self.worker(method);
        Box::new(move |batch| batch.play_each(&mut worker, &stop))
    }

    /// The game in one sentence.
    fn describe(&self) -> String {
        String::new()
    }

    /// The rules in full, for someone who has never played.
    #[doc(hidden)]
    fn sheet(&self) -> RulesSheet {
        RulesSheet::default()
    }

    /// What the game itself has to say about the figures of one scenario.
    #[doc(hidden)]
    fn section(&self, _figures: &Figures) -> Section {
        Section::default()
    }

    /// How to tell someone to use these rules, if a search chooses them.
    #[doc(hidden)]
    fn adviser(&self) -> Option<&dyn Adviser> {
        None
    }

    /// The table for scripts that a study keeps of each scenario.
    #[doc(hidden)]
    fn listing(&self, _outcome: &Outcome) -> Option<Listing> {
        None
    }

    /// How many games a bot plays to learn these rules, before the run. They depend on no seed.
    #[doc(hidden)]
    fn games_to_learn(&self) -> u64 {
        0
    }

    /// Has that bot learn now, if it has not yet. Otherwise it would do so on one thread, as the first game begins.
    #[doc(hidden)]
    fn learn(&self, _threads: &Threads, _stop: &StopFlag) -> Result<Option<Lesson>> {
        Ok(None)
    }

    /// What a run of these rules counts, if that is not the game's [usual unit](Game::unit_of_play).
    #[doc(hidden)]
    fn noun(&self) -> Option<&'static str> {
        None
    }

    /// What the figures take for granted, a sentence each.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// The default number of games, for rules so slow that a million games would take hours. The run is then also cut
    /// into small blocks, so that it still shows progress, saves and stops promptly.
    fn slow_default_games(&self) -> Option<u64> {
        None
    }

    /// Warnings to show before the games begin. Working them out may take some milliseconds, so in a large grid this is
    /// called for only a few scenarios.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Refuses settings that can be played, but do not mean what they seem to. A saved run that has them only gets a
    /// warning, so that it still opens.
    fn check_meaning(&self) -> Result<()> {
        Ok(())
    }

    /// A version above [`Game::stream_version`], if a release has changed what a seed gives for these rules but not for
    /// the game's other rules.
    fn stream_version(&self) -> Option<u32> {
        None
    }

    /// The least number of blocks that a short run is cut into. By default there is one for each replicate. An engine
    /// that needs large blocks may ask for fewer, and the run then has fewer replicates.
    #[doc(hidden)]
    fn fewest_blocks(&self) -> u64 {
        super::REPLICATES
    }

    /// A *set* is whatever is dealt once and then used for many games, as bingo cards are: see [`Block::set_dice`]. By
    /// default each block has its own set. Return a number to split the games evenly between exactly that many sets.
    fn sets(&self) -> Option<u64> {
        None
    }

    /// How many games may reuse one set, for sets that are expensive to deal and differ little from each other. It
    /// applies only if [`Rules::sets`] is `None`, and is rounded up to whole blocks. A set is used for at most 32,768
    /// games, and for fewer if the run would otherwise have fewer than 64 sets.
    fn games_per_set(&self) -> Option<u64> {
        None
    }
}

/// What a bot has learned.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub words: String,
    /// Lines of a settings file, with which the bot plays that way and learns nothing.
    pub settings: String,
}

/// Plays a block of games, and records what happens.
pub type Worker<'a> = Box<dyn FnMut(&Block, &mut Recorder) -> Result<()> + 'a>;

/// Which algorithm plays the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    /// The fastest there is.
    #[default]
    Fast,
    /// The plain one, which reads like the rules: the reference for tests and benchmarks.
    Naive,
}

/// How to play. A game with only one algorithm may ignore it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Method {
    /// The algorithm.
    pub engine: Engine,
    simd: SimdLevel,
}

impl Default for Method {
    fn default() -> Self {
        Self::new(Engine::Fast, SimdLevel::Auto)
    }
}

#[doc(hidden)]
impl Method {
    pub fn new(engine: Engine, simd: SimdLevel) -> Self {
        Self { engine, simd }
    }

    /// The vector instructions to use. Results must not depend on them.
    #[inline]
    pub fn level(self) -> fearless_simd::Level {
        self.simd.detect().unwrap_or(fearless_simd::Level::baseline())
    }
}
