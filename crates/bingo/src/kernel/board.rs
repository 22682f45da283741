//! A set of cards, who holds them, and the order in which the kernel goes through them.

use std::ops::Range;

use crate::{BLANK, Ball, BingoRules, CardSet, Layout};

#[derive(Default)]
pub struct Board {
    /// The player who holds each card.
    pub holders: Vec<u32>,
    pub players: usize,
    /// No card has a ball beyond so many columns.
    pub width: usize,
    cells: Vec<Ball>,
    pub cells_per_card: usize,
}

impl Board {
    pub fn prepare(&mut self, rules: &BingoRules, set: &CardSet) {
        self.cells.clone_from(&set.cells);
        let columns = rules.format.columns;
        // A ticket's numbers are moved to the left of their rows, so that its gaps need not be read.
        self.width = match rules.format.layout {
            Layout::Strips => self.cells.chunks_exact_mut(columns).map(pack_left).max().unwrap_or(0),
            Layout::Plain | Layout::Columns => columns,
        };
        // The sets of a run have the same shape, and those with as many cards have the same players.
        if self.holders.len() != set.cards().len() {
            self.holders.clear();
            (self.cells_per_card, self.players) = (set.cells_per_card, set.holdings.len());
            self.holders.extend(set.holders().map(|player| player as u32));
        }
    }

    pub fn cards_from(&self, first: usize) -> impl Iterator<Item = &[Ball]> {
        self.cells_from(first).chunks_exact(self.cells_per_card)
    }

    pub fn cells_from(&self, first_card: usize) -> &[Ball] {
        &self.cells[first_card * self.cells_per_card..]
    }

    pub fn all(&self) -> Range<usize> {
        0..self.holders.len()
    }

    /// The order in which to sift the cards, once the first `lead` cards have given a bound. Each stage doubles
    /// the cards seen, and so lets about one win through in each game. The first cards are sifted last, when the
    /// bound is tight. A player's cards must be sifted together, so that last stage ends between two players.
    pub fn stages(&self, lead: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let cards = self.holders.len();
        let put_off = self
            .holders
            .get(lead)
            .map_or(cards, |next| self.holders[..lead].partition_point(|player| player < next));
        let doubling = std::iter::successors(Some(put_off..cards.min(2 * lead)), move |last| {
            Some(last.end..cards.min(2 * last.end))
        });
        doubling
            .take_while(|stage| !stage.is_empty())
            .chain(Some(0..put_off).filter(|stage| !stage.is_empty()))
    }
}

/// Returns how many numbers the row holds.
fn pack_left(row: &mut [Ball]) -> usize {
    let mut numbers = 0;
    for cell in 0..row.len() {
        let ball = std::mem::replace(&mut row[cell], BLANK);
        row[numbers] = ball;
        numbers += usize::from(ball != BLANK);
    }
    numbers
}
