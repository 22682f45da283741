//! Chooses the engine for some rules, and plays blocks on it.

use std::sync::Arc;

use super::{
    CompiledRules, GameSeed, ShedRules,
    lanes::{self, Layout},
    naive,
    scoresheet::{self, Scorer, Scoresheet},
    state,
};
use crate::sim::{Batch, BatchWorker, Block, Engine, Method, Metric, Recorder, Rules, Worker};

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
        vec![self.deck.describe_powers()]
    }
}

fn play_naively(rules: &ShedRules, block: &Block, recorder: &mut Recorder) {
    let mut sheet = Scoresheet(recorder.reborrow());
    for game in block.games.clone() {
        let mut scorer = Scorer::new(&mut sheet, 0);
        let ending = naive::play_out(rules, block.seed, game, &mut scorer);
        scorer.finish(rules, GameSeed::new(block.seed, game, rules.players).starter, ending);
    }
}

fn play_on_the_state(compiled: &Arc<CompiledRules>, method: Method, block: &Block, recorder: &mut Recorder) {
    let mut sheet = Scoresheet(recorder.reborrow());
    for game in block.games.clone() {
        let seed = GameSeed::new(block.seed, game, compiled.rules.players);
        state::score(compiled, method.level(), seed, Scorer::new(&mut sheet, 0));
    }
}
