//! A set of cards, and who holds them.

use std::slice::ChunksExact;

use super::{BLANK, Ball};

/// Cards of one shape, each player's together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardSet {
    /// Card after card, row after row.
    pub cells: Vec<Ball>,
    pub cells_per_card: usize,
    /// How many cards each player holds.
    pub holdings: Vec<u32>,
}

impl CardSet {
    pub fn len(&self) -> usize {
        self.cells.len() / self.cells_per_card
    }

    pub fn cards(&self) -> ChunksExact<'_, Ball> {
        self.cells.chunks_exact(self.cells_per_card)
    }

    /// The player, from 0, who holds each card.
    pub fn holders(&self) -> impl Iterator<Item = usize> {
        self.holdings
            .iter()
            .enumerate()
            .flat_map(|(player, &held)| std::iter::repeat_n(player, held as usize))
    }
}

/// The balls in some cells of a card.
#[inline]
pub fn balls_in<'a>(card: &'a [Ball], cells: &'a [u8]) -> impl Iterator<Item = Ball> + 'a {
    cells.iter().map(|&cell| card[usize::from(cell)]).filter(|&ball| ball != BLANK)
}
