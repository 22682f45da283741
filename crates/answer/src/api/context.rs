//! How a question is answered: with which games and files, on which threads, and for whom.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{
        Game, Monitor, SimdLevel, StopFlag, Threads,
        settings::{Disk, Files, Loader},
    },
    text::{self, KeysAs, Spelling},
};

#[cfg(not(target_family = "wasm"))]
use crate::run::folder::{Destination, Occupied};
use crate::{games, run::Host};

/// Everything about answering a question that changes none of its figures.
#[derive(Clone)]
pub struct Context<'a> {
    pub(super) games: Vec<&'a dyn Game>,
    files: GivenFiles,
    monitor: &'a dyn Monitor,
    threads: ThreadCount,
    pub(super) spelling: Arc<dyn Spelling>,
    #[cfg(not(target_family = "wasm"))]
    pub(super) folder: Option<Destination>,
    #[doc(hidden)]
    pub simd: SimdLevel,
    /// Whether a sweep keeps each scenario's distributions in memory, for its JSON and its `distributions.csv`.
    #[doc(hidden)]
    pub keeps_distributions: bool,
}

#[derive(Clone, Copy)]
enum ThreadCount {
    OneForEachCore,
    Exactly(usize),
    OnlyTheCaller,
}

struct Nobody;

impl Monitor for Nobody {}

impl Default for Context<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Context<'a> {
    /// The built-in games, on every core. It reads no file and writes none.
    pub fn new() -> Self {
        Self {
            games: games::all().into(),
            files: GivenFiles::default(),
            monitor: &Nobody,
            threads: if cfg!(target_family = "wasm") {
                ThreadCount::OnlyTheCaller
            } else {
                ThreadCount::OneForEachCore
            },
            spelling: Arc::new(KeysAs(|key| format!("`{key}`"))),
            #[cfg(not(target_family = "wasm"))]
            folder: None,
            simd: SimdLevel::Auto,
            keeps_distributions: true,
        }
    }

    /// Adds a game of your own, in place of any other of its name.
    pub fn game(mut self, game: &'a dyn Game) -> Self {
        self.games.retain(|other| other.name() != game.name());
        self.games.push(game);
        self
    }

    /// Supplies a file that the question may name: settings, words or cards.
    pub fn file(mut self, name: impl Into<PathBuf>, content: impl Into<Arc<[u8]>>) -> Self {
        self.files.by_name.insert(name.into(), content.into());
        self
    }

    /// Lets the question name any file of this machine too.
    pub fn reading_disk(mut self) -> Self {
        self.files.reads_disk = true;
        self
    }

    /// Reports progress and warnings to a monitor, which can also cancel the question.
    pub fn monitor(self, monitor: &'a dyn Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Works on this many threads. With `None`, there is one for each core.
    pub fn threads(self, count: Option<usize>) -> Self {
        Self { threads: count.map_or(ThreadCount::OneForEachCore, ThreadCount::Exactly), ..self }
    }

    /// Does all the work on the thread that asks, and starts no other.
    pub fn on_calling_thread(self) -> Self {
        Self { threads: ThreadCount::OnlyTheCaller, ..self }
    }

    /// Chooses how sentences, warnings and errors name a setting or an option, such as `--games` for the key `games`.
    /// By default the key stands between backticks. A reply's files always have the command line's flags.
    pub fn spelling_keys(self, spell_key: fn(&str) -> String) -> Self {
        Self { spelling: Arc::new(KeysAs(spell_key)), ..self }
    }

    /// Saves the run in a folder as it goes, with the files that the command line writes.
    #[cfg(not(target_family = "wasm"))]
    pub fn save_in(self, folder: impl Into<PathBuf>, occupied: Occupied) -> Self {
        Self { folder: Some(Destination { path: folder.into(), occupied }), ..self }
    }

    #[doc(hidden)]
    pub fn spell_error(&self, error: Error) -> Error {
        error.reworded(|text| self.spell(text))
    }

    #[doc(hidden)]
    pub fn spell(&self, message: &str) -> String {
        self.spelling.spell(message)
    }

    /// The name must have been checked.
    pub(super) fn game_named(&self, name: &str) -> &'a dyn Game {
        self.games.iter().copied().find(|game| game.name() == name).expect("the game is known")
    }

    pub(super) fn start_threads(&self) -> Result<Threads> {
        match self.threads {
            ThreadCount::OneForEachCore => Threads::start(None),
            ThreadCount::Exactly(count) => Threads::start(Some(count)),
            ThreadCount::OnlyTheCaller => Ok(Threads::default()),
        }
    }

    pub(super) fn host<'h>(&'h self, listener: &'h Listener, threads: Threads) -> Host<'h> {
        Host {
            games: self.games.clone(),
            files: Files::new(self.files.clone()),
            monitor: listener,
            threads,
            simd: self.simd,
            keeps_distributions: self.keeps_distributions,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct GivenFiles {
    by_name: BTreeMap<PathBuf, Arc<[u8]>>,
    reads_disk: bool,
}

impl Loader for GivenFiles {
    fn has(&self, path: &Path) -> bool {
        self.by_name.contains_key(path) || (self.reads_disk && Disk.has(path))
    }

    fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>> {
        match self.by_name.get(path) {
            Some(content) => {
                text::check_size(path, content.len() as u64, megabytes).map(|()| content.to_vec())
            }
            None if self.reads_disk => Disk.read(path, megabytes),
            None => {
                refuse!("{} has not been uploaded with this question; choose the file again", path.display())
            }
        }
    }
}

/// Stands between a run and the context's monitor. It spells the keys in warnings, and keeps those for the reply.
pub(super) struct Listener<'a> {
    context: &'a Context<'a>,
    warnings: RefCell<Vec<String>>,
}

impl<'a> Listener<'a> {
    pub fn new(context: &'a Context<'a>) -> Self {
        Self { context, warnings: RefCell::default() }
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner()
    }
}

impl Monitor for Listener<'_> {
    fn warn(&self, warning: &str) {
        let warning = self.context.spell(warning);
        self.context.monitor.warn(&warning);
        self.warnings.borrow_mut().push(warning);
    }

    fn note(&self, note: &str) {
        self.context.monitor.note(&self.context.spell(note));
    }

    fn begins_to_play(&self) {
        self.context.monitor.begins_to_play();
    }

    fn expect(&self, games: u64) {
        self.context.monitor.expect(games);
    }

    fn played(&self, games: u64) {
        self.context.monitor.played(games);
    }

    fn played_on(&self, engine: &'static str) {
        self.context.monitor.played_on(engine);
    }

    fn restored(&self, games: u64) {
        self.context.monitor.restored(games);
    }

    fn stop_flag(&self) -> StopFlag {
        self.context.monitor.stop_flag()
    }

    fn wants_to_stop(&self) -> bool {
        self.context.monitor.wants_to_stop()
    }
}
