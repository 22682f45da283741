//! What is to be dealt, and what every way of dealing it does.

use oddsmith_core::{
    error::Result,
    sim::{
        Dice, StopFlag,
        settings::{Settings, choices},
    },
    text::grouped,
};

use crate::{Ball, set::MAX_CARDS};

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

/// A way to fill the cells of a set.
pub trait Deal {
    fn deal(&mut self, cells: &mut [Ball], dice: &mut Dice, stop: &StopFlag) -> Result<()>;

    /// Deals only such cards as every set from these dice begins with, whatever its size. Returns how many cells they fill.
    fn deal_first_cards(&mut self, _cells: &mut [Ball], _dice: &mut Dice, _stop: &StopFlag) -> usize {
        0
    }
}
