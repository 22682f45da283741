//! What all questions share: a game, its settings, and how much to play it.

use oddsmith_core::{
    error::Result,
    sim::{
        Condition, Game, Metric, Outcome, Stat, StopFlag, Summary, Threads,
        settings::{Layer, Resolver, Settings},
    },
    stats::Confidence,
};

use crate::Precision;

#[derive(Clone)]
pub struct Setup<'a> {
    pub resolver: Resolver<'a>,
    /// The settings that the scenarios change.
    pub base: Layer,
    pub games: u64,
    /// Whether any scenario's games are slow. If so, every scenario uses small blocks, so that their games can still be
    /// paired.
    pub is_slow: bool,
    /// Whether the figures decide how many of the games are played.
    pub may_stop_early: bool,
    pub seed: u64,
    pub confidence: Confidence,
    pub show: Vec<Stat>,
    pub precision: Option<Precision>,
    pub independent: bool,
    /// The conditions over several metrics, collected from every statistic that is asked about.
    pub conditions: Vec<Condition>,
    /// Whether `games.csv` is written, with a line for each game.
    pub records: bool,
    /// For a run that continues an existing `games.csv`: how many columns that file has.
    pub saved_columns: Option<usize>,
    /// The keys whose values may differ between the scenarios.
    pub varied_keys: Vec<String>,
    pub threads: Threads,
    /// The monitor's flag, for slow work that plays no games.
    pub stop: StopFlag,
}

impl<'a> Setup<'a> {
    pub fn game(&self) -> &'a dyn Game {
        self.resolver.game
    }

    /// The settings of the scenario that `changes` make.
    pub fn settings(&self, changes: &Layer) -> Result<Settings> {
        self.resolver.resolve([&self.base, changes])
    }

    /// A scenario's rows, followed by those of the statistics that stand in for a mean.
    pub fn summaries(&self, outcome: &Outcome) -> Vec<Summary> {
        let mut rows = outcome.summaries(&self.show);
        let stand_ins = outcome.own_metrics().iter().filter_map(Metric::stand_in);
        for stat in stand_ins.filter(|stat| !self.show.contains(stat)) {
            rows.extend(outcome.summary_of(&stat).map(|row| Summary { was_asked: false, ..row }));
        }
        rows
    }
}
