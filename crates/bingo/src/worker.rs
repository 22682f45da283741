//! Plays blocks of bingo: deals each block's set, and hands it to an engine.

use oddsmith_core::{
    error::Result,
    section::Section,
    sim::{Adviser, BatchWorker, Block, Engine, Figures, Method, Metric, Recorder, Rules, StopFlag, Worker},
};

use crate::{
    Award, BingoRules, CardSet, Dealer, Prize,
    deal::Unique,
    format::Cells,
    kernel::Kernel,
    luck::CardLuck,
    naive::{self, Claim},
    rules::Supply,
    scoresheet,
};

const SHORTEST_LINE: usize = 4;

impl Rules for BingoRules {
    fn metrics(&self) -> Vec<Metric> {
        BingoRules::metrics(self)
    }

    fn worker(&self, method: Method) -> Worker<'_> {
        worker(self, method, StopFlag::default())
    }

    fn batch_worker(&self, method: Method, stop: StopFlag) -> BatchWorker<'_> {
        let mut worker = worker(self, method, stop.clone());
        Box::new(move |batch| batch.play_each(&mut worker, &stop))
    }

    fn describe(&self) -> String {
        self.awards.describe(&self.format).unwrap_or_else(|| BingoRules::describe(self))
    }

    fn assumptions(&self) -> Vec<String> {
        // One card has the same chances in any set.
        let is_about_one_card = self.awards.is_in_use() && matches!(self.supply, Supply::Dealt(_));
        if is_about_one_card { Vec::new() } else { BingoRules::assumptions(self) }
    }

    fn adviser(&self) -> Option<&dyn Adviser> {
        Some(self)
    }

    fn section(&self, figures: &Figures) -> Section {
        let luck = match &figures.outcome {
            Some(outcome) if self.per_card => CardLuck::new(self.card_names(), outcome),
            _ => None,
        };
        crate::section::new(figures, &self.awards, BingoRules::describe(self), luck)
    }

    fn warnings(&self) -> Vec<String> {
        Prize::repeats(&self.prizes).into_iter().collect()
    }

    fn check_meaning(&self) -> Result<()> {
        let check = |prize: &Prize, key| prize.check_each_part_counts().map_err(|error| error.about(key));
        self.prizes.iter().try_for_each(|prize| check(prize, "prizes"))?;
        self.awards.prizes.iter().try_for_each(|prize| check(prize, "awards"))
    }

    /// Before version 3, an award of 0 counted as a hit.
    fn stream_version(&self) -> Option<u32> {
        (0..self.awards.awards.len()).any(|award| !self.awards.is_hit(Some(award))).then_some(3)
    }

    fn sets(&self) -> Option<u64> {
        self.sets
    }

    /// Sets differ most in how often a winning group repeats, and the more the shorter their lines are. Where
    /// neither can matter, they grow more alike with their size, about as fast as they grow more expensive to deal.
    fn games_per_set(&self) -> Option<u64> {
        let Supply::Dealt(order) = self.supply else { return None };
        let lines = self.format.lines();
        let holds_a_line = |group: &Cells| {
            lines.iter().any(|line| {
                line.cells.len() >= SHORTEST_LINE && line.cells.iter().all(|cell| group.contains(cell))
            })
        };
        let are_alike =
            order.unique == Unique::Lines && self.prizes.iter().flat_map(Prize::groups).all(holds_a_line);
        Some(if are_alike { (order.cards() * self.format.cells()) as u64 * 5 / 6 } else { 1 })
    }
}

fn worker(rules: &BingoRules, method: Method, stop: StopFlag) -> Worker<'_> {
    let mut dealer = match &rules.supply {
        Supply::Dealt(order) => Dealer::new(&rules.format, *order, method.engine).stopping_on(&stop),
        Supply::File(file, turnout) => Dealer::always(file.in_play(*turnout).set),
    };
    let mut kernel = Kernel::new(rules, method.level());
    let mut dealt = None;
    Box::new(move |block, recorder| {
        if dealt != Some(block.set) {
            // A run with full blocks spends little of its time on dealing.
            let is_short_run = block.len() < Block::GAMES && method.engine == Engine::Fast;
            kernel.prepare(match is_short_run {
                true => dealer.deal_shared(block.set, &rules.shared_sets)?,
                false => dealer.deal(block.set.seed, block.set.number)?,
            });
            dealt = Some(block.set);
        }
        match method.engine {
            Engine::Fast => kernel.play(block, recorder, &stop),
            Engine::Naive => play_naively(rules, dealer.set(), block, recorder, &stop),
        }
    })
}

fn play_naively(
    rules: &BingoRules,
    set: &CardSet,
    block: &Block,
    recorder: &mut Recorder,
    stop: &StopFlag,
) -> Result<()> {
    for mut dice in block.games() {
        stop.check()?;
        let mut calls = naive::call_order(rules.format.balls, &mut dice);
        let for_awards = Vec::from_iter(calls.by_ref().take(rules.awards.most_calls()));
        if rules.awards.is_in_use() {
            let card = rules.format.packed(set.cards().next().expect("a set has cards"));
            let prizes = &rules.awards.prizes;
            let earns = |award: &Award| {
                naive::completes(&card, &prizes[award.prize], &for_awards[..award.within as usize])
            };
            rules.awards.record(recorder, &[rules.awards.paid(earns)]);
        }
        let claims = naive::play(rules, set, for_awards.into_iter().chain(calls));
        for (prize, Claim { win, .. }) in claims.iter().enumerate() {
            scoresheet::record(rules, recorder, prize, &[win.round], &[win.winners], set.holdings.len());
        }
        if rules.per_card {
            claims[0].cards.iter().for_each(|&card| recorder.count_aside(card as u32, 1));
        }
    }
    Ok(())
}
