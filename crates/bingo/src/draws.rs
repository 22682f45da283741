//! Call orders for one set of cards that meet a condition.
//!
//! Fair orders are drawn one after another, each from dice of its own, and those that meet the condition are
//! kept. Each is then uniformly random among all that do.

use fearless_simd::Level;
use oddsmith_core::{
    error::Result,
    sim::{Condition, Dice, Metric, Purpose, StopFlag, Threads},
};

use crate::{
    Ball, BingoRules, CardSet, Prize,
    kernel::{Calls, Kernel},
    naive,
    scoresheet::{self, Win},
};

/// Cells that are read in one stretch of the search: about a fiftieth of a second.
const CELLS_PER_STRETCH: usize = 30_000_000;
/// After this many stretches the search gives up. It counts tries, not seconds, so a seed ends alike on any machine.
const MAX_STRETCHES: usize = 500;

pub struct DrawSearch<'a> {
    pub rules: &'a BingoRules,
    pub set: &'a CardSet,
    pub condition: Option<&'a Condition>,
    pub seed: u64,
}

pub struct Draws {
    /// Fewer than were wanted, if the search gave up.
    pub orders: Vec<CallOrder>,
    /// How many fair orders were tried, and how many of them met the condition.
    pub tried: u64,
    pub met: u64,
}

pub struct CallOrder {
    /// Every ball.
    pub balls: Vec<Ball>,
    /// By prize.
    pub claims: Vec<naive::Claim>,
}

impl DrawSearch<'_> {
    /// The condition must have been checked against the rules' metrics.
    pub fn find(&self, wanted: usize, threads: &Threads, stop: &StopFlag) -> Result<Draws> {
        let metrics = self.rules.metrics();
        let mut tried = if self.condition.is_none() { wanted as u64 } else { 0 };
        let mut found = Vec::from_iter(0..tried);
        let cells_per_card: usize = self.rules.prizes.iter().flat_map(Prize::groups).map(Vec::len).sum();
        let stretch =
            CELLS_PER_STRETCH.div_ceil(self.set.cards().len() * cells_per_card + 4 * self.rules.format.balls);
        let parts = |games: &[u64]| {
            Vec::from_iter(games.chunks(games.len().div_ceil(threads.count()).max(1)).map(<[u64]>::to_vec))
        };
        while found.len() < wanted && tried < (MAX_STRETCHES * stretch) as u64 {
            stop.check()?;
            let keep_those_that_meet = |mut games: Vec<u64>| {
                let kernel = &mut self.kernel();
                games.retain(|&game| self.meets(kernel, &metrics, game));
                games
            };
            let games = Vec::from_iter(tried..tried + stretch as u64);
            found.extend(threads.map(parts(&games), keep_those_that_meet).concat());
            tried += stretch as u64;
        }
        let met = found.len() as u64;
        found.truncate(wanted);
        let orders = threads.map(parts(&found), |games| {
            let kernel = &mut self.kernel();
            Vec::from_iter(
                games.into_iter().take_while(|_| !stop.is_raised()).map(|game| self.order(kernel, game)),
            )
        });
        stop.check()?;
        Ok(Draws { orders: orders.into_iter().flatten().collect(), tried, met })
    }

    fn kernel(&self) -> Kernel<'_> {
        let mut kernel = Kernel::new(self.rules, Level::new());
        kernel.prepare(self.set);
        kernel
    }

    fn calls(&self, game: u64) -> Calls {
        Calls::shuffled(self.rules.format.balls, &mut Dice::new(self.seed, Purpose::Game, game))
    }

    fn meets(&self, kernel: &mut Kernel, metrics: &[Metric], game: u64) -> bool {
        let calls = self.calls(game);
        let wins: Vec<Win> = (0..self.rules.prizes.len()).map(|prize| kernel.win(&calls, prize)).collect();
        let figure = |name: &str| {
            let (source, scale) = Metric::unrounded_source(Metric::find(name, metrics).ok()?, metrics);
            Some(scale.apply(scoresheet::figure(self.rules, &wins, source)?.into()))
        };
        self.condition.is_none_or(|condition| condition.holds(&figure))
    }

    fn order(&self, kernel: &mut Kernel, game: u64) -> CallOrder {
        let calls = self.calls(game);
        let claim = |prize| {
            let win = kernel.win(&calls, prize);
            naive::Claim { win, cards: kernel.winning_cards(&calls, prize, win) }
        };
        CallOrder { claims: (0..self.rules.prizes.len()).map(claim).collect(), balls: calls.order() }
    }
}
