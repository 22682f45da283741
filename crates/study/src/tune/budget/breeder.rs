//! Chooses which scenarios to try next: random ones at first, and then small changes and mixtures of the best.

use std::collections::BTreeSet;

use oddsmith_core::sim::{Dice, Purpose};

use crate::{Axis, Grid};

/// One child in this many is a random scenario, in case the best lie far from every parent.
const RANDOM_ONE_IN: u32 = 10;
/// How many times the breeder tries to make a child that it has not proposed before.
const ATTEMPTS: usize = 30;

pub struct Breeder<'a> {
    grid: &'a Grid,
    dice: Dice,
    /// Every scenario that it has proposed.
    seen: BTreeSet<usize>,
}

impl<'a> Breeder<'a> {
    pub fn new(grid: &'a Grid, seed: u64) -> Self {
        Self { grid, dice: Dice::new(seed, Purpose::Scenarios, 1), seen: BTreeSet::new() }
    }

    /// The index of a scenario that it has not proposed before. `parents` has the best first.
    pub fn propose(&mut self, parents: &[usize]) -> Option<usize> {
        for attempt in 0..ATTEMPTS {
            // When all the near neighbours have been tried, later attempts go further.
            let is_random = parents.is_empty()
                || attempt >= ATTEMPTS / 2
                || (attempt == 0 && self.dice.below(RANDOM_ONE_IN) == 0);
            let index = if is_random {
                self.grid.random_index(&mut self.dice)
            } else {
                self.child(parents, attempt / 5)
            };
            if self.seen.insert(index) {
                return Some(index);
            }
        }
        // Nearly all of the grid has been proposed, so it is small.
        let is_nearly_done = self.seen.len() >= self.grid.len() / 2;
        (0..self.grid.len()).take_while(|_| is_nearly_done).find(|&index| self.seen.insert(index))
    }

    fn child(&mut self, parents: &[usize], extra_changes: usize) -> usize {
        let mut places = self.parent(parents);
        let is_mixture = self.dice.below(2) == 0;
        if is_mixture {
            for (place, other) in places.iter_mut().zip(self.parent(parents)) {
                *place = if self.dice.below(2) == 0 { other } else { *place };
            }
        }
        // Sometimes change two keys, since a target often links two keys so that changing either alone makes things worse.
        let changes = usize::from(!is_mixture) + self.dice.index(2) + extra_changes;
        for _ in 0..changes {
            let key = self.dice.index(places.len());
            places[key] = self.mutated(&self.grid.axes[key], places[key]);
        }
        self.grid.index(&places)
    }

    /// Picks two parents at random, and returns the value indices of the better one (tournament selection).
    fn parent(&mut self, parents: &[usize]) -> Vec<usize> {
        self.grid.places(parents[self.dice.index(parents.len()).min(self.dice.index(parents.len()))])
    }

    /// Mutates one key. A word becomes another word at random. A number moves up or down by a random number of steps,
    /// with each order of magnitude equally likely.
    fn mutated(&mut self, axis: &Axis, place: usize) -> usize {
        let last = axis.len() - 1;
        if last == 0 {
            return place;
        }
        if !axis.has_steps {
            return (place + 1 + self.dice.wide_index(last)) % axis.len();
        }
        let magnitude = 1_usize << self.dice.below(last.max(2).ilog2());
        let steps = magnitude + self.dice.wide_index(magnitude);
        let goes_up = place == 0 || (place < last && self.dice.below(2) == 0);
        if goes_up { place.saturating_add(steps).min(last) } else { place.saturating_sub(steps) }
    }
}
