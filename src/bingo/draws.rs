//! Call orders for one set of cards that meet a condition.
//!
//! Fair orders are drawn one after another, each from dice of its own, and those that meet the condition are
//! kept. Each is then uniformly random among all that do.

use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    Ball, BingoRules, CardSet,
    kernel::{Calls, Kernel},
    naive,
    scoresheet::{self, Win},
};
use crate::{
    error::Result,
    sim::{Condition, Dice, Metric, Purpose},
};

/// Cells that are read in one stretch of the search: about a fiftieth of a second.
const CELLS_PER_STRETCH: usize = 30_000_000;
const PARTS_PER_STRETCH: usize = 64;

pub struct DrawSearch<'a> {
    pub rules: &'a BingoRules,
    pub set: &'a CardSet,
    pub condition: Option<&'a Condition>,
    pub seed: u64,
}

pub struct Draws {
    /// Fewer than were wanted, if the time ran out.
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
    pub fn find(&self, wanted: usize, patience: Duration) -> Result<Draws> {
        let (metrics, started) = (self.rules.metrics(), Instant::now());
        let (mut found, mut tried) = (Vec::new(), 0);
        match self.condition {
            None => (found, tried) = ((0..wanted as u64).collect(), wanted as u64),
            Some(condition) => condition.check(&metrics)?,
        }
        let cells_per_card: usize =
            self.rules.prizes.iter().flat_map(|prize| &prize.groups).map(Vec::len).sum();
        let stretch =
            CELLS_PER_STRETCH.div_ceil(self.set.cards().len() * cells_per_card + 4 * self.rules.format.balls);
        while found.len() < wanted && started.elapsed() < patience {
            let games = (0..stretch)
                .into_par_iter()
                .with_min_len(stretch.div_ceil(PARTS_PER_STRETCH))
                .map(|game| tried + game as u64);
            let judged = games.map_init(
                || self.kernel(),
                |kernel, game| self.meets(kernel, &metrics, game).then_some(game),
            );
            found.extend(judged.flatten().collect::<Vec<u64>>());
            tried += stretch as u64;
        }
        let met = found.len() as u64;
        found.truncate(wanted);
        Ok(Draws {
            orders: found
                .into_par_iter()
                .map_init(|| self.kernel(), |kernel, game| self.order(kernel, game))
                .collect(),
            tried,
            met,
        })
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
        let figure =
            |name: &str| scoresheet::figure(self.rules.pace, &wins, Metric::find(name, metrics).ok()?);
        self.condition.is_none_or(|condition| condition.holds(&figure))
    }

    fn order(&self, kernel: &mut Kernel, game: u64) -> CallOrder {
        let calls = self.calls(game);
        let claim = |prize| {
            let win = kernel.win(&calls, prize);
            naive::Claim { win, cards: kernel.cards_won_by(&calls, prize, win.round) }
        };
        CallOrder { claims: (0..self.rules.prizes.len()).map(claim).collect(), balls: calls.order() }
    }
}
