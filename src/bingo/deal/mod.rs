//! Dealing a set of cards in which no line, or no card, repeats.
//!
//! The engines draw alike, so a seed deals both the same set. They differ in how they remember
//! what has been dealt: see [`seen`].

mod capacity;
mod grids;
mod seen;
mod strips;
#[cfg(test)]
mod tests;

use grids::Grids;
use seen::Lists;
pub(super) use seen::{Bitsets, Seen};
use strips::Strips;

use super::{Ball, CardSet, Format, Layout, set::MAX_CARDS};
use crate::{
    error::Result,
    sim::{
        Dice, Engine, Purpose, StopFlag,
        settings::{Settings, choices},
    },
    text::grouped,
};

choices! {
    /// What never repeats within a set.
    pub enum Unique {
        Lines = "lines",
        Cards = "cards",
        None = "none",
    }
}

/// The set that is to be dealt.
#[derive(Clone, Copy, Debug)]
pub struct DealSpec {
    pub players: u32,
    pub cards_per_player: u32,
    pub unique: Unique,
}

impl DealSpec {
    pub fn new(settings: &Settings) -> Result<Self> {
        let order = Self {
            players: settings.number("players")?,
            cards_per_player: settings.number("cards-per-player")?,
            unique: settings.pick("unique")?,
        };
        if order.cards() > MAX_CARDS {
            let [cards, most] = [order.cards(), MAX_CARDS].map(|cards| grouped(cards as u64));
            let why = format!(
                "that is {cards} cards, and a set holds at most {most}; lower ⟦players⟧ or ⟦cards-per-player⟧"
            );
            return Err(settings.impossible("cards-per-player", why));
        }
        Ok(order)
    }

    /// How many cards each player holds.
    pub fn holdings(self) -> Vec<u32> {
        vec![self.cards_per_player; self.players as usize]
    }

    pub fn cards(self) -> usize {
        (self.players as usize).saturating_mul(self.cards_per_player as usize)
    }
}

/// Fills the cells of a whole set.
type Deal = Box<dyn FnMut(&mut [Ball], &mut Dice, &StopFlag) -> Result<()>>;

/// Deals set after set into the same memory.
pub struct Dealer {
    deal: Deal,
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
        Self { deal, set, stop: StopFlag::default() }
    }

    /// A dealer who has just the one set.
    pub fn always(set: CardSet) -> Self {
        Self { deal: Box::new(|_, _, _| Ok(())), set, stop: StopFlag::default() }
    }

    /// The same dealer, who gives up a set as soon as `stop` is raised.
    pub fn stopping_on(self, stop: &StopFlag) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Deals the set of this number. Unless it is stopped, it fails only on a set so tight that a bounded
    /// effort finds none.
    pub fn deal(&mut self, seed: u64, number: u64) -> Result<&CardSet> {
        (self.deal)(&mut self.set.cells, &mut Dice::new(seed, Purpose::Set, number), &self.stop)?;
        Ok(&self.set)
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

fn remembering<S: Seen + 'static>(format: &Format, unique: Unique) -> Deal {
    if format.layout == Layout::Strips {
        let mut strips = Strips::<S>::new(format, unique);
        Box::new(move |cells, dice, stop| Ok(strips.deal(cells, dice, stop)?))
    } else {
        let mut grids = Grids::<S>::new(format, unique);
        Box::new(move |cells, dice, stop| grids.deal(cells, dice, stop))
    }
}
