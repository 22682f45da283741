//! What all questions share, and the library's way of asking them.

use super::{
    Comparison, Grid, Precision, Scenario, Target, Tuning, Variant, compare::Contest, survey::Survey, sweep,
    trial::Trial, tune::Search,
};
use crate::{
    error::{Result, refuse},
    sim::{
        Engine, Game, MOST_GAMES, Method, Outcome, Runner, Stat,
        settings::{Layer, Settings},
    },
    stats::Confidence,
    text::grouped,
};

/// A game with its settings, and how much to play it.
///
/// Settings, ranges, statistics, targets and variants are written as on the command line.
#[derive(Clone)]
pub struct Study<'a> {
    pub(crate) game: &'a dyn Game,
    pub(crate) base: Layer,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) level: f64,
    pub(crate) show: Vec<Stat>,
    pub(crate) precision: Option<Precision>,
    pub(crate) independent: bool,
    pub(crate) threads: Option<usize>,
    pub(crate) method: Method,
}

impl<'a> Study<'a> {
    /// A million games of the default preset on every core, with seed 0 and 95% intervals.
    pub fn new(game: &'a dyn Game) -> Self {
        Self {
            game,
            base: Layer::default(),
            games: 1_000_000,
            seed: 0,
            level: 0.95,
            show: Vec::new(),
            precision: None,
            independent: false,
            threads: None,
            method: Method::default(),
        }
    }

    /// Changes one setting, `preset` included. The key is checked now, and the value before playing.
    pub fn set(mut self, key: &str, value: impl ToString) -> Result<Self> {
        self.base.set(self.game, key, &value.to_string())?;
        Ok(self)
    }

    /// The games of each scenario; for [`tune`](Self::tune), the most.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Equal seeds give equal results, on any machine.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The share of intervals that should hold the truth.
    pub fn confidence(self, level: f64) -> Self {
        Self { level, ..self }
    }

    /// How many threads play. Results do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Which algorithm plays.
    pub fn engine(self, engine: Engine) -> Self {
        Self { method: Method { engine, ..self.method }, ..self }
    }

    /// Adds a statistic, such as `"P(rounds<=40)"`, to those that a sweep or a comparison reports.
    pub fn show(mut self, stat: &str) -> Result<Self> {
        self.show.push(stat.parse()?);
        Ok(self)
    }

    /// Plays the game.
    pub fn simulate(&self) -> Result<Outcome> {
        let mut trials = [Trial::of_base(self)?];
        self.play_out(&mut self.runner()?, &mut trials)?;
        let [trial] = trials;
        Ok(trial.outcome)
    }

    /// Plays every combination of some ranges, such as `["rows=3..5", "players=10,50"]`.
    pub fn sweep(&self, vary: &[&str]) -> Result<Vec<Scenario>> {
        let survey = Survey::new(self, Grid::parse(self.game, vary)?, Vec::new())?;
        Ok(sweep::run(self, &survey, &mut self.runner()?, None)?.scenarios)
    }

    /// Searches some ranges for the settings that meet targets, such as `["P(rounds<=40)>=0.9"]`.
    pub fn tune(&self, vary: &[&str], targets: &[&str]) -> Result<Tuning> {
        let targets = targets.iter().map(|target| target.parse()).collect::<Result<Vec<Target>>>()?;
        Search::new(self, Grid::parse(self.game, vary)?, targets)?.run(self, &mut self.runner()?)
    }

    /// Compares the game with variants of it, such as `["stacking=none", "hand=7 decks=1"]`.
    pub fn compare(&self, variants: &[&str]) -> Result<Comparison> {
        let variants =
            variants.iter().map(|text| Variant::parse(self.game, text)).collect::<Result<Vec<_>>>()?;
        Contest::new(self, &variants)?.run(self, &mut self.runner()?)
    }

    pub(crate) fn runner<'r>(&self) -> Result<Runner<'r>> {
        Runner::new(self.threads, self.method)
    }

    /// The settings of the scenario that `changes` make.
    pub(crate) fn settings(&self, changes: &Layer) -> Result<Settings> {
        Settings::resolve(self.game, [&self.base, changes])
    }

    pub(crate) fn check(&self) -> Result<()> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            refuse!("--games must be from 1 to {}", grouped(MOST_GAMES));
        }
        if !(0.5..=0.999_999).contains(&self.level) {
            refuse!("--confidence must be from 0.5 to 0.999999, such as 0.95");
        }
        Ok(())
    }

    pub(crate) fn intervals(&self) -> Confidence {
        Confidence::of(self.level)
    }
}
