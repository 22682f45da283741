//! A set of cards, and who holds them.

use std::slice::ChunksExact;

use crate::{BLANK, Ball};

pub const MAX_PLAYERS: u32 = 250_000;
pub const MAX_CARDS: usize = 1_000_000;

/// A card and its player, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Holding {
    pub card: String,
    pub player: String,
}

impl Holding {
    /// Numbers the cards and the players from 1, given how many cards each player holds.
    pub fn numbered(holdings: &[u32]) -> Vec<Self> {
        let name = |(card, player): (usize, usize)| Self {
            card: (card + 1).to_string(),
            player: (player + 1).to_string(),
        };
        holders(holdings).enumerate().map(name).collect()
    }
}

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
    pub fn cards(&self) -> ChunksExact<'_, Ball> {
        self.cells.chunks_exact(self.cells_per_card)
    }

    /// The player, from 0, who holds each card.
    pub fn holders(&self) -> impl Iterator<Item = usize> {
        holders(&self.holdings)
    }
}

fn holders(holdings: &[u32]) -> impl Iterator<Item = usize> {
    holdings.iter().enumerate().flat_map(|(player, &held)| std::iter::repeat_n(player, held as usize))
}

/// A set as people see it: each card with its name and its player's.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedSet {
    pub set: CardSet,
    pub names: Vec<Holding>,
}

impl NamedSet {
    /// Cards and players go by their numbers, from 1.
    pub fn numbered(set: CardSet) -> Self {
        Self { names: Holding::numbered(&set.holdings), set }
    }

    /// The cards of the first `players` players.
    pub fn of_first(&self, players: u32) -> Self {
        let holdings = self.set.holdings[..players as usize].to_vec();
        let cards = holdings.iter().sum::<u32>() as usize;
        let cells = self.set.cells[..cards * self.set.cells_per_card].to_vec();
        Self { set: CardSet { cells, holdings, ..self.set }, names: self.names[..cards].to_vec() }
    }
}

/// The balls in some cells of a card.
#[inline]
pub fn balls_in<'a>(card: &'a [Ball], cells: &'a [u8]) -> impl Iterator<Item = Ball> + 'a {
    cells.iter().map(|&cell| card[usize::from(cell)]).filter(|&ball| ball != BLANK)
}
