//! Dealing a set of cards in which no line, or no card, repeats.
//!
//! The engines draw alike, so a seed deals both the same set. They differ in how they remember
//! what has been dealt: see [`seen`].

mod capacity;
mod grids;
mod line_set;
mod seen;
mod shared;
mod spec;
mod strips;

use grids::Grids;
use seen::Lists;
pub(crate) use seen::{Bitsets, Seen};
use shared::Recipe;
pub use shared::SharedSets;
use spec::Deal;
pub use spec::{DealSpec, Unique};
use strips::Strips;

use crate::{CardSet, Format, Layout};
use oddsmith_core::{
    error::Result,
    sim::{Dice, Engine, Purpose, SetId, StopFlag},
};

/// Deals set after set into the same memory.
pub struct Dealer {
    /// A dealer of cards from a file has none.
    deal: Option<(Box<dyn Deal>, Recipe)>,
    set: CardSet,
    stop: StopFlag,
}

impl Dealer {
    pub fn new(format: &Format, order: DealSpec, engine: Engine) -> Self {
        let deal = match engine {
            Engine::Naive => remembering::<Lists>(format, order.unique),
            Engine::Fast if format.balls <= 128 => remembering::<Bitsets<2>>(format, order.unique),
            Engine::Fast if format.balls <= 256 => remembering::<Bitsets<4>>(format, order.unique),
            Engine::Fast if format.balls <= 512 => remembering::<Bitsets<8>>(format, order.unique),
            Engine::Fast => remembering::<Bitsets<16>>(format, order.unique),
        };
        let set = CardSet {
            cells: vec![0; order.cards() * format.cells()],
            cells_per_card: format.cells(),
            holdings: order.holdings(),
        };
        let recipe = Recipe { format: format.clone(), unique: order.unique };
        Self { deal: Some((deal, recipe)), set, stop: StopFlag::default() }
    }

    /// A dealer who has just the one set.
    pub fn always(set: CardSet) -> Self {
        Self { deal: None, set, stop: StopFlag::default() }
    }

    /// The same dealer, who gives up a set as soon as `stop` is raised.
    pub fn stopping_on(self, stop: &StopFlag) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Deals the set of this number. Unless it is stopped, it fails only on a set so tight that a bounded
    /// effort finds none.
    pub fn deal(&mut self, seed: u64, number: u64) -> Result<&CardSet> {
        if let Some((deal, _)) = &mut self.deal {
            deal.deal(&mut self.set.cells, &mut Dice::new(seed, Purpose::Set, number), &self.stop)?;
        }
        Ok(&self.set)
    }

    /// Gives the same set as [`Self::deal`], but takes its cards from `shared` if it can.
    pub fn deal_shared(&mut self, set: SetId, shared: &SharedSets) -> Result<&CardSet> {
        if let Some((deal, recipe)) = &mut self.deal
            && shared.fill(&mut self.set.cells, recipe, set, &mut **deal, &self.stop)
        {
            return Ok(&self.set);
        }
        self.deal(set.seed, set.number)
    }

    /// Deals a set of `cards` cards, each held by a player of its own. A larger set of this number begins with the same cards.
    pub fn deal_loose(&mut self, cards: usize, seed: u64, number: u64) -> Result<&CardSet> {
        self.set.cells.resize(cards * self.set.cells_per_card, 0);
        self.set.holdings = vec![1; cards];
        self.deal(seed, number)
    }

    /// The set that was dealt last.
    pub fn set(&self) -> &CardSet {
        &self.set
    }
}

fn remembering<S: Seen + 'static>(format: &Format, unique: Unique) -> Box<dyn Deal> {
    if format.layout == Layout::Strips {
        Box::new(Strips::<S>::new(format, unique))
    } else {
        Box::new(Grids::<S>::new(format, unique))
    }
}
