//! Chooses the engine for some rules, and plays blocks on it.

use std::sync::Arc;

use oddsmith_core::{
    error::Result,
    section::{Listing, Section},
    sim::{
        Adviser, Batch, BatchWorker, Block, Engine, Figures, Lesson, Method, Metric, Outcome, Recorder,
        Rules, RulesSheet, StopFlag, Threads, Worker,
    },
    text::{counted, grouped},
};

use crate::{
    card_power::CardPower,
    chance::GameSeed,
    deck::Face,
    fitted,
    lanes::{self, Layout},
    naive::{self, Bots},
    rules::ShedRules,
    scorer::Scorer,
    scoresheet::{self, Scoresheet},
    search::Searcher,
    section::worth,
    series::Series,
    sheet::rules_sheet,
    state::{self, CompiledRules, Search, State},
    style::{Strategy, Style},
};

impl Rules for ShedRules {
    fn metrics(&self) -> Vec<Metric> {
        scoresheet::metrics(self)
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        worker(self, method, StopFlag::default())
    }

    fn batch_worker(&self, method: Method, stop: StopFlag) -> BatchWorker<'_> {
        if method.engine == Engine::Fast
            && let Some(vectors) = lanes::Vectors::of(method.level())
            && let Some(layout) = Layout::new(&self.with_fit())
        {
            return Box::new(move |batch| {
                batch.engine = Some(vectors.name);
                lanes::play_batch(vectors, &layout, batch, &stop)
            });
        }
        let mut worker = worker(self, method, stop.clone());
        Box::new(move |batch: &mut Batch| {
            batch.engine = Some(match method.engine {
                Engine::Fast => "the one-game-at-a-time engine",
                Engine::Naive => "the naive engine",
            });
            batch.play_each(&mut worker, &stop)
        })
    }

    fn describe(&self) -> String {
        ShedRules::describe(self)
    }

    fn assumptions(&self) -> Vec<String> {
        let matches = self.match_end.map(|_| {
            "⟦games⟧ counts whole matches. Figures that name a match describe matches; all other figures describe single games.".to_owned()
        });
        let slow = self.slow_default_games().map(|games| {
            format!("A bot that searches is slow, so ⟦games⟧ is {} by default.", grouped(games))
        });
        matches.into_iter().chain(slow).collect()
    }

    fn sheet(&self) -> RulesSheet {
        rules_sheet(self, self)
    }

    fn adviser(&self) -> Option<&dyn Adviser> {
        Some(self)
    }

    fn section(&self, figures: &Figures) -> Section {
        crate::section::new(self, figures)
    }

    fn slow_default_games(&self) -> Option<u64> {
        /// The playouts of all the seats, times the games, that take about a minute on two cores.
        const A_MINUTE: u64 = 32_000 * 256;
        let games_each = self.match_end.map_or(1, |end| end.deals.unwrap_or(10).into());
        let games =
            A_MINUTE.checked_div(self.playouts().max(64 * u64::from(self.playouts() > 0)) * games_each)?;
        // To two digits.
        let unit = 10_u64.pow(games.max(10).ilog10() - 1);
        Some((games / unit * unit).max(2))
    }

    fn warnings(&self) -> Vec<String> {
        self.idle_settings.iter().cloned().chain(warn_if_never_won(self)).collect()
    }

    fn listing(&self, outcome: &Outcome) -> Option<Listing> {
        (!self.card_groups.is_empty()).then(|| worth::listing(CardPower::new(outcome)))
    }

    fn games_to_learn(&self) -> u64 {
        if self.has_a_learner() { fitted::GAMES } else { 0 }
    }

    fn learn(&self, threads: &Threads, stop: &StopFlag) -> Result<Option<Lesson>> {
        self.has_a_learner().then(|| Ok(self.fit_on(threads, stop)?.lesson.clone())).transpose()
    }

    fn noun(&self) -> Option<&'static str> {
        Some(self.unit())
    }

    /// Since version 3, a strategy takes every win that one card gives it, and blocks with a roulette; and a search breaks
    /// a playout off before anyone jumps in.
    fn stream_version(&self) -> Option<u32> {
        let has_such_a_card = self.has_card(|face| face.sheds_suit || face.roulette);
        let would_keep_its_last_card =
            |strategy: &Strategy| strategy.keep_until == 0 && !strategy.keep.is_empty();
        let mut strategies = self.bots.iter().filter_map(|bot| bot.style.strategy());
        let has_changed = strategies.any(|strategy| has_such_a_card || would_keep_its_last_card(strategy));
        (has_changed || (self.jump_in && self.playouts() > 0)).then_some(3)
    }
}

