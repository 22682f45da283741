//! The progress bar, and the speed that it saw.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
    time::{Duration, Instant},
};

use clap::ArgMatches;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use oddsmith_core::{
    section::figure::rate,
    sim::{Monitor, StopFlag},
    text::{counted, plural},
};

use super::{
    console, interrupt,
    options::{Everywhere, read},
};

pub struct Meter {
    bar: ProgressBar,
    is_quiet: bool,
    started: Cell<Instant>,
    played: Cell<u64>,
    engines: RefCell<BTreeSet<&'static str>>,
}

impl Meter {
    pub fn new(matches: &ArgMatches) -> Self {
        Self::showing(matches, !read::<Everywhere>(matches).quiet)
    }

    /// For work that plays no games.
    pub fn without_bar(matches: &ArgMatches) -> Self {
        Self::showing(matches, false)
    }

    fn showing(matches: &ArgMatches, has_bar: bool) -> Self {
        let bar = if has_bar { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let bar = bar
            .with_style(style("{spinner} {human_pos} games in {elapsed}"))
            .with_finish(ProgressFinish::AndClear);
        Self {
            bar,
            is_quiet: read::<Everywhere>(matches).quiet,
            started: Cell::new(Instant::now()),
            played: Cell::new(0),
            engines: RefCell::default(),
        }
    }

    /// Clears the bar, and says how fast the games went, if there were any.
    pub fn finish(&self, threads: usize, noun: &str) -> Option<String> {
        self.bar.finish_and_clear();
        let (games, seconds) =
            (self.played.get(), self.started.get().elapsed().max(Duration::from_micros(1)).as_secs_f64());
        let threads = counted(threads as u64, "thread");
        let engines = Vec::from_iter(self.engines.take()).join(" and ");
        let engines = if engines.is_empty() { engines } else { format!(", on {engines}") };
        (games > 0).then(|| {
            format!(
                "Played {} in {seconds:.2} s on {threads}{engines}: {} {} a second.",
                counted(games, noun),
                rate(games as f64 / seconds),
                plural(noun)
            )
        })
    }
}

impl Monitor for Meter {
    fn warn(&self, warning: &str) {
        console::warn(warning);
    }

    fn note(&self, note: &str) {
        if !self.is_quiet {
            console::tell(note);
        }
    }

    fn begins_to_play(&self) {
        interrupt::defer();
        self.started.set(Instant::now());
    }

    fn expect(&self, games: u64) {
        self.bar.set_length(games);
        self.bar.set_style(style("{bar:32} {percent}%  {human_pos} games, {eta} left"));
    }

    fn played(&self, games: u64) {
        self.played.set(self.played.get() + games);
        self.bar.inc(games);
    }

    fn played_on(&self, engine: &'static str) {
        self.engines.borrow_mut().insert(engine);
    }

    fn restored(&self, games: u64) {
        self.bar.inc(games);
        self.bar.reset_eta();
    }

    fn stop_flag(&self) -> StopFlag {
        interrupt::stop_flag()
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
