//! A game with its settings, and the questions that a program can ask about it.

use std::sync::{Arc, atomic::AtomicBool};

use oddsmith_answer::{
    api::{self, Command, Context, Question, Reply},
    run::{Found, Status},
};
use oddsmith_core::{
    error::{Error, Result, refuse},
    sim::{Engine, Game, Monitor, Outcome, Stat, settings::Layer},
};
use oddsmith_output::Findings;
use oddsmith_shed::{CompiledRules, GameSeed, Shed, ShedRules, State};
use oddsmith_study::{Comparison, Precision, Scenario, Tuning};

use super::{BingoCard, Odds, bingo::cards_of, control::Control};

/// A game with its settings, and how much to play it.
///
/// Settings, ranges, statistics, targets and variants are written as on the command line.
#[derive(Clone)]
pub struct Study<'a> {
    game: &'a dyn Game,
    /// Its command is chosen when it is asked.
    question: Question,
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    threads: Option<usize>,
    #[cfg(not(target_family = "wasm"))]
    folder: Option<std::path::PathBuf>,
    control: Control,
}

impl<'a> Study<'a> {
    /// A million games of the default preset on every core, with seed 0 and 95% intervals.
    pub fn new(game: &'a dyn Game) -> Self {
        Self {
            game,
            question: Question::new(Command::Simulate, game.name()).option("seed", 0),
            threads: None,
            #[cfg(not(target_family = "wasm"))]
            folder: None,
            control: Control::default(),
        }
    }

    /// Changes one setting, `preset` included. The key is checked now, and the value before playing.
    pub fn set(self, key: &str, value: impl ToString) -> Result<Self> {
        Layer::find(self.game, key).map_err(for_a_program)?;
        Ok(Self { question: self.question.set(key, value), ..self })
    }

    /// The games of each scenario; for [`tune`](Self::tune), or with a [`precision`](Self::precision), the most.
    pub fn games(self, games: u64) -> Self {
        self.option("games", games)
    }

    /// Equal seeds give equal results, on any machine.
    pub fn seed(self, seed: u64) -> Self {
        self.option("seed", seed)
    }

    /// The share of intervals that should hold the truth.
    pub fn confidence(self, level: f64) -> Self {
        self.option("confidence", level)
    }

    /// How many threads play. Results do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Which algorithm plays.
    pub fn engine(self, engine: Engine) -> Self {
        self.option("engine", if engine == Engine::Naive { "naive" } else { "fast" })
    }

    /// Adds a statistic, such as `"P(rounds<=40)"`, to those that a sweep or a comparison reports.
    pub fn show(self, stat: &str) -> Result<Self> {
        Ok(self.option("show", stat.parse::<Stat>()?))
    }