/// Plays one game at a time.
fn worker(rules: &ShedRules, method: Method, stop: StopFlag) -> Worker<'_> {
    if method.engine == Engine::Naive {
        return Box::new(move |block, recorder| play_naively(rules, block, recorder, &stop));
    }
    let (compiled, level) = (CompiledRules::new(rules), method.level());
    let searcher = (rules.playouts() > 0).then(|| Searcher::new(&compiled, level).stopping_on(&stop));
    Box::new(move |block, recorder| {
        let mut sheet = Scoresheet { rules, recorder: recorder.reborrow() };
        let search = searcher.as_ref().map(|searcher| searcher as &dyn Search);
        for number in block.games.clone() {
            let (mut series, mut goes_on) = (Series::new(rules, block.seed, number), true);
            while goes_on {
                goes_on = state::score(&compiled, level, search, &mut series, Scorer::new(&mut sheet, None));
                // This comes after the game, so that a game whose search was cut short never counts.
                stop.check()?;
            }
        }
        Ok(())
    })
}

fn play_naively(rules: &ShedRules, block: &Block, recorder: &mut Recorder, stop: &StopFlag) -> Result<()> {
    rules.check_naive()?;
    let mut sheet = Scoresheet { rules, recorder: recorder.reborrow() };
    for (number, mut pack) in block.games.clone().zip(block.games()) {
        let (mut series, mut goes_on) = (Series::new(rules, block.seed, number), true);
        while goes_on {
            stop.check()?;
            let mut scorer = Scorer::new(&mut sheet, None);
            let ending = naive::play(rules, &mut pack, &mut Bots::new(series.game), &mut scorer);
            goes_on = scorer.finish(&mut series, &ending);
        }
    }
    Ok(())
}

/// Plays a few games, up to the first that is won. If none is, it says so.
fn warn_if_never_won(rules: &ShedRules) -> Option<String> {
    const MAX_GAMES: u64 = 1000;
    const MAX_TURNS: u32 = 300_000;
    let mut quick = rules.clone();
    for bot in quick.bots.iter_mut().filter(|bot| matches!(bot.style, Style::Search { .. } | Style::Fitted)) {
        bot.style = Style::Strategy(rules.greedy.clone());
    }
    let (compiled, mut games, mut turns) = (CompiledRules::new(&quick), 0, 0);
    while games < MAX_GAMES && turns < MAX_TURNS {
        let mut game = State::new(Arc::clone(&compiled), GameSeed::new(0, games, rules.players));
        while game.to_move().is_some() {
            game.let_bot_move();
        }
        (games, turns) = (games + 1, turns + game.ending().filter(|ending| ending.winner.is_none())?.turns);
    }
    let is_never_last = |face: Face| !rules.may_finish(face) && !face.sheds_suit;
    if rules.out_at.is_none() && rules.deck.different_faces().all(is_never_last) {
        return Some(match rules.has_card(|face| face.never_last) {
            true => "these rules can never be won: no card may be the last. Give some card `may-finish` true, or add a plain rank".into(),
            false => "these rules can never be won: every card is an action card, and none may be the last. Add a plain rank, or give ⟦finish-on-action⟧ true".into(),
        });
    }
    Some(format!(
        "these rules may never be won: nobody won in a trial of {}. `oddsmith play shed` shows where they jam",
        counted(games, "game")
    ))
}
