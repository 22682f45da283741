//! How a program follows a study, and stops it.

use std::{cell::Cell, sync::Arc};

use oddsmith_core::sim::{Monitor, StopFlag};

/// Takes the games played, and those expected if that is known.
type OnProgress = dyn Fn(u64, Option<u64>) + Send + Sync;

type OnWarning = dyn Fn(&str) + Send + Sync;

#[derive(Clone, Default)]
pub struct Control {
    pub on_progress: Option<Arc<OnProgress>>,
    pub on_warning: Option<Arc<OnWarning>>,
    pub cancel: StopFlag,
}

/// The monitor of one run.
pub struct Follower<'a> {
    control: &'a Control,
    played: Cell<u64>,
    expected: Cell<Option<u64>>,
}

impl Control {
    pub fn follower(&self) -> Follower<'_> {
        Follower { control: self, played: Cell::new(0), expected: Cell::new(None) }
    }
}

impl Monitor for Follower<'_> {
    fn warn(&self, warning: &str) {
        self.control.on_warning.iter().for_each(|tell| tell(warning));
    }

    fn expect(&self, games: u64) {
        self.expected.set(Some(games));
    }

    fn played(&self, games: u64) {
        self.played.set(self.played.get() + games);
        self.control.on_progress.iter().for_each(|tell| tell(self.played.get(), self.expected.get()));
    }

    fn restored(&self, games: u64) {
        self.played(games);
    }

    fn stop_flag(&self) -> StopFlag {
        self.control.cancel.clone()
    }
}
