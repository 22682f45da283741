//! Plays blocks of bingo: deals each block's set, and hands it to an engine.

use super::{BingoRules, CardSet, Dealer, kernel::Kernel, naive, rules::Supply, scoresheet};
use crate::sim::{Block, Engine, Method, Metric, Recorder, Rules, Worker};

impl Rules for BingoRules {
    fn metrics(&self) -> Vec<Metric> {
        BingoRules::metrics(self)
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        worker(self, method)
    }

    fn describe(&self) -> String {
        BingoRules::describe(self)
    }

    fn assumptions(&self) -> Vec<String> {
        BingoRules::assumptions(self)
    }

    fn sets(&self) -> Option<u64> {
        self.sets
    }
}

fn worker(rules: &BingoRules, method: Method) -> Worker<'_> {
    let mut dealer = match &rules.supply {
        Supply::Dealt(order) => Dealer::new(&rules.format, *order, method.engine),
        Supply::File(file, turnout) => Dealer::always(file.in_play(*turnout).set),
    };
    let mut kernel = Kernel::new(rules, method.level());
    let mut dealt = None;
    Box::new(move |block, recorder| {
        if dealt != Some(block.set) {
            kernel.prepare(dealer.deal(block.set.seed, block.set.number)?);
            dealt = Some(block.set);
        }
        match method.engine {
            Engine::Fast => kernel.play(block, recorder),
            Engine::Naive => play_naively(rules, dealer.set(), block, recorder),
        }
        Ok(())
    })
}

fn play_naively(rules: &BingoRules, set: &CardSet, block: &Block, recorder: &mut Recorder) {
    for mut dice in block.games() {
        let claims = naive::play(rules, set, naive::call_order(rules.format.balls, &mut dice));
        for (prize, claim) in claims.iter().enumerate() {
            scoresheet::record(
                rules,
                recorder,
                prize,
                &[claim.win.round],
                &[claim.win.winners],
                set.holdings.len(),
            );
        }
        if rules.per_card {
            claims[0].cards.iter().for_each(|&card| recorder.count_aside(card as u32, 1));
        }
    }
}
