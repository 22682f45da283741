//! A set of cards as the kernel wants it, with nothing to read that cannot matter.

use crate::bingo::{BLANK, Ball, BingoRules, CardSet, Layout, prize::Prize};

pub struct Board {
    pub prizes: Vec<Prize>,
    /// The balls that are on some card, in order of first appearance. Only they need a round, and in
    /// this order a larger set gives its first cards the same luck as a smaller one.
    pub balls: Vec<Ball>,
    /// Tickets, with each row's numbers moved to its left.
    packed: Option<CardSet>,
}

impl Board {
    pub fn new(rules: &BingoRules) -> Self {
        Self { prizes: rules.prizes.clone(), balls: Vec::new(), packed: None }
    }

    pub fn prepare(&mut self, rules: &BingoRules, set: &CardSet) {
        self.balls.clear();
        if rules.format.layout == Layout::Strips {
            let packed = self.packed.insert(set.clone());
            let columns = rules.format.columns;
            let width = packed.cells.chunks_exact_mut(columns).map(pack_left).max().unwrap_or(0);
            self.prizes.clone_from(&rules.prizes);
            for group in self.prizes.iter_mut().flat_map(|prize| &mut prize.groups) {
                group.retain(|&cell| usize::from(cell) % columns < width);
            }
        }
    }

    pub fn cards<'a>(&'a self, set: &'a CardSet) -> &'a CardSet {
        self.packed.as_ref().unwrap_or(set)
    }

    /// Fills in `balls`, once for a set.
    pub fn find_balls(&mut self, set: &CardSet, pool: usize) {
        if !self.balls.is_empty() {
            return;
        }
        let mut is_known = [false; 256];
        is_known[usize::from(BLANK)] = true;
        let is_first = |&ball: &Ball| !std::mem::replace(&mut is_known[usize::from(ball)], true);
        self.balls.extend(set.cells.iter().copied().filter(is_first).take(pool));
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