    /// Plays until the interval of one statistic has at most this half-width.
    ///
    /// ```
    /// # use oddsmith::{Bingo, Study};
    /// let outcome = Study::new(&Bingo::new()).precision("rounds=0.05")?.simulate()?;
    /// assert!(outcome.metrics().eq(["rounds", "winners", "player_wins"]));
    /// assert!(outcome.estimate("rounds")?.unwrap().interval.unwrap().half_width() <= 0.05);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn precision(self, wanted: &str) -> Result<Self> {
        Ok(self.option("precision", wanted.parse::<Precision>()?))
    }

    /// Calls `tell` many times a second with the games played so far, and the games to play if that is known.
    ///
    /// ```
    /// # use oddsmith::{Bingo, Study};
    /// let (sender, reports) = std::sync::mpsc::channel();
    /// let tell = move |played, total| sender.send((played, total)).unwrap();
    /// Study::new(&Bingo::new()).games(5000).on_progress(tell).simulate()?;
    /// assert_eq!(reports.iter().last(), Some((5000, Some(5000))));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn on_progress(mut self, tell: impl Fn(u64, Option<u64>) + Send + Sync + 'static) -> Self {
        self.control.on_progress = Some(Arc::new(tell));
        self
    }

    /// Calls `tell` with each warning, such as that the rules can never be won. Without this, warnings are dropped.
    ///
    /// ```
    /// # use oddsmith::{Shed, Study};
    /// let (sender, warnings) = std::sync::mpsc::channel();
    /// let shed = Shed::new();
    /// let study = Study::new(&shed).set("ranks", "A,2,K")?.set("finish-on-action", false)?.set("max-turns", 50)?;
    /// study.games(100).on_warning(move |warning| sender.send(warning.to_owned()).unwrap()).simulate()?;
    /// assert!(warnings.iter().any(|warning| warning.contains("can never be won")));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn on_warning(mut self, tell: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.control.on_warning = Some(Arc::new(tell));
        self
    }

    /// Stops soon after any thread sets `flag`, and ends in [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled). That holds for every question,
    /// exact odds and dealing included.
    ///
    /// ```
    /// # use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
    /// # use oddsmith::{Bingo, ErrorKind, Study};
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let bingo = Bingo::new();
    /// let study = Study::new(&bingo).games(1_000_000_000_000).cancel_on(flag.clone());
    /// std::thread::spawn(move || flag.store(true, Ordering::SeqCst));
    /// assert!(study.simulate().is_err_and(|error| error.kind() == ErrorKind::Cancelled));
    /// ```
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Self {
        self.control.cancel = flag.into();
        self
    }

    /// Saves the run in a folder as it goes, with the files that the command line writes. If the folder holds
    /// some or all of this very run, the study goes on from there; if it holds another, that is an error.
    ///
    /// ```
    /// # use oddsmith::{Bingo, Study};
    /// # let temporary = tempfile::tempdir().unwrap();
    /// # let folder = temporary.path();
    /// let bingo = Bingo::new();
    /// let study = Study::new(&bingo).games(5000).save_in(folder);
    /// let (played, read_back) = (study.simulate()?, study.simulate()?);
    /// assert_eq!(played.estimate("rounds")?, read_back.estimate("rounds")?);
    /// assert!(folder.join("report.html").exists());
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    #[cfg(not(target_family = "wasm"))]
    pub fn save_in(self, folder: impl Into<std::path::PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Plays the game.
    pub fn simulate(&self) -> Result<Outcome> {
        Ok(self.ask(Command::Simulate, &[])?.outcome().expect("a simulation has an outcome").clone())
    }

    /// Plays every combination of some ranges, such as `["rows=3..5", "players=10,50"]`.
    pub fn sweep(&self, vary: &[&str]) -> Result<Vec<Scenario>> {
        let Findings::Sweep(mut sweep) = self.findings(Command::Sweep, &[("vary", vary)])? else {
            unreachable!("a sweep is answered with one")
        };
        let reasons = sweep.scenarios.iter_mut().filter_map(|scenario| scenario.skipped.as_mut());
        reasons.for_each(|why| *why = Context::new().spell(why));
        Ok(sweep.scenarios)
    }

    /// Searches some ranges for the settings that meet targets, such as `["P(rounds<=40)>=0.9"]`.
    pub fn tune(&self, vary: &[&str], targets: &[&str]) -> Result<Tuning> {
        match self.findings(Command::Tune, &[("vary", vary), ("target", targets)])? {
            Findings::Tuning(tuning) => Ok(tuning),
            _ => unreachable!("a search is answered with its findings"),
        }
    }

    /// Compares the game with variants of it, such as `["stacking=none", "hand=7 decks=1"]`.
    pub fn compare(&self, variants: &[&str]) -> Result<Comparison> {
        match self.findings(Command::Compare, &[("variant", variants)])? {
            Findings::Comparison(comparison) => Ok(comparison),
            _ => unreachable!("a comparison is answered with one"),
        }
    }

    /// Works out bingo's odds exactly, taking the cards as independent.
    ///
    /// ```
    /// # use oddsmith::{Bingo, Study};
    /// let odds = Study::new(&Bingo::new()).set("preset", "75-ball")?.set("players", 50)?.odds()?;
    /// assert!((odds.value("P(rounds<=20)")? - 0.664121).abs() < 1e-6);
    /// assert_eq!(odds.distribution("rounds")?[0].value, 4);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn odds(&self) -> Result<Odds> {
        match self.findings(Command::Odds, &[])? {
            Findings::Figures(figures) => Ok(Odds(figures.distributions.clone())),
            _ => unreachable!("odds are figures"),
        }
    }

    /// Deals the bingo cards that `oddsmith cards` prints for this seed.
    ///
    /// ```
    /// # use oddsmith::{Bingo, Study};
    /// let cards = Study::new(&Bingo::new()).set("preset", "75-ball")?.set("players", 20)?.deal()?;
    /// assert_eq!((cards.len(), cards[0].rows[2][2].as_str()), (20, "FREE"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn deal(&self) -> Result<Vec<BingoCard>> {
        let reply = self.ask(Command::Cards, &[])?;
        cards_of(reply.answer.found.deal().expect("`cards` deals cards"), &self.control.cancel)
    }

    /// The games of shed that this study would play, each just dealt, without end; of matches, the first
    /// game of each. See [`shed`](oddsmith_shed).
    pub fn shed_games(&self) -> Result<impl Iterator<Item = State> + use<>> {
        if self.game.name() != Shed::new().name() {
            refuse!("only shed has games to take over, and this is {}", self.game.name());
        }
        let follower = self.control.follower();
        let (_, settings, options) = api::read(&self.question, &self.context(&follower))?;
        let rules = ShedRules::new(&settings).map_err(for_a_program)?;
        let (compiled, seed) = (CompiledRules::new(&rules), options.seed.map_or(0, |seed| seed.0));
        Ok((0..).map(move |game| State::new(Arc::clone(&compiled), GameSeed::new(seed, game, rules.players))))
    }

    fn option(self, name: &str, value: impl ToString) -> Self {
        Self { question: self.question.option(name, value), ..self }
    }

    fn context<'c>(&'c self, monitor: &'c dyn Monitor) -> Context<'c> {
        let mut context = Context::new().game(self.game).reading_disk().monitor(monitor);
        context.keeps_distributions = false;
        #[cfg(not(target_family = "wasm"))]
        {
            context = context.threads(self.threads);
            if let Some(folder) = &self.folder {
                context = context.save_in(folder, api::Occupied::Resume);
            }
        }
        context
    }

    fn findings(&self, command: Command, lists: &[(&str, &[&str])]) -> Result<Findings> {
        let Found::Study(findings) = self.ask(command, lists)?.answer.found else {
            unreachable!("it is a study")
        };
        Ok(*findings)
    }

    /// `lists` has the values of each option that the command takes several of.
    fn ask(&self, command: Command, lists: &[(&str, &[&str])]) -> Result<Reply> {
        let mut question = Question { command, ..self.question.clone() };
        for (name, values) in lists {
            question = values.iter().fold(question, |question, value| question.option(name, value));
        }
        let follower = self.control.follower();
        let reply = api::ask(&question, &self.context(&follower))?;
        reply.summary.warnings.iter().for_each(|warning| follower.warn(warning));
        if reply.answer.run.status == Status::Partial { Err(Error::cancelled()) } else { Ok(reply) }
    }
}

fn for_a_program(error: Error) -> Error {
    Context::new().spell_error(error)
}
