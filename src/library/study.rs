//! A game with its settings, and the questions that a program can ask about it.

use std::{
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use super::{BingoCard, Odds, bingo::cards_of, control::Control};
use crate::{
    error::{Error, Result, refuse},
    output::ResultFiles,
    run::{
        self, Command, Count, Destination, Findings, Host, Level, RunOptions, RunSpec, Source, Status,
        VariantSpec, folder::Occupied,
    },
    shed::{CompiledRules, GameSeed, Shed, ShedRules, State},
    sim::{
        Engine, Game, Outcome, Stat,
        settings::{Assignment, Disk, Files, Layer, Resolver},
    },
    study::{Comparison, Figures, Precision, Scenario, Tuning},
    text::spell_keys,
};

/// A game with its settings, and how much to play it.
///
/// Settings, ranges, statistics, targets and variants are written as on the command line.
#[derive(Clone)]
pub struct Study<'a> {
    game: &'a dyn Game,
    settings: Vec<Assignment>,
    options: RunOptions,
    threads: Option<usize>,
    folder: Option<PathBuf>,
    control: Control,
}

impl<'a> Study<'a> {
    /// A million games of the default preset on every core, with seed 0 and 95% intervals.
    pub fn new(game: &'a dyn Game) -> Self {
        let options = RunOptions { seed: Some(Count(0)), ..RunOptions::default() };
        Self { game, settings: Vec::new(), options, threads: None, folder: None, control: Control::default() }
    }

    /// Changes one setting, `preset` included. The key is checked now, and the value before playing.
    pub fn set(mut self, key: &str, value: impl ToString) -> Result<Self> {
        Layer::find(self.game, key).map_err(for_a_program)?;
        self.settings.push(Assignment { key: key.into(), value: value.to_string() });
        Ok(self)
    }

    /// The games of each scenario; for [`tune`](Self::tune), or with a [`precision`](Self::precision), the most.
    pub fn games(mut self, games: u64) -> Self {
        self.options.games = Some(Count(games));
        self
    }

    /// Equal seeds give equal results, on any machine.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(Count(seed));
        self
    }

    /// The share of intervals that should hold the truth.
    pub fn confidence(mut self, level: f64) -> Self {
        self.options.confidence = Some(Level(level));
        self
    }

    /// How many threads play. Results do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Which algorithm plays.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.options.engine = Some(engine);
        self
    }

    /// Adds a statistic, such as `"P(rounds<=40)"`, to those that a sweep or a comparison reports.
    pub fn show(mut self, stat: &str) -> Result<Self> {
        self.options.show.push(stat.parse::<Stat>()?.to_string());
        Ok(self)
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
    pub fn precision(mut self, wanted: &str) -> Result<Self> {
        self.options.precision = Some(wanted.parse::<Precision>()?.to_string());
        Ok(self)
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

    /// Stops soon after any thread sets `flag`, and ends in [`Error::Cancelled`]. That holds for every question,
    /// exact odds and dealing included.
    ///
    /// ```
    /// # use std::sync::{Arc, atomic::{AtomicBool, Ordering}};
    /// # use oddsmith::{Bingo, Error, Study};
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let bingo = Bingo::new();
    /// let study = Study::new(&bingo).games(1_000_000_000_000).cancel_on(flag.clone());
    /// std::thread::spawn(move || flag.store(true, Ordering::SeqCst));
    /// assert!(matches!(study.simulate(), Err(Error::Cancelled)));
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
    pub fn save_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Plays the game.
    pub fn simulate(&self) -> Result<Outcome> {
        match self.ask(Command::Simulate, RunOptions::default())? {
            Findings::Figures(Figures { outcome: Some(outcome), .. }) => Ok(outcome),
            _ => unreachable!("a simulation has an outcome"),
        }
    }

    /// Plays every combination of some ranges, such as `["rows=3..5", "players=10,50"]`.
    pub fn sweep(&self, vary: &[&str]) -> Result<Vec<Scenario>> {
        let Findings::Sweep(mut sweep) =
            self.ask(Command::Sweep, RunOptions { vary: owned(vary), ..RunOptions::default() })?
        else {
            unreachable!("a sweep is answered with one")
        };
        let reasons = sweep.scenarios.iter_mut().filter_map(|scenario| scenario.skipped.as_mut());
        reasons.for_each(|why| *why = with_plain_keys(why));
        Ok(sweep.scenarios)
    }

    /// Searches some ranges for the settings that meet targets, such as `["P(rounds<=40)>=0.9"]`.
    pub fn tune(&self, vary: &[&str], targets: &[&str]) -> Result<Tuning> {
        match self.ask(
            Command::Tune,
            RunOptions { vary: owned(vary), target: owned(targets), ..RunOptions::default() },
        )? {
            Findings::Tuning(tuning) => Ok(tuning),
            _ => unreachable!("a search is answered with its findings"),
        }
    }

    /// Compares the game with variants of it, such as `["stacking=none", "hand=7 decks=1"]`.
    pub fn compare(&self, variants: &[&str]) -> Result<Comparison> {
        let variant = owned(variants).into_iter().map(VariantSpec::Typed).collect();
        match self.ask(Command::Compare, RunOptions { variant, ..RunOptions::default() })? {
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
        match self.ask(Command::Odds, RunOptions::default())? {
            Findings::Figures(figures) => Ok(Odds(figures.distributions)),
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
        match self.ask(Command::Cards, RunOptions::default())? {
            Findings::Cards(deal) => cards_of(deal, &self.control.cancel),
            _ => unreachable!("a deal is cards"),
        }
    }

    /// The games of shed that this study would play, each just dealt, without end; of matches, the first
    /// game of each. See [`shed`](crate::shed).
    pub fn shed_games(&self) -> Result<impl Iterator<Item = State> + use<>> {
        if self.game.name() != Shed::new().name() {
            refuse!("only shed has games to take over, and this is {}", self.game.name());
        }
        let rules = Resolver::new(self.game, Files::new(Disk))
            .and_then(|resolver| resolver.resolve([&Source::Values(self.settings.clone()).layer(&resolver)?]))
            .and_then(|settings| ShedRules::new(&settings))
            .map_err(for_a_program)?;
        let (compiled, seed) = (CompiledRules::new(&rules), self.options.seed.map_or(0, |seed| seed.0));
        Ok((0..).map(move |game| State::new(Arc::clone(&compiled), GameSeed::new(seed, game, rules.players))))
    }

    fn ask(&self, command: Command, options: RunOptions) -> Result<Findings> {
        let settings = vec![Source::Values(self.settings.clone())];
        let spec = RunSpec {
            command,
            game: self.game.name().into(),
            settings,
            options: options.or(self.options.clone()),
        };
        let (follower, writer) = (self.control.follower(), &mut ResultFiles::default());
        let destination =
            self.folder.as_deref().map(|path| Destination { path, occupied: Occupied::Resume, writer });
        let host = Host::new(vec![self.game], Files::new(Disk), &follower, self.threads);
        let answer = host.and_then(|host| run::run(&spec, &host, destination)).map_err(for_a_program)?;
        if answer.run.status == Status::Partial { Err(Error::Cancelled) } else { Ok(answer.findings) }
    }
}

fn owned(texts: &[&str]) -> Vec<String> {
    texts.iter().map(|&text| text.into()).collect()
}

fn for_a_program(error: Error) -> Error {
    error.reworded(with_plain_keys)
}

fn with_plain_keys(message: &str) -> String {
    spell_keys(message, |key| format!("`{key}`"))
}
