//! Shed as an outside bot has played it. A run of this game takes the first player's decisions from a record, so it
//! measures those very games with every metric, interval and report that shed has.

use std::sync::Arc;

use oddsmith_core::{
    error::{Result, refuse},
    section::Section,
    sim::{
        Figures, Game, Lesson, Method, Metric, Rules, RulesSheet, StopFlag, Threads, Worker,
        settings::{Key, Preset, Settings},
    },
};

use crate::{
    Shed,
    rules::ShedRules,
    scorer::Scorer,
    scoresheet::Scoresheet,
    search::Searcher,
    series::Series,
    state::{self, CompiledRules, Encoding, Search, SeatView},
    view::View,
};

/// The numbers of the first player's actions, for each game of the seed.
type Decisions = Arc<Vec<Box<[u16]>>>;

pub struct Replay(Decisions);

struct ReplayedRules {
    rules: ShedRules,
    decisions: Decisions,
}

impl Replay {
    pub(super) fn new(decisions: Decisions) -> Self {
        Self(decisions)
    }
}

impl Game for Replay {
    fn name(&self) -> &'static str {
        Shed::new().name()
    }

    fn keys(&self) -> &'static [Key] {
        Shed::new().keys()
    }

    fn presets(&self) -> &'static [Preset] {
        Shed::new().presets()
    }

    fn stream_version(&self) -> u32 {
        Shed::new().stream_version()
    }

    fn rules(&self, settings: &Settings) -> Result<Box<dyn Rules>> {
        Ok(Box::new(ReplayedRules { rules: ShedRules::new(settings)?, decisions: Arc::clone(&self.0) }))
    }
}

impl Rules for ReplayedRules {
    fn metrics(&self) -> Vec<Metric> {
        self.rules.metrics()
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        let rules = &self.rules;
        let (compiled, encoding, level) = (CompiledRules::new(rules), Encoding::new(rules), method.level());
        let searcher = (rules.playouts() > 0).then(|| Searcher::new(&compiled, level));
        Box::new(move |block, recorder| {
            let mut sheet = Scoresheet { rules, recorder: recorder.reborrow() };
            let search = searcher.as_ref().map(|searcher| searcher as &dyn Search);
            for number in block.games.clone() {
                let mut series = Series::new(rules, block.seed, number);
                let starter = series.game.starter;
                let mut recorded = self.decisions.get(number as usize).into_iter().flatten();
                let mut has_strayed = false;
                let mut decide = |view: &SeatView| {
                    if rules.player_at(starter, view.seat()) != 0 {
                        return None;
                    }
                    let action =
                        recorded.next().and_then(|&number| encoding.legal_action(view, number.into()));
                    has_strayed |= action.is_none();
                    action
                };
                state::score_with(
                    &compiled,
                    level,
                    search,
                    Some(&mut decide),
                    &mut series,
                    Scorer::new(&mut sheet, None),
                );
                if has_strayed || recorded.next().is_some() {
                    refuse!(
                        "game {} went another way when it was measured; did the settings file change meanwhile?",
                        number + 1
                    );
                }
            }
            Ok(())
        })
    }

    fn describe(&self) -> String {
        self.rules.describe()
    }

    fn sheet(&self) -> RulesSheet {
        Rules::sheet(&self.rules)
    }

    fn section(&self, figures: &Figures) -> Section {
        self.rules.section(figures)
    }

    fn learn(&self, threads: &Threads, stop: &StopFlag) -> Result<Option<Lesson>> {
        self.rules.learn(threads, stop)
    }
}
