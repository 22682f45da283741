//! Chooses the engine for some rules, and plays blocks on it.

use std::sync::Arc;

use super::{
    CompiledRules, GameSeed, Series, ShedRules, State,
    deck::Face,
    lanes::{self, Layout},
    naive::{self, Bots},
    scorer::Scorer,
    scoresheet::{self, Scoresheet},
    state,
};
use crate::{
    sim::{Batch, BatchWorker, Block, Engine, Method, Metric, Recorder, Rules, Worker},
    text::counted,
};

impl Rules for ShedRules {
    fn metrics(&self) -> Vec<Metric> {
        scoresheet::metrics(self)
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        let compiled = (method.engine == Engine::Fast).then(|| CompiledRules::new(self));
        Box::new(move |block, recorder| {
            match &compiled {
                Some(compiled) => play_on_the_state(compiled, method, block, recorder),
                None => play_naively(self, block, recorder),
            }
            Ok(())
        })
    }

    fn batch_worker(&self, method: Method) -> BatchWorker<'_> {
        let vectors = lanes::Vectors::of(method.level()).filter(|_| method.engine == Engine::Fast);
        if let Some((vectors, layout)) = vectors.and_then(|vectors| Some((vectors, Layout::new(self)?))) {
            let compiled = CompiledRules::new(self);
            return Box::new(move |batch| {
                batch.engine = Some(vectors.name());
                vectors.play(&compiled, &layout, batch);
                Ok(())
            });
        }
        let mut worker = self.worker(method);
        Box::new(move |batch: &mut Batch| {
            batch.engine = Some(if method.engine == Engine::Fast { "the state" } else { "the naive engine" });
            batch.play_each(&mut worker)
        })
    }

    fn describe(&self) -> String {
        ShedRules::describe(self)
    }

    fn assumptions(&self) -> Vec<String> {
        let matches = self.match_score.map(|score| {
            format!("Each game that the run counts is a whole match, to {score} points. The figures are of single games, except those of matches.")
        });
        [self.deck.describe_powers()].into_iter().chain(matches).collect()
    }

    fn warnings(&self) -> Vec<String> {
        warn_if_never_won(self).into_iter().collect()
    }
}

fn play_naively(rules: &ShedRules, block: &Block, recorder: &mut Recorder) {
    let mut sheet = Scoresheet { rules, recorder: recorder.reborrow() };
    for (number, mut pack) in block.games.clone().zip(block.games()) {
        let (mut series, mut goes_on) = (Series::new(rules, block.seed, number), true);
        while goes_on {
            let mut scorer = Scorer::new(&mut sheet, 0);
            let ending = naive::play(rules, &mut pack, &mut Bots::new(series.game), &mut scorer);
            goes_on = scorer.finish(&mut series, ending);
        }
    }
}

fn play_on_the_state(compiled: &Arc<CompiledRules>, method: Method, block: &Block, recorder: &mut Recorder) {
    let mut sheet = Scoresheet { rules: &compiled.rules, recorder: recorder.reborrow() };
    for number in block.games.clone() {
        let mut series = Series::new(&compiled.rules, block.seed, number);
        while state::score(compiled, method.level(), &mut series, Scorer::new(&mut sheet, 0)) {}
    }
}

/// Plays a few games, up to the first that is won. If none is, it says so.
fn warn_if_never_won(rules: &ShedRules) -> Option<String> {
    const MAX_GAMES: u64 = 1000;
    const MAX_TURNS: u32 = 300_000;
    let (compiled, mut games, mut turns) = (CompiledRules::new(rules), 0, 0);
    while games < MAX_GAMES && turns < MAX_TURNS {
        let mut game = State::new(Arc::clone(&compiled), GameSeed::new(0, games, rules.players));
        while game.to_move().is_some() {
            game.let_bot_move();
        }
        (games, turns) = (games + 1, turns + game.ending().filter(|ending| ending.winner.is_none())?.turns);
    }
    Some(if !rules.finish_on_action && rules.deck.faces().all(Face::is_action) {
        "these rules can never be won: every card is an action card, and none may be the last. Add a plain rank, or give ⟦finish-on-action⟧ true".into()
    } else {
        format!(
            "these rules may never be won: none of {} that were tried was. `oddsmith play shed` shows where they jam",
            counted(games, "game")
        )
    })
}
