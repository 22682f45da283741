//! A *kind* is a rank with its powers: the black Jacks of Switch are one kind, and the red Jacks another.

use super::vector::{FixedSet, SetTable, Table, each_lane};
use crate::deck::{Deck, Face};

/// The kinds of a deck, in order of rank. A kind that has suits is given the first.
pub struct Kinds(Vec<Face>);

pub fn kind_of(face: Face) -> Face {
    Face { suit: face.suit.map(|_| 0), ..face }
}

impl Kinds {
    pub fn of(deck: &Deck) -> Self {
        let mut kinds = Vec::new();
        for kind in deck.sorted(deck.cards()).into_iter().map(|card| kind_of(deck.face(card))) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        Self(kinds)
    }

    pub fn faces(&self) -> &[Face] {
        &self.0
    }

    pub fn bits(&self, test: impl Fn(Face) -> bool) -> u16 {
        self.0.iter().enumerate().map(|(kind, &face)| u16::from(test(face)) << kind).sum()
    }

    pub fn set(&self, test: impl Fn(Face) -> bool) -> FixedSet {
        FixedSet::new(self.bits(test))
    }

    pub fn table(&self, entry: impl Fn(Face) -> u8) -> Table {
        Table::new(|kind| self.0.get(kind).map_or(0, |&face| entry(face)))
    }

    /// For each top card, the kinds that go on it and do not shun it.
    pub fn sets(&self, goes_on: impl Fn(Face, Face) -> bool) -> SetTable {
        SetTable::new(|top| {
            self.0.get(top).map_or(0, |&top| self.bits(|card| goes_on(card, top) && !card.shuns(top)))
        })
    }

    /// For each half of a set of kinds, and each value of that byte: the sum of what its members are worth.
    pub fn sums<T: std::iter::Sum>(&self, worth: impl Fn(Face) -> T) -> Box<[[T; 256]; 2]> {
        let sum = |members: usize| {
            each_lane(members as u128).filter_map(|kind| self.0.get(kind).copied()).map(&worth).sum()
        };
        Box::new([0, 8].map(|shift| std::array::from_fn(|byte| sum(byte << shift))))
    }
}
